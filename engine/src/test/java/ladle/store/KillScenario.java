package ladle.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import ladle.fs.Deletion;
import ladle.model.Events;
import ladle.model.Json;
import ladle.model.ModuleName;
import ladle.model.Receipt;
import ladle.model.Sha256;
import ladle.testing.Site;

/**
 * One change to one package, which can be started again and again from the same old state. Every
 * part of the package says which state it belongs to, so a mixture shows.
 */
final class KillScenario {
  /**
   * A change, with the states before and after it: what was built, what the module notes, and what
   * is kept for a rollback.
   */
  enum Change {
    INSTALL("absent", "new new", "install", "toy/1.0"),
    INSTALL_IN_PLACE("absent", "new new", "install", "toy/1.0", "--sandbox=off"),
    REBUILD("old old kept first", "new new kept old", "install", "--rebuild", "toy/1.0"),
    REBUILD_IN_PLACE(
        "old old kept first",
        "new new kept old",
        "install",
        "--rebuild",
        "toy/1.0",
        "--sandbox=off"),
    ROLLBACK("old old kept first", "first first kept old", "rollback", "toy/1.0"),
    UNINSTALL("old old kept first", "absent", "uninstall", "toy/1.0"),
    REGENERATE("old old kept first", "old new kept first", "module", "toy/1.0");

    final String before;
    final String after;
    private final String command;

    Change(String before, String after, String... command) {
      this.before = before;
      this.after = after;
      this.command = String.join(" ", command);
    }

    String[] arguments() {
      return command.split(" ");
    }
  }

  private static final ModuleName TOY = ModuleName.parse("toy/1.0");

  private final Site site;
  private final Change change;
  private final Path tclTree;
  private final Sha256 source;

  KillScenario(Site site, Change change) {
    this.site = site.with("LADLE_SANDBOX", "auto");
    this.change = change;
    this.tclTree = site.prefix().resolve("modules/tcl");
    this.source = site.publish("toy-1.0", Map.of("README", "A toy"));
  }

  /** Brings back the old state, with the recipe edited for the change. */
  void reset() throws IOException {
    Deletion.tree(site.prefix());
    Path saved = site.root().resolve("old-state");
    if (Files.exists(saved)) {
      Trees.copy(saved, site.prefix(), file -> false);
    } else if (!isFirstInstall()) {
      for (String word : List.of("first", "old")) {
        writeRecipe(word, word);
        site.ladle("install", "--rebuild", "toy/1.0").succeeds();
        site.ladle(
                "module", "toy/1.0", "--module-syntax", "tcl", "--modules-dir", tclTree.toString())
            .succeeds();
      }
      Trees.copy(site.prefix(), saved, file -> false);
    }
    writeRecipe(change == Change.REGENERATE ? "old" : "new", "new");
    // Evaluating it here spares each killed process the loading of Groovy.
    site.ladle("show", "toy/1.0").succeeds();
  }

  /** Runs the next command after a kill, and returns the state that it leaves. */
  String recover() throws IOException {
    assertNoModulePointsAtAPartialPrefix();
    site.ladle("list").succeeds().doesNotSay("warning");
    String state = wholeState();
    assertThat(state).isIn(change.before, change.after);
    return state;
  }

  /** Runs the change again, as a user would, which must reach the new state. */
  void finish() throws IOException {
    if (!wholeState().equals(change.after)) {
      List<String> arguments = new ArrayList<>(List.of(change.arguments()));
      if (arguments.get(0).equals("install")) {
        arguments.add("--resume");
      }
      site.ladle(arguments.toArray(String[]::new)).succeeds();
    }
    assertThat(wholeState()).isEqualTo(change.after);
  }

  private void assertNoModulePointsAtAPartialPrefix() {
    Path prefix = site.software("toy/1.0");
    boolean betweenTheRenames =
        !Files.exists(prefix)
            && (change == Change.REBUILD || change == Change.ROLLBACK)
            && isCommitted();
    if (!betweenTheRenames
        && (Files.exists(site.moduleFile("toy/1.0")) || Files.exists(tclModule()))) {
      built(prefix);
    }
  }

  private boolean isCommitted() {
    return Site.read(site.layout().state().resolve("journals/toy@1.0.json"))
        .contains("\"committed\":true");
  }

  private String wholeState() throws IOException {
    if (Files.exists(site.prefix())) {
      try (Stream<Path> all = Files.walk(site.prefix())) {
        assertThat(
                all.filter(
                        path ->
                            !path.startsWith(site.layout().sources())
                                && !path.startsWith(site.layout().build()))
                    .map(Path::toString))
            .noneMatch(
                path ->
                    (path.endsWith("~") && !path.endsWith(".kept~"))
                        || path.contains("/journals/"));
      }
    }
    Store store = new Store(site.layout(), Events.IGNORED);
    if (!store.isInstalled(TOY)) {
      assertThat(site.software("toy").toFile().list()).isNullOrEmpty();
      assertThat(List.of(site.moduleFile("toy/1.0"), tclModule())).noneMatch(Files::exists);
      return "absent";
    }
    String note = only("note-", Site.read(site.moduleFile("toy/1.0")));
    Receipt receipt = store.receipt(TOY).orElseThrow();
    assertThat(only("note-", receipt.environment().toString())).isEqualTo(note);
    assertThat(only("note-", Json.write(receipt.recipe().moduleSpec()))).isEqualTo(note);
    assertThat(only("built-", Json.write(receipt))).isEqualTo(built(site.software("toy/1.0")));
    assertThat(store.manifest(TOY).orElseThrow().compareWith(site.software("toy/1.0")))
        .isEqualTo(new Manifest.Differences(List.of(), List.of(), List.of(), List.of()));
    assertThat(Files.exists(tclModule())).isEqualTo(!isFirstInstall());
    return built(site.software("toy/1.0")) + " " + note + kept(store);
  }

  private String kept(Store store) {
    KeptBuilds kept = new KeptBuilds(store, TOY);
    assertThat(site.software("toy").toFile().list()).hasSize(1 + kept.all().size());
    StringBuilder words = new StringBuilder();
    for (KeptBuild build : kept.all()) {
      String word = built(kept.folderOf(build));
      assertThat(only("built-", kept.read(build).receipt())).isEqualTo(word);
      assertThat(only("note-", kept.read(build).modules().toString())).isEqualTo(word);
      words.append(" kept ").append(word);
    }
    return words.toString();
  }

  private boolean isFirstInstall() {
    return change.before.equals("absent");
  }

  private static String built(Path prefix) {
    return only(
        "built-",
        Site.read(prefix.resolve("first"))
            + Site.read(prefix.resolve("share/last"))
            + Site.read(prefix.resolve("share/middle")));
  }

  private static String only(String label, String text) {
    List<String> found =
        Pattern.compile(label + "(first|old|new)")
            .matcher(text)
            .results()
            .map(match -> match.group(1))
            .distinct()
            .toList();
    assertThat(found).as(text).hasSize(1);
    return found.get(0);
  }

  private Path tclModule() {
    return tclTree.resolve("toy/1.0");
  }

  private void writeRecipe(String built, String note) {
    site.recipe(
        "toy-1.0",
        """
        recipe 'toy', '1.0'
        source 'https://example.org/toy-1.0.tar.gz', sha256: '%s'
        step('build') { run 'sh', '-c', 'sleep 0.05; echo built-%s > made' }
        step('install') {
            run 'cp', 'made', prefix / 'first'
            run 'sh', '-c', 'sleep 0.05; mkdir -p $1/share; cp made $1/share/middle', 'sh', prefix
        }
        step('finish') { run 'cp', 'made', prefix / 'share/last' }
        check { run 'test', '-f', prefix / 'share/last' }
        module { setenv 'TOY_NOTE', 'note-%s' }
        """
            .formatted(source, built, note));
  }
}
