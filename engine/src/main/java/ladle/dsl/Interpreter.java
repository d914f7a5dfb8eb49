package ladle.dsl;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import ladle.model.Failure;
import ladle.model.Value;
import org.codehaus.groovy.ast.MethodNode;
import org.codehaus.groovy.ast.expr.BinaryExpression;
import org.codehaus.groovy.ast.expr.BitwiseNegationExpression;
import org.codehaus.groovy.ast.expr.BooleanExpression;
import org.codehaus.groovy.ast.expr.CastExpression;
import org.codehaus.groovy.ast.expr.ClosureExpression;
import org.codehaus.groovy.ast.expr.ClosureListExpression;
import org.codehaus.groovy.ast.expr.ConstantExpression;
import org.codehaus.groovy.ast.expr.ElvisOperatorExpression;
import org.codehaus.groovy.ast.expr.EmptyExpression;
import org.codehaus.groovy.ast.expr.Expression;
import org.codehaus.groovy.ast.expr.GStringExpression;
import org.codehaus.groovy.ast.expr.ListExpression;
import org.codehaus.groovy.ast.expr.MapEntryExpression;
import org.codehaus.groovy.ast.expr.MapExpression;
import org.codehaus.groovy.ast.expr.MethodCallExpression;
import org.codehaus.groovy.ast.expr.NotExpression;
import org.codehaus.groovy.ast.expr.PostfixExpression;
import org.codehaus.groovy.ast.expr.PrefixExpression;
import org.codehaus.groovy.ast.expr.PropertyExpression;
import org.codehaus.groovy.ast.expr.RangeExpression;
import org.codehaus.groovy.ast.expr.SpreadExpression;
import org.codehaus.groovy.ast.expr.SpreadMapExpression;
import org.codehaus.groovy.ast.expr.TernaryExpression;
import org.codehaus.groovy.ast.expr.UnaryMinusExpression;
import org.codehaus.groovy.ast.expr.UnaryPlusExpression;
import org.codehaus.groovy.ast.expr.VariableExpression;
import org.codehaus.groovy.ast.stmt.Statement;
import org.codehaus.groovy.syntax.Types;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates Groovy's syntax tree directly. A name is a variable or one of the language's words, and
 * never a class, so a script can reach nothing but plain data and {@link Library}'s methods.
 */
final class Interpreter {
  /** Gives meaning to the names that are not variables. */
  interface Words {
    boolean knows(String name);

    @Nullable Object perform(Call call);
  }

  private final Words words;
  private final Budget budget = new Budget();
  private final Statements statements = new Statements(this);
  private final Assignments assignments;
  private final Calls calls;
  private final Operators operators;

  Interpreter(Words words) {
    this.words = words;
    Library library = new Library(budget);
    this.operators = new Operators(library);
    this.assignments = new Assignments(this, operators, words);
    this.calls = new Calls(this, library, words);
  }

  Budget budget() {
    return budget;
  }

  String asVersion(String text) {
    return operators.asVersion(text);
  }

  Assignments assignments() {
    return assignments;
  }

  void run(Script script, Scope scope) {
    for (MethodNode method : script.tree().getMethods()) {
      scope.set(method.getName(), new Block(this, scope, method));
    }
    runBody(script.tree().getStatementBlock(), scope, false);
  }

  @Nullable Object runBody(Statement body, Scope scope, boolean valueWanted) {
    budget.countOperation();
    return budget.nested(() -> statements.runAll(body, scope, valueWanted)).value();
  }

  boolean holds(Expression condition, Scope scope) {
    Object value = evaluate(condition, scope);
    try {
      return Operators.isTrue(value);
    } catch (Failure failure) {
      throw scope.place(condition).claim(failure);
    }
  }

  /** Evaluates an expression whose value nobody uses. */
  @Nullable Object perform(Expression expression, Scope scope) {
    return evaluate(expression, scope, true);
  }

  @Nullable Object evaluate(Expression expression, Scope scope) {
    return evaluate(expression, scope, false);
  }

  private @Nullable Object evaluate(Expression expression, Scope scope, boolean standsAlone) {
    try {
      budget.countOperation();
      if (expression instanceof MethodCallExpression call) {
        return calls.call(call, scope, standsAlone);
      } else if (expression instanceof VariableExpression variable) {
        return variable(variable, scope, standsAlone);
      }
      return compute(expression, scope);
    } catch (RuntimeException thrown) {
      throw scope.place(expression).claim(Library.asMistake(thrown));
    }
  }

  private @Nullable Object variable(VariableExpression variable, Scope scope, boolean standsAlone) {
    String name = variable.getName();
    Scope holder = scope.holding(name);
    if (holder == null) {
      return words.perform(new Call(name, scope, scope.place(variable), standsAlone));
    }
    assignments.noteRead(name);
    return holder.get(name);
  }

  private @Nullable Object compute(Expression expression, Scope scope) {
    if (expression instanceof ConstantExpression constant) {
      return constant.getValue();
    } else if (expression instanceof GStringExpression text) {
      return interpolate(text, scope);
    } else if (expression instanceof BinaryExpression binary) {
      return binary(binary, scope);
    } else if (expression instanceof PropertyExpression property) {
      return calls.property(property, scope);
    } else if (expression instanceof ClosureExpression closure) {
      return new Block(this, scope, closure);
    } else if (expression instanceof ClosureListExpression several) {
      return items(several.getExpressions(), scope);
    } else if (expression instanceof ListExpression list) {
      return items(list.getExpressions(), scope);
    } else if (expression instanceof MapExpression map) {
      return map(map, scope);
    } else if (expression instanceof RangeExpression range) {
      return operators.range(
          evaluate(range.getFrom(), scope), evaluate(range.getTo(), scope), range);
    } else if (expression instanceof NotExpression not) {
      return !holds(not.getExpression(), scope);
    } else if (expression instanceof BooleanExpression condition) {
      return holds(condition.getExpression(), scope);
    } else if (expression instanceof ElvisOperatorExpression elvis) {
      Object value = evaluate(elvis.getTrueExpression(), scope);
      return Operators.isTrue(value) ? value : evaluate(elvis.getFalseExpression(), scope);
    } else if (expression instanceof TernaryExpression choice) {
      boolean holds = holds(choice.getBooleanExpression(), scope);
      return evaluate(holds ? choice.getTrueExpression() : choice.getFalseExpression(), scope);
    } else if (expression instanceof CastExpression cast) {
      return operators.cast(evaluate(cast.getExpression(), scope), cast.getType().getName());
    } else if (expression instanceof UnaryMinusExpression minus) {
      return operators.apply("*", evaluate(minus.getExpression(), scope), -1);
    } else if (expression instanceof UnaryPlusExpression plus) {
      return evaluate(plus.getExpression(), scope);
    } else if (expression instanceof BitwiseNegationExpression tilde) {
      Object value = evaluate(tilde.getExpression(), scope);
      return value instanceof Number ? operators.apply("^", value, -1) : Operators.pattern(value);
    } else if (expression instanceof PostfixExpression step) {
      return assignments.step(step.getExpression(), step.getOperation().getText(), scope, true);
    } else if (expression instanceof PrefixExpression step) {
      return assignments.step(step.getExpression(), step.getOperation().getText(), scope, false);
    } else if (expression instanceof EmptyExpression) {
      return null;
    }
    throw AllowList.outOfReach(scope.place(expression), "this expression");
  }

  private @Nullable Object binary(BinaryExpression binary, Scope scope) {
    String operator = binary.getOperation().getText();
    Expression left = binary.getLeftExpression();
    Expression right = binary.getRightExpression();
    if (Types.isAssignment(binary.getOperation().getType())) {
      return assignments.assign(binary, scope);
    }
    return switch (operator) {
      case "&&" -> holds(left, scope) && holds(right, scope);
      case "||" -> holds(left, scope) || holds(right, scope);
      case "instanceof", "!instanceof" ->
          Operators.isInstance(evaluate(left, scope), right.getType().getName())
              != operator.startsWith("!");
      case "[", "?[" -> {
        Object receiver = evaluate(left, scope);
        yield receiver == null && binary.isSafe()
            ? null
            : operators.item(receiver, evaluate(right, scope));
      }
      default -> operators.apply(operator, evaluate(left, scope), evaluate(right, scope));
    };
  }

  private Object interpolate(GStringExpression text, Scope scope) {
    List<Value> parts = new ArrayList<>();
    for (int i = 0; i < text.getStrings().size(); i++) {
      parts.add(Value.of(text.getStrings().get(i).getText()));
      if (i < text.getValues().size()) {
        Object value = evaluate(text.getValue(i), scope);
        value = value instanceof Block lazy ? lazy.call(List.of(), true) : value;
        budget.charge(value);
        parts.add(value instanceof Late late ? late.value() : Value.of(Library.show(value)));
      }
    }
    return budget.count(Late.orText(Value.concat(parts)));
  }

  List<@Nullable Object> items(List<Expression> expressions, Scope scope) {
    List<@Nullable Object> items = new ArrayList<>();
    for (Expression item : expressions) {
      if (item instanceof SpreadExpression spread) {
        items.addAll(budget.count(Library.itemsOf(evaluate(spread.getExpression(), scope))));
      } else {
        items.add(evaluate(item, scope));
      }
    }
    return items;
  }

  private Map<@Nullable Object, @Nullable Object> map(MapExpression literal, Scope scope) {
    Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
    for (MapEntryExpression entry : literal.getMapEntryExpressions()) {
      if (!(entry.getKeyExpression() instanceof SpreadMapExpression)) {
        Object key = evaluate(entry.getKeyExpression(), scope);
        budget.charge(key);
        map.put(key, evaluate(entry.getValueExpression(), scope));
      } else if (evaluate(entry.getValueExpression(), scope) instanceof Map<?, ?> spread) {
        map.putAll(budget.count(spread));
      } else {
        throw scope
            .place(entry)
            .mistake("only a map can be spread with *:", "use [:] for an empty one");
      }
    }
    return map;
  }
}
