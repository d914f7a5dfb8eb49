package ladle.modulefile;

import java.nio.file.Path;
import java.util.List;
import ladle.model.EnvChange;
import ladle.model.ModuleSpec;

/** The statements of a module language. Every argument is text, whatever characters it holds. */
sealed interface Syntax permits Lua, Tcl {
  String fileExtension();

  /** The file's first lines, which carry {@code mark}. */
  String opening(String mark);

  String comment(String text);

  String help(String text);

  String whatis(String text);

  String conflict(String module);

  /** Lets only one package of the family be loaded; this module's is {@code member}. */
  String family(String name, String member);

  /** The lines that define what {@link #dependsOn} calls, where the tool lacks it. */
  List<String> dependsOnDefinition();

  String dependsOn(String module);

  /**
   * Depends on {@code ifThere} when {@code file} exists at load time, else on {@code otherwise}.
   */
  String dependsOn(Path file, String ifThere, String otherwise);

  /** Puts a level of a hierarchy on MODULEPATH, at once or only when the folder exists. */
  String openLevel(Path folder, boolean onlyIfThere);

  /** Runs another module's file as part of this one. */
  String include(Path file);

  /** Sets or unsets a variable, or extends a list of folders; the value is a single line. */
  String change(EnvChange change);

  /** Stands before the changes to that path. */
  String keepDefaults(DefaultedPath path);

  /**
   * Defines what {@link #extendText} calls. The tools' own list commands treat each word as a
   * folder: they would drop a repeated flag and turn gs://bucket into gs:/bucket.
   */
  String extendTextDefinition();

  /** Adds to a variable that is no list of folders, and takes just that out again on unload. */
  String extendText(EnvChange change);

  String alias(String name, String command);

  /** Has sh and its kin run {@code command} when the module is loaded. */
  String inShell(String command);

  String extensions(List<String> names);

  String loadMessage(String text);

  String unloadMessage(String text);

  /** The code in this language with which a recipe ends its module. */
  String footerOf(ModuleSpec spec);

  /** Gives the code that follows the variable {@code root}. */
  String defineRoot(String prefix);

  /** The name of the file that holds a package's defaults, hidden versions and aliases. */
  String rcName();

  /** A line of that file, ending in the comment {@code tag}. */
  String rcLine(Claim claim, String tag);
}
