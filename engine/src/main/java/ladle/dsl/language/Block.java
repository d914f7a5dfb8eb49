package ladle.dsl.language;

import java.util.ArrayList;
import java.util.List;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Units;
import org.jspecify.annotations.Nullable;

/** A closure or a method that a recipe defines. It lives only while the recipe is evaluated. */
@Internal
public final class Block {
  private final Interpreter interpreter;
  private final Scope scope;
  private final List<Node.Parameter> parameters;
  private final boolean takesIt;
  private final Node body;

  Block(Interpreter interpreter, Scope scope, Node.Closure code) {
    this.interpreter = interpreter;
    this.scope = scope;
    this.parameters = code.parameters();
    this.takesIt = code.takesIt();
    this.body = code.body();
  }

  private Block(Interpreter interpreter, Scope scope, Block same) {
    this.interpreter = interpreter;
    this.scope = scope;
    this.parameters = same.parameters;
    this.takesIt = same.takesIt;
    this.body = same.body;
  }

  Block movedTo(Interpreter other, Scope copy) {
    return new Block(other, copy, this);
  }

  Scope scope() {
    return scope;
  }

  int parameterCount() {
    return takesIt ? 1 : parameters.size();
  }

  /** Runs it for what it declares, as the block of a word. */
  void run() {
    call(List.of(), false);
  }

  public @Nullable Object call(List<?> given, boolean valueWanted) {
    Scope inner = scope.inner();
    List<?> arguments =
        parameters.size() > 1
                && given.size() == 1
                && given.get(0) instanceof List<?> spread
                && required() > 1
            ? spread
            : given;
    if (takesIt && arguments.size() <= 1) {
      inner.set("it", arguments.isEmpty() ? null : arguments.get(0));
    } else {
      bind(arguments, inner);
    }
    return interpreter.runBody(body, inner, valueWanted);
  }

  private boolean takesRest() {
    return !parameters.isEmpty() && parameters.get(parameters.size() - 1).takesRest();
  }

  private int required() {
    int plain = 0;
    for (int i = 0; i < parameters.size(); i++) {
      plain += parameters.get(i).initial() == null ? 1 : 0;
    }
    return takesRest() ? plain - 1 : plain;
  }

  /** As in Groovy, spare arguments go to the parameters with defaults from left to right. */
  private void bind(List<?> arguments, Scope inner) {
    int spare = arguments.size() - required();
    boolean loneNull = parameters.size() == 1 && arguments.isEmpty();
    if ((spare < 0 && !loneNull) || (arguments.size() > parameters.size() && !takesRest())) {
      throw Failure.request(
              "this passes "
                  + Units.count(arguments.size(), "argument")
                  + " to something that takes "
                  + parameterCount())
          .withFix("give a value for each of its parameters");
    }
    int next = 0;
    for (int i = 0; i < parameters.size(); i++) {
      Node.Parameter parameter = parameters.get(i);
      Object value;
      if (takesRest() && i == parameters.size() - 1) {
        value = new ArrayList<>(arguments.subList(next, arguments.size()));
      } else if (parameter.initial() != null && spare-- <= 0) {
        value = interpreter.evaluate(parameter.initial(), inner);
      } else {
        value = next < arguments.size() ? arguments.get(next++) : null;
      }
      inner.set(parameter.name(), value);
    }
  }

  @Override
  public String toString() {
    throw Failure.request("a closure is not text").withFix("call it, as in name()");
  }
}
