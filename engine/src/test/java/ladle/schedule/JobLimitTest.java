package ladle.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import ladle.testing.NeedsConda;
import ladle.testing.PlainEasyconfig;
import ladle.testing.Site;
import ladle.testing.SiteTest;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@NeedsConda({"make-4.2.1/make", "make-4.3/make", "make-4.4.1/make"})
class JobLimitTest extends SiteTest {
  /** It starts again once it has made its include, and then runs two makes of its own. */
  private static final String TOP =
      """
      all: left right
      left right: ; $(MAKE) -f jobs.mk WHO=$(notdir $(CURDIR))$@
      install: ; mkdir -p $(PREFIX) && echo $(MAKE_VERSION) > $(PREFIX)/version
      include made.mk
      made.mk: ; touch $@
      """;

  /**
   * Each job notes how many are running, once it has seen three at once, so a serial make fails.
   */
  private static final String JOBS =
      """
      all: 1 2 3 4
      1 2 3 4:
      \ttouch %1$s/running/$(WHO)$@
      \tuntil [ -e %1$s/full ]; do [ $$(ls %1$s/running | wc -l) -lt 3 ] || touch %1$s/full; sleep 0.02; done
      \tsleep 0.1; ls %1$s/running | wc -l >> %1$s/counts; rm %1$s/running/$(WHO)$@
      """;

  @ParameterizedTest
  @ValueSource(strings = {"4.2.1", "4.3", "4.4.1"})
  void recursiveMakesOfBothSyntaxesShareTheJobs(String version) {
    Map<String, String> files = Map.of("Makefile", TOP, "jobs.mk", JOBS.formatted(site.root()));
    site.write("running/.keep", "");
    site.recipe(
        "a-1",
        """
        recipe 'a', '1'
        source 'https://example.org/a-1.tar.gz', sha256: '%s'
        step('build') { make() }
        step('install') { make 'install', "PREFIX=${prefix}" }
        """
            .formatted(site.publish("a-1", files)));
    PlainEasyconfig.add(
        site,
        "b",
        files,
        """
        easyblock = 'ConfigureMake'
        skipsteps = ['configure']
        installopts = 'PREFIX=%(installdir)s'
        sanity_check_paths = {'files': ['version'], 'dirs': []}
        """);
    site.with("LADLE_SYSTEM_PATH", Site.TOOLS.resolve("make-" + version + "/make/bin").toString());

    site.ladle("install", "a", "b", "-j", "3", "--silence-limit", "60").succeeds();

    assertThat(Site.read(site.root().resolve("counts")).lines().map(Integer::valueOf))
        .hasSize(16)
        .allMatch(running -> running <= 3);
    for (String name : new String[] {"a", "b"}) {
      assertThat(site.software(name + "/1").resolve("version")).hasContent(version);
      site.ladle("log", name).doesNotSay("jobserver");
    }
  }
}
