package ladle.dsl.language;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Value;
import org.jspecify.annotations.Nullable;

/** Bounds the work and the data of one evaluation by counting, so that no host's speed matters. */
@Internal
public final class Budget {
  /** The most characters and items in one value. */
  static final int LARGEST_VALUE = 1_000_000;

  private static final int MOST_OPERATIONS = 2_000_000;
  private static final long MOST_DATA = 50_000_000;
  private static final int DEEPEST = 100;

  private int operations;
  private long data;
  private int depth;

  void countOperation() {
    if (++operations > MOST_OPERATIONS) {
      throw Failure.request("the recipe runs longer than the limit of 2 million operations")
          .withFix("look for a loop that never ends");
    }
  }

  /** Charges for a value that was made, and returns it. */
  <T> T count(T value) {
    charge(value);
    return value;
  }

  void charge(@Nullable Object value) {
    data += weigh(value, 0);
    if (data > MOST_DATA) {
      throw Failure.request(
              "the recipe handles more than the limit of 50 million characters and items")
          .withFix("look for a loop that never ends");
    }
  }

  /** Begins a call, which {@link #leave} ends. */
  void enter() {
    countOperation();
    if (depth >= DEEPEST) {
      throw tooDeep();
    }
    depth++;
  }

  void leave() {
    depth--;
  }

  public static long requireSmall(double size) {
    if (size > LARGEST_VALUE) {
      throw Failure.request("a value is larger than the limit of 1 million characters and items")
          .withFix("keep large data in a source or in a file beside the recipe");
    }
    return (long) size;
  }

  static Failure tooDeep() {
    return Failure.request("calls or values are nested deeper than the limit of " + DEEPEST)
        .withFix("look for something that calls or contains itself");
  }

  private static long weigh(@Nullable Object value, int level) {
    if (level > DEEPEST) {
      throw tooDeep();
    }
    if (value instanceof String text) {
      return requireSmall(1.0 + text.length());
    } else if (value == null || value instanceof Boolean || value instanceof Value.Ref) {
      return 1;
    }
    long size = 1;
    if (value instanceof BigInteger number) {
      size += number.bitLength();
    } else if (value instanceof BigDecimal number) {
      size += number.unscaledValue().bitLength() + Math.abs((long) number.scale());
    }
    for (Object part : parts(value)) {
      size = requireSmall((double) size + weigh(part, level + 1));
    }
    return requireSmall((double) size);
  }

  private static Collection<?> parts(@Nullable Object value) {
    if (value instanceof Collection<?> items) {
      return items;
    } else if (value instanceof Map<?, ?> map) {
      return map.entrySet();
    } else if (value instanceof Map.Entry<?, ?> entry) {
      return Arrays.asList(entry.getKey(), entry.getValue());
    } else if (value instanceof Late late) {
      return List.of(late.value());
    } else if (value instanceof Value.Text text) {
      return List.of(text.text());
    }
    return value instanceof Value compound ? Values.inside(compound) : List.of();
  }
}
