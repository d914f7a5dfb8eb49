package ladle.dsl.language;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Value;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates a script's syntax tree directly. A name is a variable or one of the language's words,
 * and never a class, so a script can reach nothing but plain data and {@link Library}'s methods.
 */
@Internal
public final class Interpreter {
  /** Gives meaning to the names that are not variables. */
  public interface Words {
    boolean knows(String name);

    @Nullable Object perform(Call call);
  }

  private final Words words;
  private final Budget budget = new Budget();
  private final Statements statements = new Statements(this);
  private final Assignments assignments;
  private final Calls calls;
  private final Operators operators;

  public Interpreter(Words words) {
    this.words = words;
    Library library = new Library(budget);
    this.operators = new Operators(library);
    this.assignments = new Assignments(this, operators, words);
    this.calls = new Calls(this, library, words);
  }

  Budget budget() {
    return budget;
  }

  public String asVersion(String text) {
    return operators.asVersion(text);
  }

  public Assignments assignments() {
    return assignments;
  }

  public void run(Script script, Scope scope) {
    runBody(script.tree(), scope, false);
  }

  @Nullable Object runBody(Node body, Scope scope, boolean valueWanted) {
    budget.enter();
    try {
      return statements.runBody(body, scope, valueWanted);
    } finally {
      budget.leave();
    }
  }

  boolean holds(Node condition, Scope scope) {
    Object value = evaluate(condition, scope);
    try {
      return Operators.isTrue(value);
    } catch (Failure failure) {
      throw scope.place(condition).claim(failure);
    }
  }

  @Nullable Object evaluate(Node expression, Scope scope) {
    return evaluate(expression, scope, false);
  }

  /** An expression stands alone if nobody uses its value. */
  @Nullable Object evaluate(Node expression, Scope scope, boolean standsAlone) {
    try {
      budget.countOperation();
      if (expression instanceof Node.Constant constant) {
        return constant.value();
      } else if (expression instanceof Node.Variable variable) {
        return variable(variable, scope, standsAlone);
      } else if (expression instanceof Node.Invocation call) {
        return calls.call(call, scope, standsAlone);
      }
      return compute(expression, scope);
    } catch (RuntimeException thrown) {
      throw scope.place(expression).claim(Library.asMistake(thrown));
    }
  }

  private @Nullable Object variable(Node.Variable variable, Scope scope, boolean standsAlone) {
    String name = variable.name();
    Scope holder = scope.holding(name);
    if (holder == null) {
      return words.perform(new Call(name, scope, scope.place(variable), standsAlone));
    }
    assignments.noteRead(name);
    return holder.get(name);
  }

  private @Nullable Object compute(Node expression, Scope scope) {
    if (expression instanceof Node.Binary binary) {
      return binary(binary, scope);
    } else if (expression instanceof Node.Property property) {
      return calls.property(property, scope);
    } else if (expression instanceof Node.Assignment assignment) {
      return assignments.assign(assignment, scope);
    } else if (expression instanceof Node.MapOf map) {
      return map(map, scope);
    } else if (expression instanceof Node.Closure closure) {
      return new Block(this, scope, closure);
    } else if (expression instanceof Node.ListOf list) {
      return items(list.items(), scope);
    } else if (expression instanceof Node.Template text) {
      return interpolate(text, scope);
    } else if (expression instanceof Node.Unary unary) {
      return unary(unary, scope);
    } else if (expression instanceof Node.Ternary choice) {
      return evaluate(holds(choice.condition(), scope) ? choice.then() : choice.otherwise(), scope);
    } else if (expression instanceof Node.Range range) {
      return operators.range(evaluate(range.from(), scope), evaluate(range.to(), scope), range);
    } else if (expression instanceof Node.TypeTest test) {
      return Operators.isInstance(evaluate(test.value(), scope), test.type()) != test.negated();
    } else if (expression instanceof Node.Cast cast) {
      return operators.cast(evaluate(cast.value(), scope), cast.type());
    } else if (expression instanceof Node.Increment step) {
      return assignments.increment(step, scope);
    } else if (expression instanceof Node.Refused refused) {
      throw AllowList.mistake(scope.place(refused), refused);
    }
    throw AllowList.outOfReach(scope.place(expression), "this expression");
  }

  private @Nullable Object unary(Node.Unary unary, Scope scope) {
    if (unary.operator() == '!') {
      return !holds(unary.operand(), scope);
    }
    Object value = evaluate(unary.operand(), scope);
    return switch (unary.operator()) {
      case '-' -> operators.apply("*", value, -1);
      case '~' ->
          value instanceof Number ? operators.apply("^", value, -1) : Operators.pattern(value);
      default -> value;
    };
  }

  private @Nullable Object binary(Node.Binary binary, Scope scope) {
    Node left = binary.left();
    Node right = binary.right();
    return switch (binary.operator()) {
      case "&&" -> holds(left, scope) && holds(right, scope);
      case "||" -> holds(left, scope) || holds(right, scope);
      case "?:" -> {
        Object value = evaluate(left, scope);
        yield Operators.isTrue(value) ? value : evaluate(right, scope);
      }
      case "[" ->
          right instanceof Node.Range range
              ? slice(evaluate(left, scope), range, scope)
              : operators.item(evaluate(left, scope), evaluate(right, scope));
      case "?[" -> {
        Object receiver = evaluate(left, scope);
        yield receiver == null ? null : operators.item(receiver, evaluate(right, scope));
      }
      default -> operators.apply(binary.operator(), evaluate(left, scope), evaluate(right, scope));
    };
  }

  /** Makes no range if it can, since that would start Groovy's runtime. */
  private @Nullable Object slice(@Nullable Object receiver, Node.Range range, Scope scope) {
    Object from = evaluate(range.from(), scope);
    Object to = evaluate(range.to(), scope);
    if (from instanceof Integer first && to instanceof Integer last && !range.openLeft()) {
      Object part = Everyday.slice(receiver, first, last, range.openRight());
      if (part != Everyday.UNKNOWN) {
        return budget.count(part);
      }
    }
    Object index;
    try {
      index = operators.range(from, to, range);
    } catch (Failure failure) {
      throw scope.place(range).claim(failure);
    }
    return operators.item(receiver, index);
  }

  private Object interpolate(Node.Template template, Scope scope) {
    List<Value> parts = new ArrayList<>();
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < template.texts().size(); i++) {
      text.append(template.texts().get(i));
      if (i < template.values().size()) {
        Object value = evaluate(template.values().get(i), scope);
        value = value instanceof Block lazy ? lazy.call(List.of(), true) : value;
        budget.charge(value);
        if (value instanceof Late late) {
          parts.add(Value.of(text.toString()));
          parts.add(late.value());
          text.setLength(0);
        } else {
          text.append(Library.show(value));
        }
      }
    }
    if (parts.isEmpty()) {
      return budget.count(text.toString());
    }
    parts.add(Value.of(text.toString()));
    return budget.count(Late.orText(Value.concat(parts)));
  }

  List<@Nullable Object> items(List<Node> expressions, Scope scope) {
    List<@Nullable Object> items = new ArrayList<>(expressions.size());
    for (int i = 0; i < expressions.size(); i++) {
      Node item = expressions.get(i);
      if (item instanceof Node.Spread spread) {
        items.addAll(budget.count(Library.itemsOf(evaluate(spread.list(), scope))));
      } else {
        items.add(evaluate(item, scope));
      }
    }
    return items;
  }

  private Map<@Nullable Object, @Nullable Object> map(Node.MapOf literal, Scope scope) {
    Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
    for (int i = 0; i < literal.entries().size(); i++) {
      Node.Entry entry = literal.entries().get(i);
      if (entry.key() != null) {
        Object key = evaluate(entry.key(), scope);
        budget.charge(key);
        map.put(key, evaluate(entry.value(), scope));
      } else if (evaluate(entry.value(), scope) instanceof Map<?, ?> spread) {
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
