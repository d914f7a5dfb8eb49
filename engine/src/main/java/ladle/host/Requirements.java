package ladle.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import ladle.model.Bindings;
import ladle.model.Failure;
import ladle.model.Requirement;
import ladle.model.Surroundings;
import ladle.model.Value;
import org.jspecify.annotations.Nullable;

/** Finds out whether the host has what a recipe requires. */
public final class Requirements {
  private static final Duration PATIENCE = Duration.ofMinutes(2);
  private static final Path ANYWHERE = Path.of("/");

  private Requirements() {}

  /**
   * What is wrong and how to mend it, if the requirement is not met. Throws the bindings' {@link
   * Failure} if the answer depends on something that is not installed yet.
   */
  public static Optional<Failure> unmet(Requirement requirement, Surroundings surroundings) {
    if (requirement instanceof Requirement.Os os) {
      return has(os, surroundings.environment())
          ? Optional.empty()
          : Optional.of(
              Failure.work(describe(os) + " is missing")
                  .withFix(new HostFacts(Map.of()).distribution().adviceFor(List.of(os))));
    }
    if (requirement instanceof Requirement.PathExists exists) {
      return absence(exists, surroundings.bindings());
    }
    Requirement.Compiles compiles = (Requirement.Compiles) requirement;
    String compiler = surroundings.bindings().lookUp(new Value.CompilerPath(compiles.language()));
    return unmetBy(compiler, compiles, surroundings.environment());
  }

  public static Optional<Failure> unmetBy(
      String compiler, Requirement.Compiles compiles, Map<String, String> environment) {
    return TrialCompilation.complaint(compiler, compiles, environment)
        .map(
            complaint ->
                Failure.work(compiles.problem())
                    .withDetails(List.of(compiler + " says: " + complaint))
                    .withFix(compiles.fix()));
  }

  /** Such as "the command perl". */
  public static String describe(Requirement.Os os) {
    return "the "
        + os.kind().name().toLowerCase(Locale.ROOT)
        + " "
        + String.join(" or ", os.anyOf());
  }

  public static boolean has(Requirement.Os os, Map<String, String> environment) {
    for (String name : os.anyOf()) {
      boolean found =
          switch (os.kind()) {
            case COMMAND -> Processes.which(name, environment).isPresent();
            case HEADER -> hasHeader(name, environment);
            case LIBRARY -> hasLibrary(name, environment);
            case PACKAGE ->
                Processes.which(name, environment).isPresent() || hasPackage(name, environment);
          };
      if (found) {
        return true;
      }
    }
    return false;
  }

  private static Optional<Failure> absence(Requirement.PathExists exists, Bindings bindings) {
    Value path = exists.path() instanceof Value.Glob glob ? glob.pattern() : exists.path();
    String pattern = bindings.text(path);
    try {
      bindings.glob(pattern);
      return Optional.empty();
    } catch (Failure nothingMatches) {
      return Optional.of(
          Failure.work(exists.problem())
              .withDetails(List.of("looked for " + pattern))
              .withFix(exists.fix()));
    }
  }

  /** The usual folders answer without a process; only the compiler knows its own. */
  private static boolean hasHeader(String name, Map<String, String> environment) {
    List<Path> folders = folders(environment.get("CPATH"));
    folders.addAll(List.of(Path.of("/usr/include"), Path.of("/usr/local/include")));
    if (folders.stream().anyMatch(folder -> Files.exists(folder.resolve(name)))) {
      return true;
    }
    byte[] program = ("#include <" + name + ">\n").getBytes(UTF_8);
    return answer(program, environment, environment.getOrDefault("CC", "cc"), "-M", "-xc", "-")
        .or(
            () ->
                answer(
                    program,
                    environment,
                    environment.getOrDefault("CXX", "c++"),
                    "-M",
                    "-xc++",
                    "-"))
        .isPresent();
  }

  /** Takes a file's name, such as libz.so.1, or what follows -l, with or without "lib". */
  private static boolean hasLibrary(String name, Map<String, String> environment) {
    boolean isFile = name.contains(".so") || name.endsWith(".a");
    String stem = name.startsWith("lib") ? name : "lib" + name;
    List<Path> folders = folders(environment.get("LIBRARY_PATH"));
    folders.addAll(LibrarySearch.systemFolders());
    for (String file : isFile ? List.of(name) : List.of(stem + ".so", stem + ".a")) {
      if (folders.stream().anyMatch(folder -> Files.exists(folder.resolve(file)))) {
        return true;
      }
      String compiler = environment.getOrDefault("CC", "cc");
      if (answer(new byte[0], environment, compiler, "-print-file-name=" + file)
          .filter(path -> path.startsWith("/"))
          .isPresent()) {
        return true;
      }
    }
    return false;
  }

  private static boolean hasPackage(String name, Map<String, String> environment) {
    byte[] nothing = new byte[0];
    return answer(nothing, environment, "dpkg-query", "-W", "-f=${Status}\\n", "--", name)
            .filter(status -> status.contains("ok installed"))
            .isPresent()
        || answer(nothing, environment, "rpm", "-q", "--whatprovides", "--", name).isPresent();
  }

  /** What a program prints, if it is there and succeeds. */
  private static Optional<String> answer(
      byte[] input, Map<String, String> environment, String... argv) {
    if (!argv[0].startsWith("/") && Processes.which(argv[0], environment).isEmpty()) {
      return Optional.empty();
    }
    Processes.Output output =
        Processes.capture(new Invocation(List.of(argv), ANYWHERE, environment), input, PATIENCE);
    return output.succeeded() ? Optional.of(output.stdout()) : Optional.empty();
  }

  /** The absolute folders of a search path. */
  static List<Path> folders(@Nullable String searchPath) {
    return folders(searchPath, ANYWHERE);
  }

  /** The same among the files that {@code from} belongs to, which may be a sandbox's. */
  static List<Path> folders(@Nullable String searchPath, Path from) {
    List<Path> folders = new ArrayList<>();
    for (String folder : Objects.requireNonNullElse(searchPath, "").split(":")) {
      if (folder.startsWith("/")) {
        folders.add(from.resolve(folder));
      }
    }
    return folders;
  }
}
