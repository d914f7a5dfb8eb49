package ladle.build;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import ladle.model.Action;
import ladle.model.Bindings;
import ladle.model.Failure;
import ladle.model.Language;
import ladle.model.Recipe;
import ladle.model.UsedDependency;
import ladle.model.Value;
import org.jspecify.annotations.Nullable;

/** The folder, variables and values of a step or check, as its actions change them. */
final class Scope extends DiskBindings {
  /**
   * What stays the same through a build.
   *
   * @param sources absent for checks, which must run with the sources gone
   */
  record Context(
      Recipe recipe,
      Path prefix,
      Folders folders,
      Provided provided,
      List<UsedDependency> used,
      Map<Language, String> compilers,
      Map<String, String> captured,
      @Nullable Map<String, Checkpoint.Unpacked> sources,
      LongSupplier memoryBytes) {}

  private final Context context;
  private final Path directory;
  private final Map<String, String> environment;
  private final int slots;

  Scope(Context context, Path directory, Map<String, String> environment, int slots) {
    this.context = context;
    this.directory = directory;
    this.environment = new TreeMap<>(environment);
    int most = context.recipe().conventions().maxJobs();
    this.slots = most > 0 ? Math.min(most, slots) : slots;
  }

  Scope in(Path folder) {
    return new Scope(context, directory.resolve(folder), environment, slots);
  }

  Scope withOwnCaptures() {
    Context own =
        new Context(
            context.recipe(),
            context.prefix(),
            context.folders(),
            context.provided(),
            context.used(),
            context.compilers(),
            new TreeMap<>(context.captured()),
            context.sources(),
            context.memoryBytes());
    return new Scope(own, directory, environment, slots);
  }

  /** The same scope, whose paths and commands are those of the sandbox with this root. */
  Scope seenFrom(Path root) {
    Context seen =
        new Context(
            context.recipe(),
            root.resolve(context.prefix()),
            context.folders().seenFrom(root),
            context.provided(),
            context.used(),
            context.compilers(),
            context.captured(),
            context.sources(),
            context.memoryBytes());
    return new Scope(seen, root.resolve(directory), environment, slots);
  }

  Scope withSlots(int count) {
    return new Scope(context, directory, environment, count);
  }

  void apply(Action.Env change) {
    apply(change, this);
  }

  void apply(Action.Env change, Bindings bindings) {
    change.bind(bindings).applyTo(environment);
  }

  /** For a dry run. */
  void showAsUnknown(String variable) {
    environment.put(variable, "<" + variable + ">");
  }

  Context context() {
    return context;
  }

  @Override
  Path directory() {
    return directory;
  }

  void makeDirectory() throws IOException {
    if (!Files.isDirectory(directory)) {
      Files.createDirectories(directory);
    }
  }

  Map<String, String> environment() {
    return Collections.unmodifiableMap(environment);
  }

  int slots() {
    return slots;
  }

  Path path(Value value) {
    return checked(text(value));
  }

  List<Path> paths(List<Value> values) {
    return values.stream()
        .flatMap(
            value ->
                value instanceof Value.Glob glob
                    ? matching(text(glob.pattern())).stream()
                    : Stream.of(path(value)))
        .toList();
  }

  private Path checked(String path) {
    if (path.isEmpty()) {
      throw Failure.work("a path in the recipe is empty");
    }
    return directory.resolve(path);
  }

  int jobs(Value.Jobs jobs) {
    long affordable =
        jobs.megabytesEach() == 0
            ? slots
            : (context.memoryBytes().getAsLong() >> 20) / jobs.megabytesEach();
    return (int) Math.max(1, Math.min(slots, affordable));
  }

  @Override
  public String lookUp(Value.Ref ref) {
    if (ref instanceof Value.Prefix) {
      return context.prefix().toString();
    } else if (ref instanceof Value.Jobs jobs) {
      return String.valueOf(jobs(jobs));
    } else if (ref instanceof Value.Scratch) {
      return context.folders().scratch().toString();
    } else if (ref instanceof Value.RecipeFile file) {
      return context.folders().files().resolve(file.name()).toString();
    } else if (ref instanceof Value.Variable variable) {
      return environment.getOrDefault(variable.name(), "");
    } else if (ref instanceof Value.CompilerPath compiler) {
      return compiler(context.compilers(), compiler.language(), context.recipe().toolchain());
    } else if (ref instanceof Value.DependencyRoot dependency) {
      return root(
          dependency.name(),
          context
              .provided()
              .find(dependency.name())
              .map(Provided.Provider::root)
              .or(
                  () ->
                      context.used().stream()
                          .filter(used -> used.name().equalsIgnoreCase(dependency.name()))
                          .map(UsedDependency::root)
                          .findFirst()));
    } else if (ref instanceof Value.Captured captured) {
      return Optional.ofNullable(context.captured().get(captured.name()))
          .orElseThrow(
              () ->
                  Failure.work(
                      "the value '" + captured.name() + "' is used before it is captured"));
    }
    return lookUpSource(ref);
  }

  private String lookUpSource(Value.Ref ref) {
    Map<String, Checkpoint.Unpacked> sources = context.sources();
    if (sources == null) {
      throw Failure.work(
              "a check cannot use the sources or the build folder, since it must run again without them")
          .withFix("install the file that it needs, or put the file beside the recipe");
    }
    if (ref instanceof Value.BuildDir) {
      return context.folders().work().toString();
    }
    String name =
        ref instanceof Value.SourceRoot root ? root.source() : ((Value.SourceFile) ref).source();
    Checkpoint.Unpacked source = sources.get(name);
    if (source == null) {
      throw Failure.work("the source '" + name + "' is not unpacked");
    }
    return ref instanceof Value.SourceRoot ? source.root() : source.file();
  }
}
