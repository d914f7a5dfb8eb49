package ladle.modulefile;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import ladle.testing.ModuleSystem;
import ladle.testing.Site;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class SiteNamingTest {
  private static final String APP = "app-5-sitempi-1.eb";

  @TempDir Path root;
  private Site site;
  private Stack stack;

  @BeforeEach
  void describeAStack() {
    site = new Site(root);
    stack = new Stack(site);
    stack.addGeneration("1");
  }

  private void policy(String rules) {
    site.with("LADLE_POLICY", site.write("policy.groovy", rules).toString());
  }

  private void nameAll(String name) {
    policy("// Our names\namend('*') { module { moduleName \"" + name + "\" } }");
  }

  @Test
  void aSiteMovesItsTreeToItsOwnNamesWithNoRebuild() {
    site.with("LADLE_DEFAULT_MODULES", "zlib/1-GCCcore-1");
    site.ladle("install", "ourmpi-4-GCC-1.eb").succeeds();
    nameAll("${moduleClass}/${name.toLowerCase()}/${moduleVersion}");

    site.ladle("outdated").says("nothing needs a rebuild", "ladle module");
    site.ladle("module", "--all").succeeds();
    site.ladle("module", "--all", "--prune").succeeds();

    site.shell("ls prefix/modules/all").prints("compiler", "lib", "mpi");
    stack
        .files()
        .prints(
            "compiler/gcc/1.lua",
            "compiler/gcccore/1.lua",
            "lib/zlib/.modulerc.lua",
            "lib/zlib/1-GCCcore-1.lua",
            "mpi/ourmpi/4-GCC-1.lua");
    site.ladle("outdated").succeeds().doesNotSay("zlib");
    site.ladle("install", APP).succeeds().says("module load bio/app/5-sitempi-1");
    site.withModule("bio/app", "zlib; fft").prints("zlib/1-GCCcore-1", "fft/3-sitempi-1");
    site.ladle("uninstall", "GCCcore", "--dependents").succeeds();
    site.shell("ls prefix/modules/all").prints();
  }

  @Test
  void whatLoadsARenamedModuleFollowsIt() {
    site.ladle("install", "ourmpi-4-GCC-1.eb").succeeds();
    policy(
        "amend('zlib') { module { moduleName \"libz/${version}${suffix}-${toolchain.name}\" } }");

    site.ladle("module", "zlib", "--prune").succeeds();

    stack.files().says("libz/1-GCCcore.lua").doesNotSay("zlib");
    site.withModule("ourmpi", "zlib").prints("zlib/1-GCCcore-1");
    site.ladle("module", "--all", "--from-receipt", "--diff").says("0 modules would change");
  }

  @Test
  void twoModulesOfOneNameAreAnErrorThatNamesTheRuleAndHoldsUpNoOther() {
    stack.addGeneration("2");
    site.ladle("install", "zlib-1-GCCcore-1.eb", "zlib-1-GCCcore-2.eb").succeeds();
    nameAll("ours/${name}/${version}");

    site.ladle("module", "--all", "--prune")
        .isRefused()
        .says("zlib/1-GCCcore-1 and zlib/1-GCCcore-2", "ours/zlib/1.lua", "policy.groovy:2");
    stack
        .files()
        .prints(
            "ours/GCCcore/1.lua",
            "ours/GCCcore/2.lua",
            "zlib/1-GCCcore-1.lua",
            "zlib/1-GCCcore-2.lua");
    site.withModule("zlib/1-GCCcore-1", "GCCcore").prints("GCCcore/1");

    site.ladle("install", "blas-2-GCC-1.eb").succeeds();
    site.ladle("install", "blas-2-GCC-2.eb").isRefused().says("blas/2-GCC-1", "policy.groovy:2");
    assertThat(site.software("GCC/2")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {"${name}", "../${name}/1", "/${name}/1", "${name}/a b", "x/.version"})
  void aNameThatNoModuleCanHaveIsRefusedAtItsLine(String name) {
    nameAll(name);
    site.ladle("install", "GCCcore-1.eb").isRefused().says("policy.groovy:2", "cannot be");
  }

  @Test
  void aSiteNamesTheLevelsOfItsHierarchy() {
    site.with("LADLE_NAMING", "hierarchical");
    policy(
        """
        amend('*') { module { moduleName "${name.toLowerCase()}/${version}" } }
        amend('GCC') { module { opensLevel "gnu-${version}" } }
        amend('*') {
            if (moduleClass == 'mpi') module { opensLevel "parallel/${name}-${toolchain.version}" }
        }
        """);

    site.ladle("install", APP).succeeds().says("module load gcc/1 ourmpi/4 app/5");

    stack.files().says("Core/gcc/1.lua", "gnu-1/ourmpi/4.lua", "parallel/ourmpi-1/app/5.lua");
    stack.shell(ModuleSystem.LMOD, "module load gcc ourmpi app; blas").prints("blas/2-GCC-1");
  }

  @Test
  void aRecipeThatStandsInIsNamedByItsFilesClass() {
    stack.add("own", "1", "system", "easyblock = 'EB_own'\nmoduleclass = 'chem'");
    site.recipe("own-1", "recipe 'own', '1'");
    nameAll("${moduleClass}/${name}/${version}");

    site.ladle("install", "own-1.eb").succeeds();

    stack.files().prints("chem/own/1.lua");
  }

  @Test
  void aRecipeMayHaveVariablesWithTheNamesOfTheseWords() {
    site.recipe(
        "old-1",
        """
        recipe 'old', '1'
        moduleVersion = 'a'; moduleClass = 'b'
        module { usage = 'c'; setenv OLD: moduleVersion + moduleClass + usage }
        """);
    site.ladle("install", "old").succeeds();
    site.withModule("old", "echo $OLD").prints("abc");
  }

  @Test
  void modulesAreGroupedByClassBesideTheTree() {
    site.with("LADLE_MODULE_CLASSES", "true");
    String links = "cd prefix/modules; find * -type l | sort";
    site.ladle("install", "zlib-1-GCCcore-1.eb").succeeds();
    site.shell(links).prints("compiler/GCCcore/1.lua", "lib/zlib/1-GCCcore-1.lua");

    policy("amend('zlib') { module { moduleClass 'tools' } }");
    site.ladle("module", "--all").succeeds();

    site.shell(links).prints("compiler/GCCcore/1.lua", "tools/zlib/1-GCCcore-1.lua");
    ModuleSystem.LMOD
        .shell(
            site,
            site.prefix().resolve("modules/tools"),
            "module use prefix/modules/compiler; module load zlib; zlib")
        .prints("zlib/1-GCCcore-1");
    site.ladle("uninstall", "GCCcore", "--dependents").succeeds();
    site.shell("ls prefix/modules").prints("all");
  }

  @ParameterizedTest
  @EnumSource
  void aModuleCarriesItsFilesNotesAndThePolicysAsText(ModuleSystem system) {
    stack.add(
        "noted",
        "1",
        "system",
        """
        moduleclass = 'bio'
        whatis = ['Description: brief', 'Keywords: genes']
        usage = 'run %(name)s [exit 1] "$HOME"'
        docurls = ['https://example.org/manual']
        docpaths = 'share/doc'
        upstream_contacts = 'them@example.org'
        citing = {'odd': 'shape'}
        modunloadmsg = 'Bye ]] $(id)'
        """);
    policy("amend('*') { module { siteContacts 'us@example.org'; unloadMessage 'Come again' } }");
    site.ladle("install", "noted-1.eb", "--module-syntax", system.syntax()).succeeds();
    Path tree = site.layout().modules();

    system
        .shell(site, tree, "module help noted/1")
        .says(
            "run noted [exit 1] \"$HOME\"",
            "Documentation: https://example.org/manual",
            site.software("noted/1") + "/share/doc",
            "Upstream contact: them@example.org",
            "Site contact: us@example.org");
    system
        .shell(site, tree, "module whatis noted/1")
        .says("Category: bio", "Description: brief", "Keywords: genes")
        .doesNotSay("A package for tests");
    system.shell(site, tree, "module load noted").succeeds().doesNotSay("Bye");
    system
        .shell(site, tree, "module load noted; module unload noted")
        .says("Bye ]] $(id)", "Come again");
  }
}
