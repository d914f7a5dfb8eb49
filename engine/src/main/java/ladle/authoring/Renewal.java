package ladle.authoring;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ladle.fetch.Fetcher;
import ladle.model.Download;
import ladle.model.Failure;
import ladle.model.Recipe;
import ladle.model.Sha256;
import ladle.model.Source;
import org.jspecify.annotations.Nullable;

/** Fetches what a recipe's new version downloads anew, and replaces the checksums in its text. */
final class Renewal {
  private static final Pattern COMMIT = Pattern.compile("/\\p{XDigit}{40}\\.[a-z.]+$");
  private static final Pattern VERSIONED = Pattern.compile("[-_]v?\\d+\\.\\d+\\.");

  private final Fetcher fetcher;
  private final Recipe old;
  private final RecipeText text;
  private final Map<String, Sha256> digests = new LinkedHashMap<>();
  private final Set<String> stated = new HashSet<>();
  private final List<String> lacking = new ArrayList<>();
  private final List<Failure> failures = new ArrayList<>();
  private @Nullable Download unchanged;

  Renewal(Fetcher fetcher, Recipe old, RecipeText text) {
    this.fetcher = fetcher;
    this.old = old;
    this.text = text;
  }

  /** The new checksums, by file name. */
  Map<String, Sha256> digests() {
    return digests;
  }

  /** Whether the recipe's own text now holds that file's. */
  boolean isStated(String fileName) {
    return stated.contains(fileName);
  }

  /** The forms that could not be had. */
  List<String> lacking() {
    return lacking;
  }

  /** One for each source of which no form could be had. */
  List<Failure> failures() {
    return failures;
  }

  /** Its first source, if that stays while a later one changes, as a bundle's crates do. */
  Optional<String> unchanged() {
    return Optional.ofNullable(unchanged).map(Download::fileName);
  }

  void renew(Recipe next) {
    for (int at = 0; at < next.sources().size(); at++) {
      Source source = next.sources().get(at);
      List<Failure> unreachable = new ArrayList<>();
      for (int form = 0; form < source.downloads().size(); form++) {
        Download download = source.downloads().get(form);
        Download before = counterpart(next, at, form);
        if (at == 0 && !source.bundled() && !isNew(download) && hasNewBundledSource(next)) {
          unchanged = download;
        } else if (at == 0 && !source.bundled() && isSameRevision(download, before)) {
          throw stillOld(download, "names the same file or commit as before");
        } else if (isNew(download)) {
          renew(next, source, download, before, at == 0).ifPresent(unreachable::add);
        }
      }
      if (unreachable.size() == source.downloads().size()) {
        failures.add(unreachable.get(0));
      }
    }
  }

  private boolean hasNewBundledSource(Recipe next) {
    return next.sources().stream()
        .filter(Source::bundled)
        .flatMap(source -> source.downloads().stream())
        .anyMatch(this::isNew);
  }

  /** The checksums of what {@code before} downloads and {@code after} does not. */
  static Stream<Sha256> outdated(Recipe before, Recipe after) {
    Set<String> staying = downloadsOf(after).map(Renewal::identity).collect(Collectors.toSet());
    return downloadsOf(before)
        .filter(download -> !staying.contains(identity(download)))
        .flatMap(download -> download.checksums().stream());
  }

  private Optional<Failure> renew(
      Recipe next, Source source, Download download, @Nullable Download before, boolean first) {
    Set<Sha256> stale = new LinkedHashSet<>(before == null ? List.of() : before.checksums());
    stale.addAll(download.checksums());
    Sha256 digest = null;
    Failure unreachable = null;
    try {
      digest = fetcher.fetchOnTrust(next, source, download).used().sha256();
    } catch (Failure failure) {
      if (Thread.currentThread().isInterrupted()) {
        throw failure;
      }
      unreachable = failure;
      lacking.add(download.fileName());
    }
    if (first && digest != null && wasOld(digest)) {
      throw stillOld(download, "has the same bytes as before");
    }
    boolean inText = false;
    for (Sha256 each : stale) {
      inText |=
          text.setChecksum(each, digest)
              || (each.equals(digest) && text.text().contains(each.hex()));
    }
    if (before != null) {
      text.renameKey(before.fileName(), download.fileName());
      if (!inText
          && !before.checksums().isEmpty()
          && before.fileName().equals(download.fileName())) {
        throw Failure.request("both versions would list a checksum for " + download.fileName())
            .withFix("put the version in that file's name with saveAs:, and bump again");
      }
    }
    if (digest != null && !(download.git() != null && download.git().isPinned())) {
      digests.put(download.fileName(), digest);
    }
    if (inText) {
      stated.add(download.fileName());
    }
    return Optional.ofNullable(unreachable);
  }

  /** Refuses a recipe in which a new download still has an old checksum. */
  void verify(Recipe next) {
    for (Download download : downloadsOf(next).filter(this::isNew).toList()) {
      for (Sha256 digest : download.checksums()) {
        if (wasOld(digest) && !digest.equals(digests.get(download.fileName()))) {
          throw Failure.request("the old checksum would stay with " + download.fileName())
              .withFix("move it into the recipe itself or a checksum file, and bump again");
        }
      }
    }
  }

  private @Nullable Download counterpart(Recipe next, int source, int form) {
    boolean alike =
        source < old.sources().size()
            && (source == 0 || old.sources().size() == next.sources().size());
    List<Download> forms = alike ? old.sources().get(source).downloads() : List.of();
    return form < forms.size() ? forms.get(form) : null;
  }

  private boolean isSameRevision(Download download, @Nullable Download before) {
    if (download.git() != null) {
      return before != null && download.git().equals(before.git());
    }
    if (download.packing() != null) {
      return before != null
          && before.packing() != null
          && download.packing().revision().equals(before.packing().revision());
    }
    return !isNew(download)
        || (before != null
            && download.urls().equals(before.urls())
            && download.urls().stream().anyMatch(COMMIT.asPredicate()));
  }

  private boolean isNew(Download download) {
    return downloadsOf(old).noneMatch(other -> identity(other).equals(identity(download)));
  }

  /**
   * A file beside the recipe moves with it. One whose name holds a version is the same wherever it
   * is looked for, as a .eb file's sources all are at each of its URLs.
   */
  private static String identity(Download download) {
    if (download.git() == null && VERSIONED.matcher(download.fileName()).find()) {
      return download.fileName();
    }
    return download.fileName()
        + download.git()
        + download.urls().stream().filter(url -> !url.startsWith("/")).toList();
  }

  private boolean wasOld(Sha256 digest) {
    return downloadsOf(old).anyMatch(download -> download.checksums().contains(digest));
  }

  static Stream<Download> downloadsOf(Recipe recipe) {
    return recipe.sources().stream().flatMap(source -> source.downloads().stream());
  }

  private Failure stillOld(Download download, String how) {
    return Failure.request("the new version's source " + download.fileName() + " " + how)
        .withFix("make it follow the version in " + old.file() + ", or copy and edit that file");
  }
}
