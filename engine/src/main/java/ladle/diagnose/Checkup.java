package ladle.diagnose;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ladle.host.HostDescription;
import ladle.host.HostFacts;
import ladle.host.Invocation;
import ladle.host.Processes;
import ladle.host.Requirements;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Language;
import ladle.model.Layout;
import ladle.model.Platform;
import ladle.model.Requirement;
import ladle.model.ShellWords;
import org.jspecify.annotations.Nullable;

/**
 * The state of a host, whatever is to be built on it.
 *
 * @param problems what would stop any build
 * @param warnings what would stop only some, or may surprise
 */
public record Checkup(
    HostDescription host,
    List<Tool> tools,
    List<Folder> folders,
    List<Failure> problems,
    List<Failure> warnings) {
  /** A program that builds use; {@code path} is absent if it is not installed. */
  public record Tool(String role, @Nullable String path, String version) {}

  /** One of the install tree's folders, and the setting that moves it. */
  public record Folder(String setting, String path, long freeBytes) {}

  private static final Duration PATIENCE = Duration.ofSeconds(30);

  /** Examines the host as builds see it, on {@code systemPath} and not on the caller's PATH. */
  public static Checkup of(
      HostFacts facts, Layout layout, List<Path> systemPath, Optional<Path> moduleTool) {
    Map<String, String> environment =
        Map.of("PATH", systemPath.stream().map(Path::toString).collect(Collectors.joining(":")));
    Tool compiler = find("C compiler", BasicTools.C, environment);
    Tool make = find("make", BasicTools.MAKE, environment);
    Tool cxx = find("C++ compiler", BasicTools.CXX, environment);
    Tool fortran = find("Fortran compiler", BasicTools.FORTRAN, environment);
    Tool modules = tool("module tool", moduleTool.filter(Checkup::isProgram), environment, "sh");
    Folders folders = new Folders(layout, facts);
    List<Failure> problems = new ArrayList<>(folders.problems());
    if (compiler.path() == null || make.path() == null) {
      problems.add(
          Failure.work(compiler.path() == null ? "there is no C compiler" : "there is no make")
              .withFix(
                  installing(facts, environment, BasicTools.C, BasicTools.CXX, BasicTools.MAKE)));
    } else {
      trial(compiler.path(), environment).ifPresent(problems::add);
    }
    List<Failure> warnings = new ArrayList<>();
    if (compiler.path() != null && cxx.path() == null) {
      warnings.add(
          Failure.work("there is no C++ compiler")
              .withFix(installing(facts, environment, BasicTools.CXX)));
    }
    moduleTool.flatMap(Checkup::absenceOfModuleTool).ifPresent(problems::add);
    if (modules.path() != null && !modules.version().matches("(Modules |VERSION=).*")) {
      warnings.add(
          Failure.work(modules.path() + " does not answer as Lmod or Environment Modules do")
              .withFix("see what it says: " + ShellWords.quote(modules.path()) + " sh --version"));
    }
    if (moduleTool.isEmpty()) {
      warnings.add(
          Failure.work("there is no module tool, so nothing can load the modules")
              .withFix(facts.distribution().adviceFor(List.of(BasicTools.LMOD))));
    }
    HostDescription host = facts.describe();
    warnings.addAll(hardwareWarnings(facts, host));
    return new Checkup(
        host,
        List.of(compiler, cxx, fortran, make, modules),
        folders.written(),
        problems,
        warnings);
  }

  /** The problem, if the module tool that a setting names is no program. */
  @Internal
  public static Optional<Failure> absenceOfModuleTool(Path tool) {
    return isProgram(tool)
        ? Optional.empty()
        : Optional.of(
            Failure.work("the module tool " + tool + " does not exist or is no program")
                .withFix("set module-tool to the site's lmod or modulecmd, or unset it"));
  }

  private static boolean isProgram(Path file) {
    return Files.isRegularFile(file) && Files.isExecutable(file);
  }

  private static List<Failure> hardwareWarnings(HostFacts facts, HostDescription host) {
    List<Failure> warnings = new ArrayList<>();
    facts
        .gpuProblem()
        .ifPresent(
            problem ->
                warnings.add(
                    Failure.work("NVIDIA GPUs may have been overlooked: " + problem)
                        .withFix("name the GPUs to build for with --nvidia-gpus")));
    if (host.microarchitecture().equals(Platform.GENERIC)) {
      warnings.add(
          Failure.work("Ladle does not know this CPU, so it builds generic code")
              .withFix("name the CPU with --cpu"));
    }
    return warnings;
  }

  private static String installing(
      HostFacts facts, Map<String, String> environment, Requirement.Os... tools) {
    return facts
        .distribution()
        .adviceFor(Stream.of(tools).filter(tool -> !Requirements.has(tool, environment)).toList());
  }

  private static Optional<Failure> trial(String compiler, Map<String, String> environment) {
    return Requirements.unmetBy(
        compiler,
        new Requirement.Compiles(
            Language.C,
            List.of("-lm"),
            "#include <stdio.h>\nint main(void) { return puts(\"\"); }",
            "the C compiler cannot build a program",
            "install binutils and the C library's development files (libc6-dev or glibc-devel)"),
        environment);
  }

  private static Tool find(String role, Requirement.Os names, Map<String, String> environment) {
    Optional<Path> found =
        names.anyOf().stream()
            .flatMap(name -> Processes.which(name, environment).stream())
            .findFirst();
    return tool(role, found, environment);
  }

  private static Tool tool(
      String role, Optional<Path> program, Map<String, String> environment, String... arguments) {
    if (program.isEmpty()) {
      return new Tool(role, null, "");
    }
    String path = program.get().toString();
    List<String> argv = new ArrayList<>(List.of(path, "--version"));
    argv.addAll(1, List.of(arguments));
    String version;
    try {
      Processes.Output output =
          Processes.capture(new Invocation(argv, Path.of("/"), environment), PATIENCE);
      version =
          (output.stderr() + "\n" + output.stdout())
              .lines()
              .filter(line -> line.matches(".*\\d\\.\\d.*"))
              .findFirst()
              .orElse("");
    } catch (Failure broken) {
      version = broken.what();
    }
    return new Tool(role, path, version.strip());
  }
}
