package ladle.recipes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import ladle.testing.Result;
import ladle.testing.SiteTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The kinds of single libraries and programs, on files and sources that only resemble theirs. */
class ApplicationKindsTest extends SiteTest {
  private static final String SYSTEM = "toolchain = SYSTEM";
  private static final String GOMPI = "toolchain = {'name': 'gompi', 'version': '2023b'}";

  @ParameterizedTest(name = "{0} {1} {2}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          CMake/3.31.8     | zlib | configopts = '--no-qt-gui'            | --parallel=2 --no-qt-gui -- -DCMAKE_USE_OPENSSL=ON -DCMAKE_USE_SYSTEM_ZLIB=ON | SYSTEM_CURL
          CMake/4.2.1      | zlib | configopts = '--no-system-zlib -- -DA=%(installdir)s' | /4.2.1 -DCMAKE_USE_OPENSSL=ON | SYSTEM_ZLIB
          CMake/4.2.1      |      | use_openssl = False                   | /bin/cmake4                            | OPENSSL
          freetype/2.13.3  |      |                                       | /include/freetype2")                   |
          DB/18.1.40       |      |                                       | /build_unix                            |
          Boost/1.55.0     | zlib | configopts = '--without-libraries=python,log' | --without-python --without-log --without-mpi threading=multi --layout=system | ./b2
          Boost/1.88.0     |      | configopts = '--with-libraries=regex --libdir=%(installdir)s' | --with-regex threading=single,multi    | --without-mpi
          Boost/1.90.0     |      | toolset = 'intel-linux'               | toolset=intel cxxflags=                | libboost_system
          Boost/1.88.0     | Python | only_python_bindings = True         | lib/libboost_python312.so              | BOOST_ROOT
          Mesa/24.1.3      |      |                                       | -Dgallium-drivers=swrast               |
          Mesa/25.1.3      |      | configopts = '-Dgallium-drivers=zink' | -Dgallium-drivers=zink                 | llvmpipe
          Eigen/3.4.0      |      |                                       | -DINCLUDE_INSTALL_DIR:PATH=include     |
          SWIG/4.3.1       |      | configopts = '--with-lua'             | --without-tcl --without-python         | --without-lua
          Qt/5.15.16       | Ninja |                                      | export NINJAFLAGS=-j2                  | --prefix
          Lua/5.4.8        |      |                                       | linux 'MYCFLAGS=-DLUA_COMPAT_5_1       | ./configure
          OpenCV/4.12.0    | zlib |                                       | /libz.so -DWITH_GTK=OFF                | WITH_IPP
          Score-P/8.4      | PDT  |                                       | build-mpi/configure                    | --with-mpi
          Score-P/9.4      | PDT  |                                       | /PDT/3.12.3/bin                        | build-mpi/configure
          SAMtools/0.1.20  |      |                                       | expect file bin/bcftools               | make install
          SAMtools/1.21    |      |                                       | htslib-*/libhts.a                      | libbam.a
          Bowtie2/2.5.4    |      |                                       | CPP=g++ CXX=g++                        | make install
          BWA/0.7.19       |      | buildopts = 'CC=mine'                 | CC=mine CFLAGS=                        | $CC
          Ruby/3.4.7       |      | exts_list = [('a', '1', {'source_tmpl': 'a.gem'})] | gem install --bindir | GEM_HOME
          """)
  void eachKindAddsWhatItsPackageNeeds(
      String module, String dependency, String line, String present, String absent) {
    String needs = "";
    if (dependency != null) {
      bundle(dependency, "3.12.3", "");
      needs = "\ndependencies = [('%s', '3.12.3')]".formatted(dependency);
    }

    Result run = dryRun(module, SYSTEM, (line == null ? "" : line) + needs).says(present);

    if (absent != null) {
      assertThat(run.out()).doesNotContain(absent);
    }
  }

  @Test
  void kindsFollowTheToolchainsMpi() {
    gompi();

    dryRun("Score-P/9.4", GOMPI, "").says("--with-nocross-compiler-suite=gcc --with-mpi=openmpi");
    dryRun("ESMF/8.9.0", GOMPI, "disable_lapack = True")
        .says("ESMF_COMM=openmpi", "ESMF_COMPILER=gfortran", "ESMF_MOAB=OFF");
    dryRun("Boost/1.88.0", GOMPI, "boost_mpi = True; toolchainopts = {'usempi': True}")
        .says("using mpi : mpicxx ;", "lib/libboost_mpi.so")
        .doesNotSay("--without-mpi");
  }

  @Test
  void whatAKindCannotBuildIsSaidBeforehand() {
    gompi();

    dryRun("ESMF/8.9.0", GOMPI, "").says("needs a toolchain with a LAPACK");
    dryRun("Armadillo/12.8.0", GOMPI, "").says("needs a toolchain with a BLAS");
    dryRun("Boost/1.88.0", GOMPI, "boost_mpi = True").isRefused().says("option usempi");
  }

  @Test
  void boostsLibrariesWithThreadsGetPlainNames() {
    String bootstrap = "#!/bin/sh\necho 'using gcc ;' > project-config.jam";
    String b2 =
        """
        #!/bin/sh
        p=${2#--prefix=}
        case $* in *install) mkdir -p $p/lib $p/include/boost; cp user-config.jam $p/include/boost
          for name in system-x64.so system-mt-x64.so thread-mt-x64.so thread-mt-x64.so.1.88.0; do
            echo $name > $p/lib/libboost_$name
          done
        esac
        """;

    install(
        "Boost/1.88.0",
        Map.of("bootstrap.sh", bootstrap, "b2", b2),
        SYSTEM + "\nsanity_check_paths = {'files': ['lib/libboost_thread.so'], 'dirs': []}");

    site.withModule(
            "Boost", "cd $BOOST_ROOT; cat lib/libboost_{system.so,thread.so.1*} include/*/*")
        .prints("system-mt-x64.so", "thread-mt-x64.so.1.88.0", "using gcc : : g++ ;");
  }

  @Test
  void pdtsProgramsAreOnThePathWhateverItCallsTheArchitecture() {
    String configure =
        """
        #!/bin/sh
        cd ${1#-prefix=} && mkdir -p include odd64/bin odd64/lib && ln -s odd64 cray
        printf '#!/bin/sh\\necho parsed' > odd64/bin/cparse && chmod +x odd64/bin/cparse
        echo > include/pdb.h; echo > odd64/lib/libpdb.a
        """;

    install("PDT/3.25.2", Map.of("configure", configure, "Makefile", "install:"), SYSTEM);

    site.withModule("PDT", "cparse; readlink $EBROOTPDT/lib").prints("parsed", "odd64/lib");
  }

  @Test
  void buildenvGivesItsUserTheToolchainsVariables() {
    gompi();
    site.recipe("rules/policy", "useSystem 'GCCcore'");
    site.recipe(
        "buildenv-default-gompi-2023b.eb",
        "easyblock = 'BuildEnv'; name = 'buildenv'; version = 'default'\n" + GOMPI);

    site.with("LADLE_POLICY", site.recipes().resolve("rules/policy.groovy").toString())
        .ladle("install", "buildenv-default-gompi-2023b.eb", "--optimize=1")
        .succeeds();

    site.withModule("buildenv", "echo $CC $MPICC $LIBS ${CFLAGS%% *} ${!OMPI_MCA_*}")
        .prints("gcc mpicc -lm -lpthread -O1");
  }

  private void gompi() {
    bundle("GCCcore", "13.2.0", "");
    bundle("GCC", "13.2.0", "('GCCcore', '13.2.0')");
    bundle("OpenMPI", "4.1.6", "");
    bundle("gompi", "2023b", "('GCC', '13.2.0'), ('OpenMPI', '4.1.6')");
  }

  private void bundle(String name, String version, String dependencies) {
    site.recipe(
        name + "-" + version + ".eb",
        "easyblock = 'Bundle'; %s; name, version = '%s', '%s'; dependencies = [%s]"
            .formatted(SYSTEM, name, version, dependencies));
  }

  private Result dryRun(String module, String toolchain, String body) {
    return new DryRun(site, file(module, Map.of(), toolchain + "\n" + body), "x86_64")
        .withFlags("-j2");
  }

  private void install(String module, Map<String, String> files, String body) {
    site.ladle("install", file(module, files, body)).succeeds();
  }

  private String file(String module, Map<String, String> files, String body) {
    String stem = module.replace('/', '-');
    String text =
        """
        name, version = '%s'.split('/')
        source_urls = ['https://example.org']
        sources = [SOURCE_TAR_GZ]
        checksums = ['%s']
        %s
        """;
    return site.write(stem + ".eb", text.formatted(module, site.publish(stem, files), body))
        .toString();
  }
}
