package ladle.authoring;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** The lines of a new recipe that build and check a source. */
final class StageText {
  private static final String ANYTHING_INSTALLED =
      """
      check {
          // Name what it installs, and run it: files 'bin/tool'; run 'tool', '--version', prints: version
          anyFile '*', '*/*', '*/*/*', '*/*/*/*', '*/*/*/*/*'
      }
      """;

  /** A module prints its path, which tells it from a copy that the host has. */
  private static final String IMPORTS =
      "check { run 'python3', '-c', 'import %1$s; print(%1$s)', prints: prefix }\n";

  private StageText() {}

  /** {@code from} is empty, or the stage's argument that names a folder below the root. */
  static String of(BuildSystem system, Path folder, String from, String name) {
    String stage =
        switch (system) {
          case AUTOTOOLS ->
              Files.isExecutable(folder.resolve("configure"))
                  ? "autotools(%s)\n"
                  : "autotools(%s) {\n    before('configure') { chmod '+x', 'configure' }\n}\n";
          case AUTORECONF ->
              needs("autoreconf", "autoconf")
                  + needs("automake", "automake")
                  + "\nautotools(%s) { autoreconf() }\n";
          case CMAKE -> needs("cmake", "cmake") + "\ncmake(%s)\n";
          case MESON -> needs("meson", "meson") + needs("ninja", "ninja-build") + "\nmeson(%s)\n";
          case PIP -> needs("pip3", "python3-pip") + "\npip(%s)\n";
          case MAKE -> make(folder);
          case NONE -> copying(folder);
        };
    return stage.replace("(%s) {", from.isEmpty() ? " {" : "(%s) {").replace("%s", from)
        + "\n"
        + (system == BuildSystem.PIP
            ? IMPORTS.formatted(PythonModules.mainIn(folder, name))
            : ANYTHING_INSTALLED);
  }

  private static String needs(String command, String osPackage) {
    return "requiresOs command: '"
        + command
        + "', deb: '"
        + osPackage
        + "', rpm: '"
        + osPackage
        + "'\n";
  }

  /** An install target that takes no prefix would write to the system's own folders. */
  private static String make(Path folder) {
    String makefile = BuildSystem.textOf(BuildSystem.MAKE.markIn(folder).orElseThrow());
    if (Pattern.compile("(?m)^([\\w-]+ )*install( [\\w-]+)* *:").matcher(makefile).find()
        && Pattern.compile("\\b(PREFIX|prefix)\\b|\\$\\(MAKE\\)|\\ninclude ")
            .matcher(makefile)
            .find()) {
      return "make(%s)\n";
    }
    return """
        // The Makefile cannot install under a prefix, so the programs that it made are copied.
        make(%s) {
            before('build') { write buildDir / 'started', '' }
            replace('install') {
                run 'find', '.', '-type', 'f', '-perm', '-u+x', '-cnewer', buildDir / 'started',
                    '-exec', 'install', '-D', '-t', prefix / 'bin', '{}', '+'
            }
        }
        """;
  }

  private static String copying(Path folder) {
    File[] entries = requireNonNull(folder.toFile().listFiles());
    boolean oneProgram =
        entries.length == 1
            && BuildSystem.textOf(entries[0].toPath()).matches("(?s)(#!|\u007fELF).*");
    return "// No build system was recognised, so the files are installed as they are.\n"
        + "conventions prebuilt: true\n"
        + (oneProgram
            ? "step('install') {\n    chmod '+x', glob('*')\n    copy glob('*'), \"${prefix}/bin/\"\n}\n"
            : "step('install') { copy glob('*'), \"${prefix}/\" }\n");
  }
}
