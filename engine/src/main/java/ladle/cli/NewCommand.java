package ladle.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import ladle.authoring.NewFiles;
import ladle.authoring.RecipeDrafter;
import ladle.fetch.Urls;
import ladle.model.Failure;
import ladle.model.Names;
import ladle.model.RecipeFiles;
import ladle.model.Sha256;
import ladle.model.ShellWords;
import ladle.settings.PlaceSettings;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Download a source and write a recipe for it.")
final class NewCommand extends LadleCommand {
  private record Printed(
      String file, String name, String version, Sha256 sha256, String buildSystem) {}

  @Parameters(paramLabel = "URL", description = "A release's archive, or its path here.")
  private String url = "";

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "The package's name (default: guessed).")
  private String name = "";

  @Option(
      names = "--version",
      paramLabel = "VERSION",
      description = "Its version (default: guessed).")
  private String version = "";

  @Option(
      names = {"--output", "-o"},
      paramLabel = "PATH",
      description =
          "The .groovy file to write, or its folder (default: the first --recipes, else here).")
  private String output = "";

  @Override
  int run(Wiring wiring, Console console) {
    if (!name.isEmpty()) {
      Names.requirePlain("a package's name", name);
    }
    Path here = wiring.launch().workingFolder();
    RecipeDrafter.Draft draft = wiring.drafter().draft(address(here), name, version);
    Path file = fileFor(draft, here, wiring.settings().get(PlaceSettings.RECIPES));
    NewFiles.write(file, draft);
    if (!Urls.withoutLogin(url).equals(url)) {
      console.events().warn("the login was left out of the recipe; give it in a --mirror");
    }
    if (console.isJson()) {
      console.json(
          new Printed(
              file.toString(), draft.name(), draft.version(), draft.sha256(), draft.buildSystem()));
    } else {
      console.line(
          "Wrote %s for %s/%s (build system: %s)."
              .formatted(file, draft.name(), draft.version(), draft.buildSystem()));
      console.line(
          "Add its dependencies and a check, then: ladle install "
              + ShellWords.quote(file.toString()));
    }
    return 0;
  }

  private String address(Path here) {
    if (url.matches("(?is)(https?|ftp|file):/.*|(pypi|conda-forge):.*")) {
      return url.strip().replaceFirst("^file:/(?!/)", "file:///");
    }
    Path local = here.resolve(url).normalize();
    if (!Files.isRegularFile(local)) {
      throw Failure.request(
              "'"
                  + Urls.mask(url)
                  + "' is neither an http, https, ftp or file URL, nor a file here")
          .withFix("give the address of a release's archive");
    }
    return local.toString();
  }

  private Path fileFor(RecipeDrafter.Draft draft, Path here, List<Path> recipes) {
    Path place =
        output.isEmpty() && !recipes.isEmpty() ? recipes.get(0) : here.resolve(output).normalize();
    return RecipeFiles.isGroovy(output)
        ? place
        : place.resolve(draft.name() + "-" + draft.version() + ".groovy");
  }
}
