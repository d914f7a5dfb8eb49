package ladle.modulefile;

import static ladle.testing.Toy.named;
import static ladle.testing.Toy.toy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import ladle.testing.ModuleSystem;
import ladle.testing.Result;
import ladle.testing.Site;
import ladle.testing.SiteTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HostsModuleToolTest extends SiteTest {
  private static final ModuleSystem MODULES = ModuleSystem.ENVIRONMENT_MODULES_4;

  @Test
  void whereTheShellHasEnvironmentModulesItLoadsWhatIsInstalled() {
    site.with("MODULES_CMD", MODULES.program()).add(named("base"));
    site.install(toy().dependingOn(named("base"))).succeeds().doesNotSay("warning");

    MODULES
        .shell(site, site.layout().modules(), "module load toy; toy; base")
        .prints("toy 1.0", "base 1.0");
    site.ladle("doctor").succeeds().says("Modules Release 4.").doesNotSay("Environment Modules");
  }

  @Test
  void luaModulesThatEnvironmentModulesCannotLoadAreNamedWithTheirCure() {
    site.with("MODULES_CMD", MODULES.program());
    site.install(toy(), "--module-syntax=lua").succeeds().says("Modules cannot load");
    site.ladle("doctor", "--module-syntax=lua").says("module-syntax is lua");
    site.ladle("doctor").says("cannot load 1 Lua module", "ladle module --all --prune");

    site.ladle("module", "--all", "--prune").succeeds();
    site.ladle("doctor").doesNotSay("cannot load");
    MODULES.shell(site, site.layout().modules(), "module load toy; toy").prints("toy 1.0");
  }

  @Test
  void aTreeKeepsItsLanguageWhereNoModuleToolIsInSight() {
    assumeTrue(site.shell("unshare -Urm true").exitCode() == 0, "needs user namespaces");
    site.install(toy(), "--module-tool=" + MODULES.program()).succeeds();

    String hidden = "mount -t tmpfs none /usr/share/lmod; \"$0\" module --all --prune";
    site.with("LADLE_CLASS_DATA", "false");
    site.shell("unshare -Urm sh -ec '" + hidden + "' " + Site.CHECKOUT + "/ladle").succeeds();

    MODULES.shell(site, site.layout().modules(), "module load toy; toy").prints("toy 1.0");
  }

  @Test
  void doctorFindsAModuleToolThatIsMissingOrIsNone() {
    site.add(toy());
    site.ladle("doctor", "--module-tool=gone").fails().says("gone does not exist");
    site.ladle("doctor", "toy", "--module-tool=gone").fails().says("gone does not exist");
    site.ladle("doctor", "--module-tool=/bin/false").says("does not answer as Lmod");
    site.ladle("doctor").doesNotSay("does not answer");
  }

  @ParameterizedTest
  @ValueSource(strings = {"lmod/8/init/lmodrc.lua", "lmod/etc/lmodrc.lua", "config/lmodrc.lua"})
  void aNewModuleIsVisibleWhereverLmodIsToldOfItsCache(String place) {
    Path lmod = site.root().resolve("lmod/8/libexec/lmod");
    site.shell("mkdir lmod; cp -rL /usr/share/lmod/lmod lmod/8").succeeds();
    site.with("LMOD_CMD", lmod.toString()).with("LMOD_CONFIG_DIR", site.root() + "/config");
    site.write(
        place,
        """
        local top = os.getenv("HOME") .. "/system-cache"
        scDescriptT = {{dir = top, timestamp = top .. "/timestamp"}}
        """);
    Shelf shelf = new Shelf(site, ModuleSystem.LMOD, false);
    shelf.add("first/1", module -> {});
    site.shell(
            "$LMOD_DIR/update_lmod_system_cache_files -d ~/system-cache -t ~/system-cache/timestamp $MODULEPATH")
        .succeeds();
    site.write("prefix/modules/all/byhand/1.lua", "");
    String avail = lmod + " bash avail"; // With -t, Lmod would pass its cache by.
    site.shell(avail).says("first/1").doesNotSay("byhand/1");

    shelf.add("second/1", module -> {});

    site.shell(avail).says("second/1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "alias 'a b': 'ls'",
        "alias ll: 'ls\\u0000'",
        "conflict 'a\\nb'",
        "env A: 'x\\u0000'",
        "prependPath PATH: prefix / 'a\\nb'",
        "appendFlags A: 'x', separator: '\\n'"
      })
  void whatNoModuleCanSayIsRefusedAtPlanningWithItsLine(String line) {
    site.recipe(
        "toy-1.0", "recipe 'toy', '1.0'\nstep('s') { run 'true' }\nmodule {\n" + line + "\n}");

    Result plan = site.ladle("plan", "toy").isRefused().says("toy-1.0.groovy:4");

    assertThat(plan.err()).containsAnyOf("name of an alias", "NUL character", "line break");
  }
}
