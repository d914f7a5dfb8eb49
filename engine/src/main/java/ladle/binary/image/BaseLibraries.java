package ladle.binary.image;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import ladle.binary.place.Oci.Descriptor;
import ladle.fs.Compression;
import ladle.model.Circumstances.HostLibrary;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;

/**
 * The shared libraries of a base. Each is copied under a number, so no name in it reaches the host.
 */
final class BaseLibraries {
  private static final Path ROOT = Path.of("/");
  private static final String WHITEOUT = ".wh.";
  private static final String OPAQUE = ".wh..wh..opq";
  private static final int MOST_LINKS = 40;

  private final Map<Path, Path> copies = new HashMap<>();
  private final Map<Path, String> links = new HashMap<>();
  private final String multiarch;
  private int count;

  BaseLibraries(BaseImage base, String arch) throws IOException {
    this.multiarch = arch.replace("ppc64le", "powerpc64le") + "-linux-gnu";
    for (Descriptor layer : base.layers()) {
      add(base.fileOf(layer), base.folder());
    }
  }

  /** A copy of the file that the image's loader would take. */
  Optional<Path> find(HostLibrary library) {
    return Stream.concat(
            Stream.of(
                    "/lib/" + multiarch,
                    "/usr/lib/" + multiarch,
                    "/lib64",
                    "/usr/lib64",
                    "/lib",
                    "/usr/lib",
                    "/usr/local/lib")
                .map(folder -> Path.of(folder, library.name())),
            Stream.of(Path.of(library.file())))
        .flatMap(path -> Optional.ofNullable(copies.get(real(path, MOST_LINKS))).stream())
        .findFirst();
  }

  /** A layer hides only what lower ones hold. */
  private void add(Path layer, Path folder) throws IOException {
    Map<Path, Path> newCopies = new HashMap<>();
    Map<Path, String> newLinks = new HashMap<>();
    try (TarArchiveInputStream tar =
        new TarArchiveInputStream(Compression.decodeAny(Files.newInputStream(layer)), "UTF-8")) {
      for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
        Path path = ROOT.resolve(entry.getName()).normalize();
        String name = String.valueOf(path.getFileName());
        if (name.startsWith(WHITEOUT)) {
          Path hidden =
              path.resolveSibling(name.equals(OPAQUE) ? "." : name.substring(WHITEOUT.length()))
                  .normalize();
          List.of(copies, links)
              .forEach(known -> known.keySet().removeIf(each -> each.startsWith(hidden)));
          continue;
        }
        List.of(copies, links).forEach(known -> known.remove(path));
        if (entry.isSymbolicLink() || entry.isLink()) {
          newLinks.put(path, entry.isLink() ? "/" + entry.getLinkName() : entry.getLinkName());
        } else if (entry.isFile() && name.contains(".so")) {
          Path copy = folder.resolve("library-" + count++);
          Files.copy(tar, copy);
          newCopies.put(path, copy);
        }
      }
    }
    copies.putAll(newCopies);
    links.putAll(newLinks);
  }

  private Path real(Path path, int linksLeft) {
    Path parent = path.getParent();
    if (parent == null) {
      return path;
    }
    Path here = real(parent, linksLeft).resolve(path.getFileName()).normalize();
    String target = links.get(here);
    return target == null || linksLeft == 0
        ? here
        : real(here.resolveSibling(target), linksLeft / 2);
  }
}
