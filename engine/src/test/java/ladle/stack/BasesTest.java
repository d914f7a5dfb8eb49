package ladle.stack;

import static ladle.stack.Scripts.each;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.JsonObject;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import ladle.testing.Result;
import ladle.testing.Site;
import ladle.testing.SiteTest;
import ladle.testing.Toy;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A user's tree on a central one, which holds lib/1 and the low/1 that it needs. */
class BasesTest extends SiteTest {
  private Site central;
  private String base;

  @BeforeEach
  void fillTheCentralTree() {
    central = new Site(site.root().resolve("central"));
    base = central.prefix().toString();
    Scripts.recipe(central, "low/1");
    Scripts.install(central, "lib/1", "dep 'low/1'");
    Scripts.recipe(site, "app/1", "dep 'lib/1'", "check { run 'low', prints: 'low 1' }");
  }

  private Result installApp() {
    return site.ladle("install", "app", "--base", base);
  }

  @Test
  void whatTheBaseHasIsUsedAndEachCommandSaysWhereItIs() {
    String inBase = " in the base " + base;
    site.ladle("plan", "app", "--base", base)
        .prints("low/1  installed" + inBase, "lib/1  installed" + inBase, "app/1  to build");
    installApp().succeeds();

    site.shell("ls prefix/software prefix/modules/all | grep -v :").prints("app", "", "app");
    assertThat(site.ladle("list").out().lines().map(line -> line.contains(inBase)))
        .containsExactly(false, true, true);
    assertThat(basesIn(site.ladle("list", "--json"), "installed")).containsExactly("", base, base);
    assertThat(basesIn(site.ladle("plan", "app", "--json"), "builds"))
        .containsExactly(base, base, "");
    assertThat(basesIn(site.ladle("why", "low", "--json"), "modules")).containsExactly(base);
    site.ladle("why", "low")
        .prints(
            "low/1" + inBase + " is needed by",
            "  lib/1" + inBase + "  (requested)",
            "    app/1  (requested)");
    site.ladle("install", "lib").succeeds().says("lib/1 is already installed" + inBase);
    site.ladle("log", "lib/1").succeeds().says("builds lib/1");
    site.ladle("verify").succeeds();
    site.ladle("outdated").prints("everything is up to date");
  }

  private static List<String> basesIn(Result result, String array) {
    return result.succeeds().json().getAsJsonArray(array).asList().stream()
        .map(JsonObject.class::cast)
        .map(entry -> entry.has("base") ? entry.get("base").getAsString() : "")
        .toList();
  }

  @Test
  void theSameIsAskedOfABuildOnABaseAsInOneTree() {
    String foreseen = site.ladle("install", "app", "--base", base, "--dry-run").succeeds().out();
    installApp().succeeds();
    central.ladle("install", site.recipes() + "/app-1.groovy").succeeds();

    List<String> inOneTree = each(central.ladle("list", "app", "--json"), "installed", "asked");
    assertThat(each(site.ladle("list", "app", "--json"), "installed", "asked"))
        .isEqualTo(inOneTree);
    assertThat(foreseen).contains(inOneTree);
  }

  @Test
  void whenTheBaseRebuildsOrRemovesSomethingOutdatedAndVerifySaySo() {
    installApp().succeeds();

    central.ladle("install", "--rebuild", "low").succeeds();
    String rebuilt = "low/1 was rebuilt in the base " + base;
    assertThat(each(site.ladle("outdated", "--json"), "rebuild", "reasons"))
        .containsExactly(rebuilt);
    site.ladle("verify").fails().says(rebuilt);
    site.ladle("install", "--rebuild", "app").succeeds();
    site.ladle("outdated").prints("everything is up to date");
    site.ladle("verify").succeeds();

    central.ladle("uninstall", "lib").succeeds();
    site.ladle("outdated").succeeds().says("lib/1 was removed from the base " + base);
    site.ladle("verify").fails().says("lib/1 was removed from the base " + base);
    site.ladle("list").succeeds().says("BROKEN: app/1 needs lib/1");
  }

  @Test
  void aBuildWarnsIfTheBaseChangesUnderIt() {
    String receipt = base + "/state/receipts/low@1.json";
    Scripts.recipe(
        site,
        "app/1",
        "dep 'lib/1'",
        "after('install') { run 'sed', '-i', 's/\"buildId\":\"/&0/', '" + receipt + "' }");

    site.with("LADLE_SANDBOX", "off");

    installApp().succeeds().says("during the build, low/1 was rebuilt in the base");
  }

  @Test
  void aRebuildOfABasesModuleIsACopyThatHidesItUntilItIsUninstalled() {
    site.with("LADLE_BASES", base).with("LADLE_RECIPES", central.recipes().toString());

    site.ladle("install", "--rebuild", "low").succeeds().says("stays as it is in the base");
    site.ladle("list", "low").says("hides that of the base " + base);
    site.withModule("low/1", "command -v low").prints(site.software("low/1") + "/bin/low");

    site.ladle("uninstall", "low").succeeds();
    site.ladle("list", "low").says("in the base " + base);
  }

  @Test
  void aSecondUserLeavesTheBaseAsItWasEvenWithTheRightToWriteThere() {
    assumeTrue(System.getProperty("user.name").equals("root"));
    central.install(Toy.toy()).succeeds();
    central.write("prefix/state/journals/other@1.json", "");
    site.with("LADLE_RECIPES", site.recipes() + ":" + central.recipes());
    site.add(Toy.named("mine").dependingOn(Toy.toy()));
    // Other users may be unable to reach the checkout.
    site.shell(
            """
            mkdir -p ladle/bin ladle/libexec ladle/recipes prefix
            cp '%1$s/ladle' ladle/bin; cp -rL '%1$s'/target/{ladle.jar,lib} ladle/libexec
            rm central/mirror/*; chmod -R a+rX .; chown -R nobody prefix home
            """
                .formatted(Site.CHECKOUT))
        .succeeds();
    String fingerprint =
        "cd central/prefix; find . -printf '%p %y %m %u %s %T@ %C@\\n' -type f -exec sha256sum {} + | sort";
    String before = site.shell(fingerprint).succeeds().out();

    asNobody("install", "mine", "--base", base).succeeds().doesNotSay("warning");
    asNobody("verify").succeeds();
    site.shell("chown -R root prefix home").succeeds();
    // Root could write. The toy's source is only in the base's cache.
    site.ladle("install", "--rebuild", "toy").succeeds();
    site.ladle("install", "app").succeeds();
    site.add(Toy.named("more"));
    site.ladle("fetch", "more", "--sources-dir", base + "/sources").succeeds();
    String leftAlone = "lib/1 is in the base " + base + ", which is only read";
    site.ladle("uninstall", "lib", "--dependents").fails().says(leftAlone);
    site.ladle("module", "lib").fails().says(leftAlone);
    site.ladle("install", "--module-only", "lib").fails().says(leftAlone);
    site.ladle("module", "--all", "--prune", "--naming", "hierarchical").succeeds();
    site.ladle("doctor", "app").succeeds();
    site.ladle("uninstall", "app", "mine", "toy").succeeds();

    assertThat(site.shell(fingerprint).out()).isEqualTo(before).contains("other@1.json");

    central.write("policy.groovy", "restrict 'closed', group: 'root'");
    Scripts.install(central.with("LADLE_POLICY", "policy.groovy"), "closed/1");
    site.shell("chown -R nobody prefix home").succeeds();
    asNobody("list").succeeds().says("restricted to root").doesNotSay("BROKEN");
    asNobody("install", "closed").isRefused().says("restricted to the group 'root'");
    site.shell("chmod o= central/prefix/software/low/1").succeeds();
    asNobody("install", "app").fails().says("low/1 is in the base", "you may not read it");
    site.shell("chmod o= central/prefix/state/receipts/low@1.json").succeeds();
    asNobody("list").succeeds().says("lib/1", "low/1 is in the base", "you may not read it");
    site.shell("chmod o= central/prefix").succeeds();
    asNobody("list", "--base", base).fails().says("cannot read " + base, "permission denied");
  }

  private Result asNobody(String... arguments) {
    List<String> argv =
        new ArrayList<>(List.of("setpriv", "--reuid=nobody", "--regid=staff", "--clear-groups"));
    argv.addAll(List.of("env", "LADLE_CLASS_DATA=false", site.root() + "/ladle/bin/ladle"));
    argv.addAll(List.of(arguments));
    return site.launch(argv).finish();
  }

  @Test
  void aTreeOfTheFirstReleaseServesAndItsInterruptedRebuildIsLeftAlone() {
    Path fixture = Site.CHECKOUT.resolve("engine/src/test/resources/ladle/store/format-1");
    site.shell(
            """
            cp -r '%s' old
            grep -rlZ /opt/ladle old | xargs -0 sed -i "s|/opt/ladle|$PWD/old|g"
            cp -a old before
            """
                .formatted(fixture))
        .succeeds();
    Scripts.recipe(site, "one/1", "dep 'base/1.0'", "check { run 'base', prints: 'base 1.0' }");
    Scripts.recipe(site, "two/1", "dep 'toy/1.0'");

    site.ladle("install", "one", "--base", "old").succeeds();
    site.ladle("install", "two").fails().says("toy/1.0 is being changed in the base", "try again");

    site.shell("diff -r before old").prints();
  }

  @Test
  void aBaseBringsItsOwnBasesAndMayKeepItsFoldersAnywhere() {
    Site group = new Site(site.root().resolve("group"));
    group.with("LADLE_BASES", base).with("LADLE_STATE_DIR", "records");
    group.with("LADLE_SOFTWARE_DIR", "sw").with("LADLE_MODULES_DIR", "mod");
    Scripts.install(group, "mid/1", "dep 'lib/1'");
    Scripts.recipe(site, "top/1", "dep 'mid/1'", "check { run 'low', prints: 'low 1' }");

    site.ladle("plan", "top", "--base", "group").isRefused().says("no Ladle tree", "state-dir");
    site.ladle("plan", "top", "--base", "group/records", "--software-dir", "group/sw")
        .isRefused()
        .says("software-dir is", "belongs to the base");
    site.ladle("plan", "top", "--base", "group/records", "--modules-dir", "group/mod/mine")
        .isRefused()
        .says("modules-dir is", "belongs to the base");
    Result result = site.ladle("install", "top", "--base", "group/records", "--json").succeeds();

    assertThat(result.json().getAsJsonArray("load").asList())
        .map(line -> line.getAsString())
        .containsExactly(
            "module use " + central.layout().modules(),
            "module use " + group.root().resolve("mod"),
            "module use " + site.layout().modules(),
            "module load top/1");
    central.ladle("list", "--base", site.prefix().toString()).isRefused().says("form a cycle");
  }

  @Test
  void aBaseThatCannotBeUsedIsRefusedAndNothingIsWritten() {
    site.ladle("install", "app", "--base", "typo").isRefused().says("typo does not exist");
    site.ladle("install", "app", "--base", "home").isRefused().says("home is no Ladle tree");
    central.ladle("list", "--base", base).isRefused().says("is the prefix itself");
    central.write("site.toml", "bases = ['prefix']");
    central.ladle("list").succeeds().doesNotSay("in the base");
    central.write("prefix/state/format", "2\n");
    installApp().isRefused().says("cannot use the base " + base, "newer Ladle");

    assertThat(site.prefix()).doesNotExist();
  }

  @Test
  void aRememberedBaseThatIsGoneStopsBuildsAndNothingElse() {
    installApp().succeeds();
    site.shell("mv central/prefix central/away").succeeds();

    site.ladle("install", "app").isRefused().says(base + " does not exist", "state/bases.json");
    site.ladle("outdated").succeeds().says("lib/1 is out of reach, with the base " + base);
    site.ladle("uninstall", "app").succeeds();
  }

  @Test
  void aCacheInTheBaseIsOnlyReadByWhateverNameItIsGiven() {
    site.shell("ln -s central/prefix link").succeeds();
    site.with("LADLE_BASES", base).with("LADLE_SOURCES_DIR", "link/sources");
    site.with("LADLE_SPIDER_CACHE", base + "/cache");

    site.install(Toy.toy()).succeeds();

    assertThat(central.prefix().resolve("cache")).doesNotExist();
    assertThat(central.layout().sources()).doesNotExist();
  }

  @Test
  void aBaseThatIsTakenOutOfTheFileTakesItsModulesAlong() {
    site.with("LADLE_MODULE_SYNTAX", "tcl");
    installApp().succeeds();
    site.write("prefix/state/bases.json", "{\"bases\": [], \"format\": 2}");
    site.ladle("list").isRefused().says("newer Ladle");
    site.write("prefix/state/bases.json", "{\"format\": 1, \"bases\": [\"../central/prefix\",]}");
    site.ladle("list").succeeds().says("in the base " + base);

    site.write("prefix/state/bases.json", "{\"format\": 1, \"bases\": []}");
    site.ladle("uninstall", "app").succeeds();

    site.shell("find prefix/modules -type f").prints();
  }

  @Test
  void aLadleModuleOnModulepathSatisfiesNothingAndTheBaseToAddIsNamed() {
    site.with("MODULEPATH", central.layout().modules().toString());
    site.ladle("plan", "app").isRefused().says("add --base " + base);

    site.with("LADLE_RECIPES", site.recipes() + ":" + central.recipes());
    site.ladle("plan", "app").succeeds().says("lib/1  to build", "add --base " + base);
    site.ladle("plan", "app", "--base", base).succeeds().doesNotSay("add --base");
  }
}
