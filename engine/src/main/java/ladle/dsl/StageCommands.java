package ladle.dsl;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import ladle.catalog.Subject;
import ladle.dsl.language.Values;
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
      step.ownIsHarmless =
          !step.equals(stage.install) && (step.command == null || !step.command.mayInstall());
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
      configure.addAll(
          Relocation.into(
              stage.source(), List.of(Action.Run.of(words("autoreconf", "--force", "--install")))));
    }
    configure.addAll(
        command(
            stage.configure,
            words(script, Values.prefixed("--prefix=", stage.prefix)),
            stage.arguments,
            settings("", stage.definitions)));
    stage.configure.own = configure;
    makeTargets(List.of(), "check");
  }

  private void make() {
    fillIfGiven(stage.configure);
    makeTargets(stage.arguments, "test");
  }

  /** For a step that the build system itself does not have. */
  private void fillIfGiven(StepDraft step) {
    step.own = step.hasOwnProgram() ? command(step, List.of()) : List.of();
  }

  private void makeTargets(List<Value> common, String usualTest) {
    stage.build.own =
        command(stage.build, builder(), common, stage.buildArguments, variables(stage.build));
    if (stage.test.hasOwnProgram()) {
      stage.test.own = command(stage.test, List.of(), common, variables(stage.test));
    } else if (stage.testArguments != null) {
      Object targets = stage.testArguments.isEmpty() ? usualTest : stage.testArguments;
      stage.test.own = command(stage.test, builder(), common, targets, variables(stage.test));
    }
    Object targets =
        stage.installTargets.isEmpty() && !stage.install.hasOwnProgram()
            ? "install"
            : stage.installTargets;
    stage.install.own =
        command(
            stage.install,
            stage.ninja ? builder() : words("make"),
            common,
            targets,
            stage.installArguments,
            variables(stage.install));
  }

  /** Makefiles spell the prefix in either case. */
  private List<Value> variables(StepDraft step) {
    Map<String, Value> all = new LinkedHashMap<>(stage.variables);
    if (stage.kind == Stage.Kind.MAKE && !step.hasOwnProgram()) {
      all.putIfAbsent("PREFIX", stage.prefix);
      all.putIfAbsent("prefix", stage.prefix);
    }
    return settings("", all);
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
    List<Value> usual =
        words(
            "cmake",
            "-S",
            stage.source(),
            "-B",
            ".",
            stage.ninja ? List.of("-G", "Ninja") : List.of());
    stage.configure.own =
        command(stage.configure, usual, ownStateFolders(), settings("-D", all), stage.arguments);
    makeTargets(List.of(), "test");
    if (stage.testArguments != null
        && stage.testArguments.isEmpty()
        && !stage.test.hasOwnProgram()) {
      stage.test.own =
          command(
              stage.test, words("ctest", "--output-on-failure", Values.prefixed("-j", stage.jobs)));
    }
    if (stage.installTargets.isEmpty() && !stage.install.hasOwnProgram()) {
      stage.install.own =
          command(stage.install, words("cmake", "--install", "."), stage.installArguments);
    }
  }

  /** For a prefix under /opt, GNUInstallDirs would choose /etc/opt and /var/opt. */
  private List<Value> ownStateFolders() {
    if (stage.configure.command != null
        && stage.configure.command.leavesOut("-DCMAKE_INSTALL_PREFIX")) {
      return List.of();
    }
    return List.of(
        new Value.OnlyIf(
            stage.prefix,
            "^/opt/",
            List.of(
                Values.prefixed("-DCMAKE_INSTALL_SYSCONFDIR=", stage.prefix.resolve("etc")),
                Values.prefixed("-DCMAKE_INSTALL_LOCALSTATEDIR=", stage.prefix.resolve("var")),
                Values.prefixed("-DCMAKE_INSTALL_RUNSTATEDIR=", stage.prefix.resolve("var/run")))));
  }

  private void meson() {
    String usualType = draft.recipe().conventions.optimize() ? "plain" : "release";
    String type = "--buildtype=" + Objects.requireNonNullElse(stage.buildType, usualType);
    stage.configure.own =
        command(
            stage.configure,
            words(
                "meson",
                "setup",
                ".",
                stage.source(),
                Values.prefixed("--prefix=", stage.prefix),
                "--libdir=lib",
                type,
                "--wrap-mode=nodownload"),
            stage.configure.hasOwnProgram() && stage.buildType != null ? type : List.of(),
            settings("-D", stage.definitions),
            stage.arguments);
    makeTargets(List.of(), "test");
    if (stage.installTargets.isEmpty() && !stage.install.hasOwnProgram()) {
      stage.install.own =
          command(stage.install, words("meson", "install", "--no-rebuild"), stage.installArguments);
    }
  }

  /** Pip gets no index and no isolation: all that it needs is a declared dependency. */
  private void pip() {
    List<Value> settings =
        words(settings("--config-settings=", stage.definitions), stage.arguments);
    fillIfGiven(stage.configure);
    if (stage.test.hasOwnProgram()) {
      fillIfGiven(stage.test);
    } else if (stage.testArguments != null) {
      stage.test.own = command(stage.test, words("python3", "-m", "pytest"), stage.testArguments);
    }
    if (stage.install.hasOwnProgram()) {
      // Such a program builds as it installs.
      fillIfGiven(stage.build);
      stage.install.own = command(stage.install, List.of(), settings, stage.installArguments);
      return;
    }
    List<String> offline =
        List.of("--no-deps", "--no-index", "--no-cache-dir", "--disable-pip-version-check");
    Value wheels = stage.source();
    if (!isWheel()) {
      wheels = stage.ownFolder();
      stage.build.own =
          command(
              stage.build,
              words(
                  "python3",
                  "-m",
                  "pip",
                  "wheel",
                  "--verbose",
                  "--no-build-isolation",
                  offline,
                  "--wheel-dir",
                  wheels),
              settings,
              ".");
    }
    stage.install.own =
        command(
            stage.install,
            words(
                "python3",
                "-m",
                "pip",
                "install",
                "--ignore-installed",
                "--no-warn-script-location",
                offline,
                Values.prefixed("--prefix=", stage.prefix)),
            stage.installArguments,
            new Value.Glob(wheels.resolve("*.whl")));
    // Debian's Python would otherwise install below PREFIX/local.
    stage.install.environment.add(0, Action.Env.set("DEB_PYTHON_INSTALL_LAYOUT", Value.of("deb")));
  }

  private boolean isWheel() {
    KindRun kind = draft.kinds().current();
    if (kind != null) {
      Optional<Subject.Archive> wheel =
          kind.subject.archives().stream()
              .findFirst()
              .filter(archive -> archive.fileName().endsWith(".whl"));
      wheel.ifPresent(archive -> kind.packed.add(archive.source()));
      return wheel.isPresent();
    }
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
  private List<Value> builder() {
    return words(stage.ninja ? "ninja" : "make", Values.prefixed("-j", stage.jobs));
  }

  private static List<Value> settings(String flag, Map<String, Value> values) {
    List<Value> words = new ArrayList<>();
    values.forEach((name, value) -> words.add(Values.prefixed(flag + name + "=", value)));
    return words;
  }

  /** The step's command: its {@code usual} program, then what the stage's words add. */
  private List<Action> command(StepDraft step, List<Value> usual, Object... own) {
    return step.command == null
        ? List.of(Action.Run.of(words(usual, words(own))))
        : step.command.actions(usual, words(own), stage, draft.roots());
  }

  /** From strings, values and lists of them. */
  private static List<Value> words(Object... pieces) {
    List<Value> words = new ArrayList<>();
    for (Object word : Values.flatten(Arrays.asList(pieces))) {
      words.add(word instanceof Value value ? value : Values.of(word));
    }
    return words;
  }
}
