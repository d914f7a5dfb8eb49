package ladle.model;

import java.util.Map;

/** A change to one environment variable, with nothing late left in it. */
public record EnvChange(Operation operation, String name, String value, String separator) {
  /** PREPEND and APPEND keep what the variable held, with the separator between. */
  public enum Operation {
    SET,
    PREPEND,
    APPEND,
    UNSET
  }

  public static EnvChange set(String name, String value) {
    return new EnvChange(Operation.SET, name, value, ":");
  }

  public static EnvChange prependPath(String name, String folder) {
    return new EnvChange(Operation.PREPEND, name, folder, ":");
  }

  public void applyTo(Map<String, String> environment) {
    String old = environment.getOrDefault(name, "");
    if (operation == Operation.UNSET) {
      environment.remove(name);
    } else if (operation == Operation.SET || old.isEmpty()) {
      environment.put(name, value);
    } else {
      environment.put(
          name, operation == Operation.PREPEND ? value + separator + old : old + separator + value);
    }
  }
}
