package ladle.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A named part of a build.
 *
 * @param name such as configure, or nvptx-tools:configure in a named stage
 * @param directory where it runs, created if missing; without one, in the first source's root
 * @param writesPrefix whether an earlier installation must be set aside before this step
 * @param extension what it builds, if that need not wait for all earlier steps
 */
public record Step(
    String name,
    @Nullable Value directory,
    List<Action> actions,
    boolean writesPrefix,
    @Internal @Nullable Extension extension) {
  public Step(String name, @Nullable Value directory, List<Action> actions, boolean writesPrefix) {
    this(name, directory, actions, writesPrefix, null);
  }
}
