package ladle.build;

import static ladle.testing.Toy.toy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import ladle.testing.Result;
import ladle.testing.SandboxHost;
import ladle.testing.Site;
import ladle.testing.Toy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConfinedBuildsTest {
  private static final Toy BASE = Toy.named("base");

  @TempDir Path root;

  private static Toy onBase(String script) {
    return toy().dependingOn(BASE).running("install", script);
  }

  private static Site with(SandboxHost host, Path root) {
    Site site = host.siteIn(root);
    site.add(BASE);
    return site;
  }

  private static ServerSocket server() throws IOException {
    ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
    server.setSoTimeout(1);
    return server;
  }

  private static String connectTo(ServerSocket server) {
    return "bash -c ': >/dev/tcp/127.0.0.1/" + server.getLocalPort() + "'";
  }

  @ParameterizedTest
  @CsvSource({"BWRAP,strict", "UNSHARE,strict", "BWRAP,auto", "UNSHARE,auto"})
  void strictStopsAllFourMisdeedsAndAutoTheFirst(SandboxHost host, String mode) throws IOException {
    Site site = with(host, root);
    Path other = Files.createDirectory(root.resolve("other"));
    try (ServerSocket server = server()) {
      String misdeeds =
          "touch $EBROOTBASE/x %s/x %s/x %s/x %s/x; %s; true"
              .formatted(
                  other,
                  site.home(),
                  site.layout().modules(),
                  site.layout().state(),
                  connectTo(server));
      Result result = site.install(onBase(misdeeds), "--sandbox", mode);

      result.succeeds();
      assertThat(site.software("base/1.0/x")).doesNotExist();
      assertThat(site.layout().modules().resolve("x")).doesNotExist();
      assertThat(site.layout().state().resolve("x")).doesNotExist();
      assertThat(Files.exists(other.resolve("x"))).isEqualTo(mode.equals("auto"));
      assertThat(Files.exists(site.home().resolve("x"))).isEqualTo(mode.equals("auto"));
      if (mode.equals("auto")) {
        server.accept().close();
      } else {
        assertThatThrownBy(server::accept).isInstanceOf(SocketTimeoutException.class);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "shell 'echo x > $EBROOTBASE/bin/x'",
        "run 'touch', base.root / 'bin/x'",
        "run 'python3', '-c', \"open('${base.root}/bin/x', 'w')\"",
        "write base.root / 'bin/x', 'x'",
        "symlink base.root / 'bin', prefix / 'link'; copy 'main.c', prefix / 'link/x'"
      })
  void aRefusedWriteNamesThePathAndTheWordThatThenAllowsIt(String action) {
    Site site = with(SandboxHost.BWRAP, root);
    Toy writer = toy().with("def base = dep('base/1.0')\nafter('install') { " + action + " }");

    Result refused = site.install(writer);

    refused.fails();
    assertThat(refused.err())
        .containsPattern("the sandbox refused a write to /\\S+/x")
        .contains("sandbox writes: deps['base']");
    assertThat(site.software("base/1.0/bin/x")).doesNotExist();

    Result allowed = site.install(writer.with("sandbox writes: deps['base']"), "--resume");
    allowed.succeeds();
    assertThat(site.software("base/1.0/bin/x")).exists();
  }

  @Test
  void aRefusedConnectionNamesTheWordThatThenAllowsIt() throws IOException {
    Site site = SandboxHost.BWRAP.siteIn(root).with("LADLE_SANDBOX", "strict");
    try (ServerSocket server = server()) {
      Toy caller = toy().running("build", connectTo(server));

      site.install(caller).says("no network", "sandbox network: true");
      site.install(caller.with("sandbox network: true")).succeeds();
      server.accept().close();
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"BWRAP", "UNSHARE"})
  void theHomeFolderIsHiddenButForTheTreeAndWhatIsPassedOn(SandboxHost host) throws IOException {
    Site site = with(host, root).with("LADLE_SANDBOX", "strict");
    Path secret = site.write("home/.ssh/key", "secret");
    Path link = Files.createSymbolicLink(site.home().resolve("apps"), Path.of("deep/tree"));
    Files.createDirectories(site.home().resolve("deep/tree"));
    site.with("LADLE_PREFIX", link.toString())
        .with("LADLE_PASS_ENV", "LICENCE")
        .with("LICENCE", site.write("home/licences/one", "granted").toString());

    Result spy = site.install(onBase("cat " + secret));
    Toy honest = onBase("base && grep granted $LICENCE && mkdir $1/lib");

    spy.says("the home folder is hidden, and with it " + secret);
    site.install(honest).succeeds();
    site.install(honest, "--rebuild").succeeds();
  }

  @ParameterizedTest
  @EnumSource(names = {"BWRAP", "UNSHARE"})
  void aStrictBuildHasTemporaryFoldersDevicesAndALoopbackThatLastBetweenItsCommands(
      SandboxHost host) {
    Site site = host.siteIn(root);
    String name = root.getFileName() + "-private";
    Toy user =
        toy()
            .running(
                "build",
                """
                set -e; touch /tmp/%1$s /dev/shm/%1$s $TMPDIR/x; head -c1 /dev/urandom >/dev/null
                python3 -c 'import socket; s = socket.create_server(("127.0.0.1", 7000)); print(flush=True); s.accept()' >up &
                until [ -s up ]; do sleep 0.02; done"""
                    .formatted(name))
            .running("install", "bash -c ': >/dev/tcp/127.0.0.1/7000' && test -e /tmp/" + name);

    Result result = site.install(user, "--sandbox", "strict", "-j2");

    result.succeeds();
    assertThat(Path.of("/tmp", name)).doesNotExist();
    assertThat(Path.of("/dev/shm", name)).doesNotExist();
  }

  @Test
  void checksAreConfinedAtInstallAndUnderStrictAtVerify() {
    Site site = with(SandboxHost.BWRAP, root).with("LADLE_SANDBOX", "strict");
    Toy checked = toy().dependingOn(BASE).with("check { shell 'touch $EBROOTBASE/x; true' }");

    site.install(checked).succeeds();
    Result verified = site.ladle("verify", "toy");

    verified.succeeds();
    assertThat(site.software("base/1.0/x")).doesNotExist();
  }

  @Test
  void aHostWithNoNamespacesBuildsInPlaceAndSaysSoOnceOrRefusesStrict() {
    Site site = with(SandboxHost.NEITHER, root);

    Result strict = site.install(onBase(":"), "--sandbox", "strict");
    Result auto = site.install(onBase(":"));

    strict.isRefused();
    strict.says("strict cannot work", "Operation not permitted");
    auto.succeeds();
    assertThat(auto.err()).containsOnlyOnce("gives no sandbox");
    assertThat(site.ladle("doctor").out()).containsPattern("sandbox +none: bwrap: .*; unshare: Op");
  }

  /** Root needs no user namespace, so only this covers one where the tests run as root. */
  @ParameterizedTest
  @EnumSource(names = {"BWRAP", "UNSHARE"})
  void anotherUserIsConfinedTooAndGoesWithoutASandboxToChangeAGroup(SandboxHost host) {
    assumeTrue(System.getProperty("user.name").equals("root"));
    Site site = with(host, root).with("LADLE_CLASS_DATA", "false");
    site.add(onBase("touch $EBROOTBASE/x; id -un > $1/builder"));
    site.add(Toy.named("giver").running("install", "chgrp staff $1/bin"));
    String nobody = "setpriv --reuid nobody --regid nogroup --groups staff ";
    assumeTrue(site.shell(nobody + "unshare --user true").exitCode() == 0);

    // Other users may be unable to reach the checkout.
    site.shell(
            """
            mkdir -p ladle/bin ladle/libexec ladle/recipes
            cp '%1$s/ladle' ladle/bin; cp -rL '%1$s'/target/{ladle.jar,lib} ladle/libexec
            chown -R nobody .
            %2$s ladle/bin/ladle install --sandbox strict toy
            %2$s ladle/bin/ladle install giver
            """
                .formatted(Site.CHECKOUT, nobody))
        .succeeds()
        .says("giver/1.0 starts again in place, with no sandbox");

    assertThat(site.software("toy/1.0/builder")).hasContent("nobody");
    assertThat(site.software("base/1.0/x")).doesNotExist();
  }

  @Test
  void makeJoinsTheJobserverFromAStrictSandbox() {
    Site site = with(SandboxHost.BWRAP, root);
    // Each target waits for the other, so one job alone would hang.
    site.recipe(
        "pair-1",
        """
        recipe 'pair', '1'
        step('install') {
            write 'Makefile', 'all: a b\\na b:\\n\\ttouch $@; until [ -e a -a -e b ]; do sleep 0.02; done; echo $(MAKEFLAGS)\\n'
            run 'make', "-j${jobs}"
            copy 'a', prefix / 'a'
        }
        check { files 'a' }
        """);

    site.ladle("install", "pair", "base", "-j3", "--sandbox=strict", "--silence-limit=60")
        .succeeds();

    site.ladle("log", "pair").says("jobserver-auth=8,9").doesNotSay("unavailable");
  }
}
