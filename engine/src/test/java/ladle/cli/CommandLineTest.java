package ladle.cli;

import static ladle.testing.Toy.toy;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import ladle.testing.Result;
import ladle.testing.Site;
import ladle.testing.SiteTest;
import ladle.testing.Toy;
import org.junit.jupiter.api.Test;

class CommandLineTest extends SiteTest {
  @Test
  void everyCommandHasHelpAndTakesTheCommonFlags() {
    Result overview = site.ladle("--help").succeeds();
    for (String name : Commands.NAMES) {
      overview.says("  " + name + " ");
      site.ladle(name, "--help")
          .succeeds()
          .says("Usage: ladle " + name, "--prefix", "--recipes", "--mirror", "--json");
    }
  }

  @Test
  void aWrongRequestExitsWithTwoAndASuggestion() {
    site.ladle().isRefused().says("Usage:");
    site.ladle("instal", "zlib").isRefused().says("did you mean 'install'");
    site.ladle("install", "zlib", "--dryrun").isRefused().says("did you mean '--dry-run'");
    site.ladle("install", "zlib", "--module-only", "--report", "r.md")
        .isRefused()
        .says("builds nothing");
    site.ladle("install").isRefused().says("name something to install");
    site.ladle("plan", "zlib", "-j", "0").isRefused().says("at least 1");
    site.ladle("plan", "zlib", "--nvidia-gpus", "sm_80").isRefused().says("like 8.0");
  }

  @Test
  void withJsonStandardOutputHoldsOneObjectEvenOnFailure() {
    assertThat(
            site.ladle("plan", "nothing-like-it", "--json")
                .isRefused()
                .json()
                .getAsJsonObject("error")
                .get("message")
                .getAsString())
        .isEqualTo("no recipe for nothing-like-it");
    JsonObject failed = site.install(toy().failingAt("build"), "--json").fails().json();
    assertThat(failed.get("success").getAsBoolean()).isFalse();
    assertThat(
            failed
                .getAsJsonArray("builds")
                .get(0)
                .getAsJsonObject()
                .get("failedStep")
                .getAsString())
        .isEqualTo("build");
    assertThat(site.install(toy(), "--json").succeeds().json().get("load").toString())
        .contains("module load toy/1.0");
    for (String command : List.of("search", "show", "plan", "log")) {
      assertThat(site.ladle(command, "toy", "--json").succeeds().json().toString()).contains("toy");
    }
  }

  @Test
  void showListsOptionsWithTheirChoicesAndDependenciesByModuleName() {
    site.add(Toy.named("base"));
    site.add(
        toy()
            .with(
                "dep 'base'\nbuildDep 'unwritten/2'\noption('parts', listOf: ['a', 'b'], default: ['a'], help: 'What to build')"));
    site.ladle("show", "toy").succeeds().says("parts=a  (any of a, b)  What to build");
    JsonObject shown = site.ladle("show", "toy", "--json").json();
    assertThat(
            Stream.of("module", "sources", "patches", "dependencies", "buildDependencies")
                .map(key -> shown.get(key).toString()))
        .containsExactly(
            "\"toy/1.0\"", "[\"toy-1.0.tar.gz\"]", "[]", "[\"base/1.0\"]", "[\"unwritten/2\"]");
  }

  @Test
  void anotherPlatformCanBePlannedButNotBuilt() {
    String other = System.getProperty("os.arch").equals("ppc64le") ? "aarch64" : "ppc64le";
    site.recipe("thing-1", "recipe 'thing', '1'\nstep('build') { run 'echo', platform.arch }");
    site.ladle("install", "thing", "--platform", other, "--dry-run")
        .succeeds()
        .says("echo " + other);
    site.ladle("install", "thing", "--platform", other)
        .isRefused()
        .says("cannot build for " + other);
  }

  @Test
  void aCommandThatNeedsNoStoreStillRecoversFromAKill() throws InterruptedException {
    site.install(toy()).succeeds();
    site.add(toy().running("install", "touch " + site.root() + "/reached; sleep 300"));
    Process rebuild = site.start("install", "toy", "--rebuild").process();
    Site.await("the install step", () -> Files.exists(site.root().resolve("reached")));
    rebuild.destroyForcibly().waitFor();
    site.ladle("search", "toy").succeeds().says("rolled back an interrupted change to toy/1.0");
    site.withModule("toy/1.0", "toy").prints("toy 1.0");
  }

  @Test
  void bashCompletesCommandsFlagsAndRecipes() {
    site.add(toy());
    site.write("completion.bash", site.ladle("completion").succeeds().out());
    site.shell(
            """
        set +e; source completion.bash
        try() { COMP_WORDS=(%s/ladle "$@"); COMP_CWORD=$#; COMP_LINE="${COMP_WORDS[*]}"; COMPREPLY=(); _complete_ladle_with_recipes 2>/dev/null; echo "${COMPREPLY[*]}"; }
        try inst; try install --dry; try install to
        """
                .formatted(Site.CHECKOUT))
        .prints("install", "--dry-run", "toy");
  }

  @Test
  void aTerminalGetsALiveLineAndAPipeGetsPlainLines() {
    Path seen = site.root().resolve("typescript");
    site.add(
        toy()
            .running("build", "until grep -aq 'toy/1.0  build' " + seen + "; do sleep 0.05; done"));
    site.shell(
            "TERM=xterm script -qefc '"
                + Site.CHECKOUT
                + "/ladle install toy --silence-limit 60' "
                + seen)
        .succeeds()
        .says("\033[A\033[2K", "toy/1.0: installed in");
    site.ladle("install", "toy", "--rebuild")
        .succeeds()
        .says("toy/1.0: build\n")
        .doesNotSay("\033");
  }

  @Test
  void theLauncherWorksThroughALink() {
    site.shell("ln -s " + Site.CHECKOUT + "/ladle link; ./link --version")
        .succeeds()
        .says("ladle ");
  }
}
