package ladle.catalog;

import java.util.List;
import ladle.model.Internal;

/** What a kind's file says of itself in literal words, which needs no package to run it on. */
@Internal
public record KindSummary(
    String name,
    String file,
    String description,
    List<String> extend,
    List<String> versions,
    int revision,
    List<Parameter> parameters) {
  /** {@code defaultValue} is empty if there is none, or if it depends on the package. */
  public record Parameter(String name, String defaultValue, String help, String kind) {}
}
