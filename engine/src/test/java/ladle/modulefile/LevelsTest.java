package ladle.modulefile;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import ladle.testing.ModuleSystem;
import ladle.testing.Site;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LevelsTest {
  private static final String APP = "app-5-sitempi-1.eb";

  @TempDir Path root;
  private Site site;
  private Stack stack;

  @BeforeEach
  void describeAStack() {
    site = new Site(root).with("LADLE_NAMING", "hierarchical");
    stack = new Stack(site);
    stack.addGeneration("1");
  }

  @Test
  void aCompilerAndThenAnMpiOpenTheirLevelsAndSwappingTheCompilerReloadsWhatStandsOnIt() {
    stack.addGeneration("2");
    site.ladle("install", APP, "app-5-sitempi-2.eb")
        .succeeds()
        .says("module load GCC/1 ourmpi/4 app/5\n", "module load GCC/2 ourmpi/4 app/5");
    site.ladle("module", "--all", "--diff").succeeds().says("0 modules would change");
    String tcl = root.resolve("tcl").toString();
    site.ladle("module", "--all", "--module-syntax", "tcl", "--modules-dir", tcl).succeeds();

    String descend =
        """
        module load ourmpi/4 || echo 'no MPI yet'
        module load GCC/1
        module load app/5 || echo 'no program yet'
        module load ourmpi/4
        module load app/5
        loaded; app
        """;
    String loaded = "GCC/1 GCCcore/1 app/5 blas/2 fft/3 ourmpi/4 zlib/1";
    for (ModuleSystem system : ModuleSystem.values()) {
      Path top = system == ModuleSystem.LMOD ? site.layout().modules() : Path.of(tcl);
      system
          .shell(site, top.resolve("Core"), "export LC_ALL=C\n" + descend)
          .prints("no MPI yet", "no program yet", loaded, "app/5-sitempi-1");
    }
    for (Path top : List.of(site.layout().modules(), Path.of(tcl))) {
      ModuleSystem.LMOD
          .shell(
              site,
              top.resolve("Core"),
              """
              module load GCC/1 ourmpi app; module swap GCC/1 GCC/2
              app; fft; ourmpi; blas; zlib
              module unload ourmpi; command -v app || echo inactive
              """)
          .prints(
              "app/5-sitempi-2",
              "fft/3-sitempi-2",
              "ourmpi/4-GCC-2",
              "blas/2-GCC-2",
              "zlib/1-GCCcore-2",
              "inactive");
    }
  }

  @Test
  void modulesLieWhereEasyBuildPutsThemAndLoadOnlyWhatTheirLevelLacks() {
    site.ladle("install", APP).succeeds();

    stack
        .files()
        .prints(
            "Compiler/GCC/1/blas/2.lua",
            "Compiler/GCC/1/ourmpi/4.lua",
            "Compiler/GCCcore/1/zlib/1.lua",
            "Core/GCC/1.lua",
            "Core/GCCcore/1.lua",
            "Core/sitempi/1.lua",
            "MPI/GCC/1/ourmpi/4/app/5.lua",
            "MPI/GCC/1/ourmpi/4/fft/3.lua");
    site.shell(
            "grep -h 'depends_on\\|MODULEPATH' prefix/modules/all/{MPI/*/*/*/*/app,Core/sitempi}/*")
        .prints(
            "depends_on(\"blas/2\")",
            "depends_on(\"fft/3\")",
            "depends_on(\"GCC/1\")",
            "depends_on(\"ourmpi/4\")",
            "depends_on(\"blas/2\")");
  }

  @Test
  void easyBuildsHiddenCompilerItsMpiAndWhatItBuiltOnThemAreBuiltOn() {
    site.ladle("install", "fft-3-sitempi-1.eb", "--prefix", "theirs").succeeds();
    Path tree = site.layout().modules();
    site.shell(
            """
            mkdir -p prefix/modules; cp -r theirs/modules/all prefix/modules; cd prefix/modules/all
            mv Core/GCCcore/{,.}1.lua
            find . -type f | xargs sed -i '1d; s,theirs/modules,prefix/modules,'
            sed -i 's,"GCCcore/1","GCCcore/.1",' Core/GCC/1.lua
            """)
        .succeeds();
    stack.add("png", "6", "GCCcore/1", "dependencies = [('zlib', '1')]");

    site.ladle("install", APP, "png-6-GCCcore-1.eb").succeeds().says("GCCcore/.1 png/6");

    site.shell("ls prefix/software").prints("app", "png");
    assertThat(tree.resolve("MPI/GCC/1/ourmpi/4/app/5.lua")).content().doesNotContain("sitempi/1");
    stack
        .shell(ModuleSystem.LMOD, "module load GCC png ourmpi app; app; fft; blas; png")
        .prints("app/5-sitempi-1", "fft/3-sitempi-1", "blas/2-GCC-1", "png/6-GCCcore-1");
  }

  @Test
  void anMpiIsNotRemovedFromUnderEasyBuildsModuleInItsLevel() {
    site.ladle("install", "ourmpi-4-GCC-1.eb", "blas-2-GCC-1.eb").succeeds();
    Path theirs =
        site.write("prefix/modules/all/MPI/GCC/1/ourmpi/4/hpl/2.lua", "depends_on(\"blas/2\")\n");

    site.ladle("uninstall", "ourmpi").fails().says(theirs + " loads ourmpi/4-GCC-1");
    site.ladle("uninstall", "blas").fails().says(theirs + " loads blas/2-GCC-1");
  }

  @Test
  void aRecipeSaysThatItIsAnMpiAndWhatDependsOnItLiesInItsLevel() {
    site.recipe("rmpi-7", "recipe 'rmpi', '7'\nmodule { moduleClass 'mpi' }");
    site.recipe("solver-1", "recipe 'solver', '1'\ndep 'rmpi'\nmodule { setenv SOLVER: 'yes' }");

    site.ladle("install", "solver", "--toolchain", "GCC/1").succeeds();

    stack.files().says("MPI/GCC/1/rmpi/7/solver/1.lua");
    stack.shell(ModuleSystem.LMOD, "module load GCC rmpi solver; echo $SOLVER").prints("yes");
  }

  /** The toolchain whole/1 shares the level of sitempi/1, as foss does that of gompi. */
  private void addAWholeToolchain() {
    site.write(
        "recipes/toolchains/whole.groovy", "toolchain 'whole', extend: 'sitempi'\ndep 'sitempi/1'");
    stack.add("fft", "3", "whole/1", "moduleclass = 'numlib'");
    stack.add("big", "7", "whole/1", "dependencies = [('fft', '3')]\nmoduleclass = 'bio'");
  }

  @Test
  void ofOneVersionThatTwoToolchainsOfALevelBuiltTheLaterKeepsItsToolchainInItsName() {
    addAWholeToolchain();
    site.ladle("install", APP).succeeds();
    site.ladle("install", "big-7-whole-1.eb").succeeds();
    site.ladle("module", "--all", "--prune").succeeds().says("0 modules written");

    stack.files().says("ourmpi/4/fft/3.lua", "ourmpi/4/fft/3-whole-1.lua");
    stack
        .shell(
            ModuleSystem.LMOD,
            "export LC_ALL=C; module load GCC ourmpi big; loaded; module swap big app; fft")
        .prints("GCC/1 GCCcore/1 big/7 blas/2 fft/3-whole-1 ourmpi/4 zlib/1", "fft/3-sitempi-1");

    site.ladle("uninstall", "fft/3-sitempi-1", "--dependents").succeeds();
    site.ladle("module", "--all").succeeds().says("0 modules written");
    site.ladle("module", "--all", "--prune").succeeds();
    stack.files().says("ourmpi/4/fft/3.lua").doesNotSay("3-whole-1");
    stack.shell(ModuleSystem.LMOD, "module load GCC ourmpi big; fft").prints("fft/3-whole-1");
  }

  @Test
  void twoSuchBuildsThatEndTogetherEachGetAModule() {
    addAWholeToolchain();
    String meet =
        "postinstallcmds = ['touch %1$s/%%(toolchain_name)s; for i in $(seq 500); do"
            + " test -e %1$s/whole -a -e %1$s/sitempi && break; sleep 0.01; done']";
    stack.add("twin", "1", "sitempi/1", meet.formatted(root));
    stack.add("twin", "1", "whole/1", meet.formatted(root));

    site.ladle("install", "twin-1-sitempi-1.eb", "twin-1-whole-1.eb", "--jobs", "2").succeeds();

    stack.files().says("ourmpi/4/twin/1.lua", "ourmpi/4/twin/1-");
  }

  @Test
  void aFileThatMovedToAnotherToolchainWithItsDependencyIsNotOutdated() {
    stack.addGeneration("2");
    stack.add("lib", "1", "GCC/1", "");
    stack.add("user", "1", "GCC/1", "dependencies = [('lib', '1')]");
    site.ladle("install", "user-1-GCC-1.eb", "--toolchain", "GCC/2").succeeds();
    site.ladle("outdated").succeeds().says("everything is up to date");
  }

  @Test
  void aCompilerMayOpenALevelOfAnotherNameThanItsOwn() {
    stack.add(
        "intel-compilers",
        "9",
        "system",
        """
        moduleclass = 'compiler'
        postinstallcmds += ['cd %(installdir)s/bin && cp gcc icc && cp gcc icpc && cp gcc ifort']
        """);
    stack.add("impi", "8", "intel-compilers/9", "moduleclass = 'mpi'");

    site.ladle("install", "impi-8-intel-compilers-9.eb").succeeds();

    stack
        .shell(ModuleSystem.LMOD, "module load intel-compilers impi; echo ${MODULEPATH%%:*}")
        .prints(site.layout().modules().resolve("MPI/intel/9/impi/8").toString());
  }

  @Test
  void aModuleOfTheFirstReleaseKeepsItsPlaceUntilTheSitePrunes() throws IOException {
    installAsTheFirstRelease("fft-3-sitempi-1.eb");
    String old = "Compiler/sitempi/1/fft/3.lua";
    stack.files().says(old).doesNotSay("MPI/");
    site.ladle("outdated").succeeds().doesNotSay("fft");

    stack.add("early", "1", "sitempi/1", "dependencies = [('fft', '3')]");
    site.ladle("install", "early-1-sitempi-1.eb").succeeds();
    site.ladle("module", "--all").succeeds();
    site.ladle("install", "--rebuild", "fft-3-sitempi-1.eb").succeeds();
    site.ladle("install", APP).succeeds();

    stack.files().says(old, "ourmpi/4/app/5.lua").doesNotSay("ourmpi/4/fft", "ourmpi/4/early");
    stack.shell(ModuleSystem.LMOD, "module load sitempi early; fft").prints("fft/3-sitempi-1");
    stack.shell(ModuleSystem.LMOD, "module load GCC ourmpi app; fft").prints("fft/3-sitempi-1");

    site.ladle("module", "--all", "--prune").succeeds();

    stack.files().says("ourmpi/4/fft").doesNotSay("Compiler/sitempi");
    stack.shell(ModuleSystem.LMOD, "module load GCC ourmpi app; fft").prints("fft/3-sitempi-1");
  }

  @Test
  void twinsOfTheFirstReleaseAreToldApartBeforeAndAfterTheSitePrunes() throws IOException {
    addAWholeToolchain();
    stack.add("both", "1", "whole/1", "dependencies = [('early', '1'), ('fft', '3')]");
    stack.add("early", "1", "sitempi/1", "");
    installAsTheFirstRelease("fft-3-sitempi-1.eb", "fft-3-whole-1.eb", "early-1-sitempi-1.eb");
    site.ladle("module", "--all").succeeds();
    site.ladle("install", "both-1-whole-1.eb").succeeds();
    stack.shell(ModuleSystem.LMOD, "module load GCC ourmpi both; fft").prints("fft/3-whole-1");

    site.ladle("module", "--all", "--prune").succeeds();

    stack.files().doesNotSay("Compiler/sitempi", "Compiler/whole");
    stack.shell(ModuleSystem.LMOD, "module load GCC ourmpi both; fft").prints("fft/3-whole-1");
  }

  /** With no placement or notes, and a level in each bundle's name. */
  private void installAsTheFirstRelease(String... files) throws IOException {
    String[] install = Stream.concat(Stream.of("install"), Stream.of(files)).toArray(String[]::new);
    site.ladle(install).succeeds();
    try (Stream<Path> receipts = Files.list(site.layout().state().resolve("receipts"))) {
      for (Path file : receipts.toList()) {
        JsonObject receipt = JsonParser.parseString(Site.read(file)).getAsJsonObject();
        JsonObject recipe = receipt.getAsJsonObject("build").getAsJsonObject("recipe");
        List.of("placement", "circumstances").forEach(receipt::remove);
        recipe.remove("provenance");
        recipe.getAsJsonObject("moduleSpec").remove("notes");
        Files.writeString(file, receipt.toString());
      }
    }
    site.shell("rm -r prefix/modules").succeeds();
    site.ladle(install).succeeds();
  }
}
