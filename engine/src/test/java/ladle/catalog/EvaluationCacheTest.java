package ladle.catalog;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import ladle.dsl.Desk;
import ladle.dsl.GroovyReader;
import ladle.model.Platform;
import ladle.model.Recipe;
import ladle.model.RecipeRequest;
import ladle.testing.Site;
import ladle.testing.SiteTest;
import org.junit.jupiter.api.Test;

class EvaluationCacheTest extends SiteTest {
  private static final Platform POWER = new Platform("ppc64le", "generic", List.of(), List.of());

  private final AtomicInteger evaluations = new AtomicInteger();

  /** A new catalog each time, as a new process has. */
  private Recipe load(Path file, Map<String, String> options, Platform platform) {
    RecipeReader counting =
        reading -> {
          evaluations.incrementAndGet();
          return new GroovyReader().read(reading);
        };
    return new Catalog(List.of(site.recipes()), counting, counting, cache())
        .load(file, new RecipeRequest(options, platform, null));
  }

  private String describe(Path file) {
    return load(file, Map.of(), Desk.X86).about().description();
  }

  private Path cache() {
    return site.home().resolve("cache");
  }

  @Test
  void onlyTheFactsThatARecipeReadMakeItStale() {
    Path file =
        site.recipe(
            "t-1", "recipe 't', '1'\nabout \"${platform.arch} ${option('x', default: 'a')}\"");
    Recipe first = load(file, Map.of(), Desk.X86);

    assertThat(load(file, Map.of(), new Platform("x86_64", "native", List.of("8.0"), List.of())))
        .isEqualTo(first);
    assertThat(evaluations).hasValue(1);
    assertThat(load(file, Map.of(), POWER).about().description()).isEqualTo("ppc64le a");
    assertThat(load(file, Map.of("x", "b"), POWER).about().description()).isEqualTo("ppc64le b");
    assertThat(describe(file)).isEqualTo("x86_64 a");
    assertThat(evaluations).hasValue(3);
  }

  @Test
  void anEditToTheRecipeOrToWhatItIncludesIsSeenAtOnce() {
    Path file = site.recipe("t/t-1", "recipe 't', '1'\ninclude 'common'");
    site.recipe("common", "about 'one'");
    assertThat(describe(file)).isEqualTo("one");

    site.recipe("common", "about 'two'");
    assertThat(describe(file)).isEqualTo("two");

    site.recipe("t/common", "about 'nearer'");
    assertThat(describe(file)).isEqualTo("nearer");

    site.recipe("t/t-1", "recipe 't', '1'\nabout 'own'");
    assertThat(describe(file)).isEqualTo("own");
  }

  @Test
  void aDamagedEntryIsEvaluatedAgain() throws IOException {
    Path file = site.recipe("t-1", "recipe 't', '1'\nabout 'ri' + 'ght'");
    describe(file);
    Path entry = cache().toFile().listFiles()[0].toPath();
    String whole = Files.readString(entry, ISO_8859_1);

    for (String damaged :
        List.of(
            "",
            "\u00ff\n",
            whole.substring(0, whole.length() / 2),
            whole.replace("right", "wrong"))) {
      Files.writeString(entry, damaged, ISO_8859_1);
      assertThat(describe(file)).isEqualTo("right");
    }
    assertThat(describe(file)).isEqualTo("right");
    assertThat(evaluations).hasValue(5);
  }

  @Test
  void aCacheThatCannotBeWrittenCostsOnlyTime() {
    site.write("home/cache", "a file in the folder's place");

    assertThat(describe(site.recipe("t-1", "recipe 't', '1'\nabout 'fine'"))).isEqualTo("fine");
  }

  @Test
  void manyWritersOfOneEntryEachGetTheirOwnResult() {
    Path file = site.recipe("t-1", "recipe 't', '1'\nabout platform.cpu");

    List<CompletableFuture<Void>> writers = new ArrayList<>();
    for (int i = 0; i < 24; i++) {
      Platform platform = new Platform("x86_64", "cpu" + i % 12, List.of(), List.of());
      writers.add(
          CompletableFuture.runAsync(
              () ->
                  assertThat(load(file, Map.of(), platform).about().description())
                      .isEqualTo(platform.cpu()),
              task -> new Thread(task).start()));
    }
    writers.forEach(CompletableFuture::join);

    assertThat(cache().toFile().list()).hasSize(1);
  }

  @Test
  void aWarmPlanOrSearchLoadsNoGroovyClass() {
    site.recipe("t-1", "recipe 't', '1'\ninclude 'common'");
    site.recipe("common", "about \"Computed for ${name}\"");
    Path classes = site.root().resolve("classes");
    site.with("LADLE_JAVA_OPTIONS", "-Xlog:class+load:file=" + classes);

    for (String command : List.of("plan", "search")) {
      site.process(command, "t").succeeds();
      site.process(command, "t").succeeds();
      assertThat(Site.read(classes)).contains("ladle.catalog.Catalog").doesNotContain("groovy.");
    }
  }
}
