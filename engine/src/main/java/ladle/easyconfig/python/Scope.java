package ladle.easyconfig.python;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import ladle.easyconfig.python.Python.Variable;
import org.jspecify.annotations.Nullable;

/** The variables of the file, of one call or of one comprehension. */
final class Scope {
  private final @Nullable Scope parent;
  private final Map<String, Variable> variables = new LinkedHashMap<>();
  private final Set<String> globals = new HashSet<>();

  Scope(@Nullable Scope parent) {
    this.parent = parent;
  }

  @Nullable Py find(String name) {
    for (Scope scope = this; scope != null; scope = scope.parent) {
      Variable variable = scope.variables.get(name);
      if (variable != null) {
        if (!variable.scaffolding()) {
          scope.variables.put(name, new Variable(variable.value(), variable.line(), true));
        }
        return variable.value();
      }
    }
    return null;
  }

  void set(String name, Py value, int line) {
    set(name, value, line, false);
  }

  void set(String name, Py value, int line, boolean scaffolding) {
    (globals.contains(name) ? file() : this)
        .variables.put(name, new Variable(value, line, scaffolding));
  }

  boolean remove(String name) {
    return variables.remove(name) != null;
  }

  void declareGlobal(List<String> names) {
    globals.addAll(names);
  }

  Map<String, Variable> variables() {
    return variables;
  }

  List<String> names() {
    return List.copyOf(variables.keySet());
  }

  Scope file() {
    return parent == null ? this : parent.file();
  }
}
