package ladle.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import ladle.app.Prefetch;
import ladle.fetch.MirrorFolder;
import ladle.model.Failure;
import ladle.model.ModuleName;
import ladle.model.Sha256;
import ladle.model.UsedSource;
import ladle.settings.FetchSettings;
import ladle.settings.Setting;
import ladle.settings.StackFile;
import org.jspecify.annotations.Nullable;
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
      description = "NAME, NAME/VERSION, a recipe file, or one stack file or lock.")
  private List<String> specs = new ArrayList<>();

  @Option(names = "--all", description = "Also fetch the sources of installed dependencies.")
  private boolean all;

  @Option(
      names = "--into",
      paramLabel = "FOLDER",
      description = "Also put the sources in a folder that serves as a --mirror.")
  private @Nullable Path mirror;

  @Option(
      names = "--target",
      paramLabel = "NAME",
      split = ",",
      description = "Only this target of the stack file.")
  private List<String> targets = new ArrayList<>();

  @Option(names = "--frozen", description = "Take the stack's lock, and read no recipe.")
  private boolean frozen;

  @Mixin private SpecOptions options;

  @Override
  List<Setting<?>> settingsInHelp() {
    return Stream.concat(SpecOptions.SETTINGS.stream(), FetchSettings.ALL.stream()).toList();
  }

  @Override
  int run(Wiring wiring, Console console) {
    Path folder = wiring.launch().workingFolder();
    Prefetch.Result result;
    if (specs.stream().anyMatch(StackFile::isNamedBy)) {
      if (specs.size() > 1 || !options.typed().isEmpty()) {
        throw Failure.request("a stack file takes no other spec and no --option")
            .withFix("put them in the file");
      }
      Path file = folder.resolve(specs.get(0)).normalize();
      result = wiring.stack(file, frozen || StackFile.isLock(file), targets, false).fetch();
    } else if (frozen || !targets.isEmpty()) {
      throw Failure.request("--target and --frozen are for a stack file")
          .withFix("name one: ladle fetch stack.toml");
    } else {
      result =
          wiring.prefetch().run(wiring.planning().withOptions(options.typed()).plan(specs), all);
    }
    if (mirror != null) {
      MirrorFolder into = new MirrorFolder(folder.resolve(mirror));
      result.got().forEach(each -> into.add(each.module().name(), each.fetched()));
    }
    List<Got> got = result.got().stream().map(FetchCommand::describe).distinct().toList();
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
