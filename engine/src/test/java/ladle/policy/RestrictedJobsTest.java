package ladle.policy;

import static ladle.policy.RestrictedSite.User.LICENSEE;
import static ladle.policy.RestrictedSite.User.OUTSIDER;
import static ladle.testing.Toy.toy;

import java.io.IOException;
import ladle.testing.SlurmCluster;
import org.junit.jupiter.api.Test;

/** Licensed software that real Slurm builds. */
class RestrictedJobsTest extends RestrictedSite {
  @Test
  void aFailedJobsOrderOutputAndReportShowNothing() throws IOException {
    try (SlurmCluster slurm = new SlurmCluster()) {
      slurm.admit(site).add(toy.running("build", "echo error: s3cr3t; exit 1"));

      policy("");
      site.ladle("install", "--job", "--wait", "toy").fails();
      as(OUTSIDER, search()).says("jobs/1/builds/toy/1.0/slurm.out");

      policy(RULE);
      site.ladle("install", "--job", "--wait", "toy").fails();

      as(LICENSEE, search()).says("order.json", "slurm.out");
      // A report that was saved before the rule is the site's to remove.
      as(OUTSIDER, search()).prints("prefix/state/jobs/1/report.json");
      site.shell("cat prefix/state/jobs/2/report.json").says("restricted to the group games");
      as(OUTSIDER, "ladle jobs 2").says("RESTRICTED").doesNotSay(SECRET, "denied");
    }
  }
}
