package ladle.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import ladle.app.Planning;
import ladle.authoring.Bumper;
import ladle.model.Failure;
import ladle.model.Recipe;
import ladle.model.Release;
import ladle.model.ShellWords;
import ladle.model.Toolchain;
import ladle.settings.BuildSettings;
import ladle.settings.PlaceSettings;
import ladle.settings.Setting;
import ladle.settings.Settings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Write a recipe's next version, or move it to another toolchain.")
final class BumpCommand extends LadleCommand {
  @Parameters(
      index = "0",
      paramLabel = "SPEC",
      description = "NAME, NAME/VERSION or a recipe file.")
  private String spec = "";

  @Parameters(index = "1", arity = "0..1", paramLabel = "VERSION", description = "The new version.")
  private @Nullable String version;

  @Option(
      names = {"--output", "-o"},
      paramLabel = "DIR",
      description = "The folder to write in (default: the package's in the first --recipes).")
  private @Nullable String output;

  @Override
  List<Setting<?>> settingsInHelp() {
    return List.of(BuildSettings.TOOLCHAIN);
  }

  @Override
  int run(Wiring wiring, Console console) {
    Settings settings = wiring.settings();
    // A site's usual toolchain is no request to move a recipe.
    Toolchain toolchain =
        settings.origin(BuildSettings.TOOLCHAIN).startsWith("-")
            ? settings.get(BuildSettings.TOOLCHAIN).orElse(null)
            : null;
    if (version == null && toolchain == null) {
      throw Failure.request("bump needs a version or a toolchain")
          .withFix("write: ladle bump " + ShellWords.quote(spec) + " VERSION, or add --toolchain");
    }
    Planning planning = wiring.planning();
    Recipe old = planning.recipe(spec);
    Path folder =
        folderFor(old, wiring.launch().workingFolder(), settings.get(PlaceSettings.RECIPES));
    if (Release.ships(folder)) {
      throw Failure.request("an upgrade of Ladle would take a recipe in " + folder + " away")
          .withFix("name a folder of your own with --recipes or --output");
    }
    Path file = Path.of(old.file());
    Bumper.Bumped bumped =
        new Bumper(
                planning.catalog().withFolder(file.resolveSibling("")),
                wiring.checksumRecorder(false),
                planning.platform(),
                settings.layout().build())
            .bump(file, version, toolchain, folder);
    if (console.isJson()) {
      console.json(bumped);
    } else {
      print(bumped, old, console);
    }
    bumped.warnings().forEach(console.events()::warn);
    bumped.errors().forEach(error -> console.error(Failure.work(error)));
    return bumped.errors().isEmpty() ? 0 : 1;
  }

  private Path folderFor(Recipe old, Path here, List<Path> recipes) {
    Path file = Path.of(old.file());
    if (output != null) {
      return here.resolve(output).normalize();
    } else if (recipes.isEmpty()
        || file.startsWith(recipes.get(0))
        || (!Release.ships(file) && recipes.stream().noneMatch(file::startsWith))) {
      return file.resolveSibling("");
    }
    Path letter = recipes.get(0).resolve(old.name().substring(0, 1).toLowerCase(Locale.ROOT));
    return (Files.isDirectory(letter) ? letter : recipes.get(0)).resolve(old.name());
  }

  private static void print(Bumper.Bumped bumped, Recipe old, Console console) {
    console.line("Wrote " + bumped.file() + " for " + bumped.module() + ".");
    List<List<String>> rows = new ArrayList<>();
    bumped
        .checksums()
        .forEach((name, digest) -> rows.add(List.of("  checksum", digest.hex() + "  " + name)));
    bumped
        .patches()
        .forEach(patch -> rows.add(List.of("  patch", patch.patch() + ": " + patch.status())));
    bumped.dependencies().forEach(change -> rows.add(List.of("  dependency", change)));
    console.table(rows);
    if (!bumped.pinnedBy().isEmpty()) {
      console.line("These still name " + old.name() + " " + old.version() + ":");
      bumped.pinnedBy().forEach(place -> console.line("  " + place));
    }
    if (!bumped.checksums().isEmpty()) {
      console.events().notice("the checksums were taken on trust; compare them with upstream's");
    }
  }
}
