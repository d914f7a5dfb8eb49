package ladle.build;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import ladle.model.Bindings;
import ladle.model.Failure;
import ladle.model.Language;
import ladle.model.Toolchain;

/** Bindings whose wildcards and links are looked up on the disk. */
abstract class DiskBindings implements Bindings {
  /** Where relative paths start. */
  abstract Path directory();

  @Override
  public List<String> glob(String pattern) {
    return matching(pattern).stream().map(Path::toString).toList();
  }

  List<Path> matching(String pattern) {
    List<Path> matches = Globs.paths(directory(), pattern);
    if (matches.isEmpty()) {
      throw Failure.work(
          "nothing matches " + pattern + (pattern.startsWith("/") ? "" : " in " + directory()));
    }
    return matches;
  }

  @Override
  public String realPath(String path) {
    try {
      return directory().resolve(path).toRealPath().toString();
    } catch (IOException e) {
      throw Failure.io("follow " + path, e);
    }
  }

  @Override
  public String libDir(String root) {
    Path base = directory().resolve(root);
    Path lib64 = base.resolve("lib64");
    // What LibraryFolders linked into lib does not count.
    boolean onlyIn64 =
        Files.isDirectory(lib64)
            && Globs.matches(base, "lib/lib*").stream()
                .allMatch(
                    found -> !Files.isSymbolicLink(lib64) && isAlsoIn(lib64, base.resolve(found)));
    return root + (onlyIn64 ? "/lib64" : "/lib");
  }

  private static boolean isAlsoIn(Path folder, Path file) {
    try {
      return Files.isSameFile(file, folder.resolve(file.getFileName()));
    } catch (IOException missing) {
      return false;
    }
  }

  static String compiler(Map<Language, String> compilers, Language language, Toolchain toolchain) {
    String path = compilers.get(language);
    if (path == null) {
      String command =
          switch (language) {
            case C -> "gcc";
            case CXX -> "g++";
            case FORTRAN -> "gfortran";
          };
      throw Failure.work(
              "the toolchain " + toolchain + " has no compiler for " + language.compilerVariable())
          .withFix(
              toolchain.isSystem()
                  ? "install " + command + " with the system's package manager"
                  : "choose a --toolchain that has one");
    }
    return path;
  }

  static String root(String name, Optional<String> root) {
    if (root.orElseThrow(() -> Failure.work(name + " is not among the installed dependencies"))
        .isEmpty()) {
      throw Failure.work("the root of the external module " + name + " is not known")
          .withFix("name the variable that holds it: external(…, rootFrom: 'VARIABLE')");
    }
    return root.get();
  }
}
