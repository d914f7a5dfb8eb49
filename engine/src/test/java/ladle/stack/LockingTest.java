package ladle.stack;

import static ladle.testing.Toy.toy;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import ladle.fs.Deletion;
import ladle.model.RecipeFiles;
import ladle.testing.PlainEasyconfig;
import ladle.testing.Site;
import org.junit.jupiter.api.Test;

class LockingTest extends StackSite {
  @Test
  void theLockIsTheSameWhateverIsInstalledAndWhereverItLies() {
    usualStack();
    recipe("other", "1", "after('build') { run 'echo', platform.nvidiaGpus }\n");
    sync("--lock-only").succeeds();
    String first = lock();
    assertThat(first).doesNotContain(site.recipes().toString()).contains("\"%{prefix}/file\"");
    site.ladle("install", "lib", "--option", "fast=true").succeeds();
    site.with("LADLE_NVIDIA_GPUS", "9.0");
    recipe("tool", "1", "// A comment\n");
    sync("--locked").succeeds();
    site.write("stack.lock", "\uFEFF" + first.replace("\n", "\r\n"));
    sync("--locked").succeeds();
  }

  @Test
  void lockedSaysWhatWouldChangeAndDoesNothing() {
    usualStack();
    sync("--locked").says("would change", "no such file");
    sync("--lock-only").succeeds();
    String first = lock();
    recipe(
        "lib",
        "1",
        "buildDep 'tool/1'\ndef fast = option('fast', default: false)\nafter('build') { run 'true' }\n");
    stack("specs = ['top']");
    sync("--locked")
        .says(
            "lib/1: recipe steps \"build\" actions: nothing would become {\"Run\":{\"argv\":[\"true\"]}}",
            "top/1: what it is built on",
            "other/1 would be removed");
    assertThat(built()).isEmpty();
    assertThat(lock()).isEqualTo(first);
  }

  @Test
  void frozenBuildsFromTheLockAndAMirrorAlone() throws IOException {
    String sha256 = site.publish("note-1", Map.of("text", "old\n")).hex();
    site.write("recipes/new.patch", "--- a/text\n+++ b/text\n@@ -1 +1 @@\n-old\n+new\n");
    site.write("policy.groovy", "amend('note') { module { setenv 'SITE', 'ours' } }\n");
    site.recipe(
        "note-1",
        """
        recipe 'note', '1'
        source 'https://joe:hunter2@example.org/note-1.tar.gz', sha256: '%s'
        patch 'new.patch'
        dep 'toy/1.0'
        step('install') { copy 'text', prefix / 'text' }
        check { run 'grep', 'new', prefix / 'text' }
        """
            .formatted(sha256));
    site.add(toy());
    stack("specs = ['note']\npolicy = ['policy.groovy']\nrecipes = ['recipes']");
    sync("--lock-only").succeeds();
    assertThat(lock())
        .contains("\"+new\"", "https://example.org/note-1.tar.gz")
        .doesNotContain("hunter2");
    site.ladle("fetch", "stack.toml", "--into", "carried", "--sources-dir", "cache").succeeds();
    for (String gone : List.of("recipes", "policy.groovy", "cache", "mirror")) {
      Deletion.tree(site.root().resolve(gone));
    }
    site.with("LADLE_MIRRORS", site.root().resolve("carried").toString());
    sync("--frozen").succeeds();
    site.withModule("note/1", "echo $SITE $(cat $EBROOTNOTE/text) $(toy)")
        .prints("ours new toy 1.0");
    site.write("new.patch", "another");
    stack("jobs = 1");
    sync("--frozen").succeeds().says("nothing to do");
    sync().isRefused().says("has no specs");
    Files.delete(site.root().resolve("stack.toml"));
    sync("--frozen", "stack.lock").succeeds().says("nothing to do");
    sync("--frozen", "--optimize", "0").says("the lock is for optimize 2");
  }

  @Test
  void frozenBuildsNoTargetIntoATreeThatIsNotItsOwn() {
    usualStack();
    stack("specs = ['other']\n[targets.old]\nprefix = 'old'");
    sync("--lock-only").succeeds();
    stack("specs = ['other']\n[targets.new]\nprefix = 'old'");
    sync("--frozen").isRefused().says("the lock has the target old");
    stack("specs = ['other']\nprefix = 'one'\n[targets.a]\n[targets.b]");
    sync("--target", "a").isRefused().says("the targets a and b would share");
  }

  @Test
  void frozenTakesATreeBackToAnEarlierLock() {
    usualStack();
    sync().succeeds();
    String first = lock();
    assertThat(builtBy("--frozen")).isEmpty();
    recipe("lib", "1", "after('build') { run 'true' }\n");
    sync().succeeds();
    site.write("stack.lock", first);
    assertThat(builtBy("--frozen")).containsExactly("lib/1", "top/1");
    usualStack();
    assertThat(builtBy("--locked")).isEmpty();
  }

  @Test
  void everyShippedRecipeComesBackFromTheLockAsItWentIn() throws IOException {
    List<String> specs;
    try (Stream<Path> files =
        Files.find(Site.CHECKOUT.resolve("recipes"), 2, (file, facts) -> isRecipe(file))) {
      specs = files.map(file -> "'" + file + "'").toList();
    }
    stack("specs = %s\nnvidia-gpus = ['8.0']\naccept-eula-for = ['.*']".formatted(specs));
    sync("--lock-only").succeeds();
    assertThat(lock()).doesNotContain(Site.CHECKOUT.toString()).contains("GCCcore/14.2.0");
    LockFile file = new LockFile(site.root().resolve("stack.lock"));
    assertThat(file.differences(file.read())).isEmpty();
  }

  private static boolean isRecipe(Path file) {
    return RecipeFiles.isGroovy(file.toString())
        && file.getFileName().toString().matches(file.getParent().getFileName() + "-\\d.*");
  }

  @Test
  void aDamagedLockIsNamedAndNothingIsBuilt() {
    usualStack();
    sync("--lock-only").succeeds();
    String whole = lock();
    Map.of(
            whole.substring(0, 200), "cannot use the lock",
            whole.replace("\"format\": 1", "\"format\": 2"), "use the Ladle that wrote it",
            whole.replace("\"builds\"", "\n<<<<<<< HEAD\n\"builds\""), "merge conflict",
            whole.replace("\"steps\"", "\"leaps\""), "does not know 'leaps'",
            whole.replace("\"module\": \"tool/1\",\n      \"asked", "\"module\": \"x/1\",\"asked"),
                "it lacks tool/1")
        .forEach(
            (text, message) -> {
              site.write("stack.lock", text);
              sync("--frozen").says(message).doesNotSay("Ladle itself");
              assertThat(built()).isEmpty();
            });
  }

  @Test
  void whatEasyBuildBuildsIsLockedWithoutTheShellsVariablesAndIsNotBuiltFrozen() {
    Path eb = site.write("eb", "#!/bin/sh\nexit 1\n");
    assertThat(eb.toFile().setExecutable(true)).isTrue();
    PlainEasyconfig.add(site, "odd", Map.of("README", ""), "");
    stack("specs = ['odd']\neasybuild = '" + eb + "'");
    sync("--lock-only").succeeds();
    site.with("PATH", "/another/bin:/usr/bin:/bin").with("PYTHONPATH", "/another/lib");
    sync("--locked", "--lock-only").succeeds();
    sync("--frozen").fails().says("EasyBuild builds it", "without --frozen");
  }
}
