package ladle.policy;

import static org.assertj.core.api.Assertions.assertThat;

import ladle.testing.Site;
import org.junit.jupiter.api.Test;

/** The first example of the manual, on toys that have its packages' names. */
class ManualsPolicyTest extends PolicySite {
  @Test
  void eachOfItsRulesShowsInRealBuildsAndModules() {
    String example =
        Site.read(Site.CHECKOUT.resolve("docs/policy.md")).split("```(groovy)?\n", -1)[1];
    String ownGroup = site.shell("id -gn").succeeds().out().strip();
    policy(example.replace("'gaussian'", "'" + ownGroup + "'"));
    recipe("zlib", "1.3.2", "");
    recipe("OpenMPI", "5.0", "dep 'zlib/1.3.1'");
    file(
        "GROMACS",
        "dependencies = [('OpenMPI', '5.0'), ('zlib', '1.3.1'), ('OpenSSL', '3'), ('SciPy-bundle', '2025')]\nconfigopts = '--ssl=$EBROOTOPENSSL'");
    file("Gaussian", "dependencies = [('OpenMPI', '5.0')]");
    file("other", "dependencies = [('impi', '2021')]");

    site.ladle("install", "GROMACS", "other")
        .isRefused()
        .says("we have no licence", "needed by other/1");
    site.ladle("install", "GROMACS", "Gaussian").succeeds();

    assertThat(got("OpenMPI/5.0")).containsExactly("--with-slurm");
    assertThat(got("GROMACS/1")).containsExactly("--ssl=/usr");
    site.withModule("GROMACS/1", "echo $OMPI_MCA_pml $LOADEDMODULES")
        .prints("ucx zlib/1.3.2:OpenMPI/5.0:GROMACS/1")
        .says("Ask the help desk");
    site.shell(
            "stat -c %a prefix/software/{GROMACS,Gaussian}/1 prefix/modules/all/{GROMACS,Gaussian}/1.lua")
        .prints("755", "2750", "644", "640");
  }
}
