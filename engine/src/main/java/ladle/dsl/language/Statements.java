package ladle.dsl.language;

import java.util.ArrayList;
import java.util.List;
import ladle.model.Failure;
import org.jspecify.annotations.Nullable;

/**
 * Runs statements: blocks, conditions, loops and jumps. Each gives the value of its last
 * expression, which Groovy returns without being told, or else the {@link Node.Jump} or {@link
 * Returned} that ended it early.
 */
final class Statements {
  private record Returned(@Nullable Object value) {}

  private final Interpreter interpreter;

  Statements(Interpreter interpreter) {
    this.interpreter = interpreter;
  }

  /** Runs a body in {@code scope} itself, so that its variables stay there. */
  @Nullable Object runBody(Node body, Scope scope, boolean valueWanted) {
    Object ending =
        body instanceof Node.Sequence sequence
            ? runAll(sequence.statements(), scope, valueWanted)
            : run(body, scope, valueWanted);
    if (ending instanceof Returned returned) {
      return returned.value();
    }
    return ending instanceof Node.Jump ? null : ending;
  }

  private static boolean isEarly(@Nullable Object ending) {
    return ending instanceof Returned || ending instanceof Node.Jump;
  }

  private @Nullable Object runAll(List<Node> all, Scope scope, boolean valueWanted) {
    Object ending = null;
    for (int i = 0, last = all.size() - 1; i <= last && !isEarly(ending); i++) {
      ending = run(all.get(i), scope, valueWanted && i == last);
    }
    return ending;
  }

  private @Nullable Object run(Node node, Scope scope, boolean valueWanted) {
    if (!(node instanceof Node.Statement statement)) {
      return interpreter.evaluate(node, scope, !valueWanted);
    }
    try {
      interpreter.budget().countOperation();
      return dispatch(statement, scope, valueWanted);
    } catch (Failure failure) {
      throw scope.place(statement).claim(failure);
    }
  }

  private @Nullable Object dispatch(Node.Statement statement, Scope scope, boolean valueWanted) {
    if (statement instanceof Node.If choice) {
      boolean holds = interpreter.holds(choice.condition(), scope);
      return run(holds ? choice.then() : choice.otherwise(), scope, valueWanted);
    } else if (statement instanceof Node.Sequence sequence) {
      return runAll(sequence.statements(), scope.inner(), valueWanted);
    } else if (statement instanceof Node.Method method) {
      scope.set(method.name(), new Block(interpreter, scope, method.code()));
    } else if (statement instanceof Node.Return exit) {
      return new Returned(interpreter.evaluate(exit.value(), scope));
    } else if (statement instanceof Node.ForIn loop) {
      return runForIn(loop, scope.inner());
    } else if (statement instanceof Node.Switch choice) {
      return runSwitch(choice, scope.inner(), valueWanted);
    } else if (statement instanceof Node.Jump) {
      return statement;
    } else if (statement instanceof Node.Loop loop) {
      return runLoop(loop, scope.inner());
    } else if (statement instanceof Node.Assert claim) {
      check(claim, scope);
    }
    return null;
  }

  private void check(Node.Assert claim, Scope scope) {
    if (!interpreter.holds(claim.condition(), scope)) {
      Object message = interpreter.evaluate(claim.message(), scope);
      throw Failure.request(
          message == null ? "this assertion does not hold" : Library.show(message));
    }
  }

  private @Nullable Object runForIn(Node.ForIn loop, Scope scope) {
    List<?> items = Library.itemsOf(interpreter.evaluate(loop.items(), scope));
    for (int round = 0; round < items.size(); round++) {
      scope.set(loop.variable(), items.get(round));
      if (loop.index() != null) {
        scope.set(loop.index(), round);
      }
      Object ending = run(loop.body(), scope, false);
      if (leaves(ending, loop.labels())) {
        return ending;
      } else if (ending instanceof Node.Jump jump && jump.breaks()) {
        break;
      }
    }
    return null;
  }

  private @Nullable Object runLoop(Node.Loop loop, Scope scope) {
    interpreter.evaluate(loop.start(), scope);
    Node condition = loop.condition();
    boolean unasked = loop.bodyFirst();
    while (unasked || condition == null || interpreter.holds(condition, scope)) {
      Object ending = run(loop.body(), scope, false);
      if (leaves(ending, loop.labels())) {
        return ending;
      } else if (ending instanceof Node.Jump jump && jump.breaks()) {
        break;
      }
      interpreter.evaluate(loop.step(), scope);
      unasked = false;
    }
    return null;
  }

  /** Whether the ending is meant for something around the loop that has these labels. */
  private static boolean leaves(@Nullable Object ending, List<String> labels) {
    return ending instanceof Returned
        || (ending instanceof Node.Jump jump
            && jump.label() != null
            && !labels.contains(jump.label()));
  }

  private @Nullable Object runSwitch(Node.Switch choice, Scope scope, boolean valueWanted) {
    Object subject = interpreter.evaluate(choice.subject(), scope);
    List<Node> reached = new ArrayList<>();
    for (Node.Case one : choice.cases()) {
      if (!reached.isEmpty()
          || Operators.isCase(interpreter.evaluate(one.option(), scope), subject)) {
        reached.addAll(one.statements());
      }
    }
    reached.addAll(choice.otherwise());
    Object last = null;
    for (Node statement : reached) {
      Object ending = run(statement, scope, valueWanted);
      if (ending instanceof Node.Jump jump && jump.breaks() && jump.label() == null) {
        break;
      } else if (isEarly(ending)) {
        return ending;
      }
      last = ending;
    }
    return last;
  }
}
