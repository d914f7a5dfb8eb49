package ladle.easyconfig;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import ladle.model.Action;
import ladle.model.EnvChange;
import ladle.model.Step;
import ladle.model.Value;

/** Lays out the steps of a file: its package, its components, its extensions, and what follows. */
final class BuildOrder {
  private static final Value PREFIX = new Value.Prefix();
  private static final String LINK_LIBRARY_FOLDERS =
      "[ -e lib64 ] || [ ! -d lib ] || ln -s lib lib64; [ -e lib ] || [ ! -d lib64 ] || ln -s lib64 lib";

  // Each build of a list of options starts from freshly unpacked and patched sources.
  private static final String KEEP_SOURCES =
      "shopt -s dotglob; sources=(*); mkdir .unbuilt; cp -a -- \"${sources[@]}\" .unbuilt";
  private static final String RESTORE_SOURCES =
      "GLOBIGNORE=.unbuilt; rm -rf -- *; cp -a .unbuilt/. .";

  private static final String FIX_SHEBANGS =
      """
      language=$1; shift; IFS=
      for file in $@; do
        [ -f "$file" ] && grep -Iq . "$file" || continue
        sed -i --follow-symlinks -e "1s|^#!.*[/ ]$language.*|#!/usr/bin/env $language|" \\
          -e "1{/^#!/!s|^|#!/usr/bin/env $language\\n|}" "$file"
      done""";

  private final Translation whole;
  private final List<Part> parts;
  private final List<Step> steps;
  private boolean prefixIsOpen;

  /** Post-install commands run where the package was installed from. */
  private Value lastDirectory = new Value.BuildDir();

  BuildOrder(Translation whole, List<Part> parts) {
    this.whole = whole;
    this.parts = parts;
    steps = whole.recipe().steps;
  }

  void addSteps() {
    Part main = parts.get(0);
    Easyblock block = requireNonNull(main.block());
    List<Action> preparation = new ArrayList<>(Interpreters.probes(parts));
    for (Part part : parts) {
      preparation.addAll(part.preparation());
    }
    prefixIsOpen = main.parameters().isSet("buildininstalldir");
    boolean startsAfresh =
        main.passes() > 1 && !main.sources().isEmpty() && !block.isBundle() && !prefixIsOpen;
    if (startsAfresh) {
      preparation.add(Shell.helper("keep-sources", KEEP_SOURCES, List.of()));
    }
    add("prepare", new Value.BuildDir(), preparation);
    for (int pass = 0; pass < main.passes() && !block.isBundle(); pass++) {
      main.startPass(pass);
      String stage = pass == 0 ? "" : "pass" + (pass + 1) + ":";
      if (pass > 0 && startsAfresh) {
        add(
            stage + "prepare",
            new Value.BuildDir(),
            List.of(Shell.helper("restore-sources", RESTORE_SOURCES, List.of())));
        whole.forgetObjectFolders();
      }
      addPhases(main, stage, List.of());
    }
    main.startPass(0);
    List<Action> ownPaths = parts.size() > 1 ? ModuleBlock.whileBuilding(parts) : List.of();
    if (steps.stream().allMatch(step -> step.name().equals("prepare"))) {
      // With nothing of its own to build first, the prefix is in sight from the start.
      ownPaths.stream()
          .filter(change -> !isProbed(change))
          .forEach(change -> whole.recipe().environment.add((Action.Env) change));
      ownPaths = ownPaths.stream().filter(BuildOrder::isProbed).toList();
    }
    prefixIsOpen = true;
    Set<String> stages = new HashSet<>();
    for (Part part : parts.subList(1, parts.size())) {
      if (part.kind() == Part.Kind.COMPONENT || !main.skips("extensions")) {
        String name =
            part.sources().isEmpty() ? part.name().replace(':', '-') : part.sources().get(0).name();
        addPart(part, (stages.add(name) ? name : name + "-" + stages.size()) + ":", ownPaths);
      }
    }
    if (!main.skips("postproc")) {
      if (!steps.isEmpty() && mayHaveLibraries(main)) {
        add(
            "link-lib64",
            PREFIX,
            List.of(Action.Run.of(Value.words("sh", "-c", LINK_LIBRARY_FOLDERS))));
      }
      add("post-install", lastDirectory, afterInstalling(main));
    }
  }

  /** Files count on lib and lib64 both being there, also in their dependencies. */
  private boolean mayHaveLibraries(Part main) {
    Parameters parameters = main.parameters();
    String mentions =
        parameters.get("sanity_check_paths").str() + parameters.get("postinstallcmds").str();
    return !parameters.isSet("sanity_check_paths") || parts.size() > 1 || mentions.contains("lib");
  }

  private static boolean isProbed(Action change) {
    for (Value part : Shell.parts(((Action.Env) change).value())) {
      if (part instanceof Value.Captured) {
        return true;
      }
    }
    return false;
  }

  private void addPart(Part part, String stage, List<Action> environment) {
    if (part.kind() == Part.Kind.EXTENSION
        && part.sources().isEmpty()
        && !part.parameters().isSet("nosource")) {
      return; // A bare name says that the extension comes with the package.
    }
    addPhases(part, stage, environment);
    if (part.kind() == Part.Kind.EXTENSION) {
      List<Action> finish = afterInstalling(part);
      add(
          stage + "post-install",
          part.start(),
          finish.isEmpty() ? finish : Phase.concat(environment, finish));
    }
  }

  private void addPhases(Part part, String stage, List<Action> environment) {
    for (Phase phase : phases(part)) {
      boolean installs = phase.name().equals("install");
      lastDirectory = part.kind() == Part.Kind.MAIN ? phase.directory() : lastDirectory;
      if (part.skips(phase.name()) || phase.actions().isEmpty()) {
        continue;
      }
      // A rebuild leaves the old installation in place for as long as nothing writes there.
      prefixIsOpen |= installs || part.skips("install") || writesEarly(part, phase.name());
      List<Action> actions = phase.actions();
      if (phase.name().equals("test") && standsAlone()) {
        // It would name only the prefix, still empty, and show in programs that tests link and
        // inspect.
        actions =
            Phase.concat(
                List.of(
                    new Action.Env(EnvChange.Operation.UNSET, "LD_RUN_PATH", Value.of(""), ":")),
                actions);
      }
      if (installs
          && part.kind() == Part.Kind.MAIN
          && part.pass() == 0
          && part.parameters().isSet("dontcreateinstalldir")) {
        actions =
            Phase.concat(
                List.of(
                    Action.Run.of(
                        List.of(
                            Value.of("rmdir"), Value.of("--ignore-fail-on-non-empty"), PREFIX))),
                actions);
      }
      add(stage + phase.name(), phase.directory(), Phase.concat(environment, actions));
    }
  }

  private boolean standsAlone() {
    return parts.size() == 1
        && whole.recipe().toolchain.isSystem()
        && whole.recipe().dependencies.isEmpty();
  }

  private static boolean writesEarly(Part part, String phase) {
    String commands =
        switch (phase) {
          case "configure" ->
              part.option("preconfigopts") + part.parameters().text("configure_cmd");
          case "build" ->
              part.option("prebuildopts")
                  + part.option("buildopts")
                  + part.parameters().text("build_cmd")
                  + part.parameters().get("cmds_map").str();
          default -> part.parameters().text("pretestopts") + part.parameters().get("runtest").str();
        };
    return commands.contains("install");
  }

  private static List<Phase> phases(Part part) {
    Easyblock block = part.block();
    if (block == null) {
      return List.of();
    }
    return switch (block) {
      case CONFIGURE_MAKE, MAKE_CP, CMD_CP, CONFIGURE_MAKE_PYTHON_PACKAGE ->
          new BuildSystems(part).configureMake();
      case CMAKE_MAKE, CMAKE_NINJA, CMAKE_MAKE_CP, CMAKE_PYTHON_PACKAGE ->
          new BuildSystems(part).cmake();
      case MESON_NINJA -> new BuildSystems(part).meson();
      case SCONS -> new BuildSystems(part).scons();
      case WAF -> new BuildSystems(part).waf();
      case TARBALL, BINARIES_TARBALL -> new Copying(part).tarball();
      case BINARY, JAR -> new Copying(part).binary();
      case PACKED_BINARY -> new Copying(part).packedBinary();
      case PYTHON_PACKAGE -> new Interpreters(part).python();
      case PERL_MODULE -> new Interpreters(part).perl();
      case R_PACKAGE -> new Interpreters(part).r();
      case BUNDLE, TOOLCHAIN, MODULE_RC, PYTHON_BUNDLE, PERL_BUNDLE -> List.of();
    };
  }

  private static List<Action> afterInstalling(Part part) {
    Parameters parameters = part.parameters();
    List<Action> actions = new ArrayList<>();
    for (String command : parameters.texts("postinstallcmds")) {
      actions.addAll(part.run(command));
    }
    actions.addAll(part.latePatches());
    for (String message : parameters.texts("postinstallmsgs")) {
      actions.add(Action.Run.of(List.of(Value.of("echo"), part.late(message))));
    }
    for (String language : List.of("bash", "perl", "python")) {
      String parameter = "fix_" + language + "_shebang_for";
      if (parameters.own().containsKey(parameter) && parameters.isSet(parameter)) {
        List<Value> arguments = new ArrayList<>(List.of(Value.of(language)));
        parameters.texts(parameter).forEach(pattern -> arguments.add(part.late(pattern)));
        actions.add(Shell.in(PREFIX, Shell.helper("fix-shebangs", FIX_SHEBANGS, arguments)));
      }
    }
    return actions;
  }

  private void add(String name, Value directory, List<Action> actions) {
    if (!actions.isEmpty()) {
      steps.add(new Step(name, directory, List.copyOf(actions), prefixIsOpen));
    }
  }
}
