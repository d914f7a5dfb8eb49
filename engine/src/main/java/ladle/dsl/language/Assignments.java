package ladle.dsl.language;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import ladle.model.Internal;
import org.jspecify.annotations.Nullable;

/** Declares and changes variables, list items and map entries. */
@Internal
public final class Assignments {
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
    if (!undeclaredAndUnread.isEmpty()) {
      undeclaredAndUnread.remove(name);
    }
  }

  /** A line such as {@code configopts = '…'} looks like a setting, and must not pass in silence. */
  public void refuseUnused() {
    for (Map.Entry<String, Place> unread : undeclaredAndUnread.entrySet()) {
      throw unread
          .getValue()
          .mistake(
              "'" + unread.getKey() + "' is set but means nothing to Ladle and is never used",
              "a recipe's words take no '=', as in: source 'https://…'");
    }
  }

  @Nullable Object assign(Node.Assignment assignment, Scope scope) {
    Node target = assignment.target();
    Node source = assignment.source();
    String operator = assignment.operator();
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
    store(target, value, scope, assignment.declares());
    return value;
  }

  @Nullable Object increment(Node.Increment step, Scope scope) {
    Object old = interpreter.evaluate(step.target(), scope);
    Object changed = operators.apply(step.operator().substring(1), old, 1);
    store(step.target(), changed, scope, false);
    return step.givesOld() ? old : changed;
  }

  private void store(Node target, @Nullable Object value, Scope scope, boolean declares) {
    if (target instanceof Node.Variable variable) {
      (declares ? scope : holderOf(variable, scope)).set(variable.name(), value);
    } else if (target instanceof Node.Targets several) {
      List<?> items = Library.itemsOf(value);
      for (int i = 0; i < several.targets().size(); i++) {
        store(several.targets().get(i), i < items.size() ? items.get(i) : null, scope, declares);
      }
    } else if (target instanceof Node.Property property) {
      operators.setItem(
          interpreter.evaluate(property.receiver(), scope),
          interpreter.evaluate(property.name(), scope),
          value);
    } else if (target instanceof Node.Binary item && !item.operator().equals("?:")) {
      operators.setItem(
          interpreter.evaluate(item.left(), scope),
          interpreter.evaluate(item.right(), scope),
          value);
    } else {
      throw scope.place(target).mistake("this cannot be assigned to", "assign to a variable");
    }
  }

  private Scope holderOf(Node.Variable variable, Scope scope) {
    String name = variable.name();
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
