package ladle.dsl;

import java.util.ArrayList;
import java.util.List;
import ladle.model.Failure;
import org.codehaus.groovy.ast.expr.Expression;
import org.codehaus.groovy.ast.expr.MethodCallExpression;
import org.codehaus.groovy.ast.expr.PropertyExpression;
import org.codehaus.groovy.ast.expr.TupleExpression;
import org.codehaus.groovy.ast.expr.VariableExpression;
import org.jspecify.annotations.Nullable;

/** Evaluates calls and property reads: of words, of a recipe's own closures, and on values. */
final class Calls {
  private final Interpreter interpreter;
  private final Library library;
  private final Interpreter.Words words;

  Calls(Interpreter interpreter, Library library, Interpreter.Words words) {
    this.interpreter = interpreter;
    this.library = library;
    this.words = words;
  }

  @Nullable Object call(MethodCallExpression call, Scope scope, boolean standsAlone) {
    String name = call.getMethodAsString();
    if (call.isImplicitThis()) {
      Scope holder = scope.holding(name);
      if (holder != null && holder.get(name) instanceof Block own) {
        interpreter.assignments().noteRead(name);
        return own.call(arguments(call, scope), !standsAlone);
      }
      return name.equals("sprintf")
          ? library.callStatic("String", "format", arguments(call, scope))
          : words.perform(describe(call, scope, standsAlone));
    }
    if (call.getObjectExpression() instanceof VariableExpression type
        && Library.hasStaticMethods(type.getName())
        && scope.holding(type.getName()) == null) {
      return library.callStatic(type.getName(), name, arguments(call, scope));
    }
    Object receiver = interpreter.evaluate(call.getObjectExpression(), scope);
    if (receiver == null && (call.isSafe() || call.isSpreadSafe())) {
      return null;
    } else if (receiver instanceof Handle handle) {
      return handle.call(describe(call, scope, standsAlone));
    }
    List<@Nullable Object> arguments = arguments(call, scope);
    if (!call.isSpreadSafe()) {
      return send(receiver, name, arguments, !standsAlone);
    }
    List<@Nullable Object> results = new ArrayList<>();
    for (Object item : Library.itemsOf(receiver)) {
      results.add(item == null ? null : send(item, name, arguments, true));
    }
    return results;
  }

  private @Nullable Object send(
      @Nullable Object receiver, String name, List<?> arguments, boolean valueWanted) {
    return receiver instanceof Block own && name.equals("call")
        ? own.call(arguments, valueWanted)
        : library.call(receiver, name, arguments);
  }

  @Nullable Object property(PropertyExpression property, Scope scope) {
    Object receiver = interpreter.evaluate(property.getObjectExpression(), scope);
    if (receiver == null && (property.isSafe() || property.isSpreadSafe())) {
      return null;
    }
    String name = Library.show(interpreter.evaluate(property.getProperty(), scope));
    try {
      return Library.property(property.isSpreadSafe() ? Library.itemsOf(receiver) : receiver, name);
    } catch (Failure failure) {
      throw scope.place(property.getProperty()).claim(failure);
    }
  }

  private static List<Expression> written(MethodCallExpression call) {
    return ((TupleExpression) call.getArguments()).getExpressions();
  }

  private List<@Nullable Object> arguments(MethodCallExpression call, Scope scope) {
    return interpreter.items(written(call), scope);
  }

  private Call describe(MethodCallExpression written, Scope scope, boolean standsAlone) {
    Call call =
        new Call(written.getMethodAsString(), scope, scope.place(written.getMethod()), standsAlone);
    for (Expression expression : written(written)) {
      for (Object value : interpreter.items(List.of(expression), scope)) {
        interpreter.budget().charge(value);
        call.add(value, expression);
      }
    }
    return call;
  }
}
