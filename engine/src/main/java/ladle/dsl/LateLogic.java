package ladle.dsl;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import ladle.dsl.language.Argument;
import ladle.dsl.language.Block;
import ladle.dsl.language.Call;
import ladle.dsl.language.Handle;
import ladle.dsl.language.Late;
import ladle.dsl.language.Library;
import ladle.dsl.language.WordTable;
import ladle.model.Action;
import ladle.model.Failure;
import ladle.model.Value;
import org.jspecify.annotations.Nullable;

/** Conditions and loops that only the build can decide. They stay data, so a dry run shows them. */
final class LateLogic {
  private static final class Question extends Handle {
    final Action.Condition condition;

    Question(Action.Condition condition) {
      this.condition = condition;
    }

    @Override
    protected String kind() {
      return "a condition for when(…)";
    }

    @Override
    protected boolean isTrue() {
      throw Failure.request("this is known only during the build, so if cannot ask it")
          .withFix("write when(exists(…)) { … } inside a step");
    }
  }

  static final WordTable<Draft> CONDITIONS =
      new WordTable<Draft>()
          .gives(
              "exists",
              (unused, call) ->
                  new Question(
                      new Action.Condition.Exists(
                          pattern(call.only("exists(prefix / 'bin/tool')")))))
          .gives("matches", (unused, call) -> matches(call));

  static final WordTable<LateLogic> WORDS =
      new WordTable<LateLogic>()
          .gives("when unless", LateLogic::when)
          .does("each", LateLogic::each);

  private final Draft draft;
  private final List<Action> actions;

  LateLogic(Draft draft, List<Action> actions) {
    this.draft = draft;
    this.actions = actions;
  }

  private static Value pattern(Argument path) {
    return path.value() instanceof Value.Glob glob ? glob.pattern() : path.value();
  }

  private static Object matches(Call call) {
    call.allows().takes(2, 2, "matches(captured('abi'), ~/^cp3/)");
    return new Question(new Action.Condition.Matches(call.get(0).value(), call.get(1).regex()));
  }

  private Object when(Call call) {
    String usage = call.name() + "(exists('configure')) { run './configure' }";
    Argument asked = call.only(usage);
    if (!(asked.data() instanceof Question question)) {
      throw asked.mistake(
          Library.kindOf(asked.data()) + " is no question for the build",
          "ask exists(…) or matches(…); what is known now takes a plain if");
    }
    List<Action> first = inner(call.requireBlock(usage), List.of());
    boolean negated = call.name().equals("unless");
    int position = actions.size();
    Function<List<Action>, Action> with =
        second ->
            new Action.When(question.condition, negated ? second : first, negated ? first : second);
    actions.add(with.apply(List.of()));
    return new Handle() {
      @Override
      protected String kind() {
        return call.name() + "(…) { }";
      }

      @Override
      protected @Nullable Object call(Call next) {
        if (!next.name().equals("otherwise")) {
          return super.call(next);
        }
        actions.set(position, with.apply(inner(next.requireBlock("otherwise { … }"), List.of())));
        return null;
      }
    };
  }

  private void each(Call call) {
    String usage = "each(glob('lib/*.a')) { path -> remove path }";
    Value pattern = pattern(call.only(usage));
    String name = draft.captures().nameForItem();
    actions.add(
        new Action.Each(
            name,
            pattern,
            inner(call.requireBlock(usage), List.of(new Late(new Value.Captured(name))))));
  }

  private List<Action> inner(Block block, List<Object> arguments) {
    List<Action> collected = new ArrayList<>();
    draft
        .evaluation()
        .runBlock(new ActionWords(draft, collected).vocabulary("inside a step"), block, arguments);
    return List.copyOf(collected);
  }
}
