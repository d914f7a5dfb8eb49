package ladle.cli;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import ladle.build.LongLog;
import ladle.model.Diagnosis;
import ladle.model.Failure;
import ladle.settings.DoctorSettings;
import ladle.settings.Setting;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Find the first real error in any build log, with its cause and fix.")
final class ExplainCommand extends LadleCommand {
  private record Explanation(boolean found, @Nullable Diagnosis diagnosis) {}

  @Parameters(
      paramLabel = "LOG",
      description = "A log file, plain or compressed; - for standard input.")
  private String log = "";

  @Override
  List<Setting<?>> settingsInHelp() {
    return DoctorSettings.ALL;
  }

  @Override
  int run(Wiring wiring, Console console) {
    Optional<Diagnosis> found;
    try (InputStream in = open(wiring.launch().workingFolder(), console)) {
      found = wiring.explaining().explain(in);
    } catch (IOException e) {
      throw Failure.io("read " + log, e);
    }
    if (console.isJson()) {
      console.json(new Explanation(found.isPresent(), found.orElse(null)));
    } else {
      console.line(found.map(this::text).orElse("no error found in " + name()));
    }
    return 0;
  }

  private InputStream open(Path workingFolder, Console console) throws IOException {
    if (log.equals("-")) {
      return CloseShieldInputStream.wrap(console.in());
    }
    Path file = workingFolder.resolve(log);
    if (!Files.exists(file) || Files.isDirectory(file)) {
      throw Failure.request(log + (Files.exists(file) ? " is a folder" : " does not exist"))
          .withFix(
              "name a log file; for one of Ladle's own builds:  ladle log SPEC | ladle explain -");
    }
    return LongLog.open(file);
  }

  private String name() {
    return log.equals("-") ? "standard input" : log;
  }

  private String text(Diagnosis diagnosis) {
    List<String> lines = new ArrayList<>();
    lines.add("first error, on line " + diagnosis.line() + " of " + name() + ":");
    lines.add("  " + diagnosis.error());
    if (diagnosis.cause() == null) {
      lines.add("  no rule knows this error");
    } else {
      lines.add("  cause:  " + diagnosis.cause());
      lines.add("  fix:    " + diagnosis.fix());
    }
    lines.add("context:");
    diagnosis.context().forEach(line -> lines.add("  | " + line));
    return String.join("\n", lines);
  }
}
