package ladle.fetch;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import ladle.fs.Atomic;
import ladle.fs.Deletion;
import ladle.host.Sharing;
import ladle.model.Download;
import ladle.model.Failure;
import ladle.model.Sha256;
import org.jspecify.annotations.Nullable;

/**
 * A folder of sources. Ladle writes {@code v1/SHA256/FILE}, so that equal names never collide, and
 * also reads the places where an EasyBuild source path keeps a file.
 *
 * @param group the only one that may read what is being downloaded
 */
record SourceCache(Path root, @Nullable String group) {
  static final String SCRATCH = ".scratch-";
  private static final String LAYOUT = "v1";
  private static final String PARTIAL = ".partial-";

  SourceCache(Path root) {
    this(root, null);
  }

  /** Where the file may lie. None of them need exist, or hold the right bytes. */
  List<Path> candidates(Wanted wanted, Download download) {
    List<Path> paths = new ArrayList<>();
    accepted(download).forEach(digest -> paths.add(fileOf(download, digest)));
    paths.addAll(placesByHand(wanted, download));
    return paths;
  }

  /** The candidates that Ladle does not write. */
  List<Path> placesByHand(Wanted wanted, Download download) {
    List<String> paths = new ArrayList<>(wanted.pathsByLetter(download));
    paths.add(wanted.packageName() + "/" + download.fileName());
    paths.add(download.fileName());
    return paths.stream().map(root::resolve).toList();
  }

  /** What is stored under a digest, by any name. */
  List<Path> filesOf(Sha256 digest) {
    File[] files = folder(digest.hex()).toFile().listFiles((in, name) -> !name.startsWith("."));
    return files == null ? List.of() : Stream.of(files).map(File::toPath).sorted().toList();
  }

  /** The recipe's checksums; else that of the archive that was made here from its commit. */
  List<Sha256> accepted(Download download) {
    if (!download.checksums().isEmpty() || !download.isVerifiable()) {
      return download.checksums();
    }
    try {
      return List.of(new Sha256(Files.readString(digestNoteOf(download)).strip()));
    } catch (IOException | Failure notMadeYet) {
      return List.of();
    }
  }

  Path fileOf(Download download, Sha256 digest) {
    return folder(digest.hex()).resolve(Path.of(download.fileName()).getFileName());
  }

  /** Where the download's lock and its unfinished bytes lie. */
  Path workFolderOf(Download download) {
    if (!download.checksums().isEmpty()) {
      return folder(download.checksums().get(0).hex());
    }
    return download.git() != null && download.git().isPinned()
        ? folder("git-" + download.git().revision())
        : folder(group == null ? "unverified" : "unverified-" + group);
  }

  /** All that Ladle keeps of a download, finished or not, each folder before what is in it. */
  List<Path> keptOf(Download download) {
    Set<Path> folders = new LinkedHashSet<>();
    accepted(download).forEach(digest -> folders.add(folder(digest.hex())));
    if (download.isVerifiable()) {
      folders.add(workFolderOf(download));
    }
    List<Path> paths = new ArrayList<>();
    folders.forEach(folder -> addWithContent(folder.toFile(), paths));
    return paths;
  }

  private static void addWithContent(File path, List<Path> paths) {
    if (path.canRead() && !Files.isSymbolicLink(path.toPath())) {
      paths.add(path.toPath());
      // A killed clone may be large, and its folder is its owner's alone.
      File[] content = path.getName().startsWith(SCRATCH) ? null : path.listFiles();
      Stream.ofNullable(content).flatMap(Stream::of).forEach(each -> addWithContent(each, paths));
    }
  }

  /** Whether a download can be stored, though the folders need not exist yet. */
  boolean canStore(Download download) {
    return canWrite(workFolderOf(download)) && canWrite(locks());
  }

  private static boolean canWrite(Path folder) {
    return Files.exists(folder)
        ? Files.isDirectory(folder) && Files.isWritable(folder)
        : canWrite(requireNonNull(folder.getParent()));
  }

  Path locks() {
    return folder("locks");
  }

  Path newPartial(Download download) {
    return workFolderOf(download).resolve(PARTIAL + UUID.randomUUID());
  }

  /** Under the lock: takes over what an earlier run downloaded, and clears its other remains. */
  Path takeOverPartial(Download download) throws IOException {
    Path partial = newPartial(download);
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(workFolderOf(download))) {
      for (Path entry : entries) {
        String name = entry.getFileName().toString();
        if (name.startsWith(PARTIAL)
            && !download.checksums().isEmpty()
            && Files.isWritable(entry)) {
          Atomic.rename(entry, partial);
        } else if (name.startsWith(PARTIAL) || name.startsWith(SCRATCH)) {
          Deletion.quietly(entry);
        }
      }
    }
    return partial;
  }

  Path store(Download download, Path verified, Sha256 digest, Sharing sharing) throws IOException {
    Path file = fileOf(download, digest);
    sharing.makeFolders(requireNonNull(file.getParent()));
    sharing.share(verified, false);
    Atomic.rename(verified, file);
    if (download.checksums().isEmpty() && download.isVerifiable()) {
      sharing.write(digestNoteOf(download), digest + "\n");
    }
    return file;
  }

  private Path digestNoteOf(Download download) {
    return workFolderOf(download).resolve(Path.of(download.fileName()).getFileName() + ".sha256");
  }

  private Path folder(String key) {
    return root.resolve(LAYOUT).resolve(key);
  }

  static Optional<Sha256> digestIfReadable(Path file) {
    try {
      return Files.isRegularFile(file) ? Optional.of(Sha256.of(file)) : Optional.empty();
    } catch (IOException unreadable) {
      return Optional.empty();
    }
  }
}
