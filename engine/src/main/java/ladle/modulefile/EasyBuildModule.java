package ladle.modulefile;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ladle.model.EnvChange;

/** Reads the variables out of a Tcl module that EasyBuild wrote. */
final class EasyBuildModule {
  private static final Pattern CHANGE =
      Pattern.compile(
          "^(setenv|prepend-path|append-path)[ \\t]+(?:(?:-d|--delim)[ \\t]+\"(.*?)\"[ \\t]+)?(\\w+)[ \\t]+(.*?)[ \\t]*$",
          Pattern.MULTILINE);
  private static final Pattern SPECIAL = Pattern.compile("\\\\(.)|\\$root\\b|\\$\\{root}");

  /** What is worked out when the module is loaded, as from the user's own variables. */
  private static final Pattern LATE =
      Pattern.compile("(?<!\\\\)(\\[|\\$(?!root\\b|\\{root})[\\w:{])");

  private EasyBuildModule() {}

  static List<EnvChange> changesIn(String text, Path prefix) {
    List<EnvChange> changes = new ArrayList<>();
    for (Matcher line = CHANGE.matcher(text); line.find(); ) {
      String value = line.group(4).replaceFirst("^\"(.*)\"$", "$1");
      // EBDEVEL names a module that loads the build's own tools, from a folder that is gone.
      if (!line.group(3).startsWith("EBDEVEL") && !LATE.matcher(value).find()) {
        changes.add(
            new EnvChange(
                switch (line.group(1)) {
                  case "setenv" -> EnvChange.Operation.SET;
                  case "prepend-path" -> EnvChange.Operation.PREPEND;
                  default -> EnvChange.Operation.APPEND;
                },
                line.group(3),
                SPECIAL
                    .matcher(value)
                    .replaceAll(
                        found ->
                            Matcher.quoteReplacement(
                                requireNonNullElse(found.group(1), prefix.toString()))),
                requireNonNullElse(line.group(2), ":")));
      }
    }
    return changes;
  }
}
