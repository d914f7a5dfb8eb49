package ladle.dsl;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ladle.catalog.GeneralParameters;
import ladle.dsl.language.Argument;
import ladle.dsl.language.Block;
import ladle.dsl.language.Call;
import ladle.dsl.language.Late;
import ladle.dsl.language.Values;
import ladle.dsl.language.Vocabulary;
import ladle.dsl.language.WordTable;
import ladle.model.Action;
import ladle.model.Names;
import ladle.model.Value;
import org.jspecify.annotations.Nullable;

/** The words inside autotools, cmake, meson, make and pip. */
final class StageWords {
  private static final Map<Stage.Kind, WordTable<StageWords>> WORDS =
      Stream.of(Stage.Kind.values()).collect(Collectors.toMap(kind -> kind, StageWords::wordsOf));

  private final Draft draft;
  private final Stage stage;

  StageWords(Draft draft, Stage stage) {
    this.draft = draft;
    this.stage = stage;
  }

  /** Returns the folder that the stage builds in. */
  static Object declare(Draft draft, Stage.Kind kind, Call call) {
    List<Argument> plain = new ArrayList<>(call.from(0));
    Optional<Block> block = call.block();
    boolean mayBeNamed =
        kind != Stage.Kind.MAKE || block.isPresent() || call.named("from").isPresent();
    String name = "";
    if (mayBeNamed
        && !plain.isEmpty()
        && plain.get(0).data() instanceof String first
        && !first.startsWith("-")
        && !first.contains("=")) {
      name = plain.remove(0).placing(() -> Names.requirePlain("a stage's name", first));
    }
    Stage stage = new Stage(kind, draft.steps().fullName(name), sourceOf(draft, call));
    KindRun run = draft.kinds().current();
    if (run != null && name.isEmpty()) {
      run.stage = stage;
      if (kind == Stage.Kind.AUTOTOOLS) {
        stage.buildIn(null); // The name that a recipe gives a kind's steps must not move them.
      }
      for (StepDraft step : stage.steps()) {
        List<String> around =
            requireNonNull(GeneralParameters.AROUND_COMMANDS.get(step.shortName()));
        step.command().before = ParameterWords.around(run.subject, around.get(0));
        step.command().after = ParameterWords.around(run.subject, around.get(1));
      }
    }
    call.named("in")
        .ifPresent(folder -> stage.buildIn(Values.under(new Value.BuildDir(), folder.value())));
    for (Argument argument : plain) {
      boolean isTarget =
          kind == Stage.Kind.MAKE && argument.data() instanceof String word && !word.contains("=");
      (isTarget ? stage.buildArguments : stage.arguments).add(argument.value());
    }
    StageWords words = new StageWords(draft, stage);
    Vocabulary vocabulary = words.vocabulary();
    draft
        .steps()
        .add(
            stage,
            () -> {
              words.applyNamed(call, vocabulary);
              block.ifPresent(body -> draft.run(vocabulary, body));
            });
    return new Late(stage.folder());
  }

  /** Adds to a stage that another kind, or the recipe further up, has declared. */
  static void reopen(Draft draft, Stage stage, Block block) {
    List<Integer> before = stage.steps().stream().map(stage::fingerprint).toList();
    draft.steps().reopen(stage, () -> draft.run(new StageWords(draft, stage).vocabulary(), block));
    for (int i = 0; i < before.size(); i++) {
      if (stage.fingerprint(stage.steps().get(i)) != before.get(i)) {
        draft.steps().noteShaper(stage.steps().get(i));
      }
    }
  }

  /** A source's handle or name, or a folder in the first source. */
  static Value sourceOf(Draft draft, Call call) {
    Optional<Argument> from = call.named("from");
    if (from.isEmpty()) {
      return draft.sources().firstRoot();
    } else if (from.get().data() instanceof String name
        && draft.sources().named(name).isPresent()) {
      return new Value.SourceRoot(name);
    }
    return Values.under(draft.sources().firstRoot(), from.get().value());
  }

  /** Any word of the block may also be a named argument, and so may a variable in capitals. */
  private void applyNamed(Call call, Vocabulary vocabulary) {
    if (call.allNamed().isEmpty()) {
      return;
    }
    List<String> known = new ArrayList<>(List.of("from", "in"));
    known.addAll(new TreeSet<>(vocabulary.names()));
    call.allNamed().keySet().stream().filter(StageWords::isVariable).forEach(known::add);
    call.allows(known.toArray(String[]::new));
    call.allNamed()
        .forEach(
            (key, value) -> {
              if (isVariable(key)) {
                define(key, value);
              } else if (vocabulary.has(key)) {
                vocabulary.perform(call.asWord(key));
              }
            });
  }

  private static boolean isVariable(String key) {
    return !key.isEmpty() && Character.isUpperCase(key.charAt(0));
  }

  Vocabulary vocabulary() {
    return requireNonNull(WORDS.get(stage.kind))
        .on(this, "directly inside " + stage.kind.word() + " { }");
  }

  private static WordTable<StageWords> wordsOf(Stage.Kind kind) {
    WordTable<StageWords> words =
        new WordTable<StageWords>()
            .does(
                "args arg configure configureArgs",
                (in, call) -> in.stage.arguments.addAll(all(call)))
            .does("define", StageWords::define)
            .does("installArgs", (in, call) -> in.stage.installArguments.addAll(all(call)))
            .does(
                "installTo",
                (in, call) -> in.stage.prefix = call.only("installTo prefix / 'folder'").value())
            .does("command", StageWords::command)
            .does("test", StageWords::test)
            .gives("jobs", StageWords::jobs);
    if (kind != Stage.Kind.PIP) {
      words
          .does("targets target buildArgs", (in, call) -> in.stage.buildArguments.addAll(all(call)))
          .does(
              "installTargets installTarget",
              (in, call) -> in.stage.installTargets.addAll(all(call)))
          .does("vars makeVars", StageWords::variables);
    }
    if (kind == Stage.Kind.AUTOTOOLS) {
      words
          .does("enable", (in, call) -> in.feature(call, "--enable-", "--disable-"))
          .does("disable", (in, call) -> in.feature(call, "--disable-", "--enable-"))
          .does("with", (in, call) -> in.feature(call, "--with-", "--without-"))
          .does("without", (in, call) -> in.feature(call, "--without-", "--with-"))
          .does("script", (in, call) -> in.stage.script = call.only("script 'bootstrap'").text())
          .does("autoreconf", (in, call) -> in.stage.autoreconf = call.flag())
          .does(
              "outOfTree",
              (in, call) -> in.stage.buildIn(call.flag() ? in.stage.ownFolder() : null));
    } else if (kind == Stage.Kind.CMAKE) {
      words.does("generator", StageWords::generator);
    }
    if (kind == Stage.Kind.CMAKE || kind == Stage.Kind.MESON) {
      words.does(
          "buildType", (in, call) -> in.stage.buildType = call.only("buildType 'Debug'").text());
    }
    return words
        .with(Steps.EDITS, in -> new Steps.Edits(in.draft.steps(), in.stage.qualifier()))
        .with(EnvWords.WORDS, in -> in::changeEnvironment);
  }

  private void changeEnvironment(Action.Env change) {
    stage.steps().forEach(step -> step.environment.add(change));
  }

  private static List<Value> all(Call call) {
    return call.allows().takes(1, Call.MANY, call.name() + " 'one', 'another'").values();
  }

  private void define(Call call) {
    call.pairs("define NAME: value").forEach(this::define);
  }

  /** Each build system has its own way to write truth and lists. A null value takes one back. */
  private void define(String name, Argument value) {
    Map<String, Value> settings =
        stage.kind == Stage.Kind.MAKE ? stage.variables : stage.definitions;
    if (value.data() == null) {
      settings.remove(name);
    } else if (stage.kind == Stage.Kind.CMAKE && value.data() instanceof Boolean on) {
      settings.put(name, Value.of(on ? "ON" : "OFF"));
    } else {
      String separator =
          stage.kind == Stage.Kind.CMAKE ? ";" : stage.kind == Stage.Kind.MESON ? "," : " ";
      settings.put(name, ValueWords.join(separator, value.values()));
    }
  }

  private void variables(Call call) {
    call.pairs("vars NAME: value")
        .forEach((name, value) -> stage.variables.put(name, ValueWords.join(" ", value.values())));
  }

  private void feature(Call call, String yes, String no) {
    call.values().forEach(name -> stage.arguments.add(Values.prefixed(yes, name)));
    call.allNamed()
        .forEach(
            (name, value) ->
                stage.arguments.add(
                    value.data() instanceof Boolean on
                        ? Value.of((on ? yes : no) + name)
                        : Values.prefixed(yes + name + "=", ValueWords.join(",", value.values()))));
  }

  private void command(Call call) {
    call.allows("before", "program", "after", "last", "without")
        .takes(1, 1, "command 'build', program: 'make all'");
    String name =
        call.get(0).oneOf("a step of a stage", List.of("configure", "build", "test", "install"));
    draft
        .steps()
        .noteShaper(draft.steps().find(new Argument(name, call.place()), stage.qualifier()))
        .command()
        .set(call, draft.rules().amending() != null);
  }

  private void test(Call call) {
    if (call.allows().size() == 1 && call.get(0).data() instanceof Boolean wanted) {
      stage.testArguments = wanted ? List.of() : null;
    } else {
      stage.testArguments = call.values();
    }
    // A rule wins over the file's runtest, which a kind does not.
    boolean keepsCommand = stage.testArguments != null && stage.testArguments.isEmpty();
    if (draft.rules().amending() != null && !keepsCommand) {
      stage.test.skipped = stage.testArguments == null;
      stage.test.command().program = null;
    }
  }

  /** As a statement it sets the stage's jobs; elsewhere it is the late value. */
  private @Nullable Object jobs(Call call) {
    if (!call.standsAlone()) {
      return new Late(ValueWords.jobs(call));
    }
    stage.jobs =
        call.size() == 0
            ? ValueWords.jobs(call)
            : call.only("jobs 1, or jobs memoryEach: '4G'").value();
    return null;
  }

  private void generator(Call call) {
    stage.ninja =
        call.only("generator 'Ninja'")
            .oneOf("a generator", List.of("Ninja", "Unix Makefiles"))
            .equals("Ninja");
  }
}
