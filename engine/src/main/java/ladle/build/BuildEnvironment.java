package ladle.build;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ladle.host.Processes;
import ladle.model.CompilerCommands;
import ladle.model.EnvChange;
import ladle.model.Language;
import ladle.model.Names;
import ladle.model.Recipe;
import ladle.model.Toolchain;

/** The whole environment of a build's or a check's commands, made from nothing but its inputs. */
final class BuildEnvironment {
  private static final String LOADER_PATH = "LD_LIBRARY_PATH";
  private static final Set<String> SYSTEM_FOLDERS =
      Set.of("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/include");
  private static final Map<Language, List<String>> USUAL_COMPILERS =
      Map.of(
          Language.C,
          List.of("gcc", "cc", "clang", "icx"),
          Language.CXX,
          List.of("g++", "c++", "clang++", "icpx"),
          Language.FORTRAN,
          List.of("gfortran", "flang", "ifx"));

  private final Map<String, String> variables = new TreeMap<>();
  private final Path prefix;
  private final Map<String, String> loaded;
  private final Map<Language, String> compilers = new EnumMap<>(Language.class);
  private final Set<String> libraryFolders = new LinkedHashSet<>();

  BuildEnvironment(
      BuildPolicy policy,
      Recipe recipe,
      Path prefix,
      Provided provided,
      List<String> cpuFlags,
      Folders folders) {
    this.prefix = prefix;
    variables.putAll(policy.inherited());
    String ofToolchain = "";
    for (Provided.Provider provider : provided.all()) {
      boolean isOwn = provider.root().equals(prefix.toString()) && !recipe.followsEasyBuild();
      for (EnvChange change : provider.environment()) {
        if (isOwn) {
          change.applyTo(variables);
        } else {
          Pip.applyUnlessHabit(change, variables);
        }
      }
      if (provider.name().equals(recipe.toolchain().name())) {
        ofToolchain = variables.getOrDefault("PATH", "");
      }
    }
    String ofDependencies = variables.getOrDefault("PATH", "");
    String ofSystem =
        policy.systemPath().stream().map(Path::toString).collect(Collectors.joining(":"));
    variables.put("PATH", ofDependencies.isEmpty() ? ofSystem : ofDependencies + ":" + ofSystem);
    variables.put("HOME", folders.home().toString());
    variables.put("TMPDIR", folders.temporaryLink().path().toString());
    variables.put("LC_ALL", "C.UTF-8");
    variables.put("SHELL", "/bin/sh");
    // Unsetting CONFIG_SITE would leave Autoconf's default site files active.
    variables.put("CONFIG_SITE", "/dev/null");
    // Git must not take a repository above the build folder for the package's own.
    variables.put("GIT_CEILING_DIRECTORIES", folders.root().toString());
    loaded = recipe.followsEasyBuild() ? new TreeMap<>(variables) : variables;
    if (recipe.followsEasyBuild()) {
      nameRoots(provided);
    }
    // A toolchain never falls back on the system's compilers.
    String searched =
        recipe.usesHostCompilers() ? variables.getOrDefault("PATH", "") : ofDependencies;
    CompilerCommands named = recipe.namedCompilers().orElse(null);
    if (named == null) {
      findCompilers(recipe.toolchain(), provided, Map.of("PATH", searched));
    } else {
      // A dependency may bring a cc of its own.
      findNamed(named, Map.of("PATH", ofToolchain + ":" + searched));
    }
    nameCompilers(recipe.followsEasyBuild());
    if (recipe.conventions().optimize()) {
      Stream<String> forCpu = recipe.takesCpuFlags() ? cpuFlags.stream() : Stream.of();
      String flags =
          String.join(" ", Stream.concat(Stream.of("-O" + policy.optimize()), forCpu).toList());
      Stream.of("CFLAGS", "CXXFLAGS", "FCFLAGS", "FFLAGS")
          .forEach(name -> variables.put(name, flags));
    }
    addSearchFlags();
  }

  /** For checks: what the module gives, and for a Groovy recipe's the compilers and flags. */
  Map<String, String> asLoaded() {
    return new TreeMap<>(loaded);
  }

  /** For steps. A library path would make system tools load the dependencies' libraries. */
  Map<String, String> forSteps(Provided provided) {
    Map<String, String> steps = new TreeMap<>(variables);
    if (provided.all().stream()
        .anyMatch(provider -> provider.needs() == Provided.LibraryPath.WHOLE)) {
      return steps;
    }
    steps.remove(LOADER_PATH);
    provided.all().stream()
        .filter(provider -> provider.needs() == Provided.LibraryPath.OWN)
        .flatMap(provider -> provider.environment().stream())
        .filter(change -> change.name().equals(LOADER_PATH))
        .forEach(change -> change.applyTo(steps));
    return steps;
  }

  Map<Language, String> compilers() {
    return Collections.unmodifiableMap(compilers);
  }

  /** A site's own modules set no EBROOT, by which files and toolchains find them. */
  private void nameRoots(Provided provided) {
    for (Provided.Provider provider : provided.all()) {
      if (!provider.root().isEmpty()) {
        variables.putIfAbsent("EBROOT" + Names.asVariable(provider.name()), provider.root());
      }
    }
  }

  private void findNamed(CompilerCommands named, Map<String, String> searched) {
    named
        .commands()
        .forEach(
            (language, command) ->
                (command.startsWith("/")
                        ? Optional.of(prefix.resolve(command)).filter(Files::isExecutable)
                        : Processes.which(command, searched, prefix))
                    .ifPresent(found -> compilers.put(language, found.toString())));
    for (String source : named.runtimeLibraries()) {
      libraryFolders.addAll(source.startsWith("/") ? List.of(source) : folders(source));
    }
  }

  private void findCompilers(Toolchain toolchain, Provided provided, Map<String, String> searched) {
    Provided.Provider provider =
        toolchain.isSystem() ? null : provided.find(toolchain.name()).orElse(null);
    Provided.Provider declaring = provider;
    if (provider != null && provider.compilers() == null) {
      // In a dry run, the compilers that the toolchain loads may not be there to find.
      for (Provided.Provider each : provided.all()) {
        if (each.compilers() != null && !Files.exists(prefix.resolve(each.root()))) {
          declaring = each;
        }
      }
    }
    if (declaring != null && declaring.compilers() != null) {
      Path root = Path.of(declaring.root());
      declaring
          .compilers()
          .commands()
          .forEach(
              (language, command) -> compilers.put(language, root.resolve(command).toString()));
    } else {
      USUAL_COMPILERS.forEach(
          (language, names) ->
              names.stream()
                  .flatMap(name -> Processes.which(name, searched, prefix).stream())
                  .findFirst()
                  .ifPresent(found -> compilers.put(language, found.toString())));
    }
    for (Provided.Provider each : provided.all()) {
      if (each.compilers() != null
          && (each.equals(provider) || (provider != null && provider.compilers() == null))) {
        each.compilers()
            .runtimeLibraries()
            .forEach(
                pattern ->
                    libraryFolders.addAll(Globs.matches(prefix.resolve(each.root()), pattern)));
      }
    }
  }

  /** .eb files put $CC in sed commands and file names, where a slash does harm. */
  private void nameCompilers(boolean bare) {
    compilers.forEach(
        (language, path) -> {
          String name = bare ? shortestName(prefix.resolve(path)) : path;
          variables.put(language.compilerVariable(), name);
          if (language == Language.FORTRAN) {
            Stream.of("F77", "F90").forEach(older -> variables.put(older, name));
          }
        });
  }

  private String shortestName(Path compiler) {
    String name = compiler.getFileName().toString();
    Optional<Path> found = Processes.which(name, variables, prefix);
    try {
      return !Files.exists(compiler)
              || (found.isPresent() && Files.isSameFile(found.get(), compiler))
          ? name
          : compiler.toString();
    } catch (IOException e) {
      return compiler.toString();
    }
  }

  private void addSearchFlags() {
    libraryFolders.addAll(folders("LIBRARY_PATH"));
    Set<String> runPath = new LinkedHashSet<>(List.of(prefix + "/lib", prefix + "/lib64"));
    runPath.addAll(libraryFolders);
    runPath.addAll(folders(LOADER_PATH));
    // CUDA's stubs stand in for the driver at link time only.
    runPath.removeIf(folder -> (folder + "/").contains("/stubs/"));
    variables.put("LD_RUN_PATH", String.join(":", runPath));
    addFlags(
        "LDFLAGS",
        Stream.concat(
            libraryFolders.stream().map(folder -> "-L" + folder),
            runPath.stream().map(folder -> "-Wl,-rpath," + folder)));
    addFlags("CPPFLAGS", folders("CPATH").stream().map(folder -> "-I" + folder));
  }

  private void addFlags(String name, Stream<String> flags) {
    String text = flags.collect(Collectors.joining(" "));
    if (!text.isEmpty()) {
      new EnvChange(EnvChange.Operation.APPEND, name, text, " ").applyTo(variables);
    }
  }

  private List<String> folders(String variable) {
    return Stream.of(variables.getOrDefault(variable, "").split(":"))
        .filter(folder -> folder.startsWith("/") && !SYSTEM_FOLDERS.contains(folder))
        .distinct()
        .toList();
  }
}
