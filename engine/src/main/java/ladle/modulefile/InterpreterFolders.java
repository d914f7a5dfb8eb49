package ladle.modulefile;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import ladle.model.Internal;

/** Where packages for Python and Perl land in a prefix, which differs between distributions. */
@Internal
public final class InterpreterFolders {
  private static final List<String> PERL =
      List.of(
          "lib(64)?|share/perl5",
          "lib(64)?|share/perl5?/5\\..*",
          "lib(64)?|share/perl5/(site|vendor)_perl",
          "lib(64)?|share/perl5/(site|vendor)_perl/5\\..*",
          "lib(64)?/site_perl/5\\..*",
          "lib/.*-linux-.*/perl5?/5\\..*");

  private InterpreterFolders() {}

  /** An interpreter finds its own packages, and they would break every other Python. */
  public static List<Path> python(Path libraries) {
    return matching(libraries, "python.*/(site|dist)-packages")
        .filter(folder -> !Files.exists(folder.resolveSibling("os.py")))
        .filter(folder -> !Folders.names(folder).isEmpty())
        .toList();
  }

  /** None in an installation of Perl itself. */
  static List<Path> perl(Path prefix) {
    if (Files.exists(prefix.resolve("bin/perl"))) {
      return List.of();
    }
    Path lib64 = prefix.resolve("lib64");
    List<Path> found =
        PERL.stream()
            .flatMap(pattern -> matching(prefix, pattern))
            .filter(folder -> !(folder.startsWith(lib64) && Files.isSymbolicLink(lib64)))
            .filter(InterpreterFolders::holdsPerlModule)
            .toList();
    return found.stream()
        .filter(outer -> found.stream().filter(inner -> inner.startsWith(outer)).count() == 1)
        .toList();
  }

  private static boolean holdsPerlModule(Path folder) {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.anyMatch(file -> file.toString().endsWith(".pm"));
    } catch (IOException | UncheckedIOException unreadable) {
      return false;
    }
  }

  /** {@code pattern} is a path of regular expressions, one for each folder. */
  private static Stream<Path> matching(Path base, String pattern) {
    Stream<Path> found = Stream.of(base);
    for (String part : pattern.split("/")) {
      found =
          found.flatMap(
              folder ->
                  Folders.names(folder).stream()
                      .filter(name -> name.matches(part))
                      .map(folder::resolve));
    }
    return found;
  }
}
