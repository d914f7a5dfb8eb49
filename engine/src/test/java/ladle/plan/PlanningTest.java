package ladle.plan;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import ladle.testing.SiteTest;
import org.junit.jupiter.api.Test;

class PlanningTest extends SiteTest {
  private void recipe(String module, String... lines) {
    String[] parts = module.split("/");
    site.recipe(
        parts[0] + "-" + parts[1],
        "recipe '%s', '%s'\n%s\nstep('install') { write prefix / 'note', 'x' }\n"
            .formatted(parts[0], parts[1], String.join("\n", lines)));
  }

  private List<String> plan(String... arguments) {
    return builds(arguments).stream()
        .map(build -> build.getAsJsonObject().get("module").getAsString())
        .toList();
  }

  private List<JsonElement> builds(String... arguments) {
    return site.ladle(
            Stream.concat(Stream.of("plan", "--json"), Stream.of(arguments)).toArray(String[]::new))
        .succeeds()
        .json()
        .getAsJsonArray("builds")
        .asList();
  }

  @Test
  void aBareNameInAnyCaseMeansTheNewestVersion() {
    recipe("Lib/1.9");
    recipe("Lib/1.10");
    assertThat(plan("lib")).containsExactly("Lib/1.10");
    assertThat(plan("LIB/1.9")).containsExactly("Lib/1.9");
  }

  @Test
  void everyModuleOfARandomGraphComesOnceAndAfterItsDependencies() {
    Random random = new Random(5);
    Map<String, List<String>> needs = new HashMap<>();
    for (int i = 0; i < 40; i++) {
      List<String> chosen =
          i == 0
              ? List.of()
              : random
                  .ints(random.nextInt(4), 0, i)
                  .distinct()
                  .mapToObj(n -> "p" + n + "/1")
                  .toList();
      needs.put("p" + i + "/1", chosen);
      recipe(
          "p" + i + "/1",
          chosen.stream()
              .map(need -> (random.nextBoolean() ? "dep '" : "buildDep '") + need + "'")
              .toArray(String[]::new));
    }
    for (int round = 0; round < 20; round++) {
      List<String> specs = random.ints(3, 0, 40).mapToObj(n -> "p" + n + "/1").toList();
      Set<String> reachable = new HashSet<>();
      for (Deque<String> open = new ArrayDeque<>(specs); !open.isEmpty(); open.pop()) {
        if (reachable.add(open.peek())) {
          open.addAll(needs.get(open.peek()));
        }
      }
      List<String> order = plan(specs.toArray(String[]::new));
      assertThat(order).containsExactlyInAnyOrderElementsOf(reachable);
      order.forEach(
          module ->
              assertThat(order.subList(0, order.indexOf(module)).containsAll(needs.get(module)))
                  .as("%s in %s", module, order)
                  .isTrue());
    }
  }

  @Test
  void aCycleIsShownAsAPath() {
    recipe("top/1", "dep 'a/1'");
    recipe("a/1", "dep 'b/1'");
    recipe("b/1", "buildDep 'a/1'");
    site.ladle("plan", "top").isRefused().says("cycle: a/1 -> b/1 -> a/1");
  }

  @Test
  void twoVersionsInOneEnvironmentAreRefusedWithBothChains() {
    recipe("z/1");
    recipe("z/2");
    recipe("left/1", "dep 'z/1'");
    recipe("right/1", "dep 'z/2'");
    recipe("top/1", "dep 'left/1'", "dep 'right/1'");
    recipe("tooled/1", "dep 'left/1'", "buildDep 'right/1'");
    site.ladle("plan", "top").isRefused().says("top/1 -> left/1 -> z/1", "top/1 -> right/1 -> z/2");
    site.ladle("plan", "tooled").isRefused().says("tooled/1 -> right/1 -> z/2");
    assertThat(plan("left", "right")).containsExactly("z/1", "left/1", "z/2", "right/1");
  }

  @Test
  void aToolThatOnlyBuiltADependencyIsInNoConflict() {
    recipe("z/1");
    recipe("z/2");
    recipe("left/1", "buildDep 'z/1'");
    recipe("top/1", "dep 'left/1'", "dep 'z/2'");
    assertThat(plan("top")).containsExactly("z/1", "left/1", "z/2", "top/1");
  }

  @Test
  void aMissingRecipeGetsNearNamesAndWhoNeedsIt() {
    recipe("library/1");
    recipe("top/1", "dep 'libary/1'");
    site.ladle("plan", "top")
        .isRefused()
        .says("no recipe for libary/1", "needed by top/1", "did you mean 'library'");
    site.ladle("plan", "library/7").isRefused().says("library has recipes for 1");
    site.ladle("plan", "./gone.groovy").isRefused().says("there is no recipe file");
  }

  @Test
  void aRecipeFilesNeighboursAreFound() {
    site.write("elsewhere/near-1.groovy", "recipe 'near', '1'\n");
    site.write("elsewhere/far-1.groovy", "recipe 'far', '1'\ndep 'near/1'\n");
    assertThat(plan("elsewhere/far-1.groovy")).containsExactly("near/1", "far/1");
  }

  @Test
  void dependenciesTakeTheToolchainAndItsOwnUseTheSystems() {
    recipe("m/1");
    recipe("Comp/9", "buildDep 'm/1'");
    recipe("z/1");
    recipe("tool/1");
    recipe("top/1", "dep 'z/1'", "buildDep 'tool/1'");
    assertThat(plan("top", "--toolchain", "comp/9"))
        .containsExactly("m/1", "Comp/9", "z/1-Comp-9", "tool/1-Comp-9", "top/1-Comp-9");
    assertThat(plan("top/1-Comp-9")).endsWith("top/1-Comp-9");
    assertThat(plan("Comp", "--toolchain", "Comp/9")).containsExactly("m/1", "Comp/9");
    site.ladle("install", "tool").succeeds();
    assertThat(plan("top", "--toolchain", "Comp/9"))
        .contains("tool/1")
        .doesNotContain("tool/1-Comp-9");
  }

  @Test
  void anOptionThatALaterDependentDemandsReachesTheSharedBuild() {
    recipe("extra/1");
    recipe("lib/1", "if (option('more', default: false)) dep 'extra/1'");
    recipe("easy/1", "dep 'lib/1'");
    recipe("picky/1", "dep 'lib/1', options: [more: true]");
    assertThat(plan("easy", "picky")).containsExactly("extra/1", "lib/1", "easy/1", "picky/1");
    assertThat(plan("easy", "--option", "LIB:more=true")).contains("extra/1");
    site.ladle("plan", "picky", "--option", "lib:more=false")
        .isRefused()
        .says("more=true by picky/1", "more=false by the command line");
    site.ladle("plan", "easy", "--option", "lob:more=true").isRefused().says("did you mean 'lib'");
    site.ladle("plan", "easy", "--option", "more").isRefused().says("KEY=VALUE");
  }

  @Test
  void otherOptionsThanTheInstallationsNeedARebuildWhichKeepsTheRest() {
    site.recipe(
        "lib-1",
        """
        recipe 'lib', '1'
        def a = option('a', default: 'x')
        def b = option('b', default: 'x')
        step('install') { write prefix / 'note', a + b }
        """);
    recipe("picky/1", "dep 'lib/1', options: [a: 'q']");
    site.ladle("install", "lib", "--option", "a=y").succeeds();
    site.ladle("install", "lib").succeeds().says("already installed");
    site.ladle("install", "lib", "--option", "b=z")
        .isRefused()
        .says("installed with b=x, not b=z", "--rebuild");
    site.ladle("install", "picky").isRefused().says("a=y, not a=q", "needed by picky/1");
    site.ladle("install", "lib", "--option", "b=z", "--rebuild")
        .succeeds()
        .says("keeps its option a=y");
    assertThat(site.software("lib/1").resolve("note")).hasContent("yz");
  }

  @Test
  void whatIsInstalledNeedsNoRecipe() throws IOException {
    recipe("z/1");
    recipe("top/1", "dep 'z/1'");
    site.ladle("install", "z").succeeds();
    Files.delete(site.recipes().resolve("z-1.groovy"));
    assertThat(builds("top"))
        .extracting(build -> build.getAsJsonObject().get("installed").getAsBoolean())
        .containsExactly(true, false);
    site.ladle("install", "z").succeeds().says("already installed");
    site.ladle("install", "z", "--rebuild").isRefused().says("a rebuild needs its recipe");
  }

  @Test
  void theGraphIsDrawnForGraphvizAndMermaid() {
    recipe("z/1");
    recipe("tool/1");
    recipe("top/1", "dep 'z/1'", "buildDep 'tool/1'");
    site.ladle("plan", "top", "--graph", "dot")
        .succeeds()
        .says("\"top/1\" -> \"z/1\";", "\"top/1\" -> \"tool/1\" [style=dashed];");
    site.ladle("plan", "top", "--graph", "mermaid")
        .succeeds()
        .says("n0[\"z/1\"]", "n2 --> n0", "n2 -.-> n1");
  }
}
