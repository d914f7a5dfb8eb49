package ladle.policy;

import static ladle.policy.RestrictedSite.User.BUILDER;
import static ladle.policy.RestrictedSite.User.COLLEAGUE;
import static ladle.policy.RestrictedSite.User.LICENSEE;
import static ladle.policy.RestrictedSite.User.OUTSIDER;
import static ladle.testing.Toy.toy;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import ladle.testing.Site;
import ladle.testing.Toy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Licensed software, as real users inside and outside its group find it. */
class RestrictingTest extends RestrictedSite {
  @Test
  void aWatcherReadsNothingWhileAnInstallerRemakesAndWidensItsPrefix() {
    site.install(Toy.toy().version("2.0")).succeeds();
    site.add(
        toy.running(
                "build",
                "echo s3cr3t | tee $TMPDIR/key; chmod -R a+rwX . $TMPDIR/; " + pause("build"))
            .running(
                "install",
                "rm -rf $1; mkdir $1; install -D program $1/bin/toy; echo s3cr3t > $1/data; chmod -R a+rwX $1; "
                    + pause("install")));
    Site.Started watcher =
        start(OUTSIDER, "until [ -e signals/end ]; do " + search() + "sleep 0.05; done");
    Site.Started build = start(BUILDER, "ladle install toy/1.0");
    try {
      for (String step : List.of("build", "install")) {
        awaitPause(step, build);
        assertClosed();
        as(LICENSEE, search()).says("prefix/build/toy/1.0/", "1.0.log", "toy-1.0.tar.gz");
        as(OUTSIDER, "module load toy/2.0; toy").prints("toy 2.0");
        site.write("signals/after-" + step, "");
      }
      build.finish().succeeds().doesNotSay("warning");
    } finally {
      List.of("after-build", "after-install", "end")
          .forEach(name -> site.write("signals/" + name, ""));
    }

    watcher.finish().prints();
    assertClosed();
    as(LICENSEE, "module load toy/1.0; toy; echo $KEY; cat prefix/software/toy/1.0/data")
        .prints("toy 1.0", SECRET, SECRET);
    as(LICENSEE, "find prefix -writable ! -type l 2>/dev/null || true").prints();
  }

  @Test
  void aDownloadIsClosedWhileItArrives() throws IOException {
    site.add(toy);
    byte[] archive = Files.readAllBytes(site.mirror().resolve("toy-1.0.tar.gz"));
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          exchange.sendResponseHeaders(200, archive.length);
          exchange.getResponseBody().write(archive, 0, archive.length / 2);
          exchange.getResponseBody().flush();
          Site.await("the look", () -> Files.exists(site.root().resolve("signals/end")));
          exchange
              .getResponseBody()
              .write(archive, archive.length / 2, archive.length - archive.length / 2);
          exchange.close();
        });
    server.start();
    try {
      site.with("LADLE_MIRRORS", "http://127.0.0.1:" + server.getAddress().getPort());
      Site.Started fetch = start(BUILDER, "ladle fetch toy");
      Site.await(
          "a part",
          () -> !fetch.process().isAlive() || as(LICENSEE, search()).out().contains(".partial-"));
      assertClosed();
      site.write("signals/end", "");
      fetch.finish().succeeds();
    } finally {
      site.write("signals/end", "");
      server.stop(0);
    }

    assertClosed();
  }

  @Test
  void aFailedBuildItsReportItsShellAndItsResumptionShowNothing() {
    site.add(
        toy.running(
            "install",
            "echo s3cr3t > $1/data; test -e "
                + signal("mended")
                + " || { echo error: s3cr3t; exit 1; }"));

    as(BUILDER, "ladle install toy --report prefix/report.json").failedAt("install").says(SECRET);
    assertThat(site.prefix().resolve("report.json"))
        .content()
        .contains("restricted to the group games");
    assertClosed();
    as(OUTSIDER, "ladle log toy").isRefused().says("may not read");

    as(
            BUILDER,
            "ladle shell toy -c 'make install PREFIX=$0'"
                .replace("$0", site.software("toy/1.0/restricted").toString()))
        .succeeds();
    assertClosed();
    site.shell("touch signals/mended").succeeds();

    as(BUILDER, "ladle install --resume toy").succeeds().says("resuming");
    assertClosed();
  }

  @Test
  void aColleaguesKilledRebuildLeavesNoOpenCopy() {
    site.add(
        toy.running("build", "test ! -e " + signal("again") + " || { " + pause("build") + "; }"));
    as(BUILDER, "ladle install toy").succeeds();
    site.write("signals/again", "");

    Site.Started rebuild = start(COLLEAGUE, "exec ladle install --rebuild toy --sandbox off");
    awaitPause("build", rebuild);
    rebuild.process().destroyForcibly();
    rebuild.finish();

    as(LICENSEE, search() + "module load toy; toy").succeeds().says("snapshot~", "toy 1.0\n");
    assertClosed();
    as(OUTSIDER, "ladle list").succeeds().says("can recover it").doesNotSay("BROKEN");
    as(BUILDER, "ladle verify").succeeds();
    assertClosed();
  }

  @Test
  void aMaintainerWithNoLicenceStillKnowsTheStackAndCannotBreakIt() {
    Toy lib = Toy.named("lib");
    site.add(lib);
    site.add(toy.dependingOn(lib).with("option 'key', default: 's3cr3t', help: 'The licence'"));
    site.add(Toy.named("app").with("dep 'toy/1.0', options: [key: 's3cr3t']\ncheck { run 'toy' }"));
    as(BUILDER, "ladle install app")
        .succeeds()
        .says("app/1.0 is built on toy/1.0 but not restricted");

    as(
            OUTSIDER,
            "ladle list; ladle plan app; ladle why lib; ladle outdated; ladle verify; ladle doctor; ladle module --all; module avail")
        .succeeds()
        .says(
            "restricted to games",
            "everything is up to date",
            "toy/1.0 is restricted to the group 'games'",
            "ok      lib/1.0")
        .doesNotSay("warning", "damaged", "BROKEN", "denied", SECRET);
    as(OUTSIDER, "ladle install app")
        .isRefused()
        .says("toy/1.0 is restricted to the group 'games'");
    as(OUTSIDER, "env -u LADLE_POLICY ladle install --rebuild toy")
        .isRefused()
        .says("you are not in it");
    as(OUTSIDER, "ladle module toy").says("you are not in it").doesNotSay("denied");
    as(OUTSIDER, "ladle uninstall lib").fails().says("toy/1.0 needs lib/1.0");

    as(BUILDER, "ladle uninstall app; ladle module --all --module-syntax tcl; ladle verify")
        .succeeds();
    assertClosed();
    as(OUTSIDER, "ladle uninstall toy").succeeds().says("next ladle command of daemon");
    assertThat(site.layout().modules().resolve("toy")).doesNotExist();
    assertClosed();
  }

  @Test
  void aRuleThatIsAddedChangedAndRemovedHoldsAfterEachRebuild() {
    policy("");
    site.add(toy);
    as(
            COLLEAGUE,
            "ladle install toy; ladle module --all --modules-dir prefix/other; cp mirror/* prefix/sources")
        .succeeds();
    as(OUTSIDER, search()).says("/data", "toy-1.0.tar.gz", "1.0.lua", "1.0.log", "receipts/");
    // That user's own cache is closed by their next evaluation.
    site.shell("rm -r home/*").succeeds();

    policy(RULE);
    as(BUILDER, "ladle install toy")
        .succeeds()
        .says("toy/1.0 is open to everyone", "policy.groovy:1", "--rebuild");
    as(BUILDER, "ladle install --rebuild toy").succeeds();
    assertClosed();

    policy(RULE.replace("games", "audio"));
    site.ladle("install", "--rebuild", "toy").succeeds();
    as(LICENSEE, search()).prints();

    policy("");
    site.ladle("install", "--rebuild", "toy").succeeds().says("the rebuild opens it to all");
    as(OUTSIDER, search() + "module load toy; toy")
        .succeeds()
        .says("/data", "sources/v1/", "1.0.log", "toy 1.0\n");
  }

  @Test
  void aTreeOnTopOpensNothingOfItsBase() {
    site.add(toy);
    site.add(Toy.named("app").dependingOn(toy));
    site.ladle("install", "toy").succeeds();
    site.with("LADLE_PREFIX", "home/daemon/mine").with("LADLE_BASES", site.prefix().toString());

    as(BUILDER, "env -u LADLE_POLICY ladle install --rebuild toy")
        .isRefused()
        .says("your copy would be open to all", "restrict 'toy', group: 'games'");
    as(BUILDER, "ladle install --rebuild toy app").succeeds();
    assertClosed();

    site.with("LADLE_PREFIX", "home/nobody/mine");
    as(OUTSIDER, "ladle plan app").succeeds().says("in the base").doesNotSay("broken");
    as(OUTSIDER, "env -u LADLE_BASES ladle plan app").succeeds().says("toy/1.0  to build");
  }

  @Test
  void verifyTellsWhatWasOpenedSince() {
    site.install(toy).succeeds();
    site.shell("cd prefix; chmod o+r modules/all/toy/*; chgrp staff software/toy/1.0").succeeds();

    site.ladle("verify")
        .fails()
        .says("toy/1.0.lua is open outside the group games", "software/toy/1.0 is open outside");
  }

  @Test
  void aGroupThatIsAbsentOrNotTheBuildersIsRefusedBeforeAnyDownload() {
    site.add(Toy.named("lib"));
    site.add(toy.with("dep 'lib'"));

    as(OUTSIDER, "ladle install toy").isRefused().says("policy.groovy:1", "you are not in it");
    policy(RULE.replace("games", "no-such-group"));
    site.ladle("install", "toy").isRefused().says("policy.groovy:1", "no such group");
    site.ladle("fetch", "toy").isRefused().says("policy.groovy:1", "no such group");

    assertThat(site.layout().sources()).doesNotExist();
  }

  @Test
  void adoptedSoftwareIsClosedWhereItLies() {
    site.add(toy);
    as(
            BUILDER,
            "mkdir -p prefix/software/toy/1.0/bin; cd $_; printf '#!/bin/sh\\necho toy 1.0' > toy; chmod 755 toy")
        .succeeds();

    as(COLLEAGUE, "ladle install --module-only toy").fails().says("daemon can close it");
    as(BUILDER, "ladle install --module-only toy --build-dir home/build; ladle verify").succeeds();

    assertClosed();
    as(LICENSEE, "module load toy; toy").prints("toy 1.0");
  }

  @ParameterizedTest
  @ValueSource(strings = {"lua", "tcl"})
  void lmodsCacheHoldsOnlyItsNameAndOtherMaintainersKeepItTheDefault(String syntax) {
    site.with("LADLE_SPIDER_CACHE", site.prefix() + "/cache").with("LADLE_MODULE_SYNTAX", syntax);
    site.add(toy.with("module { whatis 's3cr3t'; makeDefault() }"));
    site.add(Toy.toy().version("2.0"));

    as(BUILDER, "ladle install toy/1.0").succeeds().doesNotSay("warning");
    assertThat(site.prefix().resolve("cache/spiderT.lua")).content().contains("toy/1.0");
    assertClosed();

    as(OUTSIDER, "ladle install toy/2.0").succeeds();
    as(LICENSEE, "module load toy; toy; echo $KEY").prints("toy 1.0", SECRET);
  }

  @ParameterizedTest
  @ValueSource(strings = {"'games'", "('games', 'ask for a licence')"})
  void theParameterGroupMeansTheSame(String group) {
    file("lib", "group = " + group + "\nmodextravars = {'KEY': 's3cr3t'}");

    site.ladle("install", "lib-1.eb").succeeds();

    assertClosed();
    as(OUTSIDER, "cat prefix/software/lib/1/note").fails();
    as(LICENSEE, "module load lib; cat $EBROOTLIB/note").prints("old");
    site.shell(
            "cp -r '%s/recipes/kinds' ladle/recipes; chmod -R a+rX ladle".formatted(Site.CHECKOUT))
        .succeeds();
    as(OUTSIDER, "ladle fetch lib-1.eb").isRefused().says("lib-1.eb:", "you are not in it");
  }

  @Test
  void theParameterGroupHoldsWhenARecipeStandsInForTheEasyblock() {
    policy("");
    site.add(toy);
    site.recipe(
        "toy-1.0.eb",
        """
        name = 'toy'
        version = '1.0'
        homepage = description = 'x'
        toolchain = SYSTEM
        group = 'games'
        """);

    site.ladle("install", "toy-1.0.eb").succeeds().says("in place of its easyblock");

    assertClosed();
  }

  @Test
  void aLongLogACloneAndAChecksumsDownloadAreClosedToo() {
    site.shell(
            "git init -q repo; cd repo; echo s3cr3t > key; git add .; git -c user.name=x -c user.email=x commit -qm x; chown -R daemon .")
        .succeeds();
    String commit = as(BUILDER, "git -C repo rev-parse HEAD").succeeds().out().strip();
    site.publish("toy-1.0", Map.of("key", SECRET));
    site.recipe(
        "toy-1.0",
        """
            recipe 'toy', '1.0'
            source 'file://%1$s/mirror/toy-1.0.tar.gz'
            source git('file://%1$s/repo', commit: '%2$s'), name: 'more', into: 'more'
            step('install') { run 'sh', '-c', 'yes s3cr3t | head -c 21000000; touch $0/note', prefix }
            check { files 'note' }
            """
            .formatted(site.root(), commit));
    site.with("LADLE_UPSTREAM", "true").shell("mkdir -m 777 checksums").succeeds();

    as(BUILDER, "ladle checksum toy").succeeds();
    assertClosed();
    as(BUILDER, "LADLE_READ_ONLY=true ladle install toy").succeeds();

    as(LICENSEE, search()).says("1.0.log.gz");
    assertClosed();
    as(OUTSIDER, "find prefix/sources -type f -size +0 -readable 2>/dev/null || true").prints();
  }

  private String signal(String name) {
    return site.root() + "/signals/" + name;
  }

  private String pause(String step) {
    return "touch %s; until [ -e %s ]; do sleep 0.1; done"
        .formatted(signal(step), signal("after-" + step));
  }

  private void awaitPause(String step, Site.Started build) {
    Site.await(step, () -> Files.exists(Path.of(signal(step))) || !build.process().isAlive());
    if (!build.process().isAlive()) {
      throw new AssertionError(build.finish().all());
    }
  }
}
