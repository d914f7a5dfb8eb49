package ladle.dsl;

import java.util.List;
import java.util.Set;
import ladle.model.Failure;
import ladle.model.Suggestions;
import org.jspecify.annotations.Nullable;

/** Something that the language hands to a recipe, such as {@code platform} or a dependency. */
abstract class Handle {
  static final Set<String> METHODS = Set.of("select", "has", "keepPacked", "otherwise");

  /** What it is, as a message names it. */
  abstract String kind();

  List<String> properties() {
    return List.of();
  }

  /** Asked only for one of its {@link #properties}. */
  @Nullable Object read(String property) {
    throw new IllegalArgumentException(property);
  }

  boolean isTrue() {
    return true;
  }

  final @Nullable Object property(String name) {
    if (!properties().contains(name)) {
      throw Failure.request(kind() + " has no property '" + name + "'")
          .withFix(Suggestions.didYouMean(name, properties(), offer()));
    }
    return read(name);
  }

  @Nullable Object call(Call call) {
    throw call.mistake(kind() + " has no method '" + call.name() + "'", offer());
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
