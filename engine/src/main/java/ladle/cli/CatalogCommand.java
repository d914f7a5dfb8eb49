package ladle.cli;

import java.nio.file.Path;
import java.util.Optional;
import ladle.app.Showcase;
import ladle.model.Units;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "catalog", description = "Write a web site of what is installed, for its users.")
final class CatalogCommand extends LadleCommand {
  @Parameters(paramLabel = "DIR", description = "Where the pages go.")
  private String folder = "";

  @Option(names = "--title", paramLabel = "TEXT", description = "The site's heading.")
  private String title = "Software";

  @Option(
      names = "--stack",
      paramLabel = "FILE",
      description = "Show every target of this stack file.")
  private @Nullable String stack;

  @Override
  int run(Wiring wiring, Console console) {
    Path here = wiring.launch().workingFolder();
    Showcase.Result result =
        wiring
            .showcase()
            .write(
                here.resolve(folder).normalize(),
                title,
                wiring.offers(Optional.ofNullable(stack).map(here::resolve).map(Path::normalize)));
    if (console.isJson()) {
      console.json(result);
    } else {
      console.line(
          "wrote "
              + result.index()
              + ": "
              + Units.count(result.packages(), "package")
              + ", "
              + Units.count(result.modules(), "module"));
    }
    return 0;
  }
}
