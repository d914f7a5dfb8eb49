package ladle.dsl.language;

import java.util.List;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Value;
import org.jspecify.annotations.Nullable;

/** A value that is known only during the build. It refuses to be flattened into plain text. */
@SuppressWarnings("ComparableType") // It refuses to be compared with anything, also in a sort.
@Internal
public final class Late implements Comparable<Object> {
  private final Value value;

  private final boolean isParameter;

  public Late(Value value) {
    this(value, false);
  }

  private Late(Value value, boolean isParameter) {
    this.value = value;
    this.isParameter = isParameter;
  }

  /**
   * A parameter's text, such as {@code cp x %(installdir)s}. A kind cannot know whether a file put
   * a late value in it, so it may still ask what it would ask of plain text.
   */
  public static Object parameter(Value value) {
    return value instanceof Value.Text text ? text.text() : new Late(value, true);
  }

  boolean isParameter() {
    return isParameter;
  }

  boolean isTrue() {
    if (!isParameter) {
      throw tooEarly("be true or false");
    }
    return true;
  }

  /** Only the text that is known counts. */
  Object call(String method, List<?> arguments) {
    if (isParameter && arguments.size() == 1 && arguments.get(0) instanceof String wanted) {
      String known = Values.knownText(value);
      if (method.equals("contains")) {
        return known.contains(wanted);
      } else if (method.equals("startsWith")) {
        return known.startsWith(wanted);
      } else if (method.equals("endsWith")) {
        return known.endsWith(wanted);
      }
    }
    if (method.equals("each") && value instanceof Value.Glob) {
      throw tooEarly("be looped over").withFix("write each(glob(…)) { path -> … } inside a step");
    }
    throw tooEarly(method.equals("toString") ? "become plain text" : "be worked on");
  }

  /** Plain text stays a string, with all of a string's methods. */
  public static Object orText(Value value) {
    return value instanceof Value.Text text ? text.text() : new Late(value);
  }

  public Value value() {
    return value;
  }

  Object property(String name) {
    if (value instanceof Value.SourceRoot root && (name.equals("root") || name.equals("file"))) {
      return name.equals("root") ? this : new Late(new Value.SourceFile(root.source()));
    }
    throw Failure.request(Values.spell(value) + " has no property '" + name + "'")
        .withFix("make paths with /, as in prefix / 'bin'; a source has .root and .file");
  }

  /** {@code attempt} completes "cannot …". */
  Failure tooEarly(String attempt) {
    return Failure.request(
            Values.spell(value)
                + " is known only during the build, so it cannot "
                + attempt
                + " here")
        .withFix(
            attempt.startsWith("become")
                ? "write \"text${value}\", value / 'path' or join(' ', parts)"
                : "steer the recipe with option(…), platform, toolchain or version");
  }

  @Override
  public int compareTo(Object other) {
    throw tooEarly("be compared");
  }

  // Lets a list of arguments be searched for a word; == itself is refused by Operators.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Late late && value.equals(late.value);
  }

  @Override
  public int hashCode() {
    return value.hashCode();
  }

  @Override
  public String toString() {
    throw tooEarly("become plain text");
  }
}
