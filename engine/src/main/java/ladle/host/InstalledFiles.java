package ladle.host;

import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import ladle.model.Failure;

/**
 * The files under an installation's prefix that the audits care about.
 *
 * @param root the prefix with its symbolic links followed
 * @param candidates regular files that may be programs or shared libraries, sorted
 * @param libraryNames the names of its shared libraries and of the links to them
 */
record InstalledFiles(Path root, List<Path> candidates, Set<String> libraryNames) {
  static InstalledFiles under(Path prefix) {
    List<Path> candidates = new ArrayList<>();
    Set<String> libraryNames = new HashSet<>();
    try {
      Path root = Files.exists(prefix) ? prefix.toRealPath() : prefix;
      Files.walkFileTree(
          root,
          new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
              String name = String.valueOf(file.getFileName());
              boolean isLibrary = name.endsWith(".so") || name.contains(".so.");
              if (isLibrary && (attributes.isRegularFile() || Files.exists(file))) {
                libraryNames.add(name);
              }
              // A program that nobody may run is data, such as a debugger's test input.
              if (attributes.isRegularFile() && (isLibrary || Files.isExecutable(file))) {
                candidates.add(file);
              }
              return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException unreadable) {
              return FileVisitResult.CONTINUE;
            }
          });
      Collections.sort(candidates);
      return new InstalledFiles(root, candidates, libraryNames);
    } catch (IOException e) {
      throw Failure.io("list " + prefix, e);
    }
  }

  String nameOf(Elf elf) {
    return root.relativize(elf.file()).toString();
  }

  /** Whether the file lies directly in one of the prefix's folders of these names. */
  boolean isIn(Path file, String... folders) {
    return Stream.of(folders).anyMatch(folder -> root.resolve(folder).equals(file.getParent()));
  }
}
