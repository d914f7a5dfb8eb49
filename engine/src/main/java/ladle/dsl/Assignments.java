package ladle.dsl;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.codehaus.groovy.ast.expr.BinaryExpression;
import org.codehaus.groovy.ast.expr.DeclarationExpression;
import org.codehaus.groovy.ast.expr.Expression;
import org.codehaus.groovy.ast.expr.PropertyExpression;
import org.codehaus.groovy.ast.expr.TupleExpression;
import org.codehaus.groovy.ast.expr.VariableExpression;
import org.jspecify.annotations.Nullable;

/** Declares and changes variables, list items and map entries. */
final class Assignments {
  private final Interpreter interpreter;
  private final Operators operators;
  private final Interpreter.Words words;
  private final Map<String, Place> undeclaredAndUnread = new LinkedHashMap<>();

  Assignments(Interpreter interpreter, Operators operators, Interpreter.Words words) {
    this.interpreter = interpreter;
    this.operators = operators;
    this.words = words;
  }

  void noteRead(String name) {
    undeclaredAndUnread.remove(name);
  }

  /** A line such as {@code configopts = '…'} looks like a setting, and must not pass in silence. */
  void refuseUnused() {
    undeclaredAndUnread.forEach(
        (name, place) -> {
          throw place.mistake(
              "'" + name + "' is set but means nothing to Ladle and is never used",
              "a recipe's words take no '=', as in: source 'https://…'");
        });
  }

  @Nullable Object assign(BinaryExpression assignment, Scope scope) {
    Expression target = assignment.getLeftExpression();
    Expression source = assignment.getRightExpression();
    String operator = assignment.getOperation().getText();
    Object value;
    if (operator.equals("=")) {
      value = interpreter.evaluate(source, scope);
    } else {
      Object old = interpreter.evaluate(target, scope);
      if (operator.equals("?=")) {
        value = Operators.isTrue(old) ? old : interpreter.evaluate(source, scope);
      } else {
        value =
            operators.apply(
                operator.substring(0, operator.length() - 1),
                old,
                interpreter.evaluate(source, scope));
      }
    }
    store(target, value, scope, assignment instanceof DeclarationExpression);
    return value;
  }

  /** Performs ++ or --. */
  @Nullable Object step(Expression target, String operator, Scope scope, boolean givesOld) {
    Object old = interpreter.evaluate(target, scope);
    Object changed = operators.apply(operator.substring(1), old, 1);
    store(target, changed, scope, false);
    return givesOld ? old : changed;
  }

  private void store(Expression target, @Nullable Object value, Scope scope, boolean declares) {
    if (target instanceof TupleExpression several) {
      List<?> items = Library.itemsOf(value);
      for (int i = 0; i < several.getExpressions().size(); i++) {
        store(several.getExpression(i), i < items.size() ? items.get(i) : null, scope, declares);
      }
    } else if (target instanceof VariableExpression variable) {
      (declares ? scope : holderOf(variable, scope)).set(variable.getName(), value);
    } else if (target instanceof PropertyExpression property) {
      operators.setItem(
          interpreter.evaluate(property.getObjectExpression(), scope),
          interpreter.evaluate(property.getProperty(), scope),
          value);
    } else if (target instanceof BinaryExpression item) {
      operators.setItem(
          interpreter.evaluate(item.getLeftExpression(), scope),
          interpreter.evaluate(item.getRightExpression(), scope),
          value);
    } else {
      throw scope.place(target).mistake("this cannot be assigned to", "assign to a variable");
    }
  }

  private Scope holderOf(VariableExpression variable, Scope scope) {
    String name = variable.getName();
    Scope holder = scope.holding(name);
    if (holder != null) {
      return holder;
    }
    if (words.knows(name)) {
      throw scope
          .place(variable)
          .mistake(
              "'" + name + "' is a word of the recipe language and cannot be set",
              name.equals("name") || name.equals("version")
                  ? "start with: recipe 'NAME', 'VERSION'"
                  : "leave out the '=', or declare a variable with def");
    }
    undeclaredAndUnread.put(name, scope.place(variable));
    return scope.outermost();
  }
}
