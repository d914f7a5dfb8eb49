package ladle.modulefile;

import java.util.List;
import ladle.model.EnvChange;
import ladle.model.ModuleSpec;

/** Lmod's own language. */
final class Lua implements Syntax {
  @Override
  public String fileExtension() {
    return ".lua";
  }

  @Override
  public String opening(String mark) {
    return "-- " + mark;
  }

  @Override
  public String help(String text) {
    return call("help", text);
  }

  @Override
  public String whatis(String text) {
    return call("whatis", text);
  }

  @Override
  public String conflict(String module) {
    return call("conflict", module);
  }

  @Override
  public String family(String name) {
    return call("family", name);
  }

  @Override
  public String dependsOn(String module) {
    return call("depends_on", module);
  }

  @Override
  public String change(EnvChange change) {
    return switch (change.operation()) {
      case SET -> call("setenv", change.name(), change.value());
      case UNSET -> call("unsetenv", change.name());
      case PREPEND -> extend("prepend_path", change);
      case APPEND -> extend("append_path", change);
    };
  }

  private static String extend(String function, EnvChange change) {
    return change.separator().equals(":")
        ? call(function, change.name(), change.value())
        : call(function, change.name(), change.value(), change.separator());
  }

  @Override
  public String alias(String name, String command) {
    return call("set_alias", name, command);
  }

  @Override
  public String extensions(List<String> names) {
    return "if extensions then " + call("extensions", String.join(",", names)) + " end";
  }

  @Override
  public String loadMessage(String text) {
    return "if mode() == \"load\" then io.stderr:write(" + quote(text + "\n") + ") end";
  }

  @Override
  public String footerOf(ModuleSpec spec) {
    return spec.luaFooter();
  }

  private static String call(String function, String... texts) {
    StringBuilder call = new StringBuilder(function).append('(');
    for (int i = 0; i < texts.length; i++) {
      call.append(i == 0 ? "" : ", ").append(quote(texts[i]));
    }
    return call.append(')').toString();
  }

  private static String quote(String text) {
    StringBuilder quoted = new StringBuilder(text.length() + 8).append('"');
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '"' || c == '\\') {
        quoted.append('\\').append(c);
      } else if (c == '\n') {
        quoted.append("\\n");
      } else if (c < ' ') {
        quoted.append(c < 10 ? "\\00" : "\\0").append((int) c);
      } else {
        quoted.append(c);
      }
    }
    return quoted.append('"').toString();
  }
}
