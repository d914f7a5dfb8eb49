package ladle.stack;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import java.util.stream.Collectors;
import ladle.testing.ModuleSystem;
import ladle.testing.Result;
import ladle.testing.Site;
import ladle.testing.SiteTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Real module tools load a user's modules, with what they need from a central tree. */
class ModulesOnBasesTest extends SiteTest {
  /** It has the compiler gc/9, and lib/1 and mpi/2 built with that. */
  private Site central(String naming, String syntax) {
    Site central = new Site(site.root().resolve("central"));
    central.with("LADLE_NAMING", naming).with("LADLE_MODULE_SYNTAX", syntax);
    Scripts.recipe(
        central,
        "gc/9",
        "step('link') { symlink '/usr/bin/gcc', prefix / 'bin/gcc' }",
        "compilers c: 'bin/gcc'");
    Scripts.recipe(central, "lib/1");
    Scripts.recipe(central, "mpi/2", "module { moduleClass 'mpi' }");
    central.ladle("install", "lib", "mpi", "--toolchain", "gc/9").succeeds();
    return central;
  }

  private static Site on(Site base, Site user, String naming, String syntax) {
    user.with("LADLE_NAMING", naming).with("LADLE_MODULE_SYNTAX", syntax);
    return user.with("LADLE_BASES", base.prefix().toString());
  }

  private static String installAndTellHowToLoad(Site user, String module, String... lines) {
    Scripts.recipe(user, module, lines);
    Result result = user.ladle("install", module, "--toolchain", "gc/9", "--json").succeeds();
    return result.json().getAsJsonArray("load").asList().stream()
        .map(JsonElement::getAsString)
        .collect(Collectors.joining("\n", "", "\n"));
  }

  private Result shell(ModuleSystem tool, String script) {
    return tool.shell(site, site.home(), script);
  }

  @ParameterizedTest
  @CsvSource({
    "flat,lua,flat,LMOD",
    "flat,lua,hierarchical,LMOD",
    "hierarchical,lua,flat,LMOD",
    "hierarchical,lua,hierarchical,ENVIRONMENT_MODULES"
  })
  void thePrintedLinesLoadItWhateverNamingAndSyntaxTheBaseHas(
      String theirNaming, String theirSyntax, String naming, ModuleSystem tool) {
    on(central(theirNaming, theirSyntax), site, naming, tool.syntax());

    String load = installAndTellHowToLoad(site, "app/1", "dep 'lib/1'", "dep 'mpi/2'");

    shell(tool, load + "app; lib; mpi; gc").prints("app 1", "lib 1", "mpi 2", "gc 9");
  }

  @ParameterizedTest
  @EnumSource(names = {"LMOD", "ENVIRONMENT_MODULES"})
  void theBasesCompilerAndMpiRevealEveryTreesModulesOnTheirLevels(ModuleSystem tool) {
    Site central = central("hierarchical", tool.syntax());
    Site group = on(central, new Site(site.root().resolve("group")), "hierarchical", tool.syntax());
    installAndTellHowToLoad(group, "theirs/1", "dep 'mpi/2'");
    on(group, site, "hierarchical", tool.syntax());
    installAndTellHowToLoad(site, "serial/1");
    String use =
        installAndTellHowToLoad(site, "paral/1", "dep 'mpi/2'").replaceAll("module load.*", "");
    // What the site adds to its modules later reaches the user with no command of theirs.
    central.write("footer", tool.syntax().equals("lua") ? "setenv('SITE', 'x')" : "setenv SITE x");
    central.ladle("module", "gc", "--module-footer", "footer").succeeds();

    shell(
            tool,
            use
                + """
                before=$MODULEPATH
                module load serial/1 2>/dev/null || true; command -v serial || echo hidden
                module load gc/9; module load serial/1 lib/1; serial; lib; echo $SITE
                module load paral/1 2>/dev/null || true; command -v paral || echo hidden
                module load mpi/2; module load paral/1 theirs/1; paral; theirs
                module purge; test "$MODULEPATH" = "$before"; loaded
                """)
        .prints("hidden", "serial 1", "lib 1", "x", "hidden", "paral 1", "theirs 1", "");

    central.ladle("uninstall", "mpi").succeeds();
    site.ladle("uninstall", "paral").succeeds();
    assertThat(site.layout().modules().resolve("Compiler/gc/9/mpi")).doesNotExist();
  }

  @Test
  void aModuleGetsTheBasesCoreDependencyThoughItsLevelHasOneOfThatName() {
    Site central = central("hierarchical", "lua");
    central.ladle("install", "lib").succeeds();
    on(central, site, "hierarchical", "lua");
    site.recipe(
        "app-1-gc-9.eb",
        """
        easyblock = 'Bundle'
        name = 'app'
        version = '1'
        homepage = 'https://example.org'
        description = 'An app'
        toolchain = {'name': 'gc', 'version': '9'}
        dependencies = [('lib', '1', '', SYSTEM)]
        """);
    site.ladle("install", "app-1-gc-9.eb").succeeds();

    ModuleSystem.LMOD
        .shell(
            site,
            central.layout().modules().resolve("Core"),
            "module use $PWD/prefix/modules/all/Core; module load gc/9 app/1; command -v lib")
        .prints(central.software("lib/1") + "/bin/lib");
  }
}
