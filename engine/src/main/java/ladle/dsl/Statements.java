package ladle.dsl;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import ladle.model.Failure;
import org.codehaus.groovy.ast.expr.ClosureListExpression;
import org.codehaus.groovy.ast.expr.EmptyExpression;
import org.codehaus.groovy.ast.expr.Expression;
import org.codehaus.groovy.ast.stmt.AssertStatement;
import org.codehaus.groovy.ast.stmt.BlockStatement;
import org.codehaus.groovy.ast.stmt.BreakStatement;
import org.codehaus.groovy.ast.stmt.CaseStatement;
import org.codehaus.groovy.ast.stmt.ContinueStatement;
import org.codehaus.groovy.ast.stmt.DoWhileStatement;
import org.codehaus.groovy.ast.stmt.EmptyStatement;
import org.codehaus.groovy.ast.stmt.ExpressionStatement;
import org.codehaus.groovy.ast.stmt.ForStatement;
import org.codehaus.groovy.ast.stmt.IfStatement;
import org.codehaus.groovy.ast.stmt.ReturnStatement;
import org.codehaus.groovy.ast.stmt.Statement;
import org.codehaus.groovy.ast.stmt.SwitchStatement;
import org.codehaus.groovy.ast.stmt.WhileStatement;
import org.jspecify.annotations.Nullable;

/** Runs statements: blocks, conditions, loops and jumps. */
final class Statements {
  /** How a statement ended. */
  enum Exit {
    NORMAL,
    BREAK,
    CONTINUE,
    RETURN
  }

  /** The value is the statement's last expression, which Groovy returns without being told. */
  record Ending(Exit exit, @Nullable Object value, @Nullable String label) {
    static final Ending NOTHING = new Ending(Exit.NORMAL, null, null);
  }

  private final Interpreter interpreter;

  Statements(Interpreter interpreter) {
    this.interpreter = interpreter;
  }

  /** Runs a body in {@code scope} itself, so that its variables stay there. */
  Ending runAll(Statement body, Scope scope, boolean valueWanted) {
    if (!(body instanceof BlockStatement block)) {
      return run(body, scope, valueWanted);
    }
    Ending ending = Ending.NOTHING;
    List<Statement> all = block.getStatements();
    for (int i = 0; i < all.size() && ending.exit == Exit.NORMAL; i++) {
      ending = run(all.get(i), scope, valueWanted && i == all.size() - 1);
    }
    return ending;
  }

  private Ending run(Statement statement, Scope scope, boolean valueWanted) {
    try {
      interpreter.budget().countOperation();
      return dispatch(statement, scope, valueWanted);
    } catch (Failure failure) {
      throw scope.place(statement).claim(failure);
    }
  }

  private Ending dispatch(Statement statement, Scope scope, boolean valueWanted) {
    if (statement instanceof ExpressionStatement plain) {
      Expression expression = plain.getExpression();
      Object value =
          valueWanted
              ? interpreter.evaluate(expression, scope)
              : interpreter.perform(expression, scope);
      return new Ending(Exit.NORMAL, value, null);
    } else if (statement instanceof BlockStatement) {
      return runAll(statement, scope.inner(), valueWanted);
    } else if (statement instanceof IfStatement choice) {
      boolean holds = interpreter.holds(choice.getBooleanExpression(), scope);
      return run(holds ? choice.getIfBlock() : choice.getElseBlock(), scope, valueWanted);
    } else if (statement instanceof ForStatement loop) {
      return runFor(loop, scope.inner());
    } else if (statement instanceof WhileStatement loop) {
      return repeat(
          loop,
          loop.getLoopBlock(),
          scope,
          round -> interpreter.holds(loop.getBooleanExpression(), scope));
    } else if (statement instanceof DoWhileStatement loop) {
      return repeat(
          loop,
          loop.getLoopBlock(),
          scope,
          round -> round == 0 || interpreter.holds(loop.getBooleanExpression(), scope));
    } else if (statement instanceof SwitchStatement choice) {
      return runSwitch(choice, scope.inner(), valueWanted);
    } else if (statement instanceof ReturnStatement exit) {
      return new Ending(Exit.RETURN, interpreter.evaluate(exit.getExpression(), scope), null);
    } else if (statement instanceof BreakStatement exit) {
      return new Ending(Exit.BREAK, null, exit.getLabel());
    } else if (statement instanceof ContinueStatement exit) {
      return new Ending(Exit.CONTINUE, null, exit.getLabel());
    } else if (statement instanceof AssertStatement claim) {
      check(claim, scope);
    } else if (!(statement instanceof EmptyStatement)) {
      throw AllowList.outOfReach(scope.place(statement), "this statement");
    }
    return Ending.NOTHING;
  }

  private void check(AssertStatement claim, Scope scope) {
    if (!interpreter.holds(claim.getBooleanExpression(), scope)) {
      Object message = interpreter.evaluate(claim.getMessageExpression(), scope);
      throw Failure.request(
          message == null ? "this assertion does not hold" : Library.show(message));
    }
  }

  private Ending runFor(ForStatement loop, Scope scope) {
    if (loop.getCollectionExpression() instanceof ClosureListExpression parts) {
      Expression condition = parts.getExpression(1);
      return repeat(
          loop,
          loop.getLoopBlock(),
          scope,
          round -> {
            interpreter.evaluate(parts.getExpression(round == 0 ? 0 : 2), scope);
            return condition instanceof EmptyExpression || interpreter.holds(condition, scope);
          });
    }
    List<?> items = Library.itemsOf(interpreter.evaluate(loop.getCollectionExpression(), scope));
    return repeat(
        loop,
        loop.getLoopBlock(),
        scope,
        round -> {
          if (round < items.size()) {
            scope.set(loop.getValueVariable().getName(), items.get(round));
            if (loop.getIndexVariable() != null) {
              scope.set(loop.getIndexVariable().getName(), round);
            }
          }
          return round < items.size();
        });
  }

  private Ending repeat(Statement loop, Statement body, Scope scope, IntPredicate begins) {
    List<String> labels = Objects.requireNonNullElse(loop.getStatementLabels(), List.of());
    for (int round = 0; begins.test(round); round++) {
      Ending ending = run(body, scope, false);
      if (ending.exit == Exit.RETURN || (ending.label != null && !labels.contains(ending.label))) {
        return ending;
      } else if (ending.exit == Exit.BREAK) {
        break;
      }
    }
    return Ending.NOTHING;
  }

  private Ending runSwitch(SwitchStatement choice, Scope scope, boolean valueWanted) {
    Object subject = interpreter.evaluate(choice.getExpression(), scope);
    List<Statement> reached = new ArrayList<>();
    for (CaseStatement option : choice.getCaseStatements()) {
      if (!reached.isEmpty()
          || Operators.isCase(interpreter.evaluate(option.getExpression(), scope), subject)) {
        reached.addAll(flatten(option.getCode()));
      }
    }
    reached.addAll(flatten(choice.getDefaultStatement()));
    Ending last = Ending.NOTHING;
    for (Statement statement : reached) {
      Ending ending = run(statement, scope, valueWanted);
      if (ending.exit == Exit.BREAK && ending.label == null) {
        break;
      } else if (ending.exit != Exit.NORMAL) {
        return ending;
      }
      last = ending;
    }
    return last;
  }

  private static List<Statement> flatten(Statement code) {
    return code instanceof BlockStatement block && !block.isEmpty()
        ? block.getStatements()
        : List.of(code);
  }
}
