package ladle.fetch;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import ladle.fetch.NamedVersion.Likeness;
import ladle.model.Download;
import ladle.model.Sha256;
import ladle.model.Versions;

/**
 * Tells by a file's other names whether it is the version that is wanted. A checksum alone cannot:
 * one that was left as it was when the version was raised matches the earlier release.
 */
final class VersionGuard {
  /** A reason to think that a file is another version. A plain one refuses it; the rest warn. */
  record Objection(String text, boolean plain) {
    Objection asDoubt() {
      return new Objection(text, false);
    }
  }

  private final Wanted wanted;
  private final Download download;
  private final Optional<NamedVersion> own;
  private final List<NamedVersion> expected;

  VersionGuard(Wanted wanted, Download download) {
    this.wanted = wanted;
    this.download = download;
    own = NamedVersion.in(download.fileName());
    expected = Stream.concat(own.stream(), NamedVersion.in(wanted.version()).stream()).toList();
  }

  /** The first plain objection, or else the first. */
  static Optional<Objection> gravest(List<Objection> objections) {
    return objections.stream().min(Comparator.comparing(each -> !each.plain()));
  }

  /** Whether the name plainly holds the wanted version. */
  boolean isConfirmedBy(String name) {
    return likenesses(name, expected).contains(Likeness.SAME);
  }

  /** Whether a URL asks for the wanted version, and not for whatever is newest. */
  boolean isAskedForBy(String url) {
    return Urls.segments(url).stream().anyMatch(this::isConfirmedBy)
        || (wanted.isMain() && url.contains("=" + wanted.version()));
  }

  /** Judges the name under which {@code place} has the very file. */
  Optional<Objection> toRealName(String place, String name) {
    List<Likeness> found = likenesses(name, expected);
    if (found.isEmpty() || found.contains(Likeness.SAME) || name.equals(download.fileName())) {
      return Optional.empty();
    }
    Objection objection =
        new Objection(place + " has these bytes as " + name, found.contains(Likeness.OTHER));
    // A recipe may ask for one version by its URL, and save it under another.
    List<NamedVersion> asked =
        download.urls().stream()
            .flatMap(url -> NamedVersion.in(Urls.lastSegment(url)).stream())
            .toList();
    return likenesses(name, asked).contains(Likeness.SAME)
        ? Optional.of(objection.asDoubt()).filter(doubt -> isLeftBehind(name))
        : Optional.of(objection);
  }

  /** Judges the recipe's own name for the file, which may have been left behind too. */
  Optional<Objection> toOwnName() {
    String name = download.fileName();
    String first = wanted.first().fileName();
    if (name.equals(first)) {
      return own.filter(it -> isOfPackage(it) && isLeftBehind(name))
          .map(it -> new Objection("the recipe is for version " + wanted.version(), false));
    }
    List<NamedVersion> named =
        Stream.of(first, wanted.version()).flatMap(it -> NamedVersion.in(it).stream()).toList();
    List<Likeness> found = new ArrayList<>(likenesses(name, named));
    found.addAll(download.inner() == null ? List.of() : likenesses(download.inner(), named));
    return found.contains(Likeness.OTHER) && !found.contains(Likeness.SAME)
        ? Optional.of(new Objection("it is an alternative to " + first, wanted.isMain()))
        : Optional.empty();
  }

  private boolean isLeftBehind(String name) {
    return NamedVersion.in(name)
        .flatMap(
            it ->
                NamedVersion.in(wanted.version())
                    .filter(now -> it.likeness(now) == Likeness.OTHER && it.isBefore(now)))
        .isPresent();
  }

  /** Judges what a cache remembers of a digest. */
  List<Objection> toMemory(SourceCache cache, Sha256 digest) {
    List<Objection> objections = new ArrayList<>();
    cache.filesOf(digest).forEach(file -> toNamesake(file).ifPresent(objections::add));
    Path file = cache.fileOf(download, digest);
    List<String> versions = CacheNotes.of(file).versions();
    if (wanted.isMain() && !versions.contains(wanted.version())) {
      for (String version : versions) {
        boolean plain =
            likenesses(version, expected).contains(Likeness.OTHER)
                && download.urls().stream().anyMatch(this::isAskedForBy);
        objections.add(new Objection(file + " was fetched for version " + version, plain));
      }
    }
    return objections;
  }

  /** Looks in a folder whether the release before the wanted one has the digest. */
  Optional<Objection> toEarlierFileIn(Path folder, Sha256 digest) {
    File[] files = own.isEmpty() ? null : folder.toFile().listFiles();
    String ending = download.fileName().replaceFirst(".*\\.", ".");
    return (files == null ? Stream.<File>empty() : Stream.of(files))
        .map(File::toPath)
        .filter(file -> file.toString().endsWith(ending))
        .filter(file -> otherRelease(file).filter(it -> it.isBefore(own.get())).isPresent())
        .max(Comparator.comparing(file -> otherRelease(file).get().toString(), Versions::compare))
        .filter(file -> SourceCache.digestIfReadable(file).equals(Optional.of(digest)))
        .flatMap(this::toNamesake);
  }

  /** Of two names for the same bytes, the later version's is the false one. */
  private Optional<Objection> toNamesake(Path file) {
    return otherRelease(file)
        .map(
            other ->
                new Objection(
                    file + " has the same bytes", wanted.isMain() && other.isBefore(own.get())));
  }

  private Optional<NamedVersion> otherRelease(Path file) {
    String name = requireNonNull(file.getFileName()).toString();
    return own.flatMap(
        mine ->
            NamedVersion.in(name)
                .filter(other -> other.stem().equals(mine.stem()) || isOfPackage(other))
                .filter(other -> other.likeness(mine) == Likeness.OTHER && !isConfirmedBy(name)));
  }

  private boolean isOfPackage(NamedVersion other) {
    return wanted.isMain() && other.stem().equalsIgnoreCase(wanted.packageName());
  }

  /** The version to remember for a file whose name does not tell it; else empty. */
  String versionToNote() {
    return own.isPresent() ? "" : wanted.version();
  }

  private static List<Likeness> likenesses(String name, List<NamedVersion> versions) {
    return NamedVersion.in(name).stream()
        .flatMap(known -> versions.stream().map(known::likeness))
        .toList();
  }
}
