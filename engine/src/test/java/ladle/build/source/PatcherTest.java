package ladle.build.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ladle.model.Failure;
import ladle.model.Patch;
import ladle.testing.Site;
import ladle.testing.SiteTest;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PatcherTest extends SiteTest {
  private static final String EDIT = "--- a/f\n+++ b/f\n@@ -1,3 +1,3 @@\n one\n-two\n+2\n three\n";
  private static final String GIT =
      "git() { command git -c user.name=t -c user.email=t@example.org \"$@\"; }\n";

  private Path root;

  @BeforeEach
  void makeSource() {
    root = site.write("source/f", "one\ntwo\nthree\n").getParent();
  }

  private String apply(String patch) {
    return apply(patch.getBytes(UTF_8), root);
  }

  private static String apply(byte[] patch, Path where) {
    return Patcher.apply(new Patch("fix.patch", "main", ".", null, null), patch, where);
  }

  private String text(String name) {
    return Site.read(root.resolve(name));
  }

  @Test
  void theReasonAboveAPatchAndAMailsSignatureArePassedOver() {
    assertThat(
            apply(
                "\uFEFFWhy: it helps.\n--- a ruler ---\ndiff is below\n---\n f | 2 +-\n\n"
                    + EDIT
                    + "-- \n2.39.5\n"))
        .isEqualTo("applying fix.patch with -p1\npatching f\n");
    assertThat(text("f")).isEqualTo("one\n2\nthree\n");
  }

  @Test
  void textThatGnuPatchPassesOverIsPassedOverWithAWarning() {
    String log =
        apply(
            "--- a/g\n+++ b/g\n-no hunk header\n"
                + EDIT
                + "+too many\n1c1\n< stray\n---\n> text\n");
    assertThat(log)
        .contains("warning: line 3 is no hunk header", "warning: line 11 is past the length");
    assertThat(text("f")).isEqualTo("one\n2\nthree\n");
  }

  @Test
  void aPatchThatDoesNotFitNamesFileAndHunkAndChangesNothing() {
    site.write("source/g", "other\n");
    assertThatThrownBy(() -> apply(EDIT + EDIT.replace("/f", "/g")))
        .hasMessageContainingAll(
            "fix.patch", "hunk 1 does not match g", "fix.patch:10: @@ -1,3 +1,3 @@");
    assertThat(text("f")).isEqualTo("one\ntwo\nthree\n");
  }

  @Test
  void mistakesAreNamed() {
    assertThatThrownBy(() -> apply("<html>Not found</html>")).hasMessageContaining("holds no diff");
    assertThatThrownBy(() -> apply(EDIT.replace("/f", "/gone")))
        .hasMessageContaining("has no file gone");
    assertThatThrownBy(() -> apply(EDIT.replace("+2\n", "")))
        .hasMessageContaining("number of lines");
    assertThatThrownBy(() -> apply(EDIT.replace("+2\n", "+2\n+2b\n+2c\n")))
        .hasMessageContaining("number of lines");
    assertThatThrownBy(() -> apply("--- /dev/null\n+++ b/f\n@@ -0,0 +1 @@\n+x\n"))
        .hasMessageContaining("already exists");
    assertThatThrownBy(() -> apply(EDIT.replace('\n', '\r'))).hasMessageContaining("CR alone");
    assertThatThrownBy(() -> apply(EDIT.getBytes(StandardCharsets.UTF_16), root))
        .hasMessageContaining("UTF-16");
    apply(EDIT);
    assertThatThrownBy(() -> apply(EDIT)).hasMessageContaining("already applied");
  }

  @ParameterizedTest
  @CsvSource({
    "/dev/null, b/new/n.c, new/n.c",
    "/dev/null, n.c, n.c",
    "/dev/null, docs/n.c, docs/n.c",
    "/dev/null, src/n.c, src/n.c",
    "/dev/null, toy-1.0/src/n.c, src/n.c",
    "/dev/null, toy-1.0/n.c, n.c",
    "toy.orig/n.c, toy/n.c, n.c",
    "/dev/null, ./cmake/n.c, cmake/n.c",
    "/dev/null, /home/me/toy/src/n.c, src/n.c"
  })
  void aPatchThatOnlyAddsFilesGetsTheRightLevel(String oldName, String newName, String expected) {
    site.write("source/src/main.c", "");
    apply("--- " + oldName + "\n+++ " + newName + "\n@@ -0,0 +1 @@\n+new\n");
    assertThat(text(expected)).isEqualTo("new\n");
  }

  @Test
  void aFolderWithTheWrappersNameDoesNotMislead() {
    site.write("source/toy/f", "other\n");
    apply(EDIT.replaceAll("[ab]/f", "toy/f"));
    assertThat(List.of(text("f"), text("toy/f"))).containsExactly("one\n2\nthree\n", "other\n");
  }

  @Test
  void aNewFileGoesBesideTheOthersThoughTheTwoSidesDifferInDepth() {
    apply(EDIT.replace("b/f", "my/toy/f") + "--- /dev/null\n+++ my/toy/g\n@@ -0,0 +1 @@\n+new\n");
    assertThat(root.toFile().list()).containsExactlyInAnyOrder("f", "g");
  }

  @Test
  void aSourceDated1970IsNotTakenForAbsent() {
    apply(EDIT.replaceAll("[ab]/f", "my/toy/f\t1970-01-01 01:00:00.000000000 +0100"));
    assertThat(text("f")).isEqualTo("one\n2\nthree\n");
  }

  @Test
  void aFolderGoesWithItsLastFile() {
    site.write("source/tests/leak/t", "x\n");
    apply("--- a/tests/leak/t\n+++ /dev/null\n@@ -1 +0,0 @@\n-x\n");
    assertThat(root.toFile().list()).containsExactly("f");
  }

  @ParameterizedTest
  @ValueSource(strings = {"gzip", "bzip2", "xz"})
  void aPatchMayBeCompressed(String program) throws IOException {
    site.write("plain", EDIT);
    site.shell(program + " <plain >packed").succeeds();
    apply(Files.readAllBytes(site.root().resolve("packed")), root);
    assertThat(text("f")).isEqualTo("one\n2\nthree\n");
  }

  @Test
  void aStatedLevelAndFolderAreObeyed() {
    site.write("source/sub/f", "one\ntwo\nthree\n");
    site.write("source/sub/b/f", "one\ntwo\nthree\n");
    Patcher.apply(new Patch("p", "main", "sub", 1, null), EDIT.getBytes(UTF_8), root);
    assertThat(List.of(text("f"), text("sub/b/f"), text("sub/f")))
        .containsExactly("one\ntwo\nthree\n", "one\ntwo\nthree\n", "one\n2\nthree\n");
  }

  @Test
  void gitsRenamesCopiesModesLinksAndEmptyFilesAreAppliedInsideAnotherRepository() {
    String patch =
        site.shell(
                GIT
                    + """
        git init -q .; cd source; seq 30 >old; seq 50 90 >model; echo x >gone; echo y >'run me'; printf z >é; ln -s f link; ln -s f dead
        cp -a . ../work; cd ../work; git init -q; git add .; git commit -qm base
        mkdir d; mv old d/new; echo 31 >>d/new; cp model twin; rm gone dead; chmod +x 'run me'; echo zz >é; touch empty; ln -sf model link; ln -s d fresh
        git add -A; git diff --cached -M -C --find-copies-harder; rm -rf .git
        """)
            .succeeds()
            .says("rename from", "copy from", "new mode")
            .out();
    apply(patch);
    site.shell("diff -r --no-dereference source work; test -x 'source/run me'").succeeds();
  }

  @Test
  void aBinaryFileThatGitOnlyNamesIsLeftOutAndOneThatItEncodesIsRefused() {
    site.shell(
            GIT
                + "cp -r source work; cd work; printf '\\0' >blob; git init -q; git add .; printf '\\0\\1' >blob; echo 4 >>f")
        .succeeds();
    String encoded = site.shell(GIT + "cd work; git diff --binary").out();
    assertThatThrownBy(() -> apply(encoded)).hasMessageContaining("binary file b/blob");
    assertThat(apply(site.shell(GIT + "cd work; git diff").out()))
        .contains("warning: not in the patch: Binary files a/blob and b/blob differ");
    assertThat(text("f")).isEqualTo("one\ntwo\nthree\n4\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "diff --git a/f b/f\n--- a/f\n+++ b/f\n@@\n+zero\n one\n"})
  void aPatchWithNoHunkChangesNothingAndSaysSo(String patch) {
    assertThat(apply(patch)).contains("warning: it holds no hunk");
    assertThat(text("f")).isEqualTo("one\ntwo\nthree\n");
  }

  @ParameterizedTest
  @CsvSource({"whole, false", "whole, true", "none, true", "body, true", "body, false"})
  void theTargetKeepsItsLineEndsWhateverThePatchHas(String crlfIn, boolean crlfTarget) {
    String end = crlfTarget ? "\r\n" : "\n";
    site.write("source/f", "one\ntwo\nthree\n".replace("\n", end));
    apply(
        crlfIn.equals("none")
            ? EDIT
            : EDIT.replaceAll(crlfIn.equals("whole") ? "\n" : "(?<=one|two|2|three)\n", "\r\n"));
    assertThat(text("f")).isEqualTo("one\n2\nthree\n".replace("\n", end));
  }

  @Test
  void blankContextThatAnEditorTrimmedStillMatches() {
    site.write("source/f", "\n\tone\ntwo\nthree\n\n");
    apply(
        "--- f.orig  2020-01-01 10:00\n+++ f  2020-01-01 10:00\n@@ -1,5 +1,5 @@\n\n\tone\n-two\n+2\n three");
    assertThat(text("f")).isEqualTo("\n\tone\n2\nthree\n\n");
  }

  @Test
  void aReadOnlyFileKeepsItsModeAndItsHardLinkIsLeftAlone() {
    site.shell("chmod 555 source/f; ln source/f source/twin").succeeds();
    apply(EDIT);
    site.shell("stat -c %a source/f; sed -sn 2p source/f source/twin").prints("555", "2", "two");
  }

  @ParameterizedTest
  @ValueSource(strings = {"b/../outside/f", "b/link/f", "b/link/new", "b/direct"})
  void aPatchCannotReachOutsideItsSource(String name) {
    Path outside = site.write("outside/f", "one\ntwo\nthree\n");
    site.shell("rm source/f; ln -s ../outside source/link; ln -s ../outside/f source/direct")
        .succeeds();
    String patch =
        name.endsWith("new")
            ? "--- /dev/null\n+++ " + name + "\n@@ -0,0 +1 @@\n+x\n"
            : EDIT.replaceAll("[ab]/f", name);
    assertThatThrownBy(() -> apply(patch)).isInstanceOf(Failure.class);
    assertThat(outside).hasContent("one\ntwo\nthree\n");
    assertThat(outside.getParent().toFile().list()).containsExactly("f");
  }

  @Test
  void theLevelIsFoundForAnyWrapperAndAnyDepth() {
    Random random = new Random(7);
    for (int round = 0; round < 200; round++) {
      String wrapper = path(random, List.of("a", "toy-1.0", "build.orig", "x"), random.nextInt(4));
      String file = path(random, List.of("src", "lib", "test"), random.nextInt(4)) + "Makefile";
      Path source = site.root().resolve("round" + round);
      // Files of the same name lie higher up, where too high a level would find them.
      Path decoy = site.write("round" + round + "/Makefile", "one\ntwo\nthree\n");
      Path target = site.write("round" + round + "/" + file, "one\ntwo\nthree\n");
      apply(
          EDIT.replace("a/f", wrapper + file + ".orig")
              .replace("b/f", wrapper + file)
              .getBytes(UTF_8),
          source);
      assertThat(target).as(wrapper + file).hasContent("one\n2\nthree\n");
      assertThat(Site.read(decoy).contains("two")).isEqualTo(!decoy.equals(target));
    }
  }

  private static String path(Random random, List<String> names, int depth) {
    return Stream.generate(() -> names.get(random.nextInt(names.size())) + "/")
        .limit(depth)
        .collect(Collectors.joining());
  }

  @ParameterizedTest
  @ValueSource(strings = {"-u", "-U1", "-U0", "-c", "--normal"})
  void offsetsAndFuzzGiveWhatGnuPatchGives(String format) throws IOException {
    Random random = new Random(format.hashCode());
    int rounds = 80;
    for (int round = 0; round < rounds; round++) {
      List<String> base =
          random.ints(5 + random.nextInt(60), 0, 12).mapToObj(n -> "line " + n).toList();
      String end = random.nextInt(8) == 0 ? "" : "\n";
      site.write(round + "/a/f", String.join("\n", base) + end);
      site.write(
          round + "/b/f",
          String.join("\n", edited(base, 1 + random.nextInt(4), random))
              + "\nlast".repeat(round % 5 / 4)
              + end);
      String drifted = String.join("\n", edited(base, random.nextInt(4), random)) + end;
      site.write(round + "/gnu/f", drifted);
      site.write(round + "/ours/f", drifted);
    }
    site.shell(
            "for n in [0-9]*; do cd $n; diff -r "
                + format
                + " a b >p || patch -tNs gnu/f p >log 2>&1 || touch rejected; cd ..; done")
        .succeeds();
    int applied = 0;
    for (int round = 0; round < rounds; round++) {
      Path folder = site.root().resolve(Integer.toString(round));
      byte[] patch = Files.readAllBytes(folder.resolve("p"));
      String story =
          "round "
              + round
              + "\n"
              + Site.read(folder.resolve("p"))
              + "on\n"
              + Site.read(folder.resolve("ours/f"));
      if (patch.length > 0 && !Files.exists(folder.resolve("rejected"))) {
        assertThatCode(() -> apply(patch, folder.resolve("ours")))
            .as(story)
            .doesNotThrowAnyException();
        assertThat(Site.read(folder.resolve("ours/f")))
            .as(story)
            .isEqualTo(Site.read(folder.resolve("gnu/f")));
        applied++;
      }
    }
    assertThat(applied).isGreaterThan(rounds / 2);
  }

  private static List<String> edited(List<String> lines, int edits, Random random) {
    List<String> result = new ArrayList<>(lines);
    for (int edit = 0; edit < edits; edit++) {
      int at = random.nextInt(result.size());
      switch (random.nextInt(3)) {
        case 0 -> result.remove(at);
        case 1 -> result.add(at, "new " + random.nextInt(1000));
        default -> result.set(at, "changed " + random.nextInt(1000));
      }
    }
    return result;
  }
}
