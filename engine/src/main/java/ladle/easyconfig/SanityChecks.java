package ladle.easyconfig;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import ladle.easyconfig.python.Py;
import ladle.model.Action;
import ladle.model.Check;
import ladle.model.Step;
import ladle.model.Value;

/** Turns a file's sanity checks, and those that its easyblocks bring, into checks. */
final class SanityChecks {
  private final Translation whole;
  private final List<Check> checks;
  private final List<Action> needingSources = new ArrayList<>();

  SanityChecks(Translation whole) {
    this.whole = whole;
    checks = whole.recipe().checks;
  }

  void add(List<Part> parts) {
    Part main = parts.get(0);
    Parameters parameters = main.parameters();
    if (main.skips("sanitycheck") || main.block() == Easyblock.MODULE_RC) {
      return;
    }
    if (!parameters.isSet("sanity_check_paths") || parameters.isSet("enhance_sanity_check")) {
      addUsualPaths(main);
    }
    List<String> chosen = parameters.texts("sanity_check_components");
    for (Part part : parts) {
      boolean component = part.kind() == Part.Kind.COMPONENT;
      if (!component
          || parameters.isSet("sanity_check_all_components")
          || chosen.contains(part.name())) {
        addOwn(part);
        addImport(part);
      }
    }
    for (String test : parameters.texts("tests")) {
      if (!test.startsWith("/") && !test.startsWith("%(")) {
        whole.refuse(
            parameters,
            "tests",
            "Ladle does not look for the script "
                + test
                + " among the sources; give its full path");
      }
      addScript(main.templates().prose(test), main.run(test));
    }
    if (requireNonNull(main.block()).isPython()
        && parameters.flag("sanity_pip_check", true)
        && whole.has("Python")) {
      addScript("pip check", main.run("python -m pip check"));
    }
    if (!needingSources.isEmpty()) {
      // Checks can run again after the build folder is gone, so these are the build's last step.
      whole
          .recipe()
          .steps
          .add(
              new Step(
                  "sanity-check",
                  new Value.Scratch(),
                  Phase.concat(ModuleBlock.whileBuilding(parts), needingSources),
                  true));
    }
  }

  private void addUsualPaths(Part main) {
    Easyblock block = requireNonNull(main.block());
    if (block.isPython()) {
      checks.add(
          new Check.Exists(List.of(main.late("lib/python%(pyshortver)s/site-packages")), true));
    } else if (!block.isBundle() && !block.isPerl() && block != Easyblock.R_PACKAGE) {
      checks.add(new Check.Exists(Value.words("bin"), true));
      checks.add(new Check.Exists(Value.words("lib"), true));
    }
  }

  private void addOwn(Part part) {
    Parameters parameters = part.parameters();
    if (parameters.own().containsKey("sanity_check_paths")) {
      for (Map.Entry<Py, Py> kind : parameters.dict("sanity_check_paths").entries().entrySet()) {
        boolean folders = kind.getKey().str().equals("dirs");
        if (!folders && !kind.getKey().str().equals("files")) {
          throw parameters.wrong("sanity_check_paths", "'files' or 'dirs'", kind.getKey());
        }
        for (Py entry : Parameters.items(kind.getValue())) {
          addPath(part, whole.file().forArchitecture(entry), folders);
        }
      }
    }
    for (Py entry :
        parameters.own().containsKey("sanity_check_commands")
            ? parameters.list("sanity_check_commands")
            : List.<Py>of()) {
      List<Py> pair =
          entry instanceof Py.Seq tuple && tuple.items().size() == 2
              ? tuple.items()
              : List.of(Py.none(), Py.none());
      String command =
          entry instanceof Py.Str
              ? entry.str()
              : or(pair.get(0), "%(namelower)s") + " " + or(pair.get(1), "-h");
      addScript(
          part.templates().prose(command).strip().lines().findFirst().orElse(""),
          part.run(command));
    }
  }

  private static String or(Py value, String fallback) {
    return value instanceof Py.None ? fallback : value.str();
  }

  private void addPath(Part part, Py entry, boolean folder) {
    List<Value> choices = new ArrayList<>();
    for (String path : part.parameters().texts("sanity_check_paths", entry)) {
      choices.add(part.late(path.isEmpty() ? "." : path));
    }
    if (!choices.isEmpty()) {
      checks.add(new Check.Exists(choices, folder));
    }
  }

  /** The proof that an interpreter finds the package. */
  private void addImport(Part part) {
    Easyblock block = part.block();
    Parameters parameters = part.parameters();
    boolean extension = part.kind() == Part.Kind.EXTENSION;
    Py named = parameters.dict("options").get("modulename");
    named =
        extension && parameters.own().containsKey("modulename")
            ? parameters.get("modulename")
            : named;
    if (block == null || block.isBundle() || (named instanceof Py.Bool && !named.truth())) {
      return;
    }
    List<String> filter = filter(part, block);
    if (filter.isEmpty()) {
      return;
    }
    String usual =
        block.isPython() ? part.name().toLowerCase(Locale.ROOT).replace('-', '_') : part.name();
    for (String name : named.truth() ? parameters.texts("modulename", named) : List.of(usual)) {
      part.templates().define("ext_name", name).define("ext_version", "%(version)s");
      List<Action> actions = part.run(filter.get(0));
      if (filter.size() > 1
          && !filter.get(1).isEmpty()
          && actions.size() == 1
          && actions.get(0) instanceof Action.Run run) {
        actions =
            List.of(
                new Action.Run(
                    run.argv(), null, part.late(filter.get(1)), null, run.environment(), null));
      }
      addScript("load " + part.templates().prose(name), actions);
    }
  }

  private List<String> filter(Part part, Easyblock block) {
    Parameters top = whole.file().parameters();
    boolean overridden = top.text("easyblock").equals("PythonBundle");
    if (part.parameters().isSet("exts_filter")
        && !overridden
        && (part.kind() == Part.Kind.EXTENSION || block.takes("options"))) {
      return part.parameters().list("exts_filter").stream()
          .map(each -> each.truth() ? each.str() : "")
          .toList();
    }
    if (block.isPython()
        || (overridden && part.kind() == Part.Kind.EXTENSION && block.takes("options"))) {
      return List.of("%(python)s -s -c \"import %(ext_name)s\"");
    }
    if (block.isPerl()) {
      return List.of(
          part.kind() == Part.Kind.MAIN
              ? "perldoc -lm %(ext_name)s"
              : "perl -e 'require %(ext_name)s'");
    }
    return block == Easyblock.R_PACKAGE
        ? List.of("R -q --no-save", "library(%(ext_name)s)")
        : List.of();
  }

  private void addScript(String name, List<Action> actions) {
    for (Action action : actions) {
      if (action instanceof Action.Run run
          && run.argv().stream().anyMatch(SanityChecks::needsSources)) {
        needingSources.addAll(actions);
        return;
      }
    }
    checks.add(new Check.Script(name, null, actions));
  }

  private static boolean needsSources(Value word) {
    for (Value part : Shell.parts(word)) {
      if (part instanceof Value.BuildDir
          || part instanceof Value.SourceRoot
          || (part instanceof Value.Captured captured
              && !captured.name().equals("python-version"))) {
        return true;
      }
    }
    return false;
  }
}
