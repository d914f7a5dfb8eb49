package ladle.dsl;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import ladle.dsl.language.Values;
import ladle.model.Value;
import org.jspecify.annotations.Nullable;

/** One run of a build system, with what the recipe said about it. */
final class Stage {
  /** The build systems that the language knows. */
  enum Kind {
    AUTOTOOLS,
    CMAKE,
    MESON,
    MAKE,
    PIP;

    String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  final Kind kind;
  final StepDraft configure;
  final StepDraft build;
  final StepDraft test;
  final StepDraft install;

  /** For the command that configures; where there is none, for those that build. */
  final List<Value> arguments = new ArrayList<>();

  final Map<String, Value> definitions = new LinkedHashMap<>();
  final Map<String, Value> variables = new LinkedHashMap<>();
  final List<Value> buildArguments = new ArrayList<>();
  final List<Value> installTargets = new ArrayList<>();
  final List<Value> installArguments = new ArrayList<>();
  @Nullable List<Value> testArguments;
  Value prefix = Values.PREFIX;
  Value jobs = new Value.Jobs(0);
  String script = "configure";
  boolean autoreconf;
  boolean ninja;
  @Nullable String buildType;

  private final String name;
  private final Value source;
  private @Nullable Value folder;

  /** {@code name} is empty for a recipe's only or main stage. */
  Stage(Kind kind, String name, Value source) {
    this.kind = kind;
    this.name = name;
    this.source = source;
    this.configure = new StepDraft(qualifier() + "configure");
    this.build = new StepDraft(qualifier() + "build");
    this.test = new StepDraft(qualifier() + "test");
    this.install = new StepDraft(qualifier() + "install");
    this.ninja = kind == Kind.MESON;
    if (kind == Kind.CMAKE || kind == Kind.MESON || (kind == Kind.AUTOTOOLS && !name.isEmpty())) {
      folder = ownFolder();
    }
  }

  String qualifier() {
    return name.isEmpty() ? "" : name + ":";
  }

  List<StepDraft> steps() {
    return List.of(configure, build, test, install);
  }

  /** Whether it has no command for one of its steps. */
  boolean leavesEmpty(StepDraft step) {
    boolean configures = kind != Kind.MAKE && kind != Kind.PIP;
    return !step.hasOwnProgram()
        && ((test.equals(step) && testArguments == null)
            || (configure.equals(step) && !configures));
  }

  /** Changes whenever a word changes the command of that step. */
  int fingerprint(StepDraft step) {
    List<@Nullable Object> inputs =
        step.equals(configure)
            ? Arrays.asList(
                arguments, definitions, script, autoreconf, buildType, prefix, folder, ninja)
            : Arrays.asList(
                variables,
                jobs,
                ninja,
                kind == Kind.MAKE || kind == Kind.PIP ? arguments : null,
                step.equals(build)
                    ? buildArguments
                    : step.equals(test)
                        ? testArguments
                        : List.of(installTargets, installArguments));
    return inputs.hashCode() + step.environment.size();
  }

  Value source() {
    return source;
  }

  /** A folder outside the sources that no other stage uses. */
  Value ownFolder() {
    return new Value.BuildDir().resolve(name.isEmpty() ? "build" : "build-" + name);
  }

  /** Where it builds. */
  Value folder() {
    return folder != null ? folder : source;
  }

  boolean isInTree() {
    return folder == null;
  }

  void buildIn(@Nullable Value chosen) {
    folder = chosen;
  }
}
