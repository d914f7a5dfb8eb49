package ladle.authoring;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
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
  private final Fetcher fetcher;
  private final Recipe old;
  private final RecipeText text;
  private final Map<String, Sha256> digests = new LinkedHashMap<>();
  private final Set<String> stated = new HashSet<>();
  private final List<String> lacking = new ArrayList<>();
  private final List<Failure> failures = new ArrayList<>();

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

  void renew(Recipe next) {
    for (int at = 0; at < next.sources().size(); at++) {
      Source source = next.sources().get(at);
      List<Failure> unreachable = new ArrayList<>();
      for (int form = 0; form < source.downloads().size(); form++) {
        Download download = source.downloads().get(form);
        Download before = counterpart(next, at, form);
        if (at == 0 && !source.bundled() && isSameRevision(download, before)) {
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
    return download.git() == null
        ? !isNew(download)
        : before != null && download.git().equals(before.git());
  }

  private boolean isNew(Download download) {
    return downloadsOf(old).noneMatch(other -> identity(other).equals(identity(download)));
  }

  /** A file beside the recipe moves with it. */
  private static String identity(Download download) {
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
