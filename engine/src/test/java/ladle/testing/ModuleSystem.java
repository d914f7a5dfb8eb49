package ladle.testing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import ladle.model.ShellWords;

/** A real module tool, and the syntax that it is given. */
public enum ModuleSystem {
  LMOD("/usr/share/lmod/lmod/libexec/lmod", "lua"),
  ENVIRONMENT_MODULES(Site.TOOLS.resolve("environment-modules/modulecmd").toString(), "tcl"),
  ENVIRONMENT_MODULES_4(Site.TOOLS.resolve("environment-modules-4/modulecmd").toString(), "tcl"),
  LMOD_READING_TCL("/usr/share/lmod/lmod/libexec/lmod", "tcl");

  private final String program;
  private final String syntax;

  ModuleSystem(String program, String syntax) {
    this.program = program;
    this.syntax = syntax;
  }

  /** Without CI=true, a test is left out if .ci/setup could not get the program. */
  public String program() {
    assumeTrue(Files.exists(Path.of(program)) || "true".equals(System.getenv("CI")), program);
    return program;
  }

  public String syntax() {
    return syntax;
  }

  /** Runs a bash script that stops at the first failure, with {@code folder} as its MODULEPATH. */
  public Result shell(Site site, Path folder, String script) {
    String start =
        """
        set -e
        export MODULEPATH=%s LANG=C.UTF-8 LMOD_PAGER=none LMOD_TERM_WIDTH=1000
        module() { local code; code=$(%s bash "$@") && eval "$code"; }
        loaded() { tr : '\\n' <<<"$LOADEDMODULES" | sort | xargs; }
        """
            .formatted(ShellWords.quote(folder.toString()), ShellWords.quote(program()));
    return site.launch(List.of("/bin/bash", site.write("script.sh", start + script).toString()))
        .finish();
  }
}
