package ladle.dsl.language;

import groovy.lang.Closure;
import groovy.lang.IntRange;
import groovy.lang.MissingMethodException;
import groovy.lang.Range;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import ladle.model.Failure;
import org.codehaus.groovy.runtime.FormatHelper;
import org.codehaus.groovy.runtime.InvokerHelper;
import org.codehaus.groovy.runtime.ScriptBytecodeAdapter;
import org.codehaus.groovy.runtime.typehandling.DefaultTypeTransformation;
import org.jspecify.annotations.Nullable;

/** The only door to Groovy's runtime, for what {@link Everyday} does not answer. */
final class GroovyRuntime {
  private GroovyRuntime() {}

  static @Nullable Object call(Object receiver, String name, List<?> arguments) {
    Object[] passed = arguments.toArray();
    for (int i = 0; i < passed.length; i++) {
      if (passed[i] instanceof Block block && Library.WITH_CLOSURE.contains(name)) {
        passed[i] = new BlockAsClosure(block, !Library.LOOPS.contains(name));
      }
    }
    try {
      return InvokerHelper.invokeMethod(receiver, name, passed);
    } catch (MissingMethodException e) {
      throw Library.noSuchMethod(receiver, name, arguments);
    }
  }

  static @Nullable Object callStatic(Class<?> type, String name, List<?> arguments) {
    return InvokerHelper.invokeStaticMethod(type, name, arguments.toArray());
  }

  /** The list or map that collectMany or collectEntries makes of one result of its closure. */
  static Object gather(Object receiver, String name, Block block, @Nullable Object result) {
    try {
      return InvokerHelper.invokeMethod(Collections.singletonList(result), name, Closure.IDENTITY);
    } catch (MissingMethodException e) {
      throw Library.noSuchMethod(receiver, name, List.of(block));
    }
  }

  static boolean isTrue(Object value) {
    return DefaultTypeTransformation.castToBoolean(value);
  }

  static boolean areEqual(Object left, Object right) {
    return DefaultTypeTransformation.compareEqual(left, right);
  }

  static int compare(@Nullable Object left, @Nullable Object right) {
    return DefaultTypeTransformation.compareTo(left, right);
  }

  static String show(@Nullable Object value) {
    return FormatHelper.toString(value);
  }

  static Object range(Object from, Object to, boolean openLeft, boolean openRight) {
    try {
      return ScriptBytecodeAdapter.createRange(from, to, openLeft, openRight);
    } catch (Throwable refused) { // Groovy declares no narrower type.
      throw Failure.request("these are not the ends of a range").withFix("write 1..9 or 'a'..'f'");
    }
  }

  static boolean isRangeOfNumbers(@Nullable Object value) {
    return value instanceof IntRange;
  }

  /** Null if it is no range. */
  static @Nullable Object endOf(Collection<?> items, boolean first) {
    if (items instanceof Range<?> range) {
      return first ? range.getFrom() : range.getTo();
    }
    return null;
  }

  /** Lets Groovy's methods call back into the recipe. */
  private static final class BlockAsClosure extends Closure<@Nullable Object> {
    private final transient Block block;

    private final boolean valueWanted;

    BlockAsClosure(Block block, boolean valueWanted) {
      super(null);
      this.valueWanted = valueWanted;
      this.block = block;
      maximumNumberOfParameters = block.parameterCount();
      parameterTypes = new Class<?>[maximumNumberOfParameters];
      Arrays.fill(parameterTypes, Object.class);
    }

    @Override
    public @Nullable Object call(Object... arguments) {
      return block.call(Arrays.stream(arguments).map(Library::plain).toList(), valueWanted);
    }
  }
}
