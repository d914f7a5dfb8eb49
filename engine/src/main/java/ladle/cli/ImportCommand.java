package ladle.cli;

import java.nio.file.Path;
import java.util.List;
import ladle.app.Planning;
import ladle.authoring.Importer;
import ladle.authoring.NewFiles;
import ladle.model.Attachment;
import ladle.model.Failure;
import ladle.model.Recipe;
import ladle.model.RecipeFiles;
import ladle.settings.Setting;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Convert an EasyBuild file to a Groovy recipe that names its kind.")
final class ImportCommand extends LadleCommand {
  private record Printed(
      String file, String module, List<String> patches, List<String> differences) {}

  @Parameters(paramLabel = "FILE.eb", description = "Its path, or its name in a folder of recipes.")
  private String spec = "";

  @Option(
      names = {"--output", "-o"},
      paramLabel = "PATH",
      description =
          "The .groovy file to write, or its folder (default: here); - prints the recipe.")
  private String output = "";

  @Override
  List<Setting<?>> settingsInHelp() {
    return SpecOptions.SETTINGS;
  }

  @Override
  int run(Wiring wiring, Console console) {
    Planning planning = wiring.planning();
    Recipe recipe = planning.recipe(spec);
    if (!RecipeFiles.isEasyconfig(recipe.file())) {
      throw Failure.request(spec + " is not an EasyBuild file")
          .withFix("name a file that ends in .eb");
    }
    Importer.Imported imported =
        new Importer(planning.catalog(), planning.platform()).convert(recipe);
    recipe
        .obstacles()
        .forEach(obstacle -> console.events().warn("the recipe cannot be built yet: " + obstacle));
    imported
        .differences()
        .forEach(difference -> console.events().warn("the recipe is not exact: " + difference));
    if (output.equals("-")) {
      imported.text().lines().forEach(console::line);
      return 0;
    }
    Path place = wiring.launch().workingFolder().resolve(output).normalize();
    Path file =
        RecipeFiles.isGroovy(output)
            ? place
            : place.resolve(recipe.name() + "-" + recipe.version() + ".groovy");
    NewFiles.write(file, imported);
    List<String> patches = imported.files().stream().map(Attachment::name).toList();
    if (console.isJson()) {
      console.json(
          new Printed(
              file.toString(), recipe.module().toString(), patches, imported.differences()));
    } else {
      console.line(
          "Wrote "
              + file
              + " for "
              + recipe.module()
              + (patches.isEmpty() ? "" : ", and beside it " + String.join(", ", patches))
              + ".");
    }
    return 0;
  }
}
