package ladle.stack;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Locale;
import ladle.testing.ModuleSystem;
import ladle.testing.Site;
import ladle.testing.SiteTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class BesideOtherToolsTest extends SiteTest {

  /** Installs a program and a module file in the shape that EasyBuild gives them. */
  private Path installAsEasyBuild(String name, String moduleFile, String moreLines)
      throws IOException {
    Path program =
        site.write("theirs/" + name + "/bin/" + name, "#!/bin/sh\necho their " + name + "\n");
    Files.setPosixFilePermissions(program, PosixFilePermissions.fromString("rwxr-xr-x"));
    return site.write(
        "prefix/modules/all/" + moduleFile,
        """
        local root = "%s"
        conflict("%s")
        %s
        prepend_path("PATH", pathJoin(root, "bin"))
        setenv("EBROOT%s", root)
        """
            .formatted(
                site.root().resolve("theirs/" + name),
                name,
                moreLines,
                name.toUpperCase(Locale.ROOT)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"lib/1.lua", "lib/.1.lua"})
  void easyBuildsModuleSatisfiesADependencyAndIsNeverTouched(String file) throws IOException {
    Path theirs = installAsEasyBuild("lib", file, "");
    String text = Site.read(theirs);
    Scripts.recipe(site, "lib/1");
    Scripts.install(
        site,
        "app/1",
        "def lib = dep 'lib/1'",
        "step('use') { run 'lib', prints: 'their lib' }",
        "module { setenv LIB: lib.root }");

    site.withModule("app", "lib; echo $LIB")
        .prints("their lib", site.root().resolve("theirs/lib").toString());
    site.ladle("why", "lib").succeeds().says("app/1");
    site.ladle("install", "--rebuild", "lib").isRefused();
    site.ladle("install", "--module-only", "lib").fails().says("left alone");
    site.ladle("uninstall", "lib/1").fails().says("not installed by Ladle");
    site.ladle("module", "--all", "--prune").succeeds();
    site.ladle("uninstall", "app").succeeds();
    assertThat(Site.read(theirs)).isEqualTo(text);
  }

  @Test
  void nothingIsBuiltOnEasyBuildsModuleOnceItsSoftwareIsDeleted() throws IOException {
    installAsEasyBuild("base", "base/1.lua", "");
    installAsEasyBuild("lib", "lib/1.lua", "load('base/1')");
    Scripts.recipe(site, "app/1", "dep 'lib/1'");
    site.shell("rm -r theirs/base").succeeds();
    site.ladle("install", "app").fails().says("theirs/base, which is gone", "EBROOTBASE");
  }

  @Test
  void easyBuildsHierarchySatisfiesAToolchainAndADependency() throws IOException {
    Path level = site.layout().modules().resolve("Compiler/gc/9");
    installAsEasyBuild("gc", "Core/gc/9.lua", "prepend_path('MODULEPATH', '" + level + "')");
    Files.createSymbolicLink(site.root().resolve("theirs/gc/bin/gcc"), Path.of("/usr/bin/gcc"));
    installAsEasyBuild("lib", "Compiler/gc/9/lib/1.lua", "");
    Scripts.recipe(site, "lib/1");
    Scripts.recipe(site, "app/1", "dep 'lib/1'", "step('use') { run 'lib', prints: 'their lib' }");

    site.ladle("install", "app", "--toolchain", "gc/9", "--naming", "hierarchical").succeeds();

    ModuleSystem.LMOD
        .shell(site, site.layout().modules().resolve("Core"), "module load gc app; app; lib")
        .prints("app 1", "their lib");
  }

  @Test
  void whatEasyBuildBuiltOnIsNotRemovedFromUnderIt() throws IOException {
    Scripts.install(site, "my-lib++/1");
    site.withModule("my-lib++", "echo $EBROOTMYMINLIBPLUSPLUS $EBVERSIONMYMINLIBPLUSPLUS")
        .prints(site.software("my-lib++/1") + " 1");
    Path theirs = installAsEasyBuild("app", "app/1.lua", "depends_on(\"my-lib++/1\")");

    site.ladle("why", "my-lib++").succeeds().says(theirs.toString());
    site.ladle("uninstall", "my-lib++", "--dependents").fails().says(theirs + " loads my-lib++/1");
    site.ladle("uninstall", "my-lib++", "--force").succeeds();
    assertThat(theirs).exists();
  }

  @Test
  void aModuleThatEasyBuildWroteOverLadlesIsNeitherReplacedNorRemoved() throws IOException {
    Scripts.install(site, "lib/1");
    Path theirs = installAsEasyBuild("lib", "lib/1.lua", "");

    site.ladle("module", "lib").fails().says("Ladle did not write");
    site.ladle("uninstall", "lib").succeeds();

    assertThat(theirs).content().startsWith("local root");
  }

  @ParameterizedTest
  @EnumSource
  void aVendorsModuleIsADependencyWhoseRootTheRecipeOrTheSiteNames(ModuleSystem system) {
    boolean lua = system == ModuleSystem.LMOD;
    site.write(
        "vendor/CUDA/12.6" + (lua ? ".lua" : ""),
        lua
            ? "setenv('CUDA_PATH', '/opt/cuda') setenv('OTHER', '/opt/other') prepend_path('PATH', '/opt/cuda/bin')"
            : "#%Module\nsetenv CUDA_PATH /opt/cuda\nsetenv OTHER /opt/other\nprepend-path PATH /opt/cuda/bin\n");
    site.with("LADLE_MODULE_TOOL", system.program()).with("LADLE_MODULE_SYNTAX", system.syntax());
    Scripts.recipe(
        site,
        "app/1",
        "def cuda = dep(external('CUDA/12.6', rootFrom: 'CUDA_HOME'))",
        "step('use') { run 'sh', '-c', 'echo $PATH', prints: '/opt/cuda/bin:' }",
        "module { prependFlags XLA_FLAGS: \"--dir=${cuda.root}\" }");
    site.ladle("install", "app").fails().says("CUDA/12.6", "module use");

    site.with("MODULEPATH", site.root().resolve("vendor").toString());
    site.ladle("install", "app").fails().says("does not set CUDA_HOME", "--external-root");
    site.ladle("install", "app", "--external-root", "CUDA=CUDA_PATH").succeeds();

    system
        .shell(
            site,
            site.layout().modules(),
            "module use vendor; export XLA_FLAGS=--mine; module load app; echo $XLA_FLAGS $OTHER; module unload app; echo $XLA_FLAGS")
        .prints("--dir=/opt/cuda --mine /opt/other", "--mine");
  }
}
