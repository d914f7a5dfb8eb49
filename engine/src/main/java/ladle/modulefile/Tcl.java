package ladle.modulefile;

import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import ladle.model.EnvChange;
import ladle.model.ModuleSpec;

/** The language of Environment Modules 4 and later, which Lmod reads too. */
final class Tcl implements Syntax {
  private static final String IN_LMOD = "[info exists ::ModuleTool] && $::ModuleTool eq {Lmod}";

  // Lmod pastes Tcl's texts unescaped into Lua, where this would end one of its strings.
  private static final String LMOD_STRING_END = "]===";

  private static final String EXTEND_TEXT =
      """
      proc extend {name text separator atFront} {
        if {IN_LMOD} {
          set escapes [list \\\\ \\\\\\\\ \\" \\\\\\" \\r \\\\r]
          set command [lindex {append-path prepend-path} $atFront]
          return [$command -d [string map $escapes $separator] $name [string map $escapes $text]]
        }
        set old [getenv $name {}]
        if {![module-info mode remove]} {
          if {$old eq {}} {return [setenv $name $text]}
          return [setenv $name [lindex [list $old$separator$text $text$separator$old] $atFront]]
        }
        set whole $separator$old$separator
        set at [string [lindex {last first} $atFront] $separator$text$separator $whole]
        if {$at < 0} return
        set rest [string replace $whole $at [expr {$at + [string length $separator$text] - 1}]]
        set width [string length $separator]
        set rest [string range $rest $width end-$width]
        if {$rest eq {}} {setenv $name {}} else {unsetenv $name $rest}
      }"""
          .replace("IN_LMOD", IN_LMOD);

  @Override
  public String fileExtension() {
    return "";
  }

  @Override
  public String opening(String mark) {
    return "#%Module\n" + comment(mark);
  }

  @Override
  public String comment(String text) {
    return "# " + text;
  }

  @Override
  public String help(String text) {
    return "proc ModulesHelp {} {\n  puts stderr " + message(text) + "\n}";
  }

  @Override
  public String whatis(String text) {
    return "module-whatis " + message(text);
  }

  @Override
  public String conflict(String module) {
    return "conflict " + quote(module);
  }

  @Override
  public String family(String name, String member) {
    return """
        if {[info commands family] ne {}} {family %1$s} else {
          if {[module-info mode load] && [getenv %2$s {}] ne {}} {conflict [getenv %2$s]}
          setenv %2$s %3$s
        }"""
        .formatted(quote(name), "MODULES_FAMILY_" + name.toUpperCase(Locale.ROOT), quote(member));
  }

  @Override
  public List<String> dependsOnDefinition() {
    // Before 5.1 there is none, but a load counts its users in the same way.
    return List.of(
        "if {[info commands depends-on] eq {}} {proc depends-on {name} {module load $name}}");
  }

  @Override
  public String dependsOn(String module) {
    return "depends-on " + quote(module);
  }

  @Override
  public String dependsOn(Path file, String ifThere, String otherwise) {
    return "if {[file exists "
        + quote(file.toString())
        + "]} {"
        + dependsOn(ifThere)
        + "} else {"
        + dependsOn(otherwise)
        + "}";
  }

  @Override
  public String openLevel(Path folder, boolean onlyIfThere) {
    String open = change(EnvChange.prependPath("MODULEPATH", folder.toString()));
    return onlyIfThere
        ? "if {[file isdirectory " + quote(folder.toString()) + "]} {" + open + "}"
        : open;
  }

  @Override
  public String include(Path file) {
    return "source " + quote(file.toString());
  }

  @Override
  public String change(EnvChange change) {
    return switch (change.operation()) {
      case SET -> "setenv " + change.name() + " " + value(change.value());
      case UNSET -> "unsetenv " + change.name();
      case PREPEND -> "prepend-path " + change.name() + " " + folder(change.value());
      case APPEND -> "append-path " + change.name() + " " + folder(change.value());
    };
  }

  @Override
  public String keepDefaults(DefaultedPath path) {
    return """
        if {[module-info mode load] && %1$s eq {}
            || [module-info mode remove] && [info exists ::env(%3$s)]
            && [string equal [string trimright %1$s :] %4$s]} {
          append-path %2$s %5$s; setenv %3$s 1
        }"""
        .formatted(
            // Lmod has no getenv.
            "[lindex [array get ::env " + path.name() + "] 1]",
            path.name(),
            path.mark(),
            quote(path.alone()),
            quote(path.defaults()));
  }

  @Override
  public String extendTextDefinition() {
    return EXTEND_TEXT;
  }

  @Override
  public String extendText(EnvChange change) {
    String atFront = change.operation() == EnvChange.Operation.PREPEND ? "1" : "0";
    return String.join(
        " ", "extend", change.name(), quote(change.value()), quote(change.separator()), atFront);
  }

  @Override
  public String alias(String name, String command) {
    return "set-alias " + quote(name) + " " + value(command);
  }

  @Override
  public String inShell(String command) {
    // In single quotes, where all of the command's text stands, '' adds nothing.
    String unbroken = command.replace(LMOD_STRING_END, "]''===");
    return "if {[module-info mode load] && [module-info shelltype] eq {sh}} {puts stdout "
        + quote(unbroken)
        + "}";
  }

  @Override
  public String extensions(List<String> names) {
    return "if {" + IN_LMOD + "} {extensions " + quote(String.join(",", names)) + "}";
  }

  @Override
  public String loadMessage(String text) {
    return "if {[module-info mode load]} {puts stderr " + message(text) + "}";
  }

  @Override
  public String unloadMessage(String text) {
    return "if {[module-info mode remove]} {puts stderr " + message(text) + "}";
  }

  @Override
  public String footerOf(ModuleSpec spec) {
    return spec.tclFooter();
  }

  @Override
  public String defineRoot(String prefix) {
    return "set root " + quote(prefix);
  }

  @Override
  public String rcName() {
    return ".modulerc";
  }

  @Override
  public String rcLine(Claim claim, String tag) {
    String module = claim.module();
    String statement =
        switch (claim.kind()) {
          case DEFAULT -> "module-version " + module + " default";
          case HIDDEN ->
              "if {[info commands module-hide] ne {}} {module-hide "
                  + module
                  + "} elseif {[info commands hide-version] ne {}} {hide-version "
                  + module
                  + "}";
          case ALIAS ->
              claim.isOtherVersionOfTarget()
                  ? "module-version " + claim.target() + " " + claim.version()
                  : "module-alias " + module + " " + claim.target();
        };
    return statement + " ;" + comment(tag);
  }

  private static String message(String text) {
    return either(text, text.replace(LMOD_STRING_END, "] ==="));
  }

  private static String value(String text) {
    return either(text, text.replace('\t', ' ').replace('\r', ' '));
  }

  private static String folder(String text) {
    return either(text, text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\r", "\\r"));
  }

  private static String either(String text, String forLmod) {
    return text.equals(forLmod)
        ? quote(text)
        : "[lindex [list " + quote(text) + " " + quote(forLmod) + "] [expr {" + IN_LMOD + "}]]";
  }

  /** A word that is also safe inside braces, since its own braces are escaped. */
  private static String quote(String text) {
    StringBuilder quoted = new StringBuilder();
    boolean bare = !text.isEmpty();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      bare &= c < 128 && (Character.isLetterOrDigit(c) || "/._+-~".indexOf(c) >= 0);
      if (c == '\n') {
        quoted.append("\\n");
      } else if (c < ' ') {
        quoted.append("\\u").append(HexFormat.of().toHexDigits(c));
      } else {
        quoted.append("\\\"$[]{}".indexOf(c) >= 0 ? "\\" : "").append(c);
      }
    }
    return bare ? text : "\"" + quoted + "\"";
  }
}
