package ladle.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import ladle.app.Prefetch;
import ladle.model.ModuleName;
import ladle.model.Plan;
import ladle.model.Sha256;
import ladle.model.UsedSource;
import ladle.settings.FetchSettings;
import ladle.settings.Setting;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Fill the source cache, for nodes with no network.")
final class FetchCommand extends LadleCommand {
  private record Got(
      ModuleName module, String file, String path, Sha256 sha256, String origin, String realName) {}

  private record Missed(ModuleName module, String file, String message, List<String> details) {}

  private record Printed(List<Got> sources, List<Missed> errors) {}

  @Parameters(
      paramLabel = "SPEC",
      arity = "1..*",
      description = "NAME, NAME/VERSION or a recipe file.")
  private List<String> specs = new ArrayList<>();

  @Option(names = "--all", description = "Also fetch the sources of installed dependencies.")
  private boolean all;

  @Mixin private SpecOptions options;

  @Override
  List<Setting<?>> settingsInHelp() {
    return Stream.concat(SpecOptions.SETTINGS.stream(), FetchSettings.ALL.stream()).toList();
  }

  @Override
  int run(Wiring wiring, Console console) {
    Plan plan = wiring.planning().withOptions(options.typed()).plan(specs);
    Prefetch.Result result = wiring.prefetch().run(plan, all);
    List<Got> got = result.got().stream().map(FetchCommand::describe).toList();
    List<Missed> missed = result.missed().stream().map(FetchCommand::describe).toList();
    if (console.isJson()) {
      console.json(new Printed(got, missed));
    } else if (got.isEmpty() && missed.isEmpty()) {
      console.line("There is no source to fetch.");
    } else {
      console.table(
          got.stream()
              .map(each -> List.of(each.module().toString(), each.origin(), each.path()))
              .toList());
    }
    return exitCode(result.missed().stream().map(Prefetch.Missed::failure).toList());
  }

  private static Got describe(Prefetch.Got got) {
    UsedSource used = got.fetched().used();
    return new Got(
        got.module(),
        used.fileName(),
        got.fetched().file().toString(),
        used.sha256(),
        used.origin(),
        used.knownAs());
  }

  private static Missed describe(Prefetch.Missed missed) {
    return new Missed(
        missed.module(),
        missed.source().downloads().get(0).fileName(),
        missed.failure().what(),
        missed.failure().details());
  }
}
