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
  void itRequiresTheLibraryThatTheInstallerLoadsAndNotItsDevelopmentLink() {
    assertThat(Shipped.load(site, "CUDA", Desk.X86, Map.of()).requirements())
        .map(Requirement.Os.class::cast)
        .flatExtracting(Requirement.Os::anyOf)
        .containsExactly("libxml2.so.2");
  }
}
