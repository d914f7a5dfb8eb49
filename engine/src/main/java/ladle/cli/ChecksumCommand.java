package ladle.cli;

import java.util.ArrayList;
import java.util.List;
import ladle.app.Planning;
import ladle.authoring.ChecksumRecorder;
import ladle.model.Failure;
import ladle.settings.Setting;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Record the checksums that a recipe's sources and patches lack.")
final class ChecksumCommand extends LadleCommand {
  private record Printed(List<ChecksumRecorder.Entry> checksums, List<String> errors) {}

  @Parameters(
      paramLabel = "SPEC",
      arity = "1..*",
      description = "NAME, NAME/VERSION or a recipe file.")
  private List<String> specs = new ArrayList<>();

  @Option(names = "--update", description = "Also replace the checksums of files that changed.")
  private boolean update;

  @Mixin private SpecOptions options;

  @Override
  List<Setting<?>> settingsInHelp() {
    return SpecOptions.SETTINGS;
  }

  @Override
  int run(Wiring wiring, Console console) {
    Planning planning = wiring.planning().withOptions(options.typed());
    ChecksumRecorder recorder = wiring.checksumRecorder(update);
    specs.forEach(spec -> recorder.record(planning.recipe(spec)));
    List<ChecksumRecorder.Entry> entries = recorder.entries();
    if (console.isJson()) {
      console.json(
          new Printed(entries, recorder.failures().stream().map(Failure::getMessage).toList()));
    } else {
      console.table(
          entries.stream()
              .map(entry -> List.of(entry.sha256().hex(), entry.file(), entry.status()))
              .toList());
    }
    entries.stream()
        .filter(entry -> !entry.status().equals("kept"))
        .map(ChecksumRecorder.Entry::listedIn)
        .distinct()
        .forEach(
            list ->
                console
                    .events()
                    .notice("wrote " + list + "; compare it with what upstream publishes"));
    recorder.failures().forEach(console::error);
    return exitCode(recorder.failures());
  }
}
