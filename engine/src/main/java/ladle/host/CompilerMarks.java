package ladle.host;

import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ladle.model.Language;

/** Tells from the marks that compilers leave in binaries whether the toolchain's built them. */
final class CompilerMarks {
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private CompilerMarks() {}

  /** The exact mark, since a version alone does not tell the site's GCC 12 from the system's. */
  static Optional<String> of(Language language, String compiler, Map<String, String> environment) {
    String dialect =
        switch (language) {
          case C -> "c";
          case CXX -> "c++";
          case FORTRAN -> "f95";
        };
    if (!new File(compiler).canExecute()) {
      return Optional.empty();
    }
    List<String> argv = List.of(compiler, "-S", "-x", dialect, "-o", "-", "/dev/null");
    String assembly =
        Processes.capture(new Invocation(argv, Path.of("/"), environment), PATIENCE).stdout();
    Matcher ident = Pattern.compile("\\.ident\\s+\"(.+)\"").matcher(assembly);
    return ident.find() ? Optional.of(ident.group(1)) : Optional.empty();
  }

  /**
   * The compilers that left marks in a binary. The system's GCC is nearly always among them,
   * through the C library's start files, so only the absence of the toolchain's mark means
   * anything.
   */
  static List<String> in(Elf elf) {
    // A program of rustc or Flang gets its only GCC mark from the start files.
    if (elf.producers().stream()
        .anyMatch(mark -> mark.matches("rustc .*|.*flang(-new)? version .*"))) {
      return List.of();
    }
    return elf.producers().stream()
        .filter(mark -> mark.startsWith("GCC: ") || mark.contains("clang version"))
        .distinct()
        .toList();
  }
}
