package ladle.model;

import java.util.List;

/**
 * A choice that a recipe offers, with the value it was evaluated with. Values are canonical text:
 * true or false, the text itself, or a list's items joined by commas.
 */
public record RecipeOption(
    String name, Type type, String value, String defaultValue, List<String> choices, String help) {
  /** What an option takes. */
  public enum Type {
    BOOLEAN,
    TEXT,
    LIST
  }
}
