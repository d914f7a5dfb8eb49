package ladle.modulefile;

import java.util.List;
import ladle.model.EnvChange;
import ladle.model.ModuleSpec;

/** The statements of a module language. Every argument is text, whatever characters it holds. */
sealed interface Syntax permits Lua {
  String fileExtension();

  /** The file's first lines, which carry {@code mark}. */
  String opening(String mark);

  String help(String text);

  String whatis(String text);

  String conflict(String module);

  String family(String name);

  String dependsOn(String module);

  String change(EnvChange change);

  String alias(String name, String command);

  String extensions(List<String> names);

  String loadMessage(String text);

  /** The code in this language with which a recipe ends its module. */
  String footerOf(ModuleSpec spec);
}
