package ladle.plan;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ladle.model.Json;
import ladle.model.Receipt;
import ladle.model.Step;
import ladle.model.UsedSource;
import ladle.testing.Site;
import ladle.testing.SiteTest;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every command must see the same package, by whichever way its recipe came about. */
class OneAnswerTest extends SiteTest {
  private enum Way {
    RECIPE,
    RECIPE_BY_KIND,
    FILE_BY_KIND,
    FILE_BY_SHIPPED_KIND,
    FILE_BY_STAND_IN
  }

  /** {@code home} is the file that holds its word, and {@code archive} the source that it uses. */
  private record Drawn(String name, String spec, String home, String archive, List<Drawn> needs) {
    String module() {
      return name + "/1";
    }

    boolean reaches(Drawn other) {
      return equals(other) || needs.stream().anyMatch(need -> need.reaches(other));
    }
  }

  private static final String WORK =
      "step('install') { copy 'data', into: prefix; write prefix / 'word', %s }\n";

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6})
  void allCommandsAgreeOnAMixedGraph(int seed) {
    Random random = new Random(seed);
    List<Drawn> graph = draw(random);
    List<String> specs = graph.stream().map(Drawn::spec).toList();

    List<String> planned = texts(ask("plan", specs), "builds", "module");
    JsonObject rehearsed = ask("install --dry-run", specs);
    String fetched = ask("fetch", specs).toString();
    ask("install", specs);

    assertThat(planned)
        .containsExactlyInAnyOrderElementsOf(graph.stream().map(Drawn::module).toList());
    assertThat(texts(rehearsed, "builds", "module")).isEqualTo(planned);
    for (Drawn each : graph) {
      JsonObject shown = ask("show", List.of(each.spec()));
      JsonObject preview =
          rehearsed.getAsJsonArray("builds").get(planned.indexOf(each.module())).getAsJsonObject();
      Receipt receipt = receiptOf(each);
      assertThat(receipt.recipe().steps()).map(Step::name).isEqualTo(texts(shown, "steps", null));
      assertThat(texts(preview, "steps", "name")).containsSubsequence(texts(shown, "steps", null));
      assertThat(receipt.asked().orElseThrow().hex()).isEqualTo(preview.get("asked").getAsString());
      assertThat(texts(shown, "sources", null)).containsExactly(each.archive());
      assertThat(receipt.sources()).map(UsedSource::fileName).containsExactly(each.archive());
      assertThat(fetched).contains(each.archive());
      assertThat(texts(shown, "dependencies", null))
          .isEqualTo(each.needs().stream().map(Drawn::module).toList());
      assertThat(preview.get("moduleText").getAsString()).contains("OWN_" + each.name());
      assertThat(site.moduleFile(each.module())).content().contains("OWN_" + each.name());
    }
    assertThat(fetched).doesNotContain("unused");
    site.ladle("outdated", "--all").prints("everything is up to date");
    assertThat(texts(ask("module --all", List.of()), "modules", "status"))
        .containsOnly("UNCHANGED");

    Drawn edited = graph.get(random.nextInt(graph.size()));
    site.recipe(
        edited.home(), Site.read(site.recipes().resolve(edited.home())).replace("first", "second"));

    assertThat(texts(ask("outdated", List.of()), "rebuild", "module"))
        .containsExactlyInAnyOrderElementsOf(
            graph.stream().filter(each -> each.reaches(edited)).map(Drawn::module).toList());
  }

  private List<Drawn> draw(Random random) {
    site.recipe("kinds/Own", "kind 'Own'\n" + WORK.formatted("param('word', default: '')"));
    List<Way> ways = new ArrayList<>(List.of(Way.values()));
    ways.add(ways.get(random.nextInt(ways.size())));
    Collections.shuffle(ways, random);
    List<Drawn> graph = new ArrayList<>();
    for (Way way : ways) {
      graph.add(
          write(
              "p" + graph.size(),
              way,
              graph.stream().filter(earlier -> random.nextInt(3) == 0).toList()));
    }
    return graph;
  }

  private Drawn write(String name, Way way, List<Drawn> needs) {
    String stem = name + "-1";
    String digest = site.publish(stem, Map.of("data", name)).hex();
    String recipe =
        "recipe '%1$s', '1'\nsource 'https://example.org/%1$s-1.tar.gz', sha256: '%2$s'\nmodule { setenv 'OWN_%1$s', 'x' }\n"
            .formatted(name, digest);
    if (way == Way.RECIPE || way == Way.RECIPE_BY_KIND) {
      String deps =
          needs.stream()
              .map(need -> "dep module: '" + need.module() + "'\n")
              .collect(Collectors.joining());
      site.recipe(
          stem,
          recipe
              + deps
              + (way == Way.RECIPE ? WORK.formatted("'first'") : "build 'Own', word: 'first'\n"));
      return new Drawn(name, name, stem + ".groovy", stem + ".tar.gz", needs);
    }
    String file =
        """
        name = '%1$s'
        version = '1'
        homepage = description = 'x'
        toolchain = SYSTEM
        source_urls = ['https://example.org']
        sources = ['%2$s.tar.gz']
        checksums = ['%3$s']
        dependencies = [%4$s]
        sanity_check_paths = {'files': ['data'], 'dirs': []}
        modextravars = {'OWN_%1$s': 'x'}
        """
            .formatted(
                name,
                way == Way.FILE_BY_STAND_IN ? "unused" : stem,
                digest,
                needs.stream()
                    .map(need -> "('" + need.name() + "', '1')")
                    .collect(Collectors.joining(", ")));
    site.recipe(
        stem + ".eb",
        file
            + switch (way) {
              case FILE_BY_KIND -> "easyblock = 'Own'\nword = 'first'\n";
              case FILE_BY_SHIPPED_KIND ->
                  "easyblock = 'Tarball'\npostinstallcmds = ['echo first']\n";
              default -> "";
            });
    if (way == Way.FILE_BY_STAND_IN) {
      site.recipe(stem, recipe + WORK.formatted("'first'"));
    }
    return new Drawn(
        name,
        stem + ".eb",
        stem + (way == Way.FILE_BY_STAND_IN ? ".groovy" : ".eb"),
        stem + ".tar.gz",
        needs);
  }

  private Receipt receiptOf(Drawn drawn) {
    try {
      return Json.read(
          Site.read(site.prefix().resolve("state/receipts/" + drawn.name() + "@1.json")),
          Receipt.class);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private JsonObject ask(String command, List<String> specs) {
    return site.ladle(
            Stream.concat(Stream.of((command + " --json").split(" ")), specs.stream())
                .toArray(String[]::new))
        .succeeds()
        .json();
  }

  private static List<String> texts(JsonObject answer, String list, @Nullable String field) {
    return answer.getAsJsonArray(list).asList().stream()
        .map(item -> (field == null ? item : item.getAsJsonObject().get(field)).getAsString())
        .toList();
  }
}
