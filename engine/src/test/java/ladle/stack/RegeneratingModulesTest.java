package ladle.stack;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Stream;
import ladle.testing.ModuleSystem;
import ladle.testing.Site;
import ladle.testing.SiteTest;
import ladle.testing.Toy;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;

class RegeneratingModulesTest extends SiteTest {

  @Test
  void aLostModuleComesBackByteForByteWithNoSourceRecipeOrCompiler() throws IOException {
    Path recipe = site.add(Toy.toy().with("module { setenv TOY_HOME: prefix }"));
    site.ladle("install", recipe.toString()).succeeds();
    String written = Site.read(site.moduleFile("toy/1.0"));
    String software = snapshot(site.layout().software());
    for (Path folder : List.of(site.recipes(), site.mirror(), site.layout().sources())) {
      PathUtils.cleanDirectory(folder);
    }
    site.with("PATH", "/nowhere");

    for (String command :
        List.of(
            "module toy",
            "module --all",
            "install --module-only TOY/1.0",
            "install --module-only " + recipe)) {
      Files.delete(site.moduleFile("toy/1.0"));
      site.ladle(command.split(" ")).succeeds().says("1 module written");
      assertThat(Site.read(site.moduleFile("toy/1.0"))).isEqualTo(written);
    }
    assertThat(snapshot(site.layout().software())).isEqualTo(software);
  }

  @Test
  void anUnchangedModuleIsLeftUntouched() throws IOException {
    Scripts.install(site, "app/1", "module { makeDefault true }");
    String before = snapshot(site.layout().modules());

    site.ladle("module", "--all").succeeds().says("0 modules written, 1 unchanged");

    assertThat(snapshot(site.layout().modules())).isEqualTo(before);
  }

  @Test
  void anEditIsShownThenTakenAndKeptWhenTheRecipeIsGone() throws IOException {
    Scripts.install(site, "app/1");
    Path recipe =
        Scripts.recipe(
            site, "app/1", "about 'Now described'", "module { setenv APP_DATA: prefix / 'data' }");

    site.ladle("module", "app", "--from-receipt").succeeds().says("0 modules written");
    site.ladle("module", "app", "--diff")
        .succeeds()
        .says("+setenv(\"APP_DATA\"", "-whatis(\"Description: app\")", "1 module would change");
    assertThat(site.moduleFile("app/1")).content().doesNotContain("APP_DATA");
    site.ladle("module", "app").succeeds().says("with the recipe's edit").doesNotSay("rebuild");
    Files.delete(recipe);
    Files.delete(site.moduleFile("app/1"));
    site.ladle("module", "app").succeeds();

    site.withModule("app", "echo $APP_DATA; module whatis app")
        .prints(site.software("app/1") + "/data")
        .says("Now described");
  }

  @Test
  void anEditedCopyIsTakenWhenItIsNamedOrInASitesFolder() {
    Path original = Scripts.recipe(site, "app/1");
    site.ladle("install", "app").succeeds();
    site.write("named/app-1.groovy", Site.read(original) + "about 'Named copy'");
    site.write("first/app-1.groovy", Site.read(original) + "about 'Site copy'");

    site.ladle("install", "--module-only", "named/app-1.groovy").succeeds();
    assertThat(site.moduleFile("app/1")).content().contains("Named copy");
    site.ladle("module", "app", "--recipes", "first").succeeds();
    assertThat(site.moduleFile("app/1")).content().contains("Site copy");
  }

  @Test
  void changedStepsCallForARebuildAndAValueNeverCapturedSaysSo() {
    Scripts.install(site, "app/1");
    Scripts.recipe(site, "app/1", "step('more') { mkdir prefix / 'share' }");
    site.ladle("module", "app")
        .succeeds()
        .says("app/1 needs a rebuild, since its build steps changed");

    Scripts.recipe(site, "app/1", "module { setenv KERNEL: capture('kernel', 'uname') }");
    site.ladle("module", "app").fails().says("'kernel', which was never captured", "left as it is");
    site.withModule("app", "app").prints("app 1");
  }

  @Test
  void oneBrokenRecipeOrReceiptDoesNotHoldUpTheRest() throws IOException {
    Scripts.installChain(site);
    Scripts.recipe(site, "app/1", "module { setenf A: 'b' }");
    Files.writeString(site.layout().state().resolve("receipts/base@1.json"), "{");
    Files.delete(site.moduleFile("lib/1"));

    site.ladle("module", "--all")
        .isRefused()
        .says("setenf", "1 module written, 0 unchanged, 2 failed");
    site.ladle("list").succeeds().says("app/1", "lib/1", "warning:", "base/1");
  }

  @Test
  void softwareInThePrefixIsAdoptedOnceItsChecksPass() throws IOException {
    Scripts.recipe(site, "app/1");
    site.ladle("install", "--module-only", "app").fails().says("app/1 is not installed");
    site.ladle("module", "app").fails().says("app is not installed");

    Path program = site.write("prefix/software/app/1/bin/app", "#!/bin/sh\necho something else\n");
    Files.setPosixFilePermissions(program, PosixFilePermissions.fromString("rwxr-xr-x"));
    site.ladle("install", "--module-only", "app").fails().says("was not adopted", "check failed");
    assertThat(site.moduleFile("app/1")).doesNotExist();

    Files.writeString(program, "#!/bin/sh\necho app 1\n");
    String software = snapshot(site.layout().software());
    site.ladle("install", "--module-only", "app").succeeds().says("adopted", "module load app/1");
    site.withModule("app", "app").prints("app 1");
    site.ladle("uninstall", "app").succeeds().says("which Ladle adopted");
    assertThat(snapshot(site.layout().software())).isEqualTo(software);
  }

  @Test
  void oneSetOfInstallationsGivesThreeTreesAndUninstallClearsThemAll() {
    Scripts.recipe(
        site,
        "gc/9",
        "step('link') { symlink '/usr/bin/gcc', prefix / 'bin/gcc' }",
        "compilers c: 'bin/gcc'");
    Scripts.recipe(site, "lib/1");
    Scripts.recipe(site, "app/1", "dep 'lib/1'", "module { makeDefault true }");
    site.ladle("install", "app", "--toolchain", "gc/9").succeeds();

    site.ladle("module", "app", "--naming", "hierarchical", "--modules-dir", "levels")
        .succeeds()
        .says("levels/Core", "module load gc/9 app/1");
    site.ladle("module", "--all", "--module-syntax", "tcl", "--modules-dir", "tcl").succeeds();

    site.withModule("app/1-gc-9", "app; lib").prints("app 1", "lib 1");
    ModuleSystem.LMOD
        .shell(site, site.root().resolve("levels/Core"), "module load gc app/1; app; lib")
        .prints("app 1", "lib 1");
    ModuleSystem.ENVIRONMENT_MODULES
        .shell(site, site.root().resolve("tcl"), "module load app; app; lib")
        .prints("app 1", "lib 1");

    site.ladle("uninstall", "gc", "--dependents", "--module-syntax", "tcl").succeeds();
    site.shell("find levels tcl prefix/modules prefix/software ! -type d").prints();
  }

  @Test
  void aSiteChangesItsNamingInPlace() {
    Scripts.installChain(site);

    site.ladle("module", "--all", "--naming", "hierarchical", "--prune").succeeds();

    site.shell("cd prefix/modules/all; find . -mindepth 1 | sort")
        .prints(
            "./Core",
            "./Core/app",
            "./Core/app/1.lua",
            "./Core/base",
            "./Core/base/1.lua",
            "./Core/lib",
            "./Core/lib/1.lua");
    site.ladle("verify").succeeds();
  }

  @Test
  void anInstallInAnotherSyntaxWritesTheModulesThatItsDependenciesLack() {
    Scripts.install(site, "lib/1");
    Scripts.recipe(site, "app/1", "dep 'lib/1'");

    site.ladle("install", "app", "--module-syntax", "tcl").succeeds();

    ModuleSystem.ENVIRONMENT_MODULES
        .shell(site, site.layout().modules(), "module load app; lib")
        .prints("lib 1");
  }

  @Test
  void theSitesSettingsShapeEveryModule() {
    Scripts.install(site, "app/1", "module { prependPath LD_LIBRARY_PATH: 'lib' }");
    Scripts.install(site, "app/2", "module { makeDefault true }");
    Scripts.install(site, "lib/1");
    site.write("head.lua", "\uFEFFsetenv('SITE', 'head')\r\n");
    site.write("foot.lua", "setenv('SITE', (os.getenv('SITE') or '') .. ' foot')");
    site.write("foot.tcl", "setenv SITE tcl");
    site.write(
        "site.toml",
        """
        filter-env = ["LD_LIBRARY_PATH"]
        default-modules = ["app/1"]
        hidden-modules = ["LIB"]
        module-header = "head.lua"
        module-footer = ["foot.lua", "foot.tcl"]
        """);

    site.ladle("module", "--all").succeeds();

    site.withModule("app", "app; echo \"$SITE ${LD_LIBRARY_PATH-unset}\"; module -t avail")
        .prints("app 1", "head foot unset")
        .doesNotSay("lib/1");
    assertThat(site.moduleFile("lib/1")).content().endsWith("' foot')\n").doesNotContain("\r");
  }

  @Test
  void aNewModuleIsVisibleAtOnceThroughASpiderCache() {
    Path cache = site.root().resolve("cache");
    site.with(
        "LMOD_RC",
        site.write(
                "lmodrc.lua",
                "scDescriptT = {{dir = '" + cache + "', timestamp = '" + cache + "/timestamp'}}")
            .toString());
    site.with("LADLE_SPIDER_CACHE", cache.toString());
    Scripts.install(site, "first/1");
    Scripts.install(site, "second/1");
    assertThat(cache.resolve("spiderT.lua")).content().contains("first/1", "second/1");

    site.environment().remove("LADLE_SPIDER_CACHE");
    Scripts.install(site, "third/1");
    site.shell("module avail").says("first/1", "second/1", "third/1");
  }

  /** Every path with its inode and the time of its last change. */
  private static String snapshot(Path folder) throws IOException {
    StringBuilder text = new StringBuilder();
    try (Stream<Path> paths = Files.walk(folder)) {
      for (Path path : paths.sorted().toList()) {
        text.append(path)
            .append(new TreeMap<>(Files.readAttributes(path, "unix:ino,ctime")))
            .append('\n');
      }
    }
    return text.toString();
  }
}
