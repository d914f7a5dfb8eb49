package ladle.easyconfig;

import java.util.ArrayList;
import java.util.List;
import ladle.easyconfig.python.Py;
import ladle.model.Action;
import ladle.model.Source;
import ladle.model.Value;

/** The commands of the easyblocks that install by copying. */
final class Copying {
  private static final Value PREFIX = new Value.Prefix();
  private static final String COPY_FROM_EITHER =
      """
      IFS=; for base in "$1" "$2"; do
        found=("$base"/$3)
        if [ -e "${found[0]}" ]; then mkdir -p "$4"; exec cp -RH --preserve=mode "${found[@]}" "$4/$5"; fi
      done
      echo "error: no file matches $3 in $1" >&2; exit 1""";
  private static final String COPY_PROGRAMS =
      """
      mkdir -p "$1"; for file in *; do [ ! -f "$file" ] || install "$file" "$1"; done""";
  private static final String COPY_UNPACKED =
      """
      for entry in *; do
        if [ ! -d "$entry" ]; then cp -p "$entry" "$1"; elif [ -n "$2" ]; then cp "$2" "$entry/." "$1"; fi
      done""";

  private final Part part;
  private final Parameters parameters;

  Copying(Part part) {
    this.part = part;
    parameters = part.parameters();
  }

  /** {@code files_to_copy}, whose patterns start in {@code folder} or else in the source's root. */
  List<Action> filesToCopy(Value folder) {
    List<Action> actions = new ArrayList<>();
    for (Py entry : parameters.list("files_to_copy")) {
      List<Py> pair = Parameters.items(entry);
      if (entry instanceof Py.Str) {
        actions.add(copy(folder, entry.str(), PREFIX, ""));
      } else if (pair.size() == 2
          && pair.get(0) instanceof Py.Seq patterns
          && pair.get(1) instanceof Py.Str target) {
        for (Py pattern : patterns.items()) {
          List<String> renamed = parameters.texts("files_to_copy", pattern);
          if (renamed.isEmpty()) {
            throw parameters.wrong("files_to_copy", "a pattern", pattern);
          }
          merge(
              actions,
              copy(
                  folder,
                  renamed.get(0),
                  part.path(PREFIX, target.str().replaceFirst("/+$", "")),
                  renamed.size() > 1 ? renamed.get(1) : ""));
        }
      } else {
        throw parameters.wrong("files_to_copy", "a pattern or ([patterns], folder)", entry);
      }
    }
    return actions;
  }

  private static void merge(List<Action> actions, Action next) {
    int last = actions.size() - 1;
    if (last >= 0
        && actions.get(last) instanceof Action.Copy before
        && next instanceof Action.Copy after
        && isSameFolder(before.to(), after.to())) {
      List<Value> both = new ArrayList<>(before.from());
      both.addAll(after.from());
      actions.set(last, new Action.Copy(both, after.to()));
    } else {
      actions.add(next);
    }
  }

  private static boolean isSameFolder(Value one, Value other) {
    return Shell.parts(one).size() == 2
        && Shell.parts(other).size() == 2
        && Shell.parts(one).get(1) instanceof Value.Text a
        && Shell.parts(other).get(1) instanceof Value.Text b
        && a.text().endsWith("/")
        && a.text().equals(b.text());
  }

  private Action copy(Value folder, String written, Value target, String newName) {
    // EasyBuild copies the content of a folder whose name ends in a slash.
    String pattern = written.endsWith("/") ? written + "*" : written;
    boolean twoPlaces =
        part.kind() == Part.Kind.MAIN
            && (parameters.isSet("start_dir") || part.block() == Easyblock.CMAKE_MAKE_CP);
    Value from = part.late(pattern);
    if (twoPlaces
        && Shell.parts(from).get(0) instanceof Value.Text relative
        && !relative.text().startsWith("/")) {
      return Shell.helper(
          "copy", COPY_FROM_EITHER, List.of(folder, part.root(), from, target, part.late(newName)));
    }
    boolean wild = pattern.contains("*") || pattern.contains("?") || pattern.contains("[");
    return new Action.Copy(
        List.of(wild ? new Value.Glob(from) : from),
        Value.concat(List.of(target, Value.of("/"), part.late(newName))));
  }

  List<Phase> tarball() {
    List<Action> actions = new ArrayList<>();
    List<String> before = new ArrayList<>();
    for (String command :
        (part.option("preinstallopts") + "&&" + parameters.text("preinstall_cmd")).split("&&")) {
      if (!command.isBlank()) {
        before.add(command);
      }
    }
    if (part.block() == Easyblock.BINARIES_TARBALL) {
      actions.add(Shell.helper("copy-programs", COPY_PROGRAMS, List.of(PREFIX.resolve("bin"))));
    } else {
      actions.addAll(part.run(String.join("&&", before)));
      actions.addAll(
          copyAll(
              switch (parameters.text("install_type", "merge")) {
                case "merge" -> "%(installdir)s";
                case "subdir" -> "%(installdir)s/%(namelower)s";
                default ->
                    throw parameters.wrong(
                        "install_type", "'merge' or 'subdir'", parameters.get("install_type"));
              }));
    }
    return phases(part.start(), actions);
  }

  List<Phase> binary() {
    List<Action> actions = new ArrayList<>();
    for (Source source : part.sources()) {
      if (source.unpack() == Source.Unpack.COPY && source.into().equals(".")) {
        actions.add(
            new Action.Chmod(
                "u+rwx", List.of(part.root().resolve(source.downloads().get(0).fileName()))));
      }
    }
    actions.addAll(hasInstaller() ? installer() : copyAll("%(installdir)s"));
    return phases(part.start(), actions);
  }

  List<Phase> packedBinary() {
    Value folder = part.kind() == Part.Kind.MAIN ? part.late("%(builddir)s") : part.start();
    Action copy =
        Shell.helper(
            "copy-unpacked",
            COPY_UNPACKED,
            List.of(PREFIX, Value.of(hasInstaller() ? "" : copyFlags())));
    return phases(
        folder,
        Phase.concat(folder instanceof Value.Prefix ? List.of() : List.of(copy), installer()));
  }

  private boolean hasInstaller() {
    return parameters.isSet("install_cmd") || parameters.isSet("install_cmds");
  }

  private List<Action> installer() {
    List<Action> actions = new ArrayList<>();
    for (String command :
        parameters.isSet("install_cmd")
            ? List.of(parameters.text("install_cmd"))
            : parameters.texts("install_cmds")) {
      actions.addAll(part.run(part.option("preinstallopts"), command, part.option("installopts")));
    }
    return actions;
  }

  private List<Action> copyAll(String target) {
    return part.run("cp", copyFlags(), ".", target);
  }

  private String copyFlags() {
    return parameters.flag("keepsymlinks", true) ? "-RP" : "-RL";
  }

  private List<Phase> phases(Value folder, List<Action> install) {
    List<Action> test =
        parameters.get("runtest") instanceof Py.Str command ? part.run(command.str()) : List.of();
    return List.of(new Phase("test", part.start(), test), new Phase("install", folder, install));
  }
}
