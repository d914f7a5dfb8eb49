package ladle.toolchain;

import static ladle.testing.Toy.toy;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import ladle.testing.Result;
import ladle.testing.Site;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A site whose compilers are wrappers in its own modules, as on a Cray. */
class WrapperToolchainTest {
  private static final String TOOLCHAIN =
      """
      toolchain 'cpeGNU', extend: ['GCCcore', 'wrappers'], versions: '24.03',
          mpi: 'cray-mpich', blas: 'cray-libsci', options: 'dynamic'
      about 'The wrappers around GCC'
      compilers c: 'cc', cxx: 'CC', cpuFlags: false, runtimeLibraries: 'CRAY_LD_LIBRARY_PATH'
      """;
  private static final String MODULES = "dep external('PrgEnv-gnu'), external('cray-libsci')\n";
  private static final String WITH = "--toolchain=cpeGNU/24.03";

  private Site site;
  private Path vendor;
  private String sha256;

  @BeforeEach
  void installTheVendorsSoftware(@TempDir Path root) {
    site = new Site(root);
    vendor = root.resolve("pe");
    for (Map.Entry<String, String> wrapper : Map.of("cc", "gcc", "CC", "g++").entrySet()) {
      site.write(
          "pe/bin/" + wrapper.getKey(),
          """
          #!/bin/sh
          case "$*" in *-march=*|*-mcpu=*) echo "error: the wrapper chooses the CPU" >&2; exit 1; esac
          exec /usr/bin/%s "$@" -DWRAPPED_FOR="\\"${PE_ENV:?}\\"" -L"${LIBSCI:?}/lib" -lsci
          """
              .formatted(wrapper.getValue()));
    }
    site.write("pe/sci/lib/sci.c", "int sci(void) { return 42; }\n");
    site.write(
        "pe/core/PrgEnv-gnu/8.5.lua",
        """
        setenv('PE_ENV', 'GNU')
        prepend_path('PATH', '%1$s/bin')
        prepend_path('MODULEPATH', '%1$s/gnu')
        """
            .formatted(vendor));
    site.write(
        "pe/gnu/cray-libsci/24.03.lua",
        """
        setenv('LIBSCI', '%1$s/sci')
        prepend_path('CRAY_LD_LIBRARY_PATH', '%1$s/sci/lib')
        """
            .formatted(vendor));
    site.write("pe/gnu/cray-hdf5/1.14.lua", "setenv('HDF5_FOR', os.getenv('PE_ENV') or '')\n");
    site.shell("cd pe; chmod +x bin/*; gcc -shared -fPIC -o sci/lib/libsci.so sci/lib/sci.c")
        .succeeds();
    site.with("MODULEPATH", vendor.resolve("core").toString());
    sha256 =
        site.publish(
                "toy-1",
                Map.of(
                    "main.c",
                    """
                    #include <stdio.h>
                    int sci(void);
                    int main(void) { printf("%s %d\\n", WRAPPED_FOR, sci()); return 0; }
                    """,
                    "CMakeLists.txt",
                    """
                    cmake_minimum_required(VERSION 3.10)
                    project(toy C)
                    add_executable(toy main.c)
                    install(TARGETS toy)
                    """))
            .toString();
  }

  private void toolchain(String text) {
    site.write("recipes/toolchains/cpeGNU.groovy", text);
  }

  private void groovyToy(String compiler) {
    site.recipe(
        "toy-1",
        """
        recipe 'toy', '1'
        source 'https://example.org/toy-1.tar.gz', sha256: '%s'
        step('build') { run 'sh', '-c', '"$0" $CFLAGS $LDFLAGS -o toy main.c', %s }
        step('install') { run 'install', '-D', 'toy', prefix / 'bin/toy' }
        check { files 'bin/toy' }
        """
            .formatted(sha256, compiler));
  }

  private String easyconfigToy(String toolchain, String more) {
    return site.recipe(
            "toy-1-" + toolchain.replace('/', '-') + ".eb",
            """
            easyblock = 'CMakeMake'
            name = 'toy'
            version = '1'
            homepage = 'https://example.org'
            description = 'A toy'
            toolchain = {'name': '%s', 'version': '%s'}
            source_urls = ['https://example.org']
            sources = [SOURCE_TAR_GZ]
            checksums = ['%s']
            builddependencies = [('binutils', '2.42')]
            sanity_check_paths = {'files': ['bin/toy'], 'dirs': []}
            %s
            """
                .formatted(toolchain.split("/")[0], toolchain.split("/")[1], sha256, more))
        .toString();
  }

  private void toyRunsInAnEmptyEnvironment() {
    site.shell("env -i " + site.software("toy/1-cpeGNU-24.03") + "/bin/toy").prints("GNU 42");
  }

  @Test
  void oneFileMakesTheModuleAndBuildsAGroovyRecipe() {
    toolchain(TOOLCHAIN + MODULES + "module { setenv CRAYPE_LINK_TYPE: 'dynamic' }\n");
    groovyToy("cc");
    site.ladle("install", "toy", "--toolchain=cpegnu/24.03", "--dry-run")
        .succeeds()
        .says(vendor + "/bin/cc")
        .doesNotSay("-march");
    site.ladle("install", "toy", WITH).succeeds();

    toyRunsInAnEmptyEnvironment();
    loading("toy/1-cpeGNU-24.03", "command -v CC; echo $LIBSCI $CRAYPE_LINK_TYPE")
        .prints(vendor + "/bin/CC", vendor + "/sci dynamic");
    site.ladle("verify", "toy/1-cpeGNU-24.03", "cpeGNU/24.03").succeeds();
    assertThat(site.ladle("log", "toy/1-cpeGNU-24.03").all())
        .containsIgnoringCase("passed: built by cpeGNU/24.03");
    site.ladle("install", "toy", WITH, "--module-only").succeeds();
    site.ladle("outdated").succeeds().says("up to date");
  }

  @ParameterizedTest
  @ValueSource(strings = {"cpeToolchain", "CrayToolchain"})
  void anEasyconfigNamesItAndTheSiteHasAFileForItsModule(String easyblock) {
    toolchain(TOOLCHAIN);
    site.recipe(
        "cpeGNU-24.03.eb",
        """
        easyblock = 'EASYBLOCK'
        name = 'cpeGNU'
        version = '24.03'
        homepage = 'https://example.org'
        description = 'The wrappers'
        toolchain = SYSTEM
        dependencies = [('PrgEnv-gnu', EXTERNAL_MODULE), ('cray-libsci/%(version)s', EXTERNAL_MODULE)]
        moduleclass = 'toolchain'
        """
            .replace("EASYBLOCK", easyblock));
    String toy =
        easyconfigToy(
            "cpeGNU/24.03",
            """
            toolchainopts = {'usempi': True, 'dynamic': True, 'pic': True}
            dependencies = [('cray-hdf5', EXTERNAL_MODULE)]
            postinstallcmds = ['echo "$CC,$CXX,$MPICC,$LIBBLAS,$HDF5_FOR,$CFLAGS" > %(installdir)s/seen']
            """);
    site.ladle("install", toy).succeeds();

    toyRunsInAnEmptyEnvironment();
    assertThat(site.software("toy/1-cpeGNU-24.03").resolve("seen"))
        .hasContent("cc,CC,cc,,GNU,-O2 -ftree-vectorize -fno-math-errno -fPIC");
    loading("toy/1-cpeGNU-24.03", "toy; echo $HDF5_FOR").prints("GNU 42", "GNU");
  }

  @Test
  void aFileIsMovedToItWhereAnotherToolInstalledItsModule() {
    toolchain(TOOLCHAIN);
    site.write("pe/core/cpeGNU/24.03.lua", "load('PrgEnv-gnu')\nload('cray-libsci')\n");
    String toy = easyconfigToy("GCCcore/13.3.0", "dependencies = [('cray-hdf5', EXTERNAL_MODULE)]");
    site.ladle("install", toy, WITH).succeeds();
    toyRunsInAnEmptyEnvironment();
  }

  @Test
  void inAHierarchyItsModuleOpensTheLevelOfWhatItBuilds() {
    toolchain(TOOLCHAIN + MODULES);
    groovyToy("cc");
    site.ladle("install", "toy", WITH, "--naming=hierarchical").succeeds();
    assertThat(site.layout().modules().resolve("Toolchain/cpeGNU/24.03/toy/1.lua")).exists();
    site.shell(
            "module use $PWD/pe/core $PWD/prefix/modules/all/Core; module load cpeGNU/24.03; module load toy/1; toy")
        .prints("GNU 42");
  }

  @Test
  void anEditedFileOutdatesWhatItReaches() {
    toolchain(TOOLCHAIN + MODULES);
    groovyToy("cc");
    site.ladle("install", "toy", WITH).succeeds();

    toolchain("// A remark\n" + TOOLCHAIN + MODULES);
    site.ladle("outdated").says("up to date");
    toolchain(TOOLCHAIN + MODULES + "module { setenv SITE: 'here' }\n");
    site.ladle("outdated").says("ladle module cpeGNU/24.03").doesNotSay("--rebuild");
    toolchain(TOOLCHAIN.replace(", cxx: 'CC'", "") + MODULES);
    site.ladle("outdated")
        .says(
            "names other compilers", "ladle install --rebuild cpeGNU/24.03", "toy/1-cpeGNU-24.03");
    site.ladle("install", "--rebuild", "cpeGNU/24.03", "toy/1-cpeGNU-24.03").succeeds();
    site.ladle("outdated").says("up to date");
  }

  @Test
  void theHostsCcNeverStandsInForAWrapperThatIsMissing() {
    toolchain(TOOLCHAIN + MODULES);
    groovyToy("cc");
    site.ladle("install", "cpeGNU/24.03").succeeds();
    site.shell("rm pe/bin/cc").succeeds();

    String absence = "do not provide its compiler cc";
    site.ladle("doctor", "toy", WITH).fails().says(absence);
    site.ladle("install", "toy", WITH).fails().says(absence);
    site.ladle("verify", "cpeGNU/24.03").fails().says(absence);
  }

  @Test
  void theShellOfAFailedBuildHasTheWrappers() {
    toolchain(TOOLCHAIN + MODULES);
    groovyToy("'false'");
    site.ladle("install", "toy", WITH).failedAt("build");
    site.process("shell", "toy", WITH, "-c", "echo $CC,$CFLAGS,$PE_ENV")
        .says(vendor + "/bin/cc,-O2,GNU");
  }

  private Result loading(String module, String script) {
    return site.shell("module use $PWD/pe/core; module load " + module + "; " + script);
  }
}
