package ladle.fetch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import ladle.fetch.VersionGuard.Objection;
import ladle.fs.Atomic;
import ladle.fs.Deletion;
import ladle.host.Locks;
import ladle.host.Sharing;
import ladle.model.Download;
import ladle.model.Event;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.model.Sha256;
import org.jspecify.annotations.Nullable;

/** Finds a file in one suite of Debian's source archive by its SHA-256, or by its name. */
final class DebianSuite {
  private static final Duration INDEX_LIFE = Duration.ofDays(7);

  private record Listed(String sha256, String sourcePackage, String fileName) {}

  private final Apt apt;
  private final Events events;

  /** Lines of "SHA256 NAME=VERSION FILE": a tenth of apt's own index, so a look-up is quick. */
  private final Path digests;

  private boolean updated;
  private @Nullable Unavailable updateFault;

  DebianSuite(Apt apt, Events events) {
    this.apt = apt;
    this.events = events;
    this.digests = apt.folder().resolve("digests");
  }

  /** A file with no checksum is found by its name, if the recipe gives nothing else. */
  static boolean mayHave(Download download) {
    return !download.checksums().isEmpty()
        || (download.urls().isEmpty() && download.fileName().matches(".+_.+\\.tar\\..+"));
  }

  List<Offer> offers(Wanted wanted, Download download) {
    VersionGuard guard = new VersionGuard(wanted, download);
    return mayHave(download)
        ? List.of(new Offer(Offer.DEBIAN, apt.suite(), file -> get(download, guard, file)))
        : List.of();
  }

  Optional<String> nameOf(Sha256 digest, VersionGuard guard) {
    try {
      return lookUp(List.of(digest + " "), guard).map(Listed::fileName);
    } catch (IOException unreadable) {
      return Optional.empty();
    }
  }

  private void get(Download download, VersionGuard guard, Partial file) throws Unavailable {
    apt.requireInstalled();
    boolean byName = download.checksums().isEmpty();
    List<String> keys =
        byName
            ? List.of(" " + download.fileName() + "\n")
            : download.checksums().stream().map(digest -> digest + " ").toList();
    try {
      Optional<Listed> listed = lookUp(keys, guard);
      if (listed.isPresent()) {
        requireRightVersion(listed.get(), guard);
        try {
          download(listed.get(), download, file);
          return;
        } catch (Unavailable perhapsReplaced) {
          update();
          if (lookUp(keys, guard).equals(listed)) {
            throw perhapsReplaced;
          }
        }
      } else if (byName || !isFresh()) {
        update();
      }
      Listed now =
          lookUp(keys, guard)
              .orElseThrow(
                  () ->
                      new Unavailable("no file there has this " + (byName ? "name" : "checksum")));
      requireRightVersion(now, guard);
      download(now, download, file);
    } catch (IOException e) {
      throw new Unavailable(Failure.reason(e) + "; its index is kept under --cache-dir");
    }
  }

  /** Spares the download of a file that would be refused. */
  private static void requireRightVersion(Listed listed, VersionGuard guard) throws Unavailable {
    if (isOtherVersion(listed, guard)) {
      throw new Unavailable("the file with this checksum is " + listed.fileName());
    }
  }

  private static boolean isOtherVersion(Listed listed, VersionGuard guard) {
    return guard.toRealName(Offer.DEBIAN, listed.fileName()).filter(Objection::plain).isPresent();
  }

  private void download(Listed listed, Download download, Partial file) throws Unavailable {
    events.emit(new Event.DownloadProgress(download.fileName(), 0, -1));
    try {
      Path scratch = file.scratchFolder();
      try {
        Path wanted = scratch.resolve(listed.fileName());
        try {
          apt.download(listed.sourcePackage(), scratch);
        } catch (Unavailable fault) {
          // The fault may lie in another archive of the same source package.
          if (!Files.exists(wanted) || !Sha256.of(wanted).hex().equals(listed.sha256())) {
            throw fault;
          }
        }
        Atomic.rename(wanted, file.path());
        file.noteName(listed.fileName());
      } finally {
        Deletion.quietly(scratch);
      }
    } catch (IOException e) {
      throw file.cannotWrite(e);
    }
  }

  private boolean isFresh() {
    return digests.toFile().lastModified() > Instant.now().minus(INDEX_LIFE).toEpochMilli();
  }

  /** Of the lines that hold one of the keys, the last that is no other version, else the last. */
  private Optional<Listed> lookUp(List<String> keys, VersionGuard guard) throws IOException {
    if (!Files.exists(digests)) {
      return Optional.empty();
    }
    String index = Files.readString(digests, ISO_8859_1);
    List<Listed> found = new ArrayList<>();
    for (String key : keys) {
      for (int at = index.indexOf(key); at >= 0; at = index.indexOf(key, at + 1)) {
        String[] fields =
            index.substring(index.lastIndexOf('\n', at) + 1, index.indexOf('\n', at)).split(" ");
        found.add(0, new Listed(fields[0], fields[1], fields[2]));
      }
    }
    return found.stream().min(Comparator.comparing(listed -> isOtherVersion(listed, guard)));
  }

  /** Updates at most once in a run. */
  private synchronized void update() throws Unavailable, IOException {
    if (updateFault != null) {
      throw updateFault;
    }
    if (updated) {
      return;
    }
    long before = digests.toFile().lastModified();
    String index = "Debian's index of sources for " + apt.suite();
    try (Locks.Held lock =
        new Locks(apt.folder(), Sharing.usual())
            .take("update", List.of(), busy -> events.notice("waiting for " + index))) {
      if (digests.toFile().lastModified() == before) {
        events.notice("reading " + index);
        Path sources = apt.update();
        Atomic.replace(digests, draft -> condense(sources, draft));
      }
    } catch (Unavailable fault) {
      updateFault = fault;
      throw fault;
    }
    updated = true;
  }

  private static void condense(Path sources, Path into) throws IOException {
    try (BufferedReader in = Files.newBufferedReader(sources, ISO_8859_1);
        BufferedWriter out = Files.newBufferedWriter(into, ISO_8859_1)) {
      String name = "";
      String version = "";
      boolean inChecksums = false;
      for (String line = in.readLine(); line != null; line = in.readLine()) {
        if (line.startsWith("Package: ")) {
          name = line.substring("Package: ".length());
        } else if (line.startsWith("Version: ")) {
          version = line.substring("Version: ".length());
        } else if (!line.startsWith(" ")) {
          inChecksums = line.startsWith("Checksums-Sha256:");
        } else if (inChecksums && isUpstreamArchive(line)) {
          String[] fields = line.strip().split(" ");
          out.write(fields[0] + " " + name + "=" + version + " " + fields[2] + "\n");
        }
      }
    }
  }

  private static boolean isUpstreamArchive(String line) {
    return line.contains(".tar.") && !line.contains(".debian.tar.") && !line.endsWith(".asc");
  }
}
