package ladle.cli;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import ladle.app.Examine;
import ladle.app.Planning;
import ladle.diagnose.Checkup;
import ladle.host.HostDescription;
import ladle.host.sandbox.Sandboxes;
import ladle.model.Failure;
import ladle.model.ModuleName;
import ladle.model.Units;
import ladle.settings.Setting;
import ladle.settings.Settings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(description = "Describe this host, and find what would make a build fail on it.")
final class DoctorCommand extends LadleCommand {
  private record Finding(String message, List<String> details, @Nullable String fix) {}

  /** {@code settings} has those that are not at their default, each with its origin. */
  private record Report(
      HostDescription host,
      List<String> cpuFlags,
      List<Checkup.Tool> tools,
      Sandboxes.Offer sandbox,
      List<Checkup.Folder> folders,
      Map<String, String> settings,
      List<ModuleName> toBuild,
      List<Finding> problems,
      List<Finding> warnings) {}

  @Parameters(
      paramLabel = "SPEC",
      description = "Also check all that installing these would build.")
  private List<String> specs = new ArrayList<>();

  @Mixin private SpecOptions options;

  @Override
  List<Setting<?>> settingsInHelp() {
    return SpecOptions.SETTINGS;
  }

  @Override
  int run(Wiring wiring, Console console) {
    Planning planning = wiring.planning().withOptions(options.typed());
    Examine.Result found = wiring.examine().run(planning, specs);
    Checkup checkup = found.checkup();
    List<Failure> problems = found.problems();
    List<Failure> warnings = found.warnings();
    Report report =
        new Report(
            checkup.host(),
            found.cpuFlags(),
            checkup.tools(),
            found.sandbox(),
            checkup.folders(),
            givenSettings(wiring.settings()),
            found.toBuild(),
            findings(problems),
            findings(warnings));
    if (console.isJson()) {
      console.json(report);
    } else {
      console.table(rows(report));
      console.line("");
      warnings.forEach(warning -> console.line("warning: " + warning.getMessage()));
      problems.forEach(problem -> console.line("problem: " + problem.getMessage()));
      console.line(
          problems.isEmpty()
              ? "No problems found."
              : Units.count(problems.size(), "problem") + " found.");
    }
    return exitCode(problems.isEmpty());
  }

  private List<List<String>> rows(Report report) {
    HostDescription host = report.host();
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("host", host.name()));
    rows.add(List.of("OS", host.os() + ", Linux " + host.kernel()));
    rows.add(
        List.of(
            "CPU", host.cpuModel() + " (" + host.arch() + ", " + host.microarchitecture() + ")"));
    rows.add(
        List.of(
            "allowed",
            Units.count(host.cpus(), "CPU")
                + ", "
                + Units.size(host.memoryBytes())
                + " of memory"));
    rows.add(List.of("CPU flags", String.join(" ", report.cpuFlags())));
    rows.add(List.of("GPUs", gpus(host)));
    for (Checkup.Tool tool : report.tools()) {
      rows.add(
          List.of(tool.role(), tool.path() == null ? "none" : tool.path() + ": " + tool.version()));
    }
    String sandbox = report.sandbox().program();
    rows.add(
        List.of("sandbox", sandbox == null ? "none: " + report.sandbox().obstacle() : sandbox));
    for (Checkup.Folder folder : report.folders()) {
      rows.add(
          List.of(
              folder.setting(), folder.path() + " (" + Units.size(folder.freeBytes()) + " free)"));
    }
    StringJoiner settings = new StringJoiner(", ").setEmptyValue("all at their defaults");
    report.settings().forEach((name, origin) -> settings.add(name + " (" + origin + ")"));
    rows.add(List.of("settings", settings.toString()));
    if (!specs.isEmpty()) {
      StringJoiner modules = new StringJoiner(" ").setEmptyValue("nothing");
      report.toBuild().forEach(module -> modules.add(module.toString()));
      rows.add(List.of("to build", modules.toString()));
    }
    return rows;
  }

  private static String gpus(HostDescription host) {
    StringJoiner text = new StringJoiner(", ").setEmptyValue("none");
    for (HostDescription.Gpu gpu : new LinkedHashSet<>(host.gpus())) {
      text.add(
          Collections.frequency(host.gpus(), gpu)
              + " x "
              + gpu.model()
              + " ("
              + gpu.target()
              + ")");
    }
    host.drivers().forEach(driver -> text.add("driver " + driver));
    return text.toString();
  }

  /** Without their values, which may hold passwords; people paste this output into bug reports. */
  private static Map<String, String> givenSettings(Settings settings) {
    Map<String, String> origins = new LinkedHashMap<>();
    Settings.ALL.stream()
        .filter(settings::isGiven)
        .forEach(setting -> origins.put(setting.name(), settings.origin(setting)));
    return origins;
  }

  private static List<Finding> findings(List<Failure> failures) {
    return failures.stream()
        .map(
            failure ->
                new Finding(
                    failure.location() == null
                        ? failure.what()
                        : failure.location() + ": " + failure.what(),
                    failure.details(),
                    failure.fix()))
        .toList();
  }
}
