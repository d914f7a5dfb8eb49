package ladle.dsl.language;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Value;
import org.jspecify.annotations.Nullable;

/** Turns a recipe's data into the model's values, and looks inside those. */
@Internal
public final class Values {
  public static final Value PREFIX = new Value.Prefix();

  private Values() {}

  public static Value of(@Nullable Object data) {
    if (data instanceof Late late) {
      return late.value();
    } else if (data instanceof String
        || data instanceof Number
        || data instanceof Boolean
        || data instanceof Character) {
      return Value.of(data.toString());
    }
    String fix = "give text or a value such as prefix";
    if (data instanceof Collection) {
      fix = "combine the items with join(' ', list)";
    } else if (data instanceof Handle handle && handle.folder() != null) {
      fix = "add .root";
    } else if (data == null) {
      fix = "look for a variable or map entry that was never set";
    }
    throw Failure.request(Library.kindOf(data) + " stands where text is needed").withFix(fix);
  }

  /** Lists of lists become one list. */
  public static List<@Nullable Object> flatten(@Nullable Object data) {
    List<@Nullable Object> flat = new ArrayList<>();
    if (data instanceof Collection<?> items) {
      items.forEach(item -> flat.addAll(flatten(item)));
    } else {
      flat.add(data);
    }
    return flat;
  }

  public static Value prefixed(String text, Value value) {
    return Value.concat(List.of(Value.of(text), value));
  }

  static List<Value> inside(Value value) {
    if (value instanceof Value.Concat concat) {
      return concat.parts();
    } else if (value instanceof Value.Join join) {
      return join.parts();
    } else if (value instanceof Value.Glob glob) {
      return List.of(glob.pattern());
    } else if (value instanceof Value.RealPath real) {
      return List.of(real.path());
    } else if (value instanceof Value.Match match) {
      return List.of(match.text());
    } else if (value instanceof Value.Quoted quoted) {
      return List.of(quoted.text());
    } else if (value instanceof Value.OnlyIf optional) {
      return optional.words();
    }
    return value instanceof Value.LibDir lib ? List.of(lib.root()) : List.of();
  }

  public static List<Value> parts(Value value) {
    return value instanceof Value.Concat concat ? concat.parts() : List.of(value);
  }

  /** With a NUL for each late part. */
  public static String knownText(Value value) {
    StringBuilder known = new StringBuilder();
    for (Value part : parts(value)) {
      known.append(part instanceof Value.Text text ? text.text() : "\0");
    }
    return known.toString();
  }

  public static boolean isEmpty(Value value) {
    return value instanceof Value.Text text && text.text().isEmpty();
  }

  public static boolean isRelative(Value path) {
    return parts(path).get(0) instanceof Value.Text start && !start.text().startsWith("/");
  }

  /** The path as it is if absolute, else below {@code folder}. */
  public static Value under(Value folder, Value path) {
    if (path instanceof Value.Glob glob) {
      return new Value.Glob(under(folder, glob.pattern()));
    }
    return isRelative(path) ? Value.concat(List.of(folder, Value.of("/"), path)) : path;
  }

  /** The path less a leading {@code prefix /}. */
  public static Value withinPrefix(Value path) {
    List<Value> parts =
        new ArrayList<>(parts(path instanceof Value.Glob glob ? glob.pattern() : path));
    if (parts.size() > 1
        && parts.get(0) instanceof Value.Prefix
        && parts.get(1) instanceof Value.Text next
        && next.text().startsWith("/")) {
      parts.set(1, Value.of(next.text().substring(1)));
      parts.remove(0);
    }
    return Value.concat(parts);
  }

  /** A path with a star in it stands for its matches. */
  public static Value globbed(Value path) {
    boolean starred =
        parts(path).stream()
            .anyMatch(part -> part instanceof Value.Text text && text.text().contains("*"));
    return starred ? new Value.Glob(path) : path;
  }

  public static boolean mentionsPrefix(Value value) {
    return value instanceof Value.Prefix || mentionsPrefix(inside(value));
  }

  public static boolean mentionsPrefix(List<Value> values) {
    for (int i = 0; i < values.size(); i++) {
      if (mentionsPrefix(values.get(i))) {
        return true;
      }
    }
    return false;
  }

  /** A late value as a recipe would write it, for messages. */
  public static String spell(Value value) {
    Value ref = value.refs().findFirst().map(Value.class::cast).orElse(value);
    if (ref instanceof Value.DependencyRoot root) {
      return "the root of " + root.name();
    } else if (ref instanceof Value.SourceRoot root) {
      return "the folder of the source " + root.source();
    } else if (ref instanceof Value.Captured captured) {
      return "the captured value " + captured.name();
    } else if (ref instanceof Value.CompilerPath) {
      return "the compiler's path";
    }
    String name = ref.getClass().getSimpleName();
    return Character.toLowerCase(name.charAt(0)) + name.substring(1);
  }
}
