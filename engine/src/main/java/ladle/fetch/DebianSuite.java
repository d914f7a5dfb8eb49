package ladle.fetch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import ladle.host.Locks;
import ladle.host.Sharing;
import ladle.model.Download;
import ladle.model.Event;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.model.Sha256;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/** Finds a file in one suite of Debian's source archive by its SHA-256. */
final class DebianSuite {
  private static final Duration INDEX_LIFE = Duration.ofDays(7);

  private record Listed(String sourcePackage, String fileName) {}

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

  List<Offer> offers(Download download) {
    return download.checksums().isEmpty()
        ? List.of()
        : List.of(new Offer("Debian", apt.suite(), file -> get(download, file)));
  }

  private void get(Download download, Partial file) throws Unavailable {
    apt.requireInstalled();
    try {
      Optional<Listed> listed = lookUp(download);
      if (listed.isPresent()) {
        try {
          download(listed.get(), download, file);
          return;
        } catch (Unavailable perhapsReplaced) {
          update();
          if (lookUp(download).equals(listed)) {
            throw perhapsReplaced;
          }
        }
      } else if (!isFresh()) {
        update();
      }
      download(
          lookUp(download).orElseThrow(() -> new Unavailable("no file there has this checksum")),
          download,
          file);
    } catch (IOException e) {
      throw new Unavailable(Failure.reason(e) + "; its index is kept under --cache-dir");
    }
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
          if (!Files.exists(wanted) || !download.checksums().contains(Digests.of(wanted))) {
            throw fault;
          }
        }
        Files.move(wanted, file.path(), StandardCopyOption.ATOMIC_MOVE);
      } finally {
        FileUtils.deleteQuietly(scratch.toFile());
      }
    } catch (IOException e) {
      throw file.cannotWrite(e);
    }
  }

  private boolean isFresh() {
    return digests.toFile().lastModified() > Instant.now().minus(INDEX_LIFE).toEpochMilli();
  }

  private Optional<Listed> lookUp(Download download) throws IOException {
    if (!Files.exists(digests)) {
      return Optional.empty();
    }
    String index = Files.readString(digests, ISO_8859_1);
    for (Sha256 checksum : download.checksums()) {
      int start = index.lastIndexOf(checksum.hex());
      if (start >= 0) {
        String[] fields = index.substring(start, index.indexOf('\n', start)).split(" ");
        return Optional.of(new Listed(fields[1], fields[2]));
      }
    }
    return Optional.empty();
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
        condense(apt.update());
      }
    } catch (Unavailable fault) {
      updateFault = fault;
      throw fault;
    }
    updated = true;
  }

  private void condense(Path sources) throws IOException {
    Path temporary = Files.createTempFile(apt.folder(), "digests", "");
    try (BufferedReader in = Files.newBufferedReader(sources, ISO_8859_1);
        BufferedWriter out = Files.newBufferedWriter(temporary, ISO_8859_1)) {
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
      out.flush();
      Files.move(temporary, digests, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(temporary);
    }
  }

  private static boolean isUpstreamArchive(String line) {
    return line.contains(".tar.") && !line.contains(".debian.tar.") && !line.endsWith(".asc");
  }
}
