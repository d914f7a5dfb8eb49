package ladle.authoring;

import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ladle.model.Failure;
import ladle.model.Location;

/**
 * Something wrong with a recipe.
 *
 * @param severity "error" for a mistake that stops its install, else "warning"
 * @param rule a short name that stays the same between releases
 * @param line from 1; 0 for the file as a whole
 */
public record Finding(
    String file, int line, String severity, String rule, String message, String fix) {
  static final String ERROR = "error";
  static final String WARNING = "warning";

  static Finding error(Path recipe, String rule, Failure failure) {
    Location at = Objects.requireNonNullElse(failure.location(), Location.of(recipe));
    String message =
        Stream.concat(Stream.of(failure.what()), failure.details().stream())
            .collect(Collectors.joining("; "));
    return new Finding(
        at.file(), at.line(), ERROR, rule, message, Objects.toString(failure.fix(), ""));
  }

  public boolean countsAsError() {
    return severity.equals(ERROR);
  }
}
