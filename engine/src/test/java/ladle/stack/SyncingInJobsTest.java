package ladle.stack;

import static ladle.testing.Toy.toy;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import ladle.fs.Deletion;
import ladle.testing.SlurmCluster;
import org.junit.jupiter.api.Test;

class SyncingInJobsTest extends StackSite {
  @Test
  void lockedTargetsBuildAtOnceOnTheirPartitionsFromOneCacheAndEndInOneTable() throws IOException {
    site.add(toy());
    // Each node's build ends only once the other's has begun, and fails with -O3.
    site.write(
        "meet.sh",
        """
        cd %s; touch on-$SLURMD_NODENAME; n=0
        until [ -e on-near -a -e on-far ]; do n=$((n+1)); [ $n -lt 1200 ] || exit 2; sleep 0.1; done
        case $CFLAGS in -O3*) exit 1;; esac
        """
            .formatted(site.root()));
    recipe("meet", "1", "after('build') { run 'sh', '%s/meet.sh' }\n".formatted(site.root()));
    stack(
        """
        specs = ['toy', 'meet']
        pass-env = ['SLURMD_NODENAME']
        job-cores = 1
        [targets.near]
        prefix = 'near'
        [targets.far]
        prefix = 'far'
        job-partition = 'far'
        optimize = 3
        """);
    try (SlurmCluster cluster = new SlurmCluster(List.of("near", "far"))) {
      cluster.admit(site);
      sync("--lock-only").succeeds();
      Deletion.tree(site.recipes());
      Files.createDirectory(site.recipes());
      sync("--job", "--frozen")
          .failedAt("build")
          .says(
              "PACKAGE  far              near",
              "toy/1.0  installed        installed",
              "meet/1   FAILED in build  installed",
              "then: ladle sync --resume --job --frozen");
    }
    assertThat(site.root().resolve("far/software/toy/1.0/bin/toy")).exists();
    assertThat(site.root().resolve("near/sources")).isNotEmptyDirectory();
    assertThat(site.root().resolve("far/sources/v1")).doesNotExist();
  }
}
