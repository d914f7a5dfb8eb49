package ladle.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import ladle.authoring.Importer;
import ladle.model.Attachment;
import ladle.model.Failure;
import ladle.model.Recipe;
import ladle.model.RecipeFiles;
import ladle.settings.Setting;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Convert an EasyBuild file to a Groovy recipe that plans the same steps.")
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
  int run(Wiring wiring) {
    Recipe recipe = new SpecOptions().recipe(wiring, spec);
    if (!RecipeFiles.isEasyconfig(recipe.file())) {
      throw Failure.request(spec + " is not an EasyBuild file")
          .withFix("name a file that ends in .eb");
    }
    Importer.Imported imported = new Importer(wiring.catalog(), wiring.platform()).convert(recipe);
    recipe
        .obstacles()
        .forEach(obstacle -> wiring.events().warn("the recipe cannot be built yet: " + obstacle));
    imported
        .differences()
        .forEach(difference -> wiring.events().warn("the recipe is not exact: " + difference));
    Console console = wiring.console();
    if (output.equals("-")) {
      imported.text().lines().forEach(console::line);
      return 0;
    }
    Path place = wiring.workingFolder().resolve(output).normalize();
    Path file =
        RecipeFiles.isGroovy(output)
            ? place
            : place.resolve(recipe.name() + "-" + recipe.version() + ".groovy");
    write(file, imported);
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

  /** Writes nothing unless it can do so without replacing anything. */
  private static void write(Path file, Importer.Imported imported) {
    Map<Path, byte[]> contents = new LinkedHashMap<>();
    imported
        .files()
        .forEach(patch -> contents.put(file.resolveSibling(patch.name()), patch.content()));
    contents.put(file, imported.text().getBytes(UTF_8));
    try {
      for (Map.Entry<Path, byte[]> each : contents.entrySet()) {
        if (Files.exists(each.getKey())
            && !Arrays.equals(Files.readAllBytes(each.getKey()), each.getValue())) {
          throw Failure.request(each.getKey() + " already exists")
              .withFix("remove it, or name another place with --output");
        }
      }
      for (Map.Entry<Path, byte[]> each : contents.entrySet()) {
        if (!Files.exists(each.getKey())) {
          Files.createDirectories(each.getKey().getParent());
          Files.write(each.getKey(), each.getValue(), StandardOpenOption.CREATE_NEW);
        }
      }
    } catch (IOException e) {
      throw Failure.io("write " + file, e).withFix("name another place with --output");
    }
  }
}
