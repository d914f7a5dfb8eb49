package ladle.dsl;

import ladle.catalog.Reading;
import ladle.catalog.RecipeReader;
import ladle.model.Recipe;

/** Reads Groovy recipes. Groovy itself is loaded by the first reading, not by this class. */
public final class GroovyReader implements RecipeReader {
  @Override
  public Recipe read(Reading reading) {
    return Watchdog.run(reading.file(), () -> new Evaluation(reading).run());
  }
}
