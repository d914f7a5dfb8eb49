package ladle.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import ladle.testing.Running;
import ladle.testing.Site;
import ladle.testing.SiteTest;
import ladle.testing.Toy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Several processes work in one prefix. */
class ConcurrentInstallsTest extends SiteTest {

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void eightProcessesBuildEachSharedPackageOnce(boolean withKernelLocks) {
    add("base");
    add("left", "base");
    add("right", "base");
    add("lone");
    add("top", "left", "right");
    add("side", "right", "lone");
    site.ladle("plan", "top", "side").succeeds();
    Faults faults = new Faults(site);
    List<Site.Started> installs =
        Stream.of("top", "side", "left lone", "right", "side top", "top side", "lone base", "top")
            .map(specs -> ("install -j2 " + specs).split(" "))
            .map(
                arguments ->
                    withKernelLocks ? site.start(arguments) : faults.withoutLocks(arguments))
            .toList();
    installs.forEach(install -> install.finish().succeeds());
    assertThat(Site.read(site.root().resolve("builds")).lines())
        .containsExactlyInAnyOrder("base", "left", "right", "lone", "top", "side");
    assertThat(Files.exists(site.layout().state().resolve("locks/leases")))
        .isNotEqualTo(withKernelLocks);
    site.ladle("verify").succeeds();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aWaiterGoesOnByItselfWhenTheHolderIsKilled(boolean withKernelLocks) {
    site.add(
        Toy.toy()
            .running(
                "install",
                "cd "
                    + site.root()
                    + "; ls $1; [ -e pid ] || { echo $$ > pid; touch $1/stray; sleep 600; }"));
    site.ladle("plan", "toy").succeeds();
    Site.Started holder =
        withKernelLocks
            ? site.start("install", "toy")
            : new Faults(site).withoutLocks("install", "toy");
    Running.pidIn(site.root().resolve("pid"));
    Site.Started waiter = site.start("install", "toy");
    awaitWaiting(waiter, "toy/1.0");
    holder.process().destroyForcibly();
    waiter.finish().succeeds().says("rolled back");
    assertThat(site.software("toy/1.0/stray")).doesNotExist();
  }

  @Test
  void aDependencyIsNotRemovedFromUnderARunningBuild() {
    Toy base = Toy.named("base");
    site.install(base).succeeds();
    site.add(Toy.toy().dependingOn(base).running("build", gate()));
    site.ladle("plan", "toy").succeeds();
    Site.Started build = site.start("install", "toy");
    Running.pidIn(site.root().resolve("pid"));
    Site.Started removal = site.start("uninstall", "base/1.0");
    awaitWaiting(removal, "base/1.0");
    site.write("go", "");
    build.finish().succeeds();
    assertThat(removal.finish().says("toy/1.0").exitCode()).isNotZero();
    site.withModule("toy/1.0", "base").prints("base 1.0");
  }

  @Test
  void aDependencyWhoseRebuildIsKilledIsRestoredBeforeItIsUsed() {
    Toy base = Toy.named("base");
    site.install(base).succeeds();
    site.add(base.running("install", "rm $1/bin/base; " + gate()));
    site.add(Toy.toy().dependingOn(base).running("build", "base"));
    site.ladle("show", "base").succeeds();
    site.ladle("plan", "toy").succeeds();
    Site.Started rebuild = site.start("install", "--rebuild", "base");
    Running.pidIn(site.root().resolve("pid"));
    Site.Started dependent = site.start("install", "toy");
    awaitWaiting(dependent, "base/1.0");
    rebuild.process().destroyForcibly();
    dependent.finish().succeeds().says("rolled back an interrupted change to base/1.0");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void commandsThatWriteAModuleWaitForItsRebuildAndSucceed(boolean rebuildSucceeds) {
    site.with("LADLE_SANDBOX", "off").install(Toy.toy()).succeeds();
    site.add(Toy.toy().running("install", "ls $1; " + gate() + "; " + rebuildSucceeds));
    site.ladle("show", "toy").succeeds();
    Site.Started rebuild = site.start("install", "--rebuild", "toy");
    Running.pidIn(site.root().resolve("pid"));
    site.ladle("list").succeeds().doesNotSay("BROKEN");
    site.ladle("verify").fails().says("being changed");
    List<Site.Started> waiters =
        List.of(
            site.start("module", "--all", "--module-syntax", "tcl", "--modules-dir", "tcl"),
            site.start("install", "toy"));
    waiters.forEach(waiter -> awaitWaiting(waiter, "toy/1.0"));
    site.write("go", "");
    rebuild.finish().exits(rebuildSucceeds ? 0 : 1);
    waiters.forEach(waiter -> waiter.finish().succeeds());
    site.shell("MODULEPATH=$PWD/tcl; module load toy/1.0; toy").prints("toy 1.0");
  }

  private String gate() {
    return "cd "
        + site.root()
        + "; echo $$ > pid; while [ -e pid ] && [ ! -e go ]; do sleep 0.02; done";
  }

  private static void awaitWaiting(Site.Started waiter, String module) {
    Path err = waiter.outputFolder().resolve("err");
    Site.await(
        "it waits", () -> Site.read(err).contains("waiting for") || !waiter.process().isAlive());
    assertThat(err).content().contains("waiting for " + module);
  }

  private void add(String name, String... dependencies) {
    Toy toy =
        Toy.named(name)
            .running("build", "sleep 0.2; echo " + name + " >> " + site.root() + "/builds");
    for (String dependency : dependencies) {
      toy = toy.dependingOn(Toy.named(dependency));
    }
    site.add(toy);
  }
}
