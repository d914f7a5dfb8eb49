package ladle.catalog;

import ladle.model.Recipe;

/** Turns one kind of recipe file into the model. Readers are called from several threads. */
@FunctionalInterface
public interface RecipeReader {
  /** Throws a {@link Failure} for a mistake in the file or in the request's options. */
  Recipe read(Reading reading);
}
