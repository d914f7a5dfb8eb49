package ladle.build;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import ladle.fetch.Fetched;
import ladle.host.HostFacts;
import ladle.host.Sharing;
import ladle.model.Action;
import ladle.model.Action.Condition;
import ladle.model.Attachment;
import ladle.model.Events;
import ladle.model.Json;
import ladle.model.ModuleName;
import ladle.model.Outcome;
import ladle.model.Plan;
import ladle.model.PlannedBuild;
import ladle.model.Receipt;
import ladle.model.Recipe;
import ladle.model.Source;
import ladle.model.Step;
import ladle.model.Value;
import ladle.modulefile.ModuleStyle;
import ladle.modulefile.ModuleTree;
import ladle.modulefile.ModuleWriter;
import ladle.modulefile.SpiderCache;
import ladle.store.Store;
import ladle.testing.Site;
import ladle.testing.SiteTest;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LateActionsTest extends SiteTest {
  private static final Value PREFIX = new Value.Prefix();
  private static final Value ITEM = new Value.Captured("item");
  private static final String PATCH = "--- ../top\n+++ ../top\n@@ -1 +1 @@\n-old\n+new\n";

  private Store store;
  private Receipt first;
  private Builder builder;
  private Path prefix;

  @BeforeEach
  void install() {
    site.recipe(
        "thing-1",
        """
        recipe 'thing', '1'
        source 'https://example.org/thing-1.tar.gz', sha256: '%s'
        step('install') { write prefix / 'PLACE', '' }
        """
            .formatted(
                site.publish("thing-1", Map.of("top", "old\n", "d/a.c", "a", "d/b.c", "b"))));
    site.ladle("install", "thing").succeeds();
    Events events = Events.IGNORED;
    ModuleWriter writer =
        new ModuleWriter(
            new ModuleTree(site.layout().modules(), false),
            new ModuleStyle(false, List.of(), List.of(), List.of(), "", ""),
            new SpiderCache(Optional.empty(), site.environment(), events),
            Sharing.usual());
    store = new Store(site.layout(), events);
    first = store.receipt(ModuleName.parse("thing/1")).orElseThrow();
    prefix = site.software("thing/1");
    builder =
        new Builder(
            new Builder.Tools(
                store,
                () -> writer,
                () -> {
                  throw new AssertionError("no foreign module is used");
                },
                (log, at) -> Optional.empty(),
                events),
            new BuildPolicy(
                BuildPolicy.systemPathWith(List.of()), Map.of(), "2", Duration.ofMinutes(1), false),
            new HostFacts(Map.of()));
  }

  private PlannedBuild with(Action... actions) throws IOException {
    String recipe =
        Json.write(first.recipe())
            .replace(
                Json.write(first.recipe().steps().get(0)),
                Json.write(new Step("install", null, List.of(actions), true)));
    return new PlannedBuild(
        Json.read(recipe, Recipe.class),
        first.build().request(),
        List.of(),
        List.of(Attachment.of("up.patch", PATCH.getBytes(UTF_8))),
        true);
  }

  private Outcome build(Action... actions) throws IOException {
    Source source = first.recipe().sources().get(0);
    Fetched fetched =
        new Fetched(
            source,
            source.downloads().get(0),
            site.mirror().resolve("thing-1.tar.gz"),
            first.sources().get(0));
    return builder.install(
        new Plan.Node(
            first.module(), Plan.State.REBUILD, true, List.of(), with(actions), List.of()),
        true,
        new Slots.Unshared(1),
        () -> List.of(fetched));
  }

  private void succeeds(Action... actions) throws IOException {
    assertThat(build(actions).reason()).isEmpty();
  }

  private static Action sh(String script) {
    return Action.Run.of(Value.words("sh", "-c", script));
  }

  private static Action note(Value text) {
    return new Action.Write(
        PREFIX.resolve("notes"), Value.concat(List.of(text, Value.of("\n"))), true);
  }

  private static Action ifExists(String path, Action... then) {
    return new Action.When(
        new Condition.Exists(Value.of(path)), List.of(then), List.of(note(Value.of("no " + path))));
  }

  private static Action each(String pattern, Action... actions) {
    return new Action.Each("item", Value.of(pattern), List.of(actions));
  }

  @Test
  void conditionsAndLoopsAreAnsweredByTheBuild() throws IOException {
    succeeds(
        ifExists("top/."),
        ifExists("d/*.h"),
        each("d/*.h", sh("false")),
        ifExists("d/.", each("d/*.c", note(new Value.Match(ITEM, "^/.*/(\\w+)\\.c$")))),
        new Action.When(
            new Condition.Matches(PREFIX, "thing/\\d"), List.of(note(Value.of("1"))), List.of()));

    assertThat(prefix.resolve("notes")).hasContent("no top/.\nno d/*.h\na\nb\n1\n");
    assertThat(store.receipt(first.module()).orElseThrow().captured()).isEmpty();
    assertThat(Site.read(store.logOf(first.module())))
        .contains("$ if [ -e d/. ]; then  # true\n$   for item in d/*.c; do  # 2 paths\n$     pr");
  }

  @Test
  void aResumedBuildKeepsItsAnswersAndTheirVariables() throws IOException {
    Path mended = site.root().resolve("mended");
    Action[] actions = {
      ifExists("top", Action.Env.set("SEEN", Value.of("seen")), sh("rm top")),
      each(
          "d/*.c",
          note(new Value.Match(ITEM, "\\w\\.c$")),
          new Action.Remove(List.of(ITEM)),
          sh("test -e d/b.c || test -e " + mended)),
      note(new Value.Variable("SEEN"))
    };
    assertThat(build(actions).status()).isEqualTo(Outcome.Status.FAIL);
    Files.createFile(mended);

    succeeds(actions);

    assertThat(prefix.resolve("notes")).hasContent("a.c\nb.c\nseen\n");
    assertThat(Site.read(store.logOf(first.module()))).contains(" resumes ");
  }

  @Test
  void aDryRunShowsBothBranches() throws IOException {
    PlannedBuild build =
        with(
            ifExists(
                "my dir/*.c",
                each("*.h", Action.Run.of(List.of(Value.of("echo"), new Value.Match(ITEM, "x"))))));

    assertThat(builder.dryRun(build, 1))
        .filteredOn(step -> step.name().equals("install"))
        .flatMap(DryRun.Listing::commands)
        .startsWith(
            "if [ -e 'my dir/'*.c ]; then",
            "  for item in *.h; do",
            "    echo '<~/x/ in <item>>'",
            "  done",
            "else")
        .endsWith("fi");
  }

  @Test
  void aStepUnpacksAndPatchesInThePrefix() throws IOException {
    String source = first.recipe().sources().get(0).name();
    succeeds(
        new Action.Unpack(source, PREFIX, 1),
        new Action.Unpack(source, PREFIX.resolve("flat"), 2),
        new Action.ApplyPatch("up.patch", PREFIX.resolve("d"), null));

    assertThat(prefix.resolve("top")).hasContent("new");
    assertThat(prefix.resolve("flat").toFile().list()).containsExactlyInAnyOrder("a.c", "b.c");
  }

  @Test
  void aPatchStaysInThePrefixOrTheBuildFolder() throws IOException {
    assertThat(
            build(new Action.ApplyPatch("up.patch", Value.of(site.home().toString()), 0)).reason())
        .contains("outside the prefix and the build folder");
    assertThat(build(new Action.ApplyPatch("up.patch", PREFIX, 0)).reason())
        .contains("../top is no path inside");
  }

  @Test
  void aCopyFollowsTheLinksThatItIsToldTo() throws IOException {
    succeeds(
        sh("ln -s d link && ln -s ../top d/inner && ln -s nowhere d/dangling"),
        new Action.Copy(Value.words("link"), PREFIX.resolve("named"), Action.Copy.Follow.NAMED),
        new Action.Copy(Value.words("link"), PREFIX.resolve("all"), Action.Copy.Follow.ALL));

    assertThat(Files.isSymbolicLink(prefix.resolve("named"))).isFalse();
    assertThat(prefix.resolve("named/inner")).isSymbolicLink();
    assertThat(prefix.resolve("all/inner")).hasContent("old");
    assertThat(prefix.resolve("all/dangling")).isSymbolicLink();
  }

  @Test
  void aLoopOfLinksIsAnError() throws IOException {
    Action copy = new Action.Copy(Value.words("d"), PREFIX, Action.Copy.Follow.ALL);

    assertThat(build(sh("ln -s . d/again"), copy).reason()).contains("its links make a loop");
  }
}
