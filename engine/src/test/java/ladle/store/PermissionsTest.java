package ladle.store;

import static ladle.testing.Toy.toy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import ladle.testing.Result;
import ladle.testing.Site;
import ladle.testing.SiteTest;
import ladle.testing.Toy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Modes and groups, and what a user who may not write sees. */
class PermissionsTest extends SiteTest {
  private final Toy toy = Toy.toy().running("install", "mkdir $1/share; echo data > $1/share/data");

  @ParameterizedTest
  @CsvSource({"022,2755,644,755", "007,2770,660,770"})
  void theConfiguredModesHoldUnderUmask077AndTheSetGroupIdBitIsKept(
      String umask, String folder, String file, String program) {
    site.add(toy);
    site.ladle("show", "toy").succeeds();
    site.shell("chmod g+s .; umask 077; " + Site.CHECKOUT + "/ladle install toy --umask " + umask)
        .succeeds();
    site.shell("find prefix -type d -printf '%m\\n' | sort -u").prints(folder);
    site.shell("find prefix -type f ! -name toy -printf '%m\\n' | sort -u").prints(file);
    site.shell("stat -c %a prefix/software/toy/1.0/bin/toy").prints(program);
  }

  @Test
  void everythingBelongsToTheConfiguredGroup() {
    assumeTrue(isRoot());
    site.install(toy, "--group", "no-such-group").isRefused().says("no group named");
    site.install(toy, "--group", "staff").succeeds();
    site.shell("find prefix ! -group staff -o -type d ! -perm -g+s").prints();
  }

  @Test
  void aReadOnlyInstallationCanBeRebuiltAndUninstalled() {
    site.with("LADLE_READ_ONLY", "true").install(toy).succeeds();
    site.shell("find prefix/software/toy/1.0 -perm /222").prints();
    unprivileged("install", "--rebuild", "toy").succeeds().doesNotSay("warning");
    unprivileged("uninstall", "toy/1.0").succeeds().doesNotSay("warning");
    assertThat(site.layout().software()).isEmptyDirectory();
  }

  @Test
  void aPackageMayMakeItsOwnFoldersReadOnly() {
    site.add(
        toy.running(
            "install",
            "cd $1; mkdir -p lib; touch lib/libtoy.a; printf '#!/bin/%0150d\\n' 0 > bin/long;"
                + " chmod +x bin/long; chmod -R a-w ."));
    unprivileged("install", "toy").succeeds();
    site.shell("head -c 17 prefix/software/toy/1.0/bin/long").prints("#!/usr/bin/env -S");
  }

  @Test
  void aReadOnlyCopyThatAnotherMaintainerReplacedGoesWithItsOwnersNextCommand() {
    assumeTrue(isRoot());
    site.add(toy.running("install", "mkfifo $1/pipe"));
    site.with("LADLE_READ_ONLY", "true");
    shareAmongMaintainers();
    as("daemon", "install", "toy").succeeds();
    as("nobody", "install", "--rebuild", "toy").succeeds();
    as("nobody", "rollback", "toy").succeeds().doesNotSay("warning");
    site.shell("stat -c %U prefix/software/toy/1.0").prints("daemon");
    as("daemon", "rollback", "toy").succeeds().doesNotSay("warning");
    as("nobody", "install", "--rebuild", "toy").succeeds().says("next ladle command of daemon");
    site.shell("stat -c %U prefix/software/toy/1.0").prints("nobody");
    as("daemon", "uninstall", "toy").succeeds().says("next ladle command of nobody");
    site.shell("find prefix/software/toy -mindepth 1 -user daemon").prints();
    as("nobody", "list").succeeds().doesNotSay("warning");
    assertThat(site.layout().software()).isEmptyDirectory();
    assertThat(site.layout().state().resolve("trash")).isEmptyDirectory();
  }

  @Test
  void aMaintainerMarksLmodsCacheAsStaleThoughAnotherOwnsItsTimestamp() {
    assumeTrue(isRoot());
    site.add(toy);
    site.write("prefix/spiderT.lua", "[\"" + site.layout().modules() + "\"]");
    String cache = "scDescriptT = {{dir = '%1$s', timestamp = '%1$s/stamp'}}";
    site.with("LMOD_RC", site.write("lmodrc.lua", cache.formatted(site.prefix())).toString());
    site.shell("touch -d 2020-01-01 prefix/stamp; chmod g+w prefix/stamp").succeeds();
    shareAmongMaintainers();
    as("daemon", "install", "toy").succeeds().says("is now stale");
    site.shell("find prefix/stamp -newer prefix/spiderT.lua").prints("prefix/stamp");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "software", "modules/all"})
  void aPrefixThatCannotBeWrittenIsRefusedBeforeTheBuild(String folder) {
    site.add(Toy.toy().running("build", "touch " + site.root() + "/built"));
    site.ladle("show", "toy").succeeds();
    Path locked = site.prefix().resolve(folder);
    site.shell("mkdir -p " + locked + "; chmod a-w " + locked).succeeds();
    unprivileged("install", "toy").fails().says(locked.toString(), "fix:");
    assertThat(site.root().resolve("built")).doesNotExist();
  }

  @Test
  void aUserWhoMayNotWriteIsWarnedOfAnInterruptedChangeAndLeavesIt() {
    site.install(toy).succeeds();
    assertThat(new Faults(site).killAt("rename", 2, "install", "--rebuild", "toy")).isTrue();
    site.shell("chmod -R a-w prefix/state").succeeds();
    unprivileged("list").succeeds().says("warning", "toy/1.0 is being changed");
    site.shell("chmod -R u+w prefix/state").succeeds();
    site.ladle("verify").succeeds().says("rolled back");
  }

  /**
   * Root without its capabilities is bound by modes like anyone, and can still read the checkout.
   */
  private Result unprivileged(String... arguments) {
    List<String> argv = new ArrayList<>();
    if (isRoot()) {
      argv.addAll(List.of("setpriv", "--bounding-set=-all", "--inh-caps=-all"));
    }
    argv.add(Site.CHECKOUT + "/ladle");
    argv.addAll(List.of(arguments));
    return site.launch(argv).finish();
  }

  private void shareAmongMaintainers() {
    site.with("LADLE_GROUP", "staff").with("LADLE_UMASK", "002");
    // Other users may be unable to reach the checkout.
    site.shell(
            """
            mkdir -p ladle/bin ladle/libexec ladle/recipes prefix
            cp '%1$s/ladle' ladle/bin; cp -rL '%1$s'/target/{ladle.jar,lib} ladle/libexec
            chgrp -R staff prefix home; chmod -R a+rX .; chmod g+ws prefix home
            """
                .formatted(Site.CHECKOUT))
        .succeeds();
  }

  private Result as(String user, String... arguments) {
    List<String> argv =
        new ArrayList<>(List.of("setpriv", "--reuid", user, "--regid=staff", "--clear-groups"));
    argv.addAll(List.of("env", "HOME=" + site.home().resolve(user), "LADLE_CLASS_DATA=false"));
    argv.add(site.root() + "/ladle/bin/ladle");
    argv.addAll(List.of(arguments));
    return site.launch(argv).finish();
  }

  private static boolean isRoot() {
    return System.getProperty("user.name").equals("root");
  }
}
