package ladle.stack;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import ladle.host.Sharing;
import ladle.model.ModuleName;
import ladle.schedule.slurm.Batch;
import ladle.schedule.slurm.Batches;
import ladle.schedule.slurm.Slurm;
import ladle.testing.Site;
import ladle.testing.SiteTest;
import ladle.testing.Toy;
import org.junit.jupiter.api.Test;

/** What nothing needs is listed with its size, and removed on request. */
class CollectingTest extends SiteTest {
  private final Toy library = Toy.named("library");
  private final Toy helper = Toy.named("helper");
  private final Toy tool = Toy.named("tool").dependingOn(helper);
  private final Toy app = Toy.named("app").dependingOn(library).with("buildDep 'tool/1.0'");

  private void installApp() {
    List.of(library, helper, tool).forEach(site::add);
    site.install(app).succeeds();
  }

  private List<String> gc(String... flags) {
    String[] words =
        Stream.concat(Stream.of("gc", "--json"), Stream.of(flags)).toArray(String[]::new);
    return site.ladle(words).succeeds().json().getAsJsonArray("items").asList().stream()
        .map(JsonElement::getAsJsonObject)
        .map(item -> item.get("sort").getAsString() + " " + item.get("name").getAsString())
        .toList();
  }

  @Test
  void everySortIsListedAndThenRemovedAndTheRestStillWorks() {
    installApp();
    site.install(app, "--rebuild").succeeds();
    site.install(Toy.named("broken").failingAt("install")).fails();
    site.write("prefix/state/pulls/abc123/recipes/x-1.groovy", "");
    List<Path> byHand =
        List.of(
            site.write("prefix/sources/x/x.tar.gz", "x"),
            site.write("prefix/build/my/notes/a", "a"));
    List<String> found = gc();
    assertThat(found)
        .containsExactlyInAnyOrder(
            "kept app/1.0",
            "modules tool/1.0",
            "modules helper/1.0",
            "builds broken/1.0",
            "sources tool-1.0.tar.gz",
            "sources helper-1.0.tar.gz",
            "sources broken-1.0.tar.gz",
            "pulls abc123");
    assertThat(site.ladle("gc").says("as a base", "--remove").out())
        .containsPattern(" kB  tool/1.0");
    assertThat(gc("--older-than", "1")).isEmpty();
    assertThat(gc("sources")).isEmpty();
    assertThat(gc("--remove")).isEqualTo(found);

    site.ladle("gc").prints("nothing to collect");
    assertThat(byHand).allMatch(Files::exists);
    assertThat(site.layout().software().toFile().list())
        .containsExactlyInAnyOrder("app", "library");
    assertThat(site.layout().modules().toFile().list()).containsExactlyInAnyOrder("app", "library");
    assertThat(site.software("app").toFile().list()).containsExactly("1.0");
    site.shell("rm mirror/*").succeeds();
    site.ladle("install", "--rebuild", "library").succeeds();
    site.ladle("verify").succeeds();
  }

  @Test
  void whatIsProtectedAskedForLaterOrLoadedByAnotherToolsModuleStays() {
    installApp();
    assertThat(gc("modules", "--protect", "TOO*")).isEmpty();
    assertThat(gc("modules", "--protect", "helper/1.0")).containsExactly("modules tool/1.0");
    Path theirs = site.write("prefix/modules/all/theirs/1.lua", "depends_on(\"helper/1.0\")\n");
    assertThat(gc("modules")).containsExactly("modules tool/1.0");
    assertThat(theirs.toFile().delete()).isTrue();
    site.write("stack.toml", "specs = ['helper']");
    site.ladle("sync").succeeds();
    assertThat(gc("modules")).containsExactly("modules tool/1.0");
    site.ladle("install", "tool").succeeds();
    assertThat(gc("modules")).isEmpty();
    site.ladle("list", "--explicit").says("tool/1.0", "helper/1.0").doesNotSay("library");
  }

  @Test
  void aKeptBuildKeepsItsDependenciesAndADamagedReceiptAllThatItMayNeed() {
    site.add(library);
    site.install(Toy.toy().dependingOn(library)).succeeds();
    site.install(Toy.toy(), "--rebuild").succeeds();
    assertThat(gc("modules", "sources")).isEmpty();
    assertThat(gc("modules", "kept")).contains("modules library/1.0");
    site.ladle("rollback", "toy").succeeds();
    site.write("prefix/state/receipts/toy@1.0.json", "{");
    assertThat(gc()).containsExactly("kept toy/1.0");
  }

  @Test
  void aRunningInstallLosesNothing() {
    Path gate = site.root().resolve("gate");
    Toy waiting =
        Toy.named("waiting")
            .running(
                "build",
                "touch %1$s-reached; until [ -e %1$s ]; do sleep 0.02; done".formatted(gate));
    List.of(library, waiting).forEach(site::add);
    site.add(Toy.toy().dependingOn(library).dependingOn(waiting));
    Site.Started install = site.start("install", "toy", "-j1");
    try {
      Site.await("the build waits", () -> Files.exists(Path.of(gate + "-reached")));
      site.ladle("gc", "--remove").says("an install is running").prints("nothing was removed");
    } finally {
      site.write("gate", "");
    }
    install.finish().succeeds();
  }

  @Test
  void aBatchThatHasNotEndedKeepsItsFolderThoseItBuildsOnAndAllModules() {
    installApp();
    Path squeue = site.write("bin/squeue", "#!/bin/sh\necho '3|job|PENDING||Priority'\n");
    assertThat(squeue.toFile().setExecutable(true)).isTrue();
    site.with("PATH", squeue.getParent() + ":/usr/bin:/bin");
    Batches batches = new Batches(site.layout(), Sharing.usual());
    for (int number = 1; number <= 3; number++) {
      // The third found a job of the second in the queue.
      Batch.Job job =
          new Batch.Job(
              ModuleName.parse("x/1"),
              new Slurm.Id("" + number, "job"),
              Math.min(number, 2),
              List.of());
      batches
          .folderOf(number)
          .write(new Batch(number, "me", "", List.of(job), List.of(), List.of(), null));
    }
    assertThat(gc("--remove")).containsExactly("jobs batch 1");
    site.write("bin/squeue", "#!/bin/sh\n");
    assertThat(gc("--remove")).contains("jobs batch 2", "jobs batch 3", "modules tool/1.0");
    assertThat(site.layout().state().resolve("jobs")).isEmptyDirectory();
  }

  @Test
  void theSourcesOfAnotherTreeThatSharesTheCacheStay() {
    String[] shared = {"--prefix=other", "--sources-dir=prefix/sources"};
    site.install(library).succeeds();
    site.install(helper, shared).succeeds();
    site.install(Toy.toy(), shared).succeeds();
    site.ladle("uninstall", "toy", shared[0]).succeeds();
    assertThat(gc()).containsExactly("sources toy-1.0.tar.gz");
    assertThat(gc(shared)).isEmpty();
    assertThat(gc("sources", shared[0], shared[1])).containsExactly("sources toy-1.0.tar.gz");
    site.shell("mv other unmounted").succeeds();
    site.ladle("gc").says("out of reach").prints("nothing to collect");
  }

  @Test
  void aFolderThatAnotherTreeLeftInASharedPlaceForBuildsStays() {
    site.with("LADLE_BUILD_DIR", site.root().resolve("builds").toString());
    site.install(library).succeeds();
    site.install(library.failingAt("install"), "--prefix=other").fails();
    assertThat(gc("builds")).isEmpty();
    assertThat(gc("builds", "--prefix=other")).containsExactly("builds library/1.0");
  }

  @Test
  void aSyncThatFailedLosesNothingThatItGoesOnFrom() {
    List.of(library, helper, tool, app.failingAt("install")).forEach(site::add);
    site.write("stack.toml", "specs = ['app']");
    site.ladle("sync").fails();
    site.ladle("gc").says("has not finished").prints("nothing to collect");
    site.add(app);
    site.ladle("sync").succeeds();
    assertThat(gc("modules")).containsExactly("modules tool/1.0", "modules helper/1.0");
  }

  @Test
  void aSyncWhoseRebuildFailedKeepsTheNewDependencyAndTheBuildFolder() {
    Toy lib = Toy.named("lib");
    site.add(lib);
    site.add(Toy.named("app").dependingOn(lib));
    site.write("stack.toml", "specs = ['app']");
    site.ladle("sync").succeeds();
    site.add(lib.version("2.0"));
    site.add(Toy.named("app").dependingOn(lib.version("2.0")).failingAt("install"));
    site.ladle("sync").fails();
    site.ladle("gc").says("has not finished").prints("nothing to collect");
  }
}
