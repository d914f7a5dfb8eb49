package ladle.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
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
  int run(Wiring wiring) {
    if (!name.isEmpty()) {
      Names.requirePlain("a package's name", name);
    }
    // The URL was typed, not taken from a recipe, so --no-upstream does not speak of it.
    RecipeDrafter drafter =
        new RecipeDrafter(FetchWiring.fetcher(wiring, true), wiring.layout().build());
    RecipeDrafter.Draft draft = drafter.draft(address(wiring), name, version);
    Path file = fileFor(draft, wiring);
    try {
      Files.createDirectories(file.getParent());
      if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
        throw Failure.request(file + " already exists")
            .withFix("remove it, or name another with --output");
      }
      Files.writeString(file, draft.text(), StandardOpenOption.CREATE_NEW);
    } catch (IOException e) {
      throw Failure.io("write " + file, e).withFix("name another place with --output");
    }
    if (!Urls.withoutLogin(url).equals(url)) {
      wiring.events().warn("the login was left out of the recipe; give it in a --mirror");
    }
    Console console = wiring.console();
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

  private String address(Wiring wiring) {
    if (url.matches("(?is)(https?|ftp|file):/.*|(pypi|conda-forge):.*")) {
      return url.strip().replaceFirst("^file:/(?!/)", "file:///");
    }
    Path local = wiring.workingFolder().resolve(url).normalize();
    if (!Files.isRegularFile(local)) {
      throw Failure.request(
              "'"
                  + Urls.mask(url)
                  + "' is neither an http, https, ftp or file URL, nor a file here")
          .withFix("give the address of a release's archive");
    }
    return local.toString();
  }

  private Path fileFor(RecipeDrafter.Draft draft, Wiring wiring) {
    List<Path> recipes = wiring.settings().get(PlaceSettings.RECIPES);
    Path place =
        output.isEmpty() && !recipes.isEmpty()
            ? recipes.get(0)
            : wiring.workingFolder().resolve(output).normalize();
    return RecipeFiles.isGroovy(output)
        ? place
        : place.resolve(draft.name() + "-" + draft.version() + ".groovy");
  }
}
