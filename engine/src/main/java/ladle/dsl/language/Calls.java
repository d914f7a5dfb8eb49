package ladle.dsl.language;

import java.util.ArrayList;
import java.util.List;
import ladle.model.Failure;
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

  @Nullable Object call(Node.Invocation call, Scope scope, boolean standsAlone) {
    String name = call.method().name();
    if (call.receiver() == null) {
      Scope holder = scope.holding(name);
      if (holder != null && holder.get(name) instanceof Block own) {
        interpreter.assignments().noteRead(name);
        return own.call(arguments(call, scope), !standsAlone);
      }
      return name.equals("sprintf")
          ? library.callStatic("String", "format", arguments(call, scope))
          : words.perform(describe(call, scope, standsAlone));
    }
    if (call.receiver() instanceof Node.Variable type
        && Library.hasStaticMethods(type.name())
        && scope.holding(type.name()) == null) {
      return library.callStatic(type.name(), name, arguments(call, scope));
    }
    Object receiver = interpreter.evaluate(call.receiver(), scope);
    if (receiver == null && call.dot() != Node.Dot.PLAIN) {
      return null;
    } else if (receiver instanceof Handle handle) {
      return handle.call(describe(call, scope, standsAlone));
    }
    List<@Nullable Object> arguments = arguments(call, scope);
    if (call.dot() != Node.Dot.SPREAD) {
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

  @Nullable Object property(Node.Property property, Scope scope) {
    Object receiver = interpreter.evaluate(property.receiver(), scope);
    if (receiver == null && property.dot() != Node.Dot.PLAIN) {
      return null;
    }
    String name = Library.show(interpreter.evaluate(property.name(), scope));
    try {
      return Library.property(
          property.dot() == Node.Dot.SPREAD ? Library.itemsOf(receiver) : receiver, name);
    } catch (Failure failure) {
      throw scope.place(property.name()).claim(failure);
    }
  }

  private List<@Nullable Object> arguments(Node.Invocation call, Scope scope) {
    return interpreter.items(call.arguments(), scope);
  }

  private Call describe(Node.Invocation written, Scope scope, boolean standsAlone) {
    Call call =
        new Call(written.method().name(), scope, scope.place(written.method()), standsAlone);
    for (int i = 0; i < written.arguments().size(); i++) {
      Node argument = written.arguments().get(i);
      if (argument instanceof Node.Spread) {
        for (Object value : interpreter.items(List.of(argument), scope)) {
          call.add(library.counted(value), argument);
        }
      } else {
        call.add(library.counted(interpreter.evaluate(argument, scope)), argument);
      }
    }
    return call;
  }
}
