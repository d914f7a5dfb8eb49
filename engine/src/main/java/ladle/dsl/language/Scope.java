package ladle.dsl.language;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import ladle.model.Internal;
import org.jspecify.annotations.Nullable;

/** The variables of one block, and the script whose text it is in. */
@Internal
public final class Scope {
  private final Script script;
  private final @Nullable Scope outer;
  private final Map<String, @Nullable Object> variables;

  private Scope(Script script, @Nullable Scope outer, Map<String, @Nullable Object> variables) {
    this.script = script;
    this.outer = outer;
    this.variables = variables;
  }

  public static Scope topOf(Script script) {
    return new Scope(script, null, new HashMap<>());
  }

  Scope inner() {
    return new Scope(script, this, new HashMap<>());
  }

  /** The same variables, seen from an include's text. */
  public Scope sharedWith(Script included) {
    return new Scope(included, outer, variables);
  }

  @Nullable Scope outer() {
    return outer;
  }

  Scope emptyUnder(@Nullable Scope other) {
    return new Scope(script, other, new HashMap<>());
  }

  void forEach(BiConsumer<String, @Nullable Object> action) {
    variables.forEach(action);
  }

  Scope outermost() {
    return outer == null ? this : outer.outermost();
  }

  Place place(Node node) {
    return script.place(node);
  }

  /** The nearest scope that has the variable. */
  public @Nullable Scope holding(String name) {
    if (variables.containsKey(name)) {
      return this;
    }
    return outer == null ? null : outer.holding(name);
  }

  public @Nullable Object get(String name) {
    return variables.get(name);
  }

  public void set(String name, @Nullable Object value) {
    variables.put(name, value);
  }

  public Set<String> names() {
    Set<String> names = outer == null ? new TreeSet<>() : outer.names();
    names.addAll(variables.keySet());
    return names;
  }
}
