package ladle.modulefile;

import java.nio.file.Path;
import java.util.List;
import ladle.model.EnvChange;
import ladle.model.ModuleSpec;

/** Lmod's own language. */
final class Lua implements Syntax {
  // Lmod has no public function that gives a variable a value while it unloads a module.
  private static final String EXTEND_TEXT =
      """
      local function extend(name, text, separator, atFront)
        local old = mode() ~= "show" and os.getenv(name) or ""
        if mode() ~= "unload" then
          local both = atFront and text .. separator .. old or old .. separator .. text
          return setenv(name, old == "" and text or both)
        end
        local whole, part = separator .. old .. separator, separator .. text .. separator
        local at = whole:find(part, 1, true)
        while at and not atFront and whole:find(part, at + 1, true) do
          at = whole:find(part, at + 1, true)
        end
        if not at then return end
        local rest = whole:sub(1, at - 1) .. whole:sub(at + #part - #separator)
        rest = rest:sub(#separator + 1, -#separator - 1)
        setenv(name, "")
        if rest ~= "" then require("FrameStk"):singleton():varT()[name]:set(rest) end
      end""";

  @Override
  public String fileExtension() {
    return ".lua";
  }

  @Override
  public String opening(String mark) {
    return comment(mark);
  }

  @Override
  public String comment(String text) {
    return "-- " + text;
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
  public String family(String name, String member) {
    return call("family", name);
  }

  @Override
  public List<String> dependsOnDefinition() {
    return List.of();
  }

  @Override
  public String dependsOn(String module) {
    return call("depends_on", module);
  }

  @Override
  public String dependsOn(Path file, String ifThere, String otherwise) {
    return "depends_on("
        + call("isFile", file.toString())
        + " and "
        + quote(ifThere)
        + " or "
        + quote(otherwise)
        + ")";
  }

  @Override
  public String openLevel(Path folder, boolean onlyIfThere) {
    String open = call("prepend_path", "MODULEPATH", folder.toString());
    return onlyIfThere ? "if " + call("isDir", folder.toString()) + " then " + open + " end" : open;
  }

  @Override
  public String include(Path file) {
    // Lua 5.1 ignores the last two, and Lmod's commands are global there as well.
    return "assert(loadfile(" + quote(file.toString()) + ", \"t\", _ENV))()";
  }

  @Override
  public String change(EnvChange change) {
    return switch (change.operation()) {
      case SET -> call("setenv", change.name(), change.value());
      case UNSET -> call("unsetenv", change.name());
      case PREPEND -> call("prepend_path", change.name(), change.value());
      case APPEND -> call("append_path", change.name(), change.value());
    };
  }

  @Override
  public String keepDefaults(DefaultedPath path) {
    return """
        if mode() == "load" and (os.getenv(%1$s) or "") == "" or mode() == "unload"
            and os.getenv(%2$s) and (os.getenv(%1$s) or ""):gsub(":+$", "") == %3$s then
          append_path(%1$s, %4$s); setenv(%2$s, "1")
        end"""
        .formatted(
            quote(path.name()), quote(path.mark()), quote(path.alone()), quote(path.defaults()));
  }

  @Override
  public String extendTextDefinition() {
    return EXTEND_TEXT;
  }

  @Override
  public String extendText(EnvChange change) {
    boolean atFront = change.operation() == EnvChange.Operation.PREPEND;
    return "extend("
        + arguments(change.name(), change.value(), change.separator())
        + ", "
        + atFront
        + ")";
  }

  @Override
  public String alias(String name, String command) {
    return call("set_alias", name, command);
  }

  @Override
  public String inShell(String command) {
    return "if myShellType() == \"sh\" then execute{cmd = "
        + quote(command)
        + ", modeA = {\"load\"}} end";
  }

  @Override
  public String extensions(List<String> names) {
    return "if convertToCanonical(LmodVersion()) >= convertToCanonical(\"8.2.7\") then "
        + call("extensions", String.join(",", names))
        + " end";
  }

  @Override
  public String loadMessage(String text) {
    return "if mode() == \"load\" then " + call("io.stderr:write", text + "\n") + " end";
  }

  @Override
  public String unloadMessage(String text) {
    return "if mode() == \"unload\" then " + call("io.stderr:write", text + "\n") + " end";
  }

  @Override
  public String footerOf(ModuleSpec spec) {
    return spec.luaFooter();
  }

  @Override
  public String defineRoot(String prefix) {
    return "local root = " + quote(prefix);
  }

  @Override
  public String rcName() {
    return ".modulerc.lua";
  }

  @Override
  public String rcLine(Claim claim, String tag) {
    String module = claim.module();
    String statement =
        switch (claim.kind()) {
          case DEFAULT -> call("module_version", module, "default");
          case HIDDEN -> call("hide_version", module);
          case ALIAS ->
              claim.isOtherVersionOfTarget()
                  ? call("module_version", claim.target(), claim.version())
                  : call("module_alias", module, claim.target());
        };
    return statement + " " + comment(tag);
  }

  private static String call(String function, String... texts) {
    return function + "(" + arguments(texts) + ")";
  }

  private static String arguments(String... texts) {
    StringBuilder arguments = new StringBuilder();
    for (String text : texts) {
      arguments.append(arguments.isEmpty() ? "" : ", ").append(quote(text));
    }
    return arguments.toString();
  }

  private static String quote(String text) {
    return '"'
        + text.replace("\\", "\\\\")
            .replace("\"", "\\\"")
            .replace("\n", "\\n")
            .replace("\r", "\\r")
            .replace("\0", "\\000")
        + '"';
  }
}
