package ladle.host;

import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import ladle.model.Failure;

/**
 * The files under an installation's prefix that the audits care about.
 *
 * @param root the prefix with its symbolic links followed
 * @param candidates regular files that may be programs or shared libraries, sorted
 * @param libraries its shared libraries and the links to them, by name
 * @param links its symbolic links, sorted
 */
record InstalledFiles(
    Path root, List<Path> candidates, Map<String, List<Path>> libraries, List<Path> links) {
  /** Those of Node.js, Octave and MATLAB are shared libraries by other names. */
  private static final Pattern PLUGIN = Pattern.compile("\\.(node|oct|mex|mexa64)$");

  static InstalledFiles under(Path prefix) {
    List<Path> candidates = new ArrayList<>();
    Map<String, List<Path>> libraries = new HashMap<>();
    List<Path> links = new ArrayList<>();
    Path root = real(prefix);
    try {
      Files.walkFileTree(
          root,
          new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
              String name = String.valueOf(file.getFileName());
              boolean isLibrary = name.endsWith(".so") || name.contains(".so.");
              if (isLibrary && (attributes.isRegularFile() || Files.exists(file))) {
                libraries.computeIfAbsent(name, first -> new ArrayList<>()).add(file);
              }
              // A program that nobody may run is data, such as a debugger's test input.
              if (attributes.isRegularFile()
                  && (isLibrary || PLUGIN.matcher(name).find() || Files.isExecutable(file))) {
                candidates.add(file);
              } else if (attributes.isSymbolicLink()) {
                links.add(file);
              }
              return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException unreadable) {
              return FileVisitResult.CONTINUE;
            }
          });
    } catch (IOException e) {
      throw Failure.io("list " + prefix, e);
    }
    Collections.sort(candidates);
    Collections.sort(links);
    return new InstalledFiles(root, candidates, libraries, links);
  }

  /** With the symbolic links followed in as much of the path as exists. */
  static Path real(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException missing) {
      Path parent = path.getParent();
      return parent == null ? path : real(parent).resolve(path.getFileName()).normalize();
    }
  }

  static Path targetOf(Path link) {
    try {
      return link.resolveSibling(Files.readSymbolicLink(link));
    } catch (IOException e) {
      throw Failure.io("read " + link, e);
    }
  }

  /** Leaves out code for GPUs and other machines, as cross compilers install. */
  List<Elf> hostBinaries() {
    List<Elf> binaries = new ArrayList<>();
    for (Path file : candidates) {
      Elf.read(file).ifPresent(binaries::add);
    }
    binaries.removeIf(elf -> elf.machine() != LibrarySearch.HOST_MACHINE);
    return binaries;
  }

  boolean holds(Path file) {
    return real(file).startsWith(root);
  }

  String nameOf(Path file) {
    return root.relativize(file).toString();
  }

  /** Whether the file lies directly in one of the prefix's folders of these names. */
  boolean isIn(Path file, String... folders) {
    return Stream.of(folders).anyMatch(folder -> root.resolve(folder).equals(file.getParent()));
  }
}
