package ladle.dsl;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import ladle.model.Action;
import ladle.model.Value;

/** Writes out the commands of a stage's four steps. */
final class StageCommands {
  private final Stage stage;
  private final Draft draft;

  StageCommands(Stage stage, Draft draft) {
    this.stage = stage;
    this.draft = draft;
  }

  void fillSteps() {
    for (StepDraft step : stage.steps()) {
      step.directory = stage.folder();
      step.ownIsHarmless = !step.equals(stage.install);
    }
    if (!stage.isInTree()) {
      stage.configure.preparesIn = stage.source();
    }
    switch (stage.kind) {
      case AUTOTOOLS -> autotools();
      case CMAKE -> cmake();
      case MESON -> meson();
      case MAKE -> make();
      case PIP -> pip();
    }
    // A target of the recipe's choosing, such as install-gcc, may do anything.
    stage.build.ownIsHarmless &=
        stage.buildArguments.stream()
            .noneMatch(word -> word instanceof Value.Text text && text.text().contains("install"));
  }

  private void autotools() {
    Value script =
        stage.isInTree() ? Value.of("./" + stage.script) : stage.source().resolve(stage.script);
    List<Action> configure = new ArrayList<>();
    if (stage.autoreconf) {
      configure.addAll(Relocation.into(stage.source(), run("autoreconf", "--force", "--install")));
    }
    configure.addAll(
        run(
            script,
            Values.prefixed("--prefix=", stage.prefix),
            stage.arguments,
            settings("", stage.definitions)));
    stage.configure.own = configure;
    makeTargets(List.of(), "check");
  }

  /** Makefiles spell the prefix in either case. */
  private void make() {
    stage.variables.putIfAbsent("PREFIX", stage.prefix);
    stage.variables.putIfAbsent("prefix", stage.prefix);
    makeTargets(stage.arguments, "test");
  }

  private void makeTargets(List<Value> common, String usualTest) {
    List<Value> variables = settings("", stage.variables);
    stage.build.own = run(builder(), common, stage.buildArguments, variables);
    if (stage.testArguments != null) {
      stage.test.own =
          run(
              builder(),
              common,
              stage.testArguments.isEmpty() ? usualTest : stage.testArguments,
              variables);
    }
    Object targets = stage.installTargets.isEmpty() ? "install" : stage.installTargets;
    stage.install.own =
        run(stage.ninja ? builder() : "make", common, targets, stage.installArguments, variables);
  }

  private void cmake() {
    Map<String, Value> all = new LinkedHashMap<>();
    all.put("CMAKE_INSTALL_PREFIX", stage.prefix);
    // Untyped, a project could make the relative path absolute, inside the build folder.
    all.put("CMAKE_INSTALL_LIBDIR:PATH", Value.of("lib"));
    all.put("CMAKE_BUILD_TYPE", Value.of(Objects.requireNonNullElse(stage.buildType, "Release")));
    if (stage.buildType == null && draft.recipe().conventions.optimize()) {
      // Release's own -O3 would come after the site's level, and win.
      all.put("CMAKE_C_FLAGS_RELEASE", Value.of("-DNDEBUG"));
      all.put("CMAKE_CXX_FLAGS_RELEASE", Value.of("-DNDEBUG"));
    }
    stage.definitions.forEach(
        (name, value) ->
            all.put(name.equals("CMAKE_INSTALL_LIBDIR") ? name + ":PATH" : name, value));
    stage.configure.own =
        run(
            "cmake",
            "-S",
            stage.source(),
            "-B",
            ".",
            stage.ninja ? List.of("-G", "Ninja") : List.of(),
            settings("-D", all),
            stage.arguments);
    makeTargets(List.of(), "test");
    if (stage.testArguments != null && stage.testArguments.isEmpty()) {
      stage.test.own = run("ctest", "--output-on-failure", Values.prefixed("-j", stage.jobs));
    }
    if (stage.installTargets.isEmpty()) {
      stage.install.own = run("cmake", "--install", ".", stage.installArguments);
    }
  }

  private void meson() {
    String usualType = draft.recipe().conventions.optimize() ? "plain" : "release";
    stage.configure.own =
        run(
            "meson",
            "setup",
            ".",
            stage.source(),
            Values.prefixed("--prefix=", stage.prefix),
            "--libdir=lib",
            "--buildtype=" + Objects.requireNonNullElse(stage.buildType, usualType),
            "--wrap-mode=nodownload",
            settings("-D", stage.definitions),
            stage.arguments);
    makeTargets(List.of(), "test");
    if (stage.installTargets.isEmpty()) {
      stage.install.own = run("meson", "install", "--no-rebuild", stage.installArguments);
    }
  }

  /** Pip gets no index and no isolation: all that it needs is a declared dependency. */
  private void pip() {
    List<String> offline =
        List.of("--no-deps", "--no-index", "--no-cache-dir", "--disable-pip-version-check");
    Value wheels = stage.source();
    if (!isWheel()) {
      wheels = stage.ownFolder();
      stage.build.own =
          run(
              "python3",
              "-m",
              "pip",
              "wheel",
              "--verbose",
              "--no-build-isolation",
              offline,
              "--wheel-dir",
              wheels,
              settings("--config-settings=", stage.definitions),
              stage.arguments,
              ".");
    }
    if (stage.testArguments != null) {
      stage.test.own = run("python3", "-m", "pytest", stage.testArguments);
    }
    stage.install.own =
        run(
            "python3",
            "-m",
            "pip",
            "install",
            "--ignore-installed",
            "--no-warn-script-location",
            offline,
            Values.prefixed("--prefix=", stage.prefix),
            stage.installArguments,
            new Value.Glob(wheels.resolve("*.whl")));
    // Debian's Python would otherwise install below PREFIX/local.
    stage.install.environment.add(0, Action.Env.set("DEB_PYTHON_INSTALL_LAYOUT", Value.of("deb")));
  }

  private boolean isWheel() {
    return stage.source() instanceof Value.SourceRoot root
        && draft
            .sources()
            .named(root.source())
            .orElseThrow()
            .downloads()
            .get(0)
            .fileName()
            .endsWith(".whl");
  }

  /** Spelled so that the engine sees a make that can join its jobserver. */
  private List<Object> builder() {
    return List.of(stage.ninja ? "ninja" : "make", Values.prefixed("-j", stage.jobs));
  }

  private static List<Value> settings(String flag, Map<String, Value> values) {
    List<Value> words = new ArrayList<>();
    values.forEach((name, value) -> words.add(Values.prefixed(flag + name + "=", value)));
    return words;
  }

  /** One command, from strings, values and lists of them. */
  private static List<Action> run(Object... words) {
    return List.of(
        Action.Run.of(
            Values.flatten(List.of(words)).stream()
                .map(word -> word instanceof Value value ? value : Values.of(word))
                .toList()));
  }
}
