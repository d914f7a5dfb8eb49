package ladle.catalog;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import ladle.model.Action;
import ladle.model.EnvChange;
import ladle.model.Handover;
import ladle.model.Value;

/**
 * A site's eb, and how to have it build one file into Ladle's prefix and touch nothing else.
 *
 * @param environment the caller's, in which the program finds its Python, settings and easyblocks
 */
record EasyBuildCommand(Path program, Map<String, String> environment) {
  static final String SOURCES = "sources";
  private static final Value BUILD = new Value.BuildDir();

  // These are written into the receipt, so keys and logins are left to pass-env, which masks them.
  private static final Pattern PASSED =
      Pattern.compile(
          "EASYBUILD_(?!ROBOT$|HTTP_HEADER)\\w+|(LMOD|XDG_CONFIG)_\\w+|EB_PYTHON|(LD_LIBRARY_|PYTHON)?PATH|MODULES_CMD|MODULESHOME|USER");

  // EasyBuild sets these itself, or leaves them unset on purpose.
  private static final String NOT_PASSED =
      "CC CXX FC F77 F90 CPPFLAGS LDFLAGS LD_RUN_PATH LD_LIBRARY_PATH PYTHONPATH CONFIG_SITE";

  // EasyBuild adds NAME/VERSION to the folder that it is given.
  private static final String RUN = "exec \"${@:2}\" --installpath-software=\"${1%/*/*}\"";
  private static final String READ_MODULE =
      """
      find "$1" -type f ! -name '.modulerc*' -exec cat {} + | grep . ||
        { echo 'error: EasyBuild ended before it wrote a module' >&2; exit 1; }""";

  /** {@code flags} are what this one build needs beyond its folders. */
  List<Action> actions(Value file, List<Path> recipeFolders, List<String> flags) {
    List<Value> words =
        new ArrayList<>(List.of(new Value.Prefix(), Value.of(program.toString()), file));
    words.addAll(
        Value.words(
            "--rebuild",
            "--robot-paths="
                + recipeFolders.stream().distinct().map(folder -> folder + ":").collect(joining()),
            "--module-naming-scheme=EasyBuildMNS",
            "--module-syntax=Tcl",
            "--check-ebroot-env-vars=ignore",
            "--disable-read-only-installdir",
            "--disable-job",
            "--allow-use-as-root-and-accept-consequences"));
    words.add(Value.concat(List.of(Value.of("--parallel="), new Value.Jobs(0))));
    words.add(folder("sourcepath", SOURCES));
    for (String own :
        "buildpath installpath installpath-modules locks-dir repositorypath tmp-logdir"
            .split(" ")) {
      words.add(folder(own, "easybuild/" + own));
    }
    flags.forEach(flag -> words.add(Value.of(flag)));
    List<Action> actions = variables();
    actions.add(Shell.helper("easybuild", RUN, words));
    Action.Run read =
        Shell.helper(
            "read-module", READ_MODULE, List.of(BUILD.resolve("easybuild/installpath-modules")));
    actions.add(new Action.Run(read.argv(), null, null, null, List.of(), Handover.MODULE));
    return actions;
  }

  private static Value folder(String option, String name) {
    return Value.concat(List.of(Value.of("--" + option + "="), BUILD.resolve(name)));
  }

  private List<Action> variables() {
    Map<String, String> passed = new TreeMap<>(environment);
    passed.keySet().removeIf(PASSED.asMatchPredicate().negate());
    if (environment.containsKey("HOME")) {
      passed.putIfAbsent("XDG_CONFIG_HOME", environment.get("HOME") + "/.config");
    }
    List<Action> changes = new ArrayList<>();
    for (String name : NOT_PASSED.split(" ")) {
      changes.add(new Action.Env(EnvChange.Operation.UNSET, name, Value.of(""), ":"));
    }
    passed.forEach((name, value) -> changes.add(Action.Env.set(name, Value.of(value))));
    String others = environment.getOrDefault("MODULEPATH", "");
    changes.add(
        Action.Env.set(
            "MODULEPATH",
            Value.concat(
                List.of(
                    BUILD.resolve(Handover.MODULES_OF_NEEDS + ":"),
                    BUILD.resolve(
                        Handover.MODULES_OF_TREE + (others.isEmpty() ? "" : ":" + others))))));
    return changes;
  }
}
