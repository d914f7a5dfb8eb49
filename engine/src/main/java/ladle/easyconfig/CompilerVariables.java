package ladle.easyconfig;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import ladle.easyconfig.python.Py;
import ladle.model.Action;
import ladle.model.Conventions;
import ladle.model.EnvChange;
import ladle.model.Recipe;
import ladle.model.Value;
import ladle.model.Versions;
import org.jspecify.annotations.Nullable;

/**
 * What EasyBuild's toolchains put in the environment beyond the engine's own compilers,
 * optimisation level and search paths.
 */
final class CompilerVariables {
  private static final Set<String> PLAIN_GCC = Set.of("GCC", "GCCcore");
  private static final Map<String, String> MPI =
      Vocabulary.pairs("gompi=OpenMPI foss=OpenMPI gmpich=MPICH gmpflf=MPICH");
  private static final Set<String> WITH_BLAS = Set.of("gfbf", "foss", "gmpflf");
  private static final Map<String, String> SWITCHES =
      Vocabulary.pairs(
          """
      debug=-g lto=-flto openmp=-fopenmp pic=-fPIC shared=-shared static=-static \
      unroll=-funroll-loops verbose=-v""");
  private static final Set<String> OTHER_OPTIONS =
      Vocabulary.words(
          """
      cciscxx cstd defaultopt defaultprec extra_cflags extra_cxxflags extra_f90flags extra_fcflags \
      extra_fflags f2c i8 ieee loose lowopt noopt opt optarch packed-linker-options precise r8 \
      rpath strict usempi vectorize veryloose""");

  private final Translation whole;
  private final Parameters parameters;
  private final Recipe.Builder recipe;

  CompilerVariables(Translation whole) {
    this.whole = whole;
    parameters = whole.file().parameters();
    recipe = whole.recipe();
  }

  static int maxJobs(Parameters parameters) {
    Py limit =
        parameters.get("maxparallel") instanceof Py.None
            ? parameters.get("parallel")
            : parameters.get("maxparallel");
    if (limit instanceof Py.None || limit instanceof Py.Bool) {
      return limit instanceof Py.Bool && !limit.truth() ? 1 : 0;
    }
    if (!limit.str().matches("[0-9]{1,6}")) {
      throw parameters.wrong(
          parameters.isGiven("maxparallel") ? "maxparallel" : "parallel", "a whole number", limit);
    }
    return Math.max(1, Integer.parseInt(limit.str()));
  }

  void add(List<Part> parts) {
    boolean compiles =
        Interpreters.uses(
            parts,
            block -> !block.isPrebuilt() && !block.isBundle() && block != Easyblock.MODULE_RC);
    // The system toolchain sets no flags, but when it stands in for another, the file counts on
    // them.
    boolean flags = !recipe.toolchain.isSystem() || !whole.file().toolchain().isSystem();
    boolean tuned = !(option("optarch") instanceof Py.Bool wanted) || wanted.truth();
    // Wheels hold binaries that were compiled elsewhere.
    boolean prebuilt =
        Interpreters.uses(parts, Easyblock::isPrebuilt)
            || recipe.sources.stream()
                .anyMatch(source -> source.downloads().get(0).fileName().endsWith(".whl"));
    recipe.conventions = new Conventions(flags && tuned, prebuilt, false, maxJobs(parameters));
    String name = recipe.toolchain.name();
    boolean known =
        recipe.toolchain.isSystem()
            || PLAIN_GCC.contains(name)
            || MPI.containsKey(name)
            || WITH_BLAS.contains(name);
    if (!known && compiles) {
      whole.refuse(
          parameters, "toolchain", "Ladle does not know the compilers of the toolchain " + name);
    } else if (known && flags && (compiles || hasCommands())) {
      addFlags(tuned);
      addMpi(MPI.get(name));
      addLibraries(name);
    }
    for (String unwanted : parameters.texts("unwanted_env_vars")) {
      recipe.environment.add(
          new Action.Env(EnvChange.Operation.UNSET, unwanted, Value.of(""), ":"));
    }
  }

  private boolean hasCommands() {
    return parameters.isSet("postinstallcmds")
        || parameters.isSet("install_cmd")
        || parameters.isSet("install_cmds")
        || parameters.isSet("preinstall_cmd");
  }

  private void addFlags(boolean tuned) {
    String common = commonFlags(tuned);
    String standard = option("cstd").truth() ? " -std=" + option("cstd").str() : "";
    String fortran =
        (on("i8") ? " -fdefault-integer-8" : "")
            + (on("r8") ? " -fdefault-real-8 -fdefault-double-8" : "")
            + (on("f2c") ? " -ff2c" : "");
    set("F90FLAGS", new Value.Variable("FCFLAGS"));
    append("CFLAGS", common + standard + extra("extra_cflags"));
    append("CXXFLAGS", common + standard + extra("extra_cxxflags"));
    append("FFLAGS", common + fortran + extra("extra_fflags"));
    append("FCFLAGS", common + fortran + extra("extra_fcflags"));
    append("F90FLAGS", common + fortran + extra("extra_f90flags"));
    set("OPTFLAGS", Value.of(level().isEmpty() ? "-O2" : level()));

    set("LIBS", Value.of("-lm -lpthread"));
    set("FLIBS", Value.of("-lgfortran"));
    if (on("cciscxx")) {
      set("CXX", new Value.Variable("CC"));
    }
  }

  private String level() {
    return on("noopt") ? "-O0" : on("lowopt") ? "-O1" : on("opt") && !on("defaultopt") ? "-O3" : "";
  }

  private String commonFlags(boolean tuned) {
    List<String> flags = new ArrayList<>();
    flags.add(level().isEmpty() && !tuned ? "-O2" : level());
    flags.add(
        option("optarch") instanceof Py.Str given
            ? (given.str().startsWith("-") ? "" : "-") + given.str()
            : "");
    if (option("vectorize") instanceof Py.Bool vectorize) {
      flags.add(vectorize.truth() ? "-ftree-vectorize" : "-fno-tree-vectorize");
    } else if (level().isEmpty()) {
      flags.add("-ftree-vectorize");
    }
    flags.add(precision());
    for (Map.Entry<Py, Py> entry : parameters.dict("toolchainopts").entries().entrySet()) {
      String name = entry.getKey().str();
      if (SWITCHES.containsKey(name)) {
        flags.add(entry.getValue().truth() ? SWITCHES.get(name) : "");
      } else if (!OTHER_OPTIONS.contains(name) && entry.getValue().truth()) {
        whole.refuse(
            parameters,
            "toolchainopts",
            "Ladle does not support the toolchain option '" + name + "'");
      }
    }
    flags.removeIf(String::isEmpty);
    return String.join(" ", flags);
  }

  private String precision() {
    boolean x86 = whole.platform().arch().equals("x86_64");
    String ieee = on("ieee") ? (x86 ? " -mieee-fp" : "") + " -fno-trapping-math" : "";
    if (on("strict") || on("precise")) {
      return ((x86 ? on("strict") ? "-mieee-fp -mno-recip" : "-mno-recip" : "") + ieee).strip();
    }
    String loose =
        !x86
            ? ""
            : on("loose")
                ? " -mrecip -mno-ieee-fp"
                : on("veryloose") ? " -mrecip=all -mno-ieee-fp" : "";
    return "-fno-math-errno" + loose + ieee;
  }

  private void addMpi(@Nullable String library) {
    if (library == null) {
      return;
    }
    for (String compiler : List.of("CC", "CXX", "F77", "F90", "FC")) {
      Value wrapper =
          Value.of(compiler.equals("CC") ? "mpicc" : compiler.equals("CXX") ? "mpicxx" : "mpifort");
      set(compiler + "_SEQ", new Value.Variable(compiler));
      set("MPI" + compiler, wrapper);
      if (on("usempi")) {
        set(compiler, wrapper);
      }
    }
    addFolders("MPI", library);
    set("OMPI_MCA_rmaps_base_oversubscribe", Value.of("1"));
  }

  private void addLibraries(String toolchain) {
    if (!WITH_BLAS.contains(toolchain)) {
      return;
    }
    boolean flexible = Versions.compare(recipe.toolchain.version(), "2021") >= 0;
    String blas = flexible ? "flexiblas" : "openblas";
    for (String name : List.of("BLAS", "LAPACK", "BLAS_LAPACK")) {
      addFolders(name, flexible ? "FlexiBLAS" : "OpenBLAS");
    }
    addLibrary("BLAS", blas, "gfortran");
    addLibrary("LAPACK", blas, "gfortran");
    addFolders("FFT", "FFTW");
    addFolders("FFTW", "FFTW");
    boolean parallel = MPI.containsKey(toolchain);
    set("LIBFFT", Value.of(parallel && on("usempi") ? "-lfftw3_mpi -lfftw3" : "-lfftw3"));
    set("LIBFFT_MT", Value.of("-lfftw3 -lpthread"));
    if (parallel) {
      addFolders("SCALAPACK", "ScaLAPACK");
      addLibrary("SCALAPACK", "scalapack", blas, "gfortran");
    }
  }

  private void addLibrary(String name, String... libraries) {
    set("LIB" + name, Value.of("-l" + String.join(" -l", libraries)));
    set("LIB" + name + "_MT", Value.of("-l" + String.join(" -l", libraries) + " -lpthread"));
  }

  private void addFolders(String name, String module) {
    Value root = new Value.Variable(Translation.rootVariable(module));
    set(name + "_INC_DIR", root.resolve("include"));
    set(name + "_LIB_DIR", root.resolve("lib"));
  }

  private Py option(String name) {
    return whole.toolchainOption(name);
  }

  private boolean on(String name) {
    return option(name).truth();
  }

  private String extra(String name) {
    return on(name) ? " " + whole.file().templates().early(option(name).str()) : "";
  }

  private void set(String name, Value value) {
    recipe.environment.add(Action.Env.set(name, value));
  }

  private void append(String name, String flags) {
    recipe.environment.add(
        new Action.Env(EnvChange.Operation.APPEND, name, Value.of(flags.strip()), " "));
  }
}
