package ladle.testing;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import ladle.model.Sha256;

/**
 * A tiny C package, built by make in the steps build and install. Its program prints its name and
 * version.
 *
 * @param extra recipe lines that follow the usual ones
 * @param scripts shell text to run at the end of a step, by the step's name
 */
public record Toy(String name, String version, String extra, Map<String, String> scripts) {
  public static Toy toy() {
    return named("toy");
  }

  public static Toy named(String name) {
    return new Toy(name, "1.0", "", Map.of());
  }

  public String module() {
    return name + "/" + version;
  }

  public Toy version(String other) {
    return new Toy(name, other, extra, scripts);
  }

  public Toy with(String recipeLines) {
    return new Toy(name, version, extra + recipeLines + "\n", scripts);
  }

  public Toy dependingOn(Toy other) {
    return with("dep '" + other.module() + "'");
  }

  /** Runs a shell script at the end of build or install, with the prefix as $1. */
  public Toy running(String step, String script) {
    Map<String, String> all = new HashMap<>(scripts);
    all.put(step, script);
    return new Toy(name, version, extra, all);
  }

  public Toy failingAt(String step) {
    return running(step, "echo 'error: the toy broke' >&2; exit 1");
  }

  Path addTo(Site site) {
    String stem = name + "-" + version;
    Sha256 sha256 =
        site.publish(
            stem,
            Map.of(
                "main.c",
                "#include <stdio.h>\nint main(void) { puts(\""
                    + name
                    + " "
                    + version
                    + "\"); return 0; }\n",
                "Makefile",
                """
            program: main.c
            \t$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $<
            install: program
            \tinstall -D program $(PREFIX)/bin/%s
            """
                    .formatted(name)));
    return site.recipe(
        stem,
        """
        recipe '%1$s', '%2$s'
        about 'A toy'
        source 'https://example.org/%1$s-%2$s.tar.gz', sha256: '%3$s'
        step('build') {
            run 'make', "-j${jobs}"
            %4$s
        }
        step('install') {
            run 'make', 'install', "PREFIX=${prefix}"
            %5$s
        }
        check {
            files 'bin/%1$s'
            run '%1$s', prints: '%1$s %2$s'
        }
        %6$s"""
            .formatted(name, version, sha256, script("build"), script("install"), extra));
  }

  private String script(String step) {
    if (!scripts.containsKey(step)) {
      return "";
    }
    String quoted =
        scripts.get(step).replace("\\", "\\\\").replace("'", "\\'").replace("\n", "\\n");
    return "run 'sh', '-c', '"
        + quoted
        + "', 'sh'"
        + (scripts.get(step).contains("$1") ? ", prefix" : "");
  }
}
