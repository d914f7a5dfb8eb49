package ladle.cli;

import static ladle.testing.Toy.toy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import ladle.model.Sha256;
import ladle.testing.NeedsConda;
import ladle.testing.Result;
import ladle.testing.Site;
import ladle.testing.SiteTest;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The launcher and the releases, on hosts that are not like a developer's. */
class LauncherTest extends SiteTest {
  /** What a site's module for Java 11 sets. */
  private static final String LOAD_JAVA_11 =
      "export JAVA_HOME=$TOOLS/openjdk/lib/jvm; export PATH=$JAVA_HOME/bin:$PATH LD_LIBRARY_PATH=$JAVA_HOME/lib\n";

  @BeforeEach
  void nameFolders() {
    site.with("CHECKOUT", Site.CHECKOUT.toString()).with("TOOLS", Site.TOOLS.toString());
  }

  @Test
  @NeedsConda("openjdk")
  void anOldJavaIsPassedOverForOneThatFits() {
    site.add(toy());
    site.shell("PATH=$JAVA_HOME/bin:$PATH\n" + LOAD_JAVA_11 + "$CHECKOUT/ladle plan toy")
        .succeeds()
        .says("toy/1.0");
  }

  @Test
  @NeedsConda("openjdk")
  void withOnlyAnOldJavaOneLineSaysWhatIsNeeded() {
    assertThat(withoutTheSystemsJava(LOAD_JAVA_11 + "$CHECKOUT/ladle list").fails().err())
        .hasLineCount(1)
        .contains("needs Java 17 or later", "/bin/java is Java 11");
  }

  @Test
  void withNoJavaThePackageToInstallIsNamed() {
    withoutTheSystemsJava("$CHECKOUT/ladle list").fails().says("install openjdk-17-jdk-headless");
  }

  @Test
  @NeedsConda("maven")
  void aCheckoutNamesTheMavenThatItNeeds() {
    String build =
        "mkdir copy; cp $CHECKOUT/{ladle,pom.xml} copy; PATH=$TOOLS/maven/bin:$PATH copy/ladle list";
    assertThat(site.shell(build).fails().err())
        .hasLineCount(1)
        .contains("needs Maven 3.6.3 or later, not 3.5.0");
  }

  @ParameterizedTest
  @ValueSource(ints = {1_500_000, 2_000_000, 4_000_000})
  void anInstallFitsInLittleAddressSpace(int kilobytes) {
    site.add(toy());
    site.shell("ulimit -v " + kilobytes + "; $CHECKOUT/ladle install toy").succeeds();
  }

  @Test
  void aStartWithLittleAddressSpaceDoesNotSlowLaterOnes() {
    site.shell(
            """
            mkdir -p release/{bin,libexec}; cp $CHECKOUT/ladle release/bin
            ln -s $CHECKOUT/target/{ladle.jar,lib} release/libexec
            ulimit -v 2000000; LADLE_CLASS_DATA=true release/bin/ladle --version
            """)
        .succeeds();
    // An empty archive would say for good that this Java cannot make one.
    assertThat(site.home().resolve(".cache/ladle/class-data")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {"JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS"})
  void aCollectorThatTheSiteChoseIsKept(String variable) {
    site.shell(variable + "=-XX:+UseParallelGC $CHECKOUT/ladle list").succeeds();
  }

  @Test
  void theCommandsThatFillTheClassDataArchiveRunToTheirEnd() {
    site.shell(
            "$JAVA_HOME/bin/java -Dladle.home=$CHECKOUT -cp $CHECKOUT/target/ladle.jar ladle.cli.Warmup")
        .succeeds()
        .says("top/1.0 is installed")
        .doesNotSay("error:");
  }

  @Test
  void tooLittleAddressSpaceIsNamed() {
    site.shell("ulimit -v 500000; $CHECKOUT/ladle list").fails().says("ulimit -v allows 500000");
  }

  @Test
  void zstdIsDecodedWhereNoProgramMayRunFromTheTemporaryFolder() throws IOException {
    addZstdRecipe();
    inOwnMounts(
            """
            mkdir noexec; mount -t tmpfs -o noexec tmpfs noexec
            LADLE_JAVA_OPTIONS=-Djava.io.tmpdir=$PWD/noexec $CHECKOUT/ladle install packed
            """)
        .succeeds()
        .doesNotSay("WARNING");
  }

  @Test
  void aZstdDecoderThatCannotBeLoadedIsNamed() throws IOException {
    addZstdRecipe();
    site.with("LADLE_JAVA_OPTIONS", "-Djava.library.path=/nowhere -Djava.io.tmpdir=/nowhere")
        .shell("$CHECKOUT/ladle install packed")
        .fails()
        .says("zstd's decoder cannot be loaded")
        .doesNotSay("\tat ");
  }

  @Test
  void theReleaseWithItsOwnJavaIgnoresTheSitesAndIsReadableByAll() throws IOException {
    addZstdRecipe();
    site.shell(
            """
            umask 077; cp "$(ls -t $CHECKOUT/target/ladle-*.tar.gz | grep -v -- -linux- | head -1)" ladle.tar.gz
            $CHECKOUT/engine/config/add-java.sh $PWD/ladle.tar.gz $JAVA_HOME
            mkdir release; tar xpf ladle-linux-*.tar.gz -C release --strip-components=1
            find release -mindepth 1 ! -perm -o=r -o -name cacerts | { ! grep .; }
            mkdir -p module/bin; printf '#!/bin/sh\\ntouch "$0.ran"\\n' >module/bin/java; chmod +x module/bin/java
            export JAVA_HOME=$PWD/module PATH=$PWD/module/bin:$PATH JAVA_TOOL_OPTIONS=-XX:+UseG1GC
            LADLE_CLASS_DATA=false release/bin/ladle install packed
            """)
        .succeeds()
        .doesNotSay("WARNING", "Picked up");
    assertThat(site.software("packed/1").resolve("data")).hasContent("content");
    assertThat(site.root().resolve("module/bin/java.ran")).doesNotExist();
  }

  @Test
  void aUserMayChooseTheJvmsOtherCompiler() {
    site.shell("LADLE_JAVA_OPTIONS=-XX:TieredStopAtLevel=4 " + Site.CHECKOUT + "/ladle --version")
        .succeeds()
        .says("ladle ");
  }

  private void addZstdRecipe() throws IOException {
    site.shell("echo content >data; tar cf mirror/packed.tar.zst --zstd data").succeeds();
    site.recipe(
        "packed-1",
        """
        recipe 'packed', '1'
        source 'https://example.org/packed.tar.zst', sha256: '%s'
        step('install') { copy 'data', into: prefix }
        check { files 'data' }
        """
            .formatted(Sha256.of(site.mirror().resolve("packed.tar.zst"))));
  }

  private Result withoutTheSystemsJava(String script) {
    return inOwnMounts(
        "[ ! -d /usr/lib/jvm ] || mount -t tmpfs tmpfs /usr/lib/jvm; unset JAVA_HOME\n" + script);
  }

  private Result inOwnMounts(String script) {
    assumeTrue(site.shell("unshare -Urm true").exitCode() == 0, "needs user namespaces");
    return site.shell("unshare -Urm bash -e " + site.write("script", script));
  }

  @Test
  void manyBuildsAtOnceFitInTwoGigabytesOfAddressSpace() {
    for (int i = 1; i <= 24; i++) {
      // Each waits for all the others, so that all their threads are alive together.
      site.recipe(
          "p" + i + "-1",
          """
          recipe 'p%d', '1'
          step('install') { run 'sh', '-c', 'touch $0/$$; until [ $(ls $0 | wc -l) = 24 ]; do sleep 0.3; done', '%s'; write prefix / 'f', 'x' }
          check { files 'f' }
          """
              .formatted(i, site.root().resolve("started")));
    }
    site.shell("mkdir started; ulimit -v 2000000; $CHECKOUT/ladle install -j 24 p{1..24}")
        .succeeds();
  }
}
