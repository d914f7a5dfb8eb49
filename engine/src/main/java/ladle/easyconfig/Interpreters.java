package ladle.easyconfig;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import ladle.easyconfig.python.Py;
import ladle.model.Action;
import ladle.model.ShellWords;
import ladle.model.Source;
import ladle.model.Value;

/** The commands that install packages for Python, Perl and R. */
final class Interpreters {
  static final Value PYTHON_VERSION = new Value.Captured("python-version");
  static final Value PERL_SITE = new Value.Captured("perl-site");

  /** Debian's Python installs below PREFIX/local, in dist-packages, where no module looks. */
  private static final String UNDO_DEBIAN_LAYOUT =
      """
      cd "$1"; [ -d local ] || exit 0
      for lib in local/lib/python*; do [ ! -d "$lib/dist-packages" ] || mv "$lib/dist-packages" "$lib/site-packages"; done
      cp -RP local/. . && rm -r local""";

  private final Part part;
  private final Parameters parameters;

  Interpreters(Part part) {
    this.part = part;
    parameters = part.parameters();
  }

  /** Asks the interpreters what the file does not tell. */
  static List<Action> probes(List<Part> parts) {
    Part main = parts.get(0);
    List<Action> probes = new ArrayList<>();
    if (main.whole().usesHostPython()) {
      probes.add(
          probe(
              "python-version",
              "python3",
              "-c",
              "import sys; print('%d.%d' % sys.version_info[:2])"));
    }
    if (uses(parts, Easyblock::isPerl)) {
      probes.add(
          probe(
              "perl-site",
              "perl",
              "-MConfig",
              "-e",
              "print substr $Config{sitelib}, 1 + length $Config{siteprefix}"));
    }
    return probes;
  }

  static boolean uses(List<Part> parts, Predicate<Easyblock> wanted) {
    for (Part part : parts) {
      if (part.block() != null && wanted.test(part.block())) {
        return true;
      }
    }
    return false;
  }

  private static Action probe(String name, String... argv) {
    return new Action.Run(Value.words(argv), null, null, null, List.of(), name);
  }

  List<Phase> python() {
    String command = parameters.text("buildcmd");
    if (!usesPip()) {
      command = "%(python)s setup.py " + (command.isEmpty() ? "build" : command);
    }
    List<Action> build =
        command.isEmpty()
            ? List.of()
            : part.run(part.option("prebuildopts"), command, part.option("buildopts"));
    List<Action> install = pythonInstall("%(installdir)s");
    if (part.kind() == Part.Kind.MAIN) {
      install = Phase.concat(visible(new Value.Prefix()), install);
    }
    return BuildSystems.phases(part.start(), List.of(), build, pythonTest(), install);
  }

  private boolean usesPip() {
    return parameters.flag("use_pip", true) || parameters.isSet("use_pip_editable");
  }

  private List<Action> pythonInstall(String prefix) {
    List<Action> install =
        usesPip()
            ? part.run(
                part.option("preinstallopts"),
                "%(python)s -m pip install",
                "--prefix=" + prefix,
                part.option("installopts"),
                pipFlags(),
                pipSubject())
            : part.run(
                part.option("preinstallopts"),
                "%(python)s setup.py",
                parameters.text("install_target", "install"),
                "--prefix=" + prefix,
                part.option("installopts"));
    return part.whole().has("Python")
        ? install
        : Phase.concat(
            install,
            List.of(
                Shell.helper(
                    "undo-debian-layout", UNDO_DEBIAN_LAYOUT, List.of(part.late(prefix)))));
  }

  private String pipFlags() {
    boolean fetches =
        parameters.isSet("use_pip_for_deps") || parameters.isSet("use_pip_requirement");
    return (parameters.isSet("pip_verbose") ? "--verbose " : "")
        + (parameters.isSet("use_pip_for_deps") ? "" : "--no-deps ")
        + (parameters.flag("pip_ignore_installed", true) ? "--ignore-installed " : "")
        + (parameters.flag("pip_no_index", parameters.flag("download_dep_fail", !fetches))
            ? "--no-index "
            : "")
        + (parameters.flag("pip_no_build_isolation", true) ? "--no-build-isolation " : "");
  }

  private String pipSubject() {
    String subject = ".";
    if (!part.sources().isEmpty()
        && part.sources().get(0).unpack() == Source.Unpack.COPY
        && !(part.root() instanceof Value.Captured)) {
      Source wheel = part.sources().get(0);
      String folder = wheel.into().equals(".") ? "" : wheel.into() + "/";
      subject = "%(builddir)s/" + ShellWords.quote(folder + wheel.downloads().get(0).fileName());
    }
    subject = parameters.text("install_src", subject);
    subject +=
        parameters.isSet("use_pip_extras")
            ? ShellWords.quote("[" + parameters.text("use_pip_extras") + "]")
            : "";
    return (parameters.isSet("use_pip_requirement")
            ? "--requirement "
            : parameters.isSet("use_pip_editable") ? "--editable " : "")
        + subject;
  }

  List<Action> pythonTest() {
    if (!(parameters.get("runtest") instanceof Py.Str command) || !command.truth()) {
      return List.of();
    }
    List<Action> test =
        part.run(parameters.text("pretestopts"), command.str(), parameters.text("testopts"));
    if (!parameters.isSet("testinstall")) {
      return test;
    }
    Value trial = new Value.Scratch().resolve(part.whole().uniqueName("trial"));
    part.templates().define("trial", trial);
    List<Action> actions = new ArrayList<>(visible(trial));
    actions.add(Action.Env.set("EB_PYTHONPACKAGE_TEST_INSTALLDIR", trial));
    actions.addAll(pythonInstall("%(trial)s"));
    actions.addAll(test);
    return actions;
  }

  private List<Action> visible(Value prefix) {
    return List.of(
        ModuleBlock.prepend("PATH", prefix.resolve("bin")),
        ModuleBlock.prepend("PYTHONPATH", sitePackages(part, prefix)));
  }

  static Value sitePackages(Part part, Value prefix) {
    return part.path(prefix, "lib/python%(pyshortver)s/site-packages");
  }

  /** Only the unpacked source tells which of Perl's two build systems it has. */
  List<Phase> perl() {
    String runtest =
        parameters.isGiven("runtest")
            ? parameters.get("runtest") instanceof Py.Str name ? name.str() : ""
            : "test";
    String option = parameters.text("prefix_opt");
    String makeMaker =
        "perl Makefile.PL " + (option.isEmpty() ? "PREFIX" : option) + "=%(installdir)s";
    String moduleBuild =
        "perl Build.PL " + (option.isEmpty() ? "--prefix" : option) + " %(installdir)s";
    return BuildSystems.phases(
        part.start(),
        either(part.option("preconfigopts"), makeMaker, moduleBuild, part.option("configopts")),
        either(
            part.option("prebuildopts"),
            "make -j%(parallel)s",
            "perl Build build",
            part.option("buildopts")),
        runtest.isEmpty()
            ? List.of()
            : either(
                parameters.text("pretestopts"),
                "make " + runtest,
                "perl Build " + runtest,
                parameters.text("testopts")),
        either(
            part.option("preinstallopts"),
            "make install",
            "perl Build install",
            part.option("installopts")));
  }

  private List<Action> either(String before, String makeMaker, String moduleBuild, String after) {
    return part.run(
        "if [ -f Makefile.PL ]; then",
        before,
        makeMaker,
        after + "; else",
        before,
        moduleBuild,
        after + "; fi");
  }

  List<Phase> r() {
    Value library = part.path(new Value.Prefix(), parameters.text("exts_subdir"));
    part.templates().define("r_library", library);
    List<Action> install =
        part.run(
            part.option("preinstallopts"),
            "R CMD INSTALL %(start_dir)s --library=%(r_library)s --no-clean-on-error",
            part.option("installopts"));
    return List.of(
        new Phase(
            "install",
            part.start(),
            parameters.isSet("exts_subdir")
                ? Phase.concat(List.of(new Action.Mkdir(List.of(library))), install)
                : install));
  }
}
