package ladle.binary;

import static ladle.testing.Toy.named;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import ladle.fs.Deletion;
import ladle.host.HostLibraries;
import ladle.host.Sharing;
import ladle.model.Circumstances.HostLibrary;
import ladle.testing.Result;
import ladle.testing.Toy;
import org.junit.jupiter.api.Test;

class TakingBinariesTest extends CacheSite {
  @Test
  void aStackComesBackWithNoSourceOrBuildToolAndGetsThisSitesModule() throws IOException {
    pushAndForget("cache");
    site.add(TOP.with("module { setenv 'SITE', 'ours' }"));
    Deletion.tree(site.mirror());
    site.ladle("plan", "top", "--binary-cache", "cache", "--trusted-keys", "signers")
        .says("lib/1.0  binary from")
        .doesNotSay("tool/");
    take("cache", "--binary-only").succeeds();
    site.withModule("top/1.0", "echo $SITE $(top) $(lib)").prints("ours top 1.0 lib 1.0");
    assertThat(site.software("tool/1.0")).doesNotExist();
    site.ladle("verify").succeeds();
    site.ladle("list", "--json").says("signed by builder@example.org");
    Files.createDirectory(site.mirror());
    site.install(named("tool")).succeeds();
    site.ladle("outdated").says("everything is up to date");
  }

  @Test
  void linksModesAndTimesComeBackAndTheSameFilesGiveTheSameBytes() throws IOException {
    site.add(
        TOP.running(
            "install",
            "cd $1; mkdir empty; echo x > é.py; touch -d 2020-02-02 é.py; ln é.py same; ln -s /etc/x out"));
    pushAndForget("cache");
    byte[] first = Files.readAllBytes(stored("top/1.0", ".zst"));
    take("cache", "--binary-only").succeeds();
    site.shell(
            "cd prefix/software/top/1.0; date -r é.py +%F; stat -c %h same; readlink out; ls -d empty")
        .prints("2020-02-02", "2", "/etc/x", "empty");
    push("cache", "top").succeeds().says("top/1.0  already there");
    site.shell("rm -r cache; touch prefix/software/top/1.0/bin/top").succeeds();
    push("cache", "top").succeeds();
    assertThat(stored("top/1.0", ".zst")).hasBinaryContent(first);
    assertThat(stored("top/1.0", ".json")).content().doesNotContain("https:");
    site.shell("tar --zstd -tf cache/v1/top/1.0/*.zst").says("bin/top");
  }

  @Test
  void whatMissesIsBuiltOnWhatFitsAndPushedAsItEnds() throws IOException {
    pushAndForget("cache");
    site.add(TOP.running("build", "true"));
    take("cache", "--push-to", "cache", "--key", "key")
        .succeeds()
        .says(
            "the cache has top/1.0, but its step `build` differs: it has nothing, and this build `run \"sh\"",
            "top/1.0: pushed")
        .doesNotSay("lib/1.0: build", "tool/1.0");
    Deletion.tree(site.prefix());
    take("cache", "--binary-only").succeeds();
  }

  @Test
  void aMissGivesEveryDifferenceOfEveryModuleBeforeAnythingIsInstalled() throws IOException {
    pushAndForget("cache");
    take("cache", "--binary-only", "--prefix", "elsewhere", "--optimize", "1")
        .fails()
        .says(
            "the cache has lib/1.0, but it is for another prefix",
            "the cache has top/1.0, but it is for another prefix",
            "lib/1.0, but its -O level differs",
            "top/1.0, but it was built on another build of its dependency lib/1.0",
            "the cache has no tool/1.0");
    assertThat(site.root().resolve("elsewhere/software")).doesNotExist();
  }

  @Test
  void aBinaryFitsACpuThatHasItsFeatures() throws IOException {
    site.recipe("top-1.0", "recipe 'top', '1.0'\nstep('install') { write prefix / 'file', '' }");
    site.with("LADLE_CPU", "skylake-avx512");
    pushAndForget("cache");
    take("cache", "--binary-only", "--cpu", "znver3")
        .fails()
        .says("it needs AVX-512, which the CPU znver3 lacks");
    take("cache", "--binary-only", "--cpu", "znver4").succeeds();
  }

  @Test
  void aLibraryThatIsTooOldIsNamedWithBothVersions() {
    HostLibraries host = new HostLibraries();
    assertThat(
            host.unmetBy(
                new HostLibrary(
                    "libc.so.6",
                    "/lib/libc.so.6",
                    List.of("GLIBC_2.17", "GLIBC_9.1", "GLIBC_9.2"))))
        .singleElement()
        .asString()
        .matches("it needs GLIBC_9.2 and this host has 2.\\d\\d, in libc.so.6");
    assertThat(host.unmetBy(new HostLibrary("libnone.so.1", "/lib/libnone.so.1", List.of())))
        .containsExactly("it needs libnone.so.1, which this host lacks");
  }

  @Test
  void aCheckWhoseToolIsAbsentIsSkippedAndAnyOtherFailureIsNot() throws IOException {
    Path helper = site.write("tools/helper", "#!/bin/sh\ntest ! -e " + site.root() + "/broken\n");
    assertThat(helper.toFile().setExecutable(true)).isTrue();
    site.add(TOP.with("check('helped') { run 'helper' }"));
    site.with("LADLE_SYSTEM_PATH", site.root().resolve("tools").toString());
    pushAndForget("cache");
    site.write("broken", "");
    take("cache", "--binary-only").failedAt("check");
    assertThat(site.software("top/1.0")).doesNotExist();
    Files.writeString(helper, "#!/bin/sh\nexec no-such-interpreter\n");
    take("cache", "--binary-only").failedAt("check");
    Files.delete(helper);
    take("cache", "--binary-only")
        .succeeds()
        .says("skipped the check 'helped': this host lacks helper");
    site.ladle("verify").succeeds();
  }

  @Test
  void aBinaryThatReplacedABuildCanBeRolledBackAndASyncTakesBinariesToo() throws IOException {
    site.add(TOP.running("install", "touch $1/new"));
    pushAndForget("cache");
    site.install(TOP).succeeds();
    site.add(TOP.running("install", "touch $1/new"));
    site.write(
        "stack.toml", "specs = ['top']\nbinary-cache = ['cache']\ntrusted-keys = 'signers'\n");
    site.ladle("sync", "--binary-only").succeeds().says("a binary from");
    site.ladle("sync").succeeds().says("nothing to do");
    assertThat(site.software("top/1.0").resolve("new")).exists();
    site.ladle("rollback", "top").succeeds();
    assertThat(site.software("top/1.0").resolve("new")).doesNotExist();
  }

  @Test
  void changedFilesAndUnnamedRestrictedSoftwareAreNotPushed() {
    String group = site.shell("id -gn").out().strip();
    site.write("policy.groovy", "restrict 'lib', group: '" + group + "'");
    site.ladle("install", "top", "--policy", "policy.groovy").succeeds();
    push("cache", "top").isRefused().says("lib/1.0 is restricted", "name it too");
    assertThat(site.root().resolve("cache")).doesNotExist();
    site.write("prefix/software/top/1.0/bin/top", "other");
    push("cache", "top", "lib")
        .fails()
        .says("top/1.0 is not as it was installed", "bin/top has changed");
    assertThat(site.root().resolve("cache/v1/top")).doesNotExist();
  }

  @Test
  void aCacheThatFailsInMidRunCostsOneWarningAndTheRestIsBuiltWithItsTools() throws IOException {
    pushAndForget("cache");
    Path archive = stored("lib/1.0", ".zst");
    Files.delete(archive);
    Files.createDirectory(archive);
    take("cache", "--binary-only").fails().says("cannot fetch it");
    Result taken = take("cache").succeeds().doesNotSay("error", "skipped");
    assertThat(taken.all()).containsOnlyOnce("warning");
    site.withModule("top/1.0", "top").prints("top 1.0");
    assertThat(site.software("tool/1.0")).exists();
    Deletion.tree(site.prefix());
    site.write("stack.toml", "specs = ['top']\nbinary-cache = ['cache']\ntrusted-keys = 'signers'");
    assertThat(site.ladle("sync").succeeds().all()).containsOnlyOnce("warning");
    site.withModule("top/1.0", "top").prints("top 1.0");
  }

  @Test
  void whatLostItsBinaryIsSkippedIfItsToolFailedOrCannotBeBuilt() throws IOException {
    site.add(Toy.named("other"));
    pushAndForget("cache");
    Path archive = stored("lib/1.0", ".zst");
    Files.delete(archive);
    Files.createDirectory(archive);
    Files.delete(site.mirror().resolve("tool-1.0.tar.gz"));
    Deletion.tree(site.root().resolve("cache/v1/tool"));

    take("cache", "tool", "--keep-going").fails().says("it needs tool/1.0, which failed");

    site.add(Toy.named("tool").with("requiresOs command: 'no-such-tool', deb: 'x', rpm: 'x'"));
    take("cache", "other").fails().says("no-such-tool", "SUCCESS", "building was refused");
  }

  @Test
  void whatAKilledTransferLeftIsCollectedAndARunningOneIsNot() throws IOException {
    Scratch scratch = new Scratch(site.layout().build(), Sharing.usual());
    try (Scratch.Folder running = scratch.open()) {
      assertThat(running.path()).hasParent(site.layout().build());
      site.ladle("install", "tool").succeeds();
      Scratch.Folder killed = scratch.open();
      killed.lock().close();
      site.ladle("gc", "--remove").succeeds().says("a transfer that was killed");
      assertThat(killed.path()).doesNotExist();
      killed = scratch.open();
      killed.lock().close();
      push("cache", "tool").succeeds();
      assertThat(killed.path()).doesNotExist();
      assertThat(running.path()).exists();
    }
  }

  @Test
  void aPushRemovesTheDraftsThatKilledOnesLeftInAFolder() {
    site.ladle("install", "tool").succeeds();
    Path old = site.write("cache/v1/tool/1.0/.a.tar.zst.0123456789abcdef~", "");
    Path recent = site.write("cache/v1/tool/1.0/.b.tar.zst.0123456789abcdef~", "");
    assertThat(old.toFile().setLastModified(0)).isTrue();
    push("cache", "tool").succeeds();
    assertThat(old).doesNotExist();
    assertThat(recent).exists();
  }
}
