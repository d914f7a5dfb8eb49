package ladle.stack;

import java.nio.file.Path;
import java.util.List;
import ladle.model.ModuleName;
import ladle.testing.Result;
import ladle.testing.Site;

/** Packages that are one shell script each, so that a whole stack installs in a moment. */
final class Scripts {
  private Scripts() {}

  /** Writes the recipe of NAME/VERSION, whose program prints that; {@code lines} end it. */
  static Path recipe(Site site, String module, String... lines) {
    ModuleName name = ModuleName.parse(module);
    return site.recipe(
        name.name() + "-" + name.version(),
        """
        recipe '%s', '%s'
        step('install') {
            write prefix / "bin/${name}", "#!/bin/sh\\necho ${name} ${version}\\n"
            chmod '755', prefix / "bin/${name}"
        }
        check { run name, prints: "${name} ${version}" }
        %s
        """
            .formatted(name.name(), name.version(), String.join("\n", lines)));
  }

  static void install(Site site, String module, String... lines) {
    recipe(site, module, lines);
    site.ladle("install", module).succeeds();
  }

  /** app/1 needs lib/1, which needs base/1; only app was asked for. */
  static void installChain(Site site) {
    recipe(site, "base/1");
    recipe(site, "lib/1", "dep 'base/1'");
    install(site, "app/1", "dep 'lib/1'");
  }

  /** One member of each object in a JSON array. */
  static List<String> each(Result result, String array, String member) {
    return result.json().getAsJsonArray(array).asList().stream()
        .map(item -> item.getAsJsonObject().get(member).getAsString())
        .toList();
  }
}
