package ladle.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import ladle.model.Sha256;
import ladle.testing.Result;
import ladle.testing.SandboxHost;
import ladle.testing.SiteTest;
import ladle.testing.Toy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A rebuild names the installations that it would break, or rebuilds them too. */
class DependentsTest extends SiteTest {
  private static final String WHOLE = "int count = 1; int used(void) { return 1; } int idle;";
  private static final String PLAIN = "link libq.so.1";

  /** {@code how} is a script, in which {@code link NAME FLAGS} makes the library. */
  private Result library(String code, String how, String... flags) {
    String script =
        """
        set -e; p=$1; mkdir -p $p/lib; cd $p/lib; s=$OLDPWD
        link() { n=$1; shift; cc -shared -fPIC -Wl,-soname,$n -o $n $s/q.c "$@"; ln -s $p/lib/$n libq.so; }
        version() { echo "$1 { global: *; };" > $s/map; link libq.so.1 -Wl,--version-script=$s/map; }
        """;
    Sha256 sha256 = site.publish("q-1.0", Map.of("q.c", code, "make.sh", script + how));
    site.write("recipes/q-1.0.groovy", recipe("q", sha256, "run 'sh', 'make.sh', prefix", "lib"));
    site.shell("rm -rf prefix/sources/q").succeeds();
    String[] words = new String[flags.length + 3];
    System.arraycopy(new String[] {"install", "--rebuild", "q"}, 0, words, 0, 3);
    System.arraycopy(flags, 0, words, 3, flags.length);
    return site.ladle(words);
  }

  /** It links the library, which its recipe loads only through another package. */
  private void installProgram() {
    site.add(Toy.named("middle").with("dep 'q/1.0'"));
    String main = "extern int count; int used(void); int main(void) { return used() - count; }";
    String build = "mkdir -p $1/bin; cc -o $1/bin/app app.c $LDFLAGS -lq";
    site.recipe(
        "app-1.0",
        recipe(
                "app",
                site.publish("app-1.0", Map.of("app.c", main)),
                "run 'sh', '-c', '" + build + "', 'sh', prefix",
                "bin")
            + "dep 'middle/1.0'");
    site.ladle("install", "app").succeeds();
  }

  private static String recipe(String name, Sha256 sha256, String install, String folder) {
    return """
        recipe '%1$s', '1.0'
        source 'https://example.org/%1$s-1.0.tar.gz', sha256: '%2$s'
        step('install') { %3$s }
        check { run 'test', '-d', prefix / '%4$s' }
        """
        .formatted(name, sha256, install, folder);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          auto | link libq.so.1 | int count;                 | link libq.so.1 | used from libq.so.1
          off  | link libq.so.1 | int used(void) {return 1;} | link libq.so.1 | count from libq.so.1
          off  | link libq.so.1 |                            | link libq.so.2 | libq.so.1
          auto | version V1     |                            | version V2     | count@V1, used@V1 from
          """)
  void aRebuildThatLosesWhatADependentNeedsNamesIt(
      String sandbox, String before, String code, String after, String lost) {
    site.with("LADLE_SANDBOX", sandbox);
    library(WHOLE, before).succeeds();
    installProgram();
    library(code == null ? WHOLE : code, after)
        .succeeds()
        .says("warning", "app/1.0: bin/app needs " + lost, "ladle rollback q/1.0")
        .doesNotSay("middle/1.0:");
    assertThat(site.withModule("app/1.0", "app").exitCode()).isNotZero();
    site.ladle("rollback", "q").succeeds().doesNotSay("warning");
    site.withModule("app/1.0", "app").succeeds();
  }

  @Test
  void whatNobodyNeedsOrOnlyMovedToAnotherLibraryBreaksNothing() {
    library(WHOLE, PLAIN).succeeds();
    installProgram();
    String split =
        "echo 'int used(void) { return 1; }' | cc -shared -xc - -o libpart.so;"
            + " link libq.so.1 -L. -Wl,--no-as-needed -lpart -Wl,-rpath,$p/lib";
    library("int count = 1;", split).succeeds().doesNotSay("dependents need");
    site.withModule("app/1.0", "app").succeeds();
  }

  @Test
  void aStrictRebuildRefusesUnlessTheDependentsAreRebuiltToo() {
    site = SandboxHost.BWRAP.siteIn(site.root()).with("LADLE_SANDBOX", "strict");
    library(WHOLE, PLAIN).succeeds();
    installProgram();
    library(WHOLE, "link libq.so.2").fails().says("bin/app needs libq.so.1", "--dependents");
    site.withModule("app/1.0", "app").succeeds();
    library(WHOLE, "link libq.so.2", "--dependents", "--resume").succeeds().says("resuming");
    site.withModule("app/1.0", "app; ldd $(which app)").succeeds().says("libq.so.2");
  }

  @Test
  void dependentsAreRebuiltInOrderAndRolledBackTogether() {
    library(WHOLE, PLAIN).succeeds();
    installProgram();
    site.install(Toy.named("other").with("buildDep 'q/1.0'")).succeeds();
    Result rebuilt = library(WHOLE, "link libq.so.2", "--dependents");
    rebuilt.succeeds().doesNotSay("dependents need", "other/1.0");
    assertThat(rebuilt.err()).containsSubsequence("q/1.0", "middle/1.0", "app/1.0");
    site.withModule("app/1.0", "app; ldd $(which app)").succeeds().says("libq.so.2");
    site.ladle("outdated", "app").says("up to date");
    site.ladle("list", "--explicit").says("app/1.0").doesNotSay("middle");

    site.ladle("rollback", "q").says("app/1.0: bin/app needs libq.so.2", "middle/1.0");
    site.ladle("rollback", "q").succeeds();
    for (String library : new String[] {"libq.so.1", "libq.so.2"}) {
      site.ladle("rollback", "q", "--dependents").says("app/1.0").doesNotSay("warning");
      site.withModule("app/1.0", "app; ldd $(which app)").succeeds().says(library);
    }
  }

  @Test
  void aDependentWhoseOwnRebuildFailsIsNamedAsBrokenAndAnAdoptedOneIsNotRebuilt() {
    library(WHOLE, PLAIN).succeeds();
    installProgram();
    Path theirs =
        site.write("prefix/software/theirs/1.0/bin/theirs", "#!/bin/sh\necho theirs 1.0\n");
    assertThat(theirs.toFile().setExecutable(true)).isTrue();
    site.install(Toy.named("theirs").with("dep 'q/1.0'"), "--module-only").succeeds();
    library("int count;", PLAIN, "--dependents")
        .fails()
        .says(
            "theirs/1.0 was adopted",
            "now broken",
            "app/1.0: bin/app needs used",
            "ladle rollback --dependents q/1.0")
        .doesNotSay("did not install");
  }

  @Test
  void dependentsKeepTheirOptionsAndOneWithNoRecipeStopsAllBeforeItStarts() {
    Toy base = Toy.named("base");
    site.add(base);
    Toy user = Toy.toy().dependingOn(base).with("option 'colour', default: 'red'");
    site.install(user, "--option", "colour=blue").succeeds();
    site.ladle("install", "--rebuild", "--dependents", "base").succeeds();
    site.ladle("list", "toy").says("colour=blue", "1 kept build");
    site.shell("rm recipes/toy-1.0.groovy").succeeds();
    site.ladle("install", "--rebuild", "--dependents", "base")
        .isRefused()
        .says("cannot rebuild the dependent toy/1.0", "is gone");
    site.ladle("install", "--dependents", "base").isRefused().says("goes with --rebuild");
  }
}
