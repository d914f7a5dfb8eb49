package ladle.build;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import ladle.testing.Result;
import ladle.testing.Site;
import ladle.testing.SiteTest;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TemporaryFolderTest extends SiteTest {
  private Path use;

  @BeforeEach
  void takeALongPrefix() {
    site.with("LADLE_PREFIX", prefix().toString());
    use =
        site.write(
            "use.sh",
            """
            set -e
            echo "$TMPDIR" >> %s/names
            test "$(stat -Lc %%a "$TMPDIR")" = 700
            /usr/bin/python3 -c 'import os, socket as s; s.socket(s.AF_UNIX).bind("%%s/%%080d" %% (os.environ["TMPDIR"], os.getpid()))'
            cp /bin/true "$TMPDIR/program" && "$TMPDIR/program"
            """
                .formatted(site.root()));
    site.recipe(
        "thing-1",
        """
        recipe 'thing', '1'
        step('build') {
            run 'sh', '%1$s'
            run 'test', '-e', '%2$s/mended'
            run 'sh', '-c', 'test -e "$TMPDIR/program" && sh %1$s'
        }
        check { run 'sh', '%1$s' }
        """
            .formatted(use, site.root()));
  }

  private Path prefix() {
    return site.root().resolve("p".repeat(120));
  }

  private List<String> namesThatAreGone() {
    List<String> names = Site.read(site.root().resolve("names")).lines().toList();
    assertThat(names).noneMatch(name -> Files.exists(Path.of(name), LinkOption.NOFOLLOW_LINKS));
    return names;
  }

  @Test
  void aSocketFitsInStepsShellsAndChecksAndNothingIsLeft() throws IOException {
    site.ladle("install", "thing").failedAt("build").says("mended exited");
    assertThat(namesThatAreGone()).hasSize(1);
    Path folder = prefix().resolve("build/thing/1/tmp");
    assertThat(folder.resolve("program")).exists();
    assertThat(Files.getPosixFilePermissions(folder))
        .isEqualTo(PosixFilePermissions.fromString("rwx------"));
    site.ladle("shell", "thing", "--json").says(folder.toString());

    site.ladle("shell", "thing", "-c", "sh " + use).succeeds();
    site.write("mended", "");
    site.ladle("install", "thing", "--resume").succeeds().says("resuming");
    site.ladle("verify", "thing").succeeds();

    List<String> names = namesThatAreGone();
    assertThat(names).hasSize(5);
    assertThat(names.get(2)).isEqualTo(names.get(0));
  }

  @Test
  void aNameThatIsTakenIsNotUsed() throws IOException {
    site.ladle("install", "thing").fails();
    Path taken = Files.createSymbolicLink(Path.of(namesThatAreGone().get(0)), site.home());
    try {
      site.write("mended", "");
      site.ladle("install", "thing").succeeds();
      assertThat(taken.resolve("program")).doesNotExist();
      assertThat(taken).isSymbolicLink();
    } finally {
      Files.delete(taken);
    }
  }

  @Test
  void temporaryProgramsRunThoughTmpIsNoexec() {
    assumeTrue(inOwnMounts("mount --bind /tmp /tmp").exitCode() == 0, "no mount namespaces here");
    site.write("mended", "");
    inOwnMounts(
            """
            mount --bind /tmp /tmp && mount -o remount,bind,noexec /tmp
            for folder in %1$s %2$s; do
              mount --bind $folder $folder && mount -o remount,bind,exec $folder
            done
            %2$s/ladle install thing && %2$s/ladle verify thing
            """
                .formatted(site.root(), Site.CHECKOUT))
        .succeeds();
    assertThat(namesThatAreGone()).hasSize(4);
  }

  private Result inOwnMounts(String script) {
    return site.launch(List.of("unshare", "-Urm", "sh", "-ec", script)).finish();
  }
}
