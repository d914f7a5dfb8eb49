package ladle.recipes;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import ladle.dsl.Desk;
import ladle.model.Requirement;
import ladle.model.Sha256;
import ladle.testing.Result;
import ladle.testing.SiteTest;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/**
 * The shipped recipe's own steps, on a stand-in that has the known habits of NVIDIA's installer.
 */
class CudaRecipeTest extends SiteTest {
  private static final Path LOG = Path.of("/tmp/cuda-installer.log");

  private static final String INSTALLS =
      """
      case "$*" in *--override*) ;; *) echo 'Failed to verify gcc version'; exit 1;; esac
      for flag; do case $flag in --toolkitpath=*) cd "${flag#*=}";; esac; done
      mkdir -p bin lib64 nvvm/libdevice
      touch lib64/libcudart.so nvvm/libdevice/libdevice.10.bc
      printf '#!/bin/sh\\necho release 1.0\\n' > bin/nvcc
      chmod +x bin/nvcc""";

  @AfterEach
  void removeLog() throws IOException {
    Files.deleteIfExists(LOG);
  }

  private Result install(String installer) throws IOException {
    String archive =
        """
        for target; do :; done
        mkdir -p "$target"
        cat > "$target/cuda-installer" <<'END'
        #!/bin/sh
        echo 'only in its log' > %s || kill -SEGV $$
        %s
        END
        chmod +x "$target/cuda-installer"
        """
            .formatted(LOG, installer);
    StringBuilder checksums = new StringBuilder();
    for (String arch : new String[] {"", "_sbsa", "_ppc64le"}) {
      String name = "cuda_1.0.0_1_linux" + arch + ".run";
      Path file = Files.writeString(site.mirror().resolve(name), archive);
      checksums.append(Sha256.of(file)).append("  ").append(name).append('\n');
    }
    site.write("recipes/checksums/CUDA.sha256", checksums.toString());
    site.recipe(
        "CUDA-1.0.0",
        """
        recipe 'CUDA', '1.0.0'
        include 'CUDA/cuda-common', driver: '1', architectures: [platform.arch]
        resources disk: '1M'
        """);
    return site.ladle("install", "CUDA/1.0.0", "--option", "acceptLicense=true");
  }

  @Test
  void itInstallsWhateverTheSystemsCompilerAndLeavesNoLogForTheNextUser() throws IOException {
    install(INSTALLS).succeeds();

    assertThat(LOG).doesNotExist();
  }

  @Test
  void aFailedInstallersLogMovesIntoTheBuildsLog() throws IOException {
    install("exit 3").failedAt("install");

    assertThat(LOG).doesNotExist();
    site.ladle("log", "CUDA/1.0.0").says("only in its log");
  }

  @Test
  void aLogThatCannotBeRemovedIsNamedBeforeTheInstallerCrashesOnIt() throws IOException {
    // Unlike another user's file, a folder also stops root.
    Files.createDirectory(LOG);

    install(INSTALLS).failedAt("install").says("error: " + LOG + " would crash the installer");
  }

  @Test
  void aDotEbFileGetsStubsForTheDriverAloneAndLinksWithoutVersions() throws IOException {
    VendorFiles files = new VendorFiles(site);
    String archive =
        "mkdir $4; cd $4; cat > cuda-installer <<'END'\n%sEND\nchmod +x cuda-installer"
            .formatted(VendorFiles.installer("cuda"));
    files.write("CUDA/12.4.1", files.scripts(archive, "cuda.run") + "host_compilers = ['g++']");
    Path policy = site.write("policy.groovy", "amend('CUDA') { resources disk: '1M' }");
    site.with("LADLE_POLICY", policy.toString());

    site.ladle("install", "CUDA/12.4.1").isRefused().says("--accept-eula-for");
    site.ladle("install", "CUDA/12.4.1", "--option", "CUDA:acceptLicense=true").succeeds();

    String script =
        """
        cd $CUDA_HOME; ls stubs/lib; nvcc_g++ x.cu; realpath include/cupti.h pkgconfig/nvidia-ml.pc
        env | grep PATH=.*/stubs/ | grep -v ^_ | cut -d= -f1""";
    assertThat(files.loading("CUDA", script))
        .containsExactly(
            "libcuda.so",
            "libcuda.so.1",
            "-ccbin=g++ x.cu",
            "CUDA/12.4.1/extras/CUPTI/include/cupti.h",
            "CUDA/12.4.1/pkgconfig/nvidia-ml-12.4.pc",
            "LIBRARY_PATH");
  }

  @Test
  void itRequiresTheLibraryThatTheInstallerLoadsAndNotItsDevelopmentLink() {
    assertThat(Shipped.load(site, "CUDA", Desk.X86, Map.of()).requirements())
        .map(Requirement.Os.class::cast)
        .flatExtracting(Requirement.Os::anyOf)
        .containsExactly("libxml2.so.2");
  }
}
