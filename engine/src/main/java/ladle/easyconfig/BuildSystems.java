package ladle.easyconfig;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import ladle.easyconfig.python.Py;
import ladle.easyconfig.python.Python;
import ladle.model.Action;
import ladle.model.ShellWords;
import ladle.model.Source;
import ladle.model.Value;
import ladle.model.Versions;

/** The commands of the easyblocks that configure, compile and install. */
final class BuildSystems {
  private static final String JOBS = "-j%(parallel)s";

  private final Part part;
  private final Parameters parameters;
  private final Translation whole;
  private final Easyblock block;

  BuildSystems(Part part) {
    this.part = part;
    parameters = part.parameters();
    whole = part.whole();
    block = requireNonNull(part.block());
  }

  List<Phase> configureMake() {
    boolean copies = block.takes("files_to_copy");
    boolean configures = !copies || parameters.isSet("with_configure");
    return phases(
        part.start(),
        configures ? configure() : List.of(),
        block == Easyblock.CMD_CP ? commandPerSource() : make(),
        block.isPython() ? new Interpreters(part).pythonTest() : test("make"),
        copies ? new Copying(part).filesToCopy(part.start()) : makeInstall());
  }

  private List<Action> configure() {
    if (block.isPython()) {
      return part.run(part.option("preconfigopts"), "%(python)s", part.option("configopts"));
    }
    String prefixOption =
        parameters.get("prefix_opt") instanceof Py.Str given ? given.str() : "--prefix=";
    return part.run(
        part.option("preconfigopts"),
        // Automake's probe for tar hangs for some large user ids.
        parameters.isSet("tar_config_opts")
            ? "am__tar='tar chf - \"$$tardir\"' am__untar='tar xf -' am_cv_prog_tar_ustar=untested"
            : "",
        parameters.text("configure_cmd_prefix") + parameters.text("configure_cmd", "./configure"),
        parameters.isSet("configure_without_installdir") ? "" : prefixOption + "%(installdir)s",
        parameters.isSet("build_type") ? "--build=" + parameters.text("build_type") : "",
        parameters.isSet("host_type") ? "--host=" + parameters.text("host_type") : "",
        part.option("configopts"));
  }

  private List<Action> make() {
    List<Action> actions = new ArrayList<>();
    for (String target :
        parameters.isSet("build_cmd_targets")
            ? parameters.texts("build_cmd_targets")
            : List.of("")) {
      // Files whose build_cmd takes no -j ask for one job, to be rid of it.
      String jobs = CompilerVariables.maxJobs(parameters) == 1 ? "" : JOBS;
      boolean plain = !parameters.isSet("build_cmd");
      actions.addAll(
          part.run(
              part.option("prebuildopts"),
              parameters.text("build_cmd", "make"),
              target,
              plain ? jobs : jobs.replace("-j", "-j "),
              part.option("buildopts")));
    }
    return actions;
  }

  private List<Action> test(String usualCommand) {
    Py wanted = parameters.get("runtest");
    if (!wanted.truth() && !parameters.isSet("test_cmd")) {
      return List.of();
    }
    String command =
        block.isCMake() && wanted instanceof Py.Bool ? "ctest --no-tests=error" : usualCommand;
    return part.run(
        parameters.text("pretestopts"),
        parameters.text("test_cmd", command),
        wanted instanceof Py.Str ? wanted.str() : "",
        parameters.text("testopts"));
  }

  private List<Action> makeInstall() {
    return part.run(
        part.option("preinstallopts"),
        parameters.text("install_cmd", "make install"),
        part.option("installopts"));
  }

  private List<Action> commandPerSource() {
    List<Action> actions = new ArrayList<>();
    for (Source source : part.sources()) {
      String fileName = source.downloads().get(0).fileName();
      String target =
          fileName.lastIndexOf('.') > 0
              ? fileName.substring(0, fileName.lastIndexOf('.'))
              : fileName;

      part.templates()
          .define("source", new Value.SourceFile(source.name()))
          .define("target", target);
      actions.addAll(
          part.run(
              commandFor(fileName)
                  .replace("%%(source)s", "%(source)s")
                  .replace("%%(target)s", "%(target)s")
                  .replaceAll("%%(?!%*\\()", "%")));
    }
    return actions;
  }

  private String commandFor(String fileName) {
    if (!parameters.isSet("cmds_map")) {
      return "$CC $CFLAGS %(source)s -o %(target)s";
    }
    for (Py rule : parameters.list("cmds_map")) {
      List<String> pair = parameters.texts("cmds_map", rule);
      if (pair.size() != 2) {
        throw parameters.wrong("cmds_map", "(pattern, command)", rule);
      }
      if (Python.matches(part.templates().early(pair.get(0)), fileName)) {
        return pair.get(1);
      }
    }
    whole.refuse(parameters, "cmds_map", "no pattern of cmds_map matches " + fileName);
    return "";
  }

  List<Phase> cmake() {
    Value folder = objectFolder();
    String configopts = part.option("configopts");
    boolean ninja = block == Easyblock.CMAKE_NINJA;
    List<Action> configure;
    if (parameters.text("configure_cmd", "cmake").equals("cmake")) {
      String generator = parameters.text("generator", ninja ? "Ninja" : "");
      Py shared = parameters.get("build_shared_libs");
      // Options may go on to a further command or name a folder themselves, and old CMake has no
      // -S.
      boolean old = whole.has("CMake") && Versions.compare(whole.versionOf("CMake"), "3.13") < 0;
      boolean inFront =
          !old
              && !configopts.contains("&&")
              && !configopts.contains("#")
              && !(" " + configopts).contains(" -S")
              && !(" " + configopts).contains(" -B")
              && !(" " + configopts).contains(" ..");
      part.templates().define("cmake_source", part.path(part.start(), parameters.text("srcdir")));
      configure =
          part.run(
              part.option("preconfigopts"),
              inFront ? "cmake -S %(cmake_source)s -B ." : "cmake",
              generator.isEmpty() ? "" : "-G " + ShellWords.quote(generator),
              cmakeDefinitions(configopts),
              configopts,
              shared instanceof Py.None
                  ? ""
                  : "-DBUILD_SHARED_LIBS=" + (shared.truth() ? "ON" : "OFF"),
              inFront ? "" : "%(cmake_source)s");
    } else {
      configure =
          part.run(part.option("preconfigopts"), parameters.text("configure_cmd"), configopts);
    }
    List<Action> test = test(ninja ? "ninja" : "make");
    return phases(
        folder,
        configure,
        ninja ? ninja() : make(),
        test.isEmpty()
            ? test
            : Phase.concat(List.of(Action.Env.set("CTEST_OUTPUT_ON_FAILURE", Value.of("1"))), test),
        ninja
            ? ninjaInstall()
            : block == Easyblock.CMAKE_MAKE_CP
                ? new Copying(part).filesToCopy(folder)
                : makeInstall());
  }

  private String cmakeDefinitions(String configopts) {
    Map<String, String> definitions = new LinkedHashMap<>();
    String subfolder = parameters.text("install_target_subdir");
    definitions.put(
        "CMAKE_INSTALL_PREFIX", "%(installdir)s" + (subfolder.isEmpty() ? "" : "/" + subfolder));
    String usualType =
        whole.toolchainOption("noopt").truth()
            ? "Debug"
            : whole.toolchainOption("debug").truth() ? "RelWithDebInfo" : "Release";
    if (parameters.isSet("install_libdir") || !parameters.isGiven("install_libdir")) {
      definitions.put("CMAKE_INSTALL_LIBDIR:PATH", parameters.text("install_libdir", "lib"));
    }
    definitions.put("CMAKE_BUILD_TYPE", parameters.text("build_type", usualType));
    if (whole.toolchainOption("pic").truth()) {
      definitions.put("CMAKE_POSITION_INDEPENDENT_CODE", "ON");
    }

    if (whole.has("Python")) {
      for (String name :
          List.of(
              "PYTHON",
              "Python",
              whole.versionOf("Python").startsWith("2") ? "Python2" : "Python3")) {
        definitions.put(name + "_EXECUTABLE", "$EBROOTPYTHON/bin/python");
      }
    }
    if (whole.has("Boost") && !parameters.isSet("allow_system_boost")) {
      definitions.put("BOOST_ROOT", "$EBROOTBOOST");
      definitions.put("Boost_NO_SYSTEM_PATHS", "ON");
    }
    if (whole.has("CUDA")) {
      definitions.put("CMAKE_CUDA_COMPILER", "$EBROOTCUDA/bin/nvcc");
      definitions.put("CMAKE_CUDA_HOST_COMPILER", "\"$CXX\"");
      definitions.put("CMAKE_CUDA_ARCHITECTURES", "'%(cuda_cc_cmake)s'");
    }
    List<String> words = new ArrayList<>();
    for (Map.Entry<String, String> definition : definitions.entrySet()) {
      if (!configopts.contains("-D" + definition.getKey().replace(":PATH", "") + "=")) {
        words.add("-D" + definition.getKey() + "=" + definition.getValue());
      }
    }
    return String.join(" ", words);
  }

  private Value objectFolder() {
    Py separate = parameters.get("separate_build_dir");
    if (separate instanceof Py.Str name) {
      return part.path(part.late("%(builddir)s"), name.str());
    }
    return parameters.flag("separate_build_dir", true)
        ? part.late("%(builddir)s/" + whole.nextObjectFolder())
        : part.start();
  }

  List<Phase> meson() {
    String configopts = part.option("configopts");
    String command = parameters.text("configure_cmd", "meson");
    String version = whole.versionOf("Meson");
    boolean old = whole.has("Meson") && Versions.compare(version, "0.64") < 0;
    String level =
        whole.toolchainOption("noopt").truth()
            ? "0"
            : whole.toolchainOption("lowopt").truth()
                ? "1"
                : whole.toolchainOption("opt").truth() ? "3" : "2";
    List<Action> configure =
        part.run(
            part.option("preconfigopts"),
            command.equals("meson") && !old ? "meson setup" : command,
            "--prefix %(installdir)s",
            parameters.isSet("build_type")
                ? "--buildtype=" + parameters.text("build_type")
                : "--optimization="
                    + level
                    + (whole.toolchainOption("debug").truth() ? " --debug" : ""),
            configopts,
            configopts.contains("-Dlibdir") || configopts.contains("--libdir")
                ? ""
                : "-Dlibdir=lib",
            "-Db_ndebug=" + parameters.flag("ndebug", true),
            parameters.text("build_dir", "%(start_dir)s"));
    List<Action> test =
        parameters.get("runtest") instanceof Py.Str runtest && runtest.truth()
            ? part.run(parameters.text("pretestopts"), runtest.str(), parameters.text("testopts"))
            : List.of();
    return phases(objectFolder(), configure, ninja(), test, ninjaInstall());
  }

  private List<Action> ninja() {
    return part.run(
        part.option("prebuildopts"),
        parameters.text("build_cmd", "ninja"),
        JOBS,
        part.option("buildopts"));
  }

  private List<Action> ninjaInstall() {
    return part.run(
        part.option("preinstallopts"),
        parameters.text("install_cmd", "ninja"),
        JOBS,
        part.option("installopts"),
        "install");
  }

  List<Phase> scons() {
    String argument = parameters.isGiven("prefix_arg") ? parameters.text("prefix_arg") : "PREFIX=";
    String prefix = argument.isEmpty() ? "" : argument + "%(installdir)s";
    return phases(
        part.start(),
        List.of(),
        part.run(part.option("prebuildopts"), "scons", JOBS, part.option("buildopts"), prefix),
        test("scons"),
        part.run(
            part.option("preinstallopts"), "scons", prefix, "install", part.option("installopts")));
  }

  List<Phase> waf() {
    return phases(
        part.start(),
        part.run(
            part.option("preconfigopts"),
            "./waf configure --prefix=%(installdir)s",
            part.option("configopts")),
        part.run(part.option("prebuildopts"), "./waf build", part.option("buildopts")),
        test(""),
        part.run(part.option("preinstallopts"), "./waf install", part.option("installopts")));
  }

  static List<Phase> phases(
      Value folder,
      List<Action> configure,
      List<Action> build,
      List<Action> test,
      List<Action> install) {
    return List.of(
        new Phase("configure", folder, configure),
        new Phase("build", folder, build),
        new Phase("test", folder, test),
        new Phase("install", folder, install));
  }
}
