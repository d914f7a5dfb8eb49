package ladle.dsl.language;

import java.util.List;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Suggestions;
import ladle.model.Value;
import org.jspecify.annotations.Nullable;

/** Something that a word hands to a script: no data, but with properties and methods. */
@Internal
public abstract class Handle {
  /** What it is, as a message names it. */
  protected abstract String kind();

  protected List<String> properties() {
    return List.of();
  }

  /** Asked only for one of its {@link #properties}. */
  protected @Nullable Object read(String property) {
    throw new IllegalArgumentException(property);
  }

  /** What it stands for before {@code / 'path'}, if anything. */
  protected @Nullable Value folder() {
    return null;
  }

  protected boolean isTrue() {
    return true;
  }

  final @Nullable Object property(String name) {
    if (!properties().contains(name)) {
      throw Failure.request(kind() + " has no property '" + name + "'")
          .withFix(Suggestions.didYouMean(name, properties(), adviceOn(name)));
    }
    return read(name);
  }

  protected @Nullable Object call(Call call) {
    throw call.mistake(kind() + " has no method '" + call.name() + "'", offer());
  }

  /** What to do about a property that it does not have. */
  protected String adviceOn(String missing) {
    return offer();
  }

  private String offer() {
    return properties().isEmpty()
        ? "pass it on as it is"
        : "it has ." + String.join(", .", properties());
  }

  @Override
  public final String toString() {
    throw Failure.request(kind() + " is not text").withFix(offer());
  }
}
