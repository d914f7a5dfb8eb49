package ladle.catalog;

import java.util.ArrayList;
import java.util.List;
import ladle.model.Action;
import ladle.model.EnvChange;
import ladle.model.Internal;
import ladle.model.ModuleSpec;
import ladle.model.Value;

/** What is done around a kind's own steps, for a .eb file and a recipe alike. */
@Internal
public final class Chores {
  private static final Value PREFIX = new Value.Prefix();

  // Each build of a list of options starts from freshly unpacked and patched sources.
  private static final String KEEP_SOURCES =
      "shopt -s dotglob; sources=(*); mkdir .unbuilt; cp -a -- \"${sources[@]}\" .unbuilt";
  private static final String RESTORE_SOURCES =
      "GLOBIGNORE=.unbuilt; rm -rf -- *; cp -a .unbuilt/. .";
  private static final String LINK_LIBRARY_FOLDERS =
      "[ -e lib64 ] || [ ! -d lib ] || ln -s lib lib64; [ -e lib ] || [ ! -d lib64 ] || ln -s lib64 lib";

  private static final String FIX_SHEBANGS =
      """
      language=$1; shift; IFS=
      for file in $@; do
        [ -f "$file" ] && grep -Iq . "$file" || continue
        sed -i --follow-symlinks -e "1s|^#!.*[/ ]$language.*|#!/usr/bin/env $language|" \\
          -e "1{/^#!/!s|^|#!/usr/bin/env $language\\n|}" "$file"
      done""";

  private Chores() {}

  public static Action keepSources() {
    return Shell.helper("keep-sources", KEEP_SOURCES, List.of());
  }

  public static Action restoreSources() {
    return Shell.helper("restore-sources", RESTORE_SOURCES, List.of());
  }

  public static Action linkLibraryFolders() {
    return Action.Run.of(Value.words("sh", "-c", LINK_LIBRARY_FOLDERS));
  }

  public static Action fail(Value reason) {
    return Shell.helper("fail", "printf 'error: %s\\n' \"$1\" >&2; exit 1", List.of(reason));
  }

  /** For an installer that wants to make the folder itself. */
  public static Action removeEmptyPrefix() {
    return Action.Run.of(
        List.of(Value.of("rmdir"), Value.of("--ignore-fail-on-non-empty"), PREFIX));
  }

  /** With no dependencies it names only the empty prefix, and shows in programs that tests link. */
  public static Action dropRunPath() {
    return new Action.Env(EnvChange.Operation.UNSET, "LD_RUN_PATH", Value.of(""), ":");
  }

  /** Makes the installed scripts that match start with {@code /usr/bin/env} and the language. */
  public static Action fixShebangs(String language, List<Value> patterns) {
    List<Value> arguments = new ArrayList<>(Value.words(language));
    arguments.addAll(patterns);
    return Shell.in(PREFIX, Shell.helper("fix-shebangs", FIX_SHEBANGS, arguments));
  }

  /** What the module will do, for the steps that need what has been installed so far. */
  public static List<Action> prefixInSight(String name, ModuleSpec module) {
    List<Action> changes =
        new ArrayList<>(List.of(Action.Env.set(Shell.rootVariable(name), PREFIX)));
    for (String path :
        List.of(
            "PATH=/bin",
            "CPATH=/include",
            "LIBRARY_PATH=/lib",
            "PKG_CONFIG_PATH=/share/pkgconfig",
            "PKG_CONFIG_PATH=/lib/pkgconfig",
            "ACLOCAL_PATH=/share/aclocal",
            "CMAKE_PREFIX_PATH=")) {
      String[] pair = path.split("=", -1);
      changes.add(
          new Action.Env(
              EnvChange.Operation.PREPEND,
              pair[0],
              Value.concat(List.of(PREFIX, Value.of(pair[1]))),
              ":"));
    }
    for (Action.Env change : module.environment()) {
      // A wildcard may match nothing yet, and EasyBuild's own variables describe the whole.
      if (!(change.value() instanceof Value.Join)
          && !change.name().matches("EB(ROOT|VERSION|EXTSLIST).*")) {
        changes.add(change);
      }
    }
    return changes;
  }

  /** Whether the value of a change is known only once a step has run. */
  public static boolean isProbed(Action change) {
    return Shell.parts(((Action.Env) change).value()).stream()
        .anyMatch(Value.Captured.class::isInstance);
  }
}
