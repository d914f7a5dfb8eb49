package ladle.model;

import java.util.List;
import java.util.regex.Pattern;

/** What no module can say. It is asked of a recipe, and again once the late values are known. */
@Internal
public final class ModuleLimits {
  private static final Pattern VARIABLE = Pattern.compile("[A-Za-z_]\\w*");
  private static final Pattern ALIAS = Pattern.compile("\\w[\\w.+-]*");

  private ModuleLimits() {}

  public static void checkAlias(String name, String command) {
    if (!ALIAS.matcher(name).matches()) {
      throw Failure.request("'" + name + "' cannot be the name of an alias")
          .withFix("use letters, digits and _ . + -, starting with none of . + -");
    }
    checkStorable(name, command);
  }

  /** Judges the parts of the value that are known before the build. */
  public static void check(Action.Env change) {
    check(change.bind(new Blanks()));
  }

  public static void check(EnvChange change) {
    if (!VARIABLE.matcher(change.name()).matches()) {
      throw Failure.request("'" + change.name() + "' cannot be the name of a variable")
          .withFix("use letters, digits and _");
    }
    checkStorable(change.name(), change.value());
    boolean adds =
        change.operation() == EnvChange.Operation.PREPEND
            || change.operation() == EnvChange.Operation.APPEND;
    if (adds && !change.value().isEmpty()) {
      oneLine("what is added to " + change.name(), change.value() + change.separator());
    }
  }

  public static String oneLine(String what, String text) {
    if (text.contains("\n")) {
      throw Failure.request(what + " holds a line break").withFix("keep it to one line");
    }
    return text;
  }

  private static void checkStorable(String name, String value) {
    if (value.indexOf('\0') >= 0) {
      throw Failure.request(
          "the value of " + name + " holds a NUL character, which no shell can keep");
    }
  }

  private static final class Blanks implements Bindings {
    @Override
    public String lookUp(Value.Ref ref) {
      return "";
    }

    @Override
    public List<String> glob(String pattern) {
      return List.of(pattern);
    }

    @Override
    public String match(String text, String pattern) {
      return "";
    }

    @Override
    public String realPath(String path) {
      return path;
    }

    @Override
    public String libDir(String root) {
      return root;
    }
  }
}
