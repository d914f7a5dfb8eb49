package ladle.diagnose;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import ladle.testing.SiteTest;
import ladle.testing.Toy;
import org.junit.jupiter.api.Test;

class DoctorTest extends SiteTest {
  private static final String LIBDEVICE =
      """
      def cuda = dep(external('CUDA/12.6.0', rootFrom: 'CUDA_HOME'))
      requiresPath cuda.root / 'nvvm/libdevice/libdevice*.bc', problem: 'the CUDA root has no libdevice', fix: 'install nvvm'
      """;

  @Test
  void doctorDescribesTheHostAndChangesNothing() {
    JsonObject report = site.ladle("doctor", "--json").succeeds().json();
    assertThat(report.getAsJsonObject("host").get("arch").getAsString())
        .isEqualTo(site.shell("uname -m").out().strip());
    assertThat(report.getAsJsonArray("tools").toString()).contains("GNU Make", "lmod");
    assertThat(site.prefix()).doesNotExist();
  }

  @Test
  void doctorShowsGpusAndWhatTheirToolComplainsOf() {
    tool("nvidia-smi", "echo '9.0, 570.1, H100'; echo '9.0, 570.1, H100'; echo 'GPU2 is lost'");
    site.with("PATH", site.root().resolve("tools") + ":/usr/bin:/bin");
    site.ladle("doctor")
        .succeeds()
        .says("2 x H100 (9.0), driver nvidia 570.1", "warning: ", "GPU2 is lost");
  }

  @Test
  void doctorFindsACompilerThatCannotBuild() {
    tool("gcc", "echo 'ld: cannot find crt1.o' >&2; exit 1");
    site.ladle("doctor", "--system-path", "tools")
        .fails()
        .says("cannot build a program", "cannot find crt1.o");
  }

  @Test
  void allMissingOsPackagesOfAPlanGetOneCommandAndNothingIsBuilt() {
    Toy base =
        Toy.named("base")
            .with("requiresOs header: 'frob.h', deb: 'libfrob-dev', rpm: 'libfrob-dev'");
    site.add(base);
    Toy top =
        Toy.toy()
            .dependingOn(base)
            .with(
                """
        requiresOs command: 'frobgen', deb: 'frobgen', rpm: 'frobgen'
        requiresOs library: 'knob', deb: 'libknob-dev', rpm: 'libknob-dev'
        requiresOs package: 'twiddle-data'
        requiresOs command: ['frobgen', 'make']
        requiresOs header: 'stddef.h'
        requiresOs library: 'stdc++'
        requiresOs package: ['libc6', 'glibc']
        """);
    String command = " install libfrob-dev frobgen libknob-dev twiddle-data\n";
    site.install(top).fails().says(command, "the header frob.h, for base/1.0");
    assertThat(site.software("base/1.0")).doesNotExist();
    site.ladle("doctor", "toy").fails().says(command, "1 problem found");
    site.ladle("install", "toy", "--dry-run").succeeds().says(command);
  }

  @Test
  void aCompilerThatIsTooOldOrLacksOpenMpIsFoundFirst() {
    site.add(
        Toy.toy()
            .with(
                """
        requiresCompiler 'cxx', flags: ['-std=c++11'], problem: 'no C++11', fix: 'none needed'
        requiresCompiler 'cxx', flags: ['-std=c++41'], problem: 'the compiler is too old', fix: 'use a newer --toolchain'
        requiresCompiler 'c', flags: ['-nostdinc', '-I.'], program: '#include <omp.h>', problem: 'there is no omp.h', fix: 'add OpenMP'
        """));
    site.ladle("doctor", "toy")
        .fails()
        .says("toy/1.0: the compiler is too old", "-std=c++41", "omp.h: No such file", "2 problems")
        .doesNotSay("no C++11");
  }

  @Test
  void aCpuThatTheCompilerDoesNotKnowIsRefused() {
    site.install(Toy.toy(), "--cpu", "abacus")
        .fails()
        .says("does not know the CPU abacus")
        .doesNotSay("failed in step");
  }

  @Test
  void aMissingExternalModuleIsFoundAndThenAMissingLibdevice() {
    site.add(Toy.toy().with(LIBDEVICE + "requiresOs command: 'frobgen'"));
    site.ladle("doctor", "toy").fails().says("CUDA/12.6.0 does not load", "the command frobgen");

    site.add(Toy.toy().with(LIBDEVICE));
    site.write(
        "others/CUDA/12.6.0.lua", "setenv('CUDA_HOME', '" + site.root().resolve("cuda") + "')");
    site.write("cuda/bin/nvcc", "");
    site.with("MODULEPATH", site.root().resolve("others").toString());
    site.ladle("doctor", "toy")
        .fails()
        .says("the CUDA root has no libdevice", "cuda/nvvm/libdevice/libdevice*.bc");

    site.write("cuda/nvvm/libdevice/libdevice.10.bc", "");
    site.ladle("doctor", "toy").succeeds().says("No problems found");
  }

  @Test
  void whatADependencyMustBringIsCheckedOnceItIsInstalled() {
    site.add(Toy.named("base"));
    Toy top =
        Toy.toy()
            .with(
                "requiresPath dep('base/1.0').root / 'share/tables', problem: 'base has no tables', fix: 'rebuild it'");
    site.add(top);
    site.ladle("doctor", "toy")
        .succeeds()
        .says("once its dependencies are installed: base has no tables");
    site.install(top).failedAt("requirements").says("base has no tables");
  }

  @Test
  void tooLittleDiskIsFoundFirst() {
    site.install(Toy.toy().with("resources disk: '900000G'"))
        .fails()
        .says("toy/1.0 needs 9", "TB of disk", "--build-dir");
  }

  @Test
  void aPrefixThatCannotBeWrittenIsOneProblem() {
    site.add(Toy.toy());
    site.write("file", "");
    site.ladle("doctor", "--prefix", "file/ladle")
        .fails()
        .says("file is not a folder", "1 problem found");
    site.ladle("install", "toy", "--prefix", "file/ladle").fails().says("file is not a folder");
  }

  @Test
  void whatIsInstalledNeedsNothingMore() {
    tool("frobgen", "true");
    site.install(Toy.toy().with("requiresOs command: 'frobgen'"), "--system-path", "tools")
        .succeeds();
    site.ladle("doctor", "toy").succeeds().says("nothing");
  }

  @Test
  void anInstallWhoseProgramNeedsALibraryFromTheBuildFolderFails() {
    String link =
        "echo 'int f;' | gcc -shared -xc - -o liba.so; gcc main.c -o $1/bin/other -Wl,--no-as-needed,-rpath,$PWD -L. -la";
    site.install(Toy.toy().running("install", link))
        .failedAt("check")
        .says("bin/other needs liba.so, which it finds only in the build folder");
    assertThat(site.moduleFile("toy/1.0")).doesNotExist();
  }

  private void tool(String name, String script) {
    assertThat(
            site.write("tools/" + name, "#!/bin/sh\n" + script + "\n").toFile().setExecutable(true))
        .isTrue();
  }
}
