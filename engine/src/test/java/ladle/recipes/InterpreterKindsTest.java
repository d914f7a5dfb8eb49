package ladle.recipes;

import java.util.List;
import java.util.Map;
import ladle.testing.PlainEasyconfig;
import ladle.testing.Result;
import ladle.testing.Site;
import ladle.testing.SiteTest;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Dry runs of the kinds for Python, Perl and R, and for their packages. */
class InterpreterKindsTest extends SiteTest {
  private static final String CHECKSUM = "'" + "0".repeat(64) + "'";

  @BeforeEach
  void describeWhatTheyStandOn() {
    site.recipe(
        "toolchains/lab.groovy",
        """
        toolchain 'lab', extend: ['GCCcore', 'libraries']
        dep 'OpenBLAS/1', 'OpenMPI/1'
        useMpi 'OpenMPI'
        useBlas 'OpenBLAS'
        """);
    for (String module :
        List.of(
            "OpenBLAS/1",
            "OpenMPI/1",
            "Python/3.12.3",
            "Tk/8.6.14",
            "libreadline/8",
            "ncurses/6",
            "imkl/1")) {
      String[] parts = module.split("/");
      write(parts[0], parts[1], "SYSTEM", "easyblock = 'Bundle'");
    }
  }

  private String write(String name, String version, String toolchain, String body) {
    String head =
        "name = '%s'\nversion = '%s'\nhomepage = 'https://example.org'\ndescription = 'For tests'\ntoolchain = %s\n";
    String file = name + "-" + version + (toolchain.equals("SYSTEM") ? "" : "-lab-1") + ".eb";
    return site.recipe(file, head.formatted(name, version, toolchain) + body).toString();
  }

  /** In {@code body}, {@code @NAME/VERSION} is a dependency and {@code SUM} gives a checksum. */
  private Result dryRun(String name, String version, String body) {
    String file =
        write(
            name,
            version,
            "{'name': 'lab', 'version': '1'}",
            "source_urls = ['https://example.org']\nsources = ['source.tar.gz']\nchecksums = ["
                + CHECKSUM
                + "]\n"
                + body.replaceAll("@(\\w+)/([\\d.]+)", "('$1', '$2', '', SYSTEM)")
                    .replace("SUM", "{'checksums': [" + CHECKSUM + "]}"));
    return new DryRun(site, file, "x86_64").with();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          Python         | 3.13.1 |                                                    | --enable-optimizations & --with-lto & sitecustomize.py | --with-threads
          Python         | 3.13.1 | optimized = use_lto = install_pip = False          | --with-ensurepip=no                                    | --with-lto & bin/pip
          Python         | 2.7.18 | dependencies = [@libreadline/8, @ncurses/6]        | --enable-unicode=ucs4 & libncurses.a & Setup.dist      | --enable-optimizations
          Python         | 3.13.1 | exts_list = [('pip', '24', SUM)]; buildopts = 'Q=' | python -m pip install & import pip                     | --ignore-installed & PYTHONPATH & python3 -c
          Tkinter        | 3.10.4 | dependencies = [@Tk/8.6.14]                        | --with-tcltk-libs & -ltk8.6 & _tkinter                 | TCLTK_LIBS
          Tkinter        | 3.12.3 | dependencies = [@Tk/8.6.14]                        | TCLTK_LIBS                                             | --with-tcltk
          Perl           | 5.40.0 | exts_list = [('A::B', '1', SUM)]                   | -Dusethreads & test_harness & perldoc -lm A::B         | PERL5LIB
          Perl           | 5.38.0 | configopts = '-Dccflags=-g'; runtest = False       | -Dccflags=-g                                           | -Dccflags=-O & test_harness
          R              | 4.5.1  | exts_list = ['base', ('cli', '3', SUM)]            | BLAS_LIBS & /lib/R/library & library(base)             | R_LIBS_SITE
          R              | 4.5.1  | exts_list = [('Rmpi', '0.7', SUM)]                 | --with-Rmpi-type=OPENMPI & --with-x=no                 | --with-tk-config
          R              | 4.5.1  | exts_list = [('Rserve', '1.8-15', SUM)]            | --configure-vars                                       | --configure-args
          reticulate     | 1.40.0 | dependencies = [@Python/3.12.3]                    | RETICULATE_PYTHON & Python/3.12.3/bin/python           | EBROOTPYTHON:-
          numpy          | 1.24.2 | dependencies = [@Python/3.12.3]                    | atlas_libs = openblas & gnu95 & numpy/core/include     | -Csetup-args
          numpy          | 2.3.1  | dependencies = [@Python/3.12.3]                    | -Dblas-order=openblas & spin test                      | site.cfg
          numpy          | 2.3.1  | runtest = False                                    | -Dallow-noblas=false                                   | spin test
          scipy          | 1.8.1  | dependencies = [@Python/3.12.3]                    | gnu95 & scipy.test                                     | meson
          scipy          | 1.13.1 | enable_slow_tests = True                           | -Dlapack=openblas & dev.py & -m full & egg-info        | gnu95
          numexpr        | 2.10.0 | dependencies = [@imkl/1]                           | libraries = mkl_rt & use_vml                           | mkl_libs
          netcdf4-python | 1.7.2  | toolchainopts = {'usempi': True}                   | mpirun -n 1 ncinfo & HDF5_DIR & LDSHARED='mpicc -shared' | import netcdf4_python
          pybind11       | 2.13.6 | dependencies = [@Python/3.12.3]                    | make check & pip install & make install                | ctest
          sympy          | 1.13.3 | dependencies = [@Python/3.12.3]                    | export Python3_ROOT_DIR=                               | python3 -m pip
          sympy          | 1.10.1 | dependencies = [@Python/3.12.3]; use_pip = False   | mkdir -p & setup.py install                            | --root=/
          sympy          | 1.14.0 |                                                    | setup.py test & isympy --help                          | trial
          cryptography   | 38.0.3 |                                                    | -pthread & hazmat.bindings                             | cargo
          libxml2        | 2.13.4 |                                                    | --without-python & include/libxml2 & make check        | site-packages
          libxml2        | 2.9.13 | dependencies = [@Python/3.12.3]                    | python3.12/site-packages/libxml2mod.so                 | --enable-static
          Rust           | 1.85.1 | channel = 'nightly'                                | rust.channel=nightly & ninja=false & x.py install      | make install
          """)
  void aKindFollowsItsVersionAndItsParameters(
      String name, String version, String body, String shown, String absent) {
    dryRun(name, version, body == null ? "" : body)
        .succeeds()
        .says(shown.split(" & "))
        .doesNotSay(absent.split(" & "));
  }

  @Test
  void aPackageThatNeedsItsPthFileIsFoundByAPythonWithTheSiteScript() {
    PlainEasyconfig.add(
        site,
        "toy",
        Map.of("toy.pth", "hidden", "hidden/toy.py", "print('by its .pth file')"),
        """
        easyblock = 'Binary'
        extract_sources = True
        install_cmd = 'mkdir -p %(installdir)s/lib/python%(pyshortver)s && cp -r . %(installdir)s/lib/python%(pyshortver)s/site-packages'
        sanity_check_paths = {'files': [], 'dirs': ['lib']}
        """);
    site.ladle("install", "toy-1.eb").succeeds();

    site.withModule(
            "toy/1",
            "PYTHONPATH=" + Site.CHECKOUT.resolve("recipes/kinds") + " python3 -Bc 'import toy'")
        .prints("by its .pth file");
  }

  @Test
  void pipCountsABundlesDummyPackagesAsInstalled() {
    write(
        "wheels",
        "1",
        "SYSTEM",
        "easyblock = 'PythonBundle'\ndummy_package = True\nexts_list = [('vendor-blas', '12.8')]");
    site.ladle("install", "wheels-1.eb").succeeds();

    site.withModule("wheels/1", "/usr/bin/python3 -m pip list --format=freeze | grep vendor")
        .prints("vendor-blas==12.8");
  }

  private void addLibraryOfOneWord() {
    PlainEasyconfig.add(
        site,
        "word",
        Map.of("word.c", "int word(void) { return 42; }"),
        """
        easyblock = 'ConfigureMake'
        skipsteps = ['configure', 'build']
        install_cmd = 'mkdir %(installdir)s/lib && gcc -shared -fPIC word.c -o %(installdir)s/lib/libword.so'
        sanity_check_paths = {'files': ['lib/libword.so'], 'dirs': []}
        """);
  }

  @Test
  void aPythonPackageOpensItsDependencysLibraryByNameWhileItIsBuilt() {
    addLibraryOfOneWord();
    PlainEasyconfig.add(
        site,
        "toy",
        Map.of(
            "toy.py", "import ctypes; answer = ctypes.CDLL('libword.so').word()",
            "setup.py",
                "import setuptools, toy; setuptools.setup(name='toy', version=str(toy.answer), py_modules=['toy'])"),
        "easyblock = 'PythonPackage'\ndependencies = [('word', '1')]\nsanity_pip_check = False");
    site.ladle("install", "toy-1.eb").succeeds();

    site.withModule("toy/1", "/usr/bin/python3 -c 'import toy; print(toy.answer)'").prints("42");
  }

  @Test
  void anRPackageLoadsItsDependencysLibraryAndHidesNoPackageOfTheHosts() {
    addLibraryOfOneWord();
    PlainEasyconfig.add(
        site,
        "toy",
        Map.of(
            "DESCRIPTION", "Package: toy\nVersion: 1.0\nTitle: Toy\nLicense: MIT\n",
            "NAMESPACE", "useDynLib(toy)\n",
            "src/Makevars", "PKG_LIBS = -Wl,-rpath,/of/another/build -lword\n",
            "src/toy.c", "int word(void);\nvoid ask(int *answer) { *answer = word(); }"),
        "easyblock = 'RPackage'\ndependencies = [('word', '1')]");
    site.ladle("install", "toy-1.eb").succeeds();

    site.withModule("toy/1", "Rscript -e 'library(toy); cat(.C(\"ask\", 0L)[[1]])'").prints("42");
    site.withModule("toy/1", "Rscript -e 'cat(.libPaths())'").says("/usr/lib/R/site-library");
  }

  @Test
  void ctypesIsPatchedOnlyForASiteWithoutTheLibraryPath() {
    site.write("recipes/ctypes.patch", "--- a/x\n+++ b/x\n@@ -1 +1 @@\n-a\n+b\n");
    String body = "patch_ctypes_ld_library_path = 'ctypes.patch'\n";

    dryRun("Python", "3.13.1", body).succeeds().doesNotSay("ctypes.patch");
    dryRun("Python", "3.13.1", body + "without_ld_library_path = True")
        .succeeds()
        .says("ctypes.patch", "find_library");
  }
}
