package ladle.policy;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import ladle.testing.SlurmCluster;
import org.junit.jupiter.api.Test;

class RuledJobsTest extends PolicySite {
  @Test
  void aJobGetsAPolicysArgumentsPatchAndScript() throws IOException {
    file("toy", "");
    site.write("rules/new.patch", "--- a/note\n+++ b/note\n@@ -1 +1 @@\n-old\n+new\n");
    site.write("rules/copy.sh", "cp \"$1/note\" \"$1/copy\"\n");
    site.write(
        "rules/site.groovy",
        "amend('toy') { patch 'new.patch'; stage { args '--site' }; step('copy') { run 'sh', file('copy.sh'), prefix } }");

    try (SlurmCluster slurm = new SlurmCluster()) {
      slurm
          .admit(site)
          .ladle("install", "--job", "--wait", "toy", "--policy", "rules/site.groovy")
          .succeeds();
    }

    assertThat(got("toy/1")).containsExactly("--site");
    assertThat(site.software("toy/1").resolve("copy")).hasContent("new");
  }
}
