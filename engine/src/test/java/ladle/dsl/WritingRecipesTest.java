package ladle.dsl;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import ladle.model.Dependency;
import ladle.model.Patch;
import ladle.model.Recipe;
import ladle.model.RecipeRequest;
import ladle.model.Step;
import ladle.model.Toolchain;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WritingRecipesTest {
  private Desk desk;

  @BeforeEach
  void sitDown(@TempDir Path folder) {
    desk = new Desk(folder);
  }

  @Test
  void aCmakeRecipeReadsLikeItsInstallNotes() {
    Recipe recipe =
        desk.read(
            """
            recipe 'libpng', '1.6.48'
            about 'The reference library for PNG images', homepage: 'https://www.libpng.org', license: 'libpng-2.0'

            source "https://download.sourceforge.net/libpng/libpng-${version}.tar.gz"
            patch 'find-zlib.patch'

            dep 'zlib/1.3.1'
            buildDep 'CMake/3.31.6'

            def tools = option('tools', default: true, help: 'Also build pngfix')

            cmake {
                define PNG_TOOLS: tools, PNG_STATIC: false
                after('install') { remove prefix / 'share/man' }
            }

            check {
                files 'include/png.h', 'lib/libpng.so'
                run 'libpng-config', '--version', prints: version
            }

            module { setenv 'PNG_ROOT', prefix }
            """,
            new RecipeRequest(Map.of("tools", "off"), Desk.X86, Toolchain.parse("GCCcore/14.2.0")));

    assertThat(recipe.module()).hasToString("libpng/1.6.48-GCCcore-14.2.0");
    assertThat(recipe.about().license()).isEqualTo("libpng-2.0");
    assertThat(recipe.sources().get(0).downloads().get(0).fileName())
        .isEqualTo("libpng-1.6.48.tar.gz");
    assertThat(recipe.patches())
        .containsExactly(new Patch("find-zlib.patch", "libpng", ".", null, null));
    assertThat(recipe.dependencies())
        .extracting(Dependency::role)
        .containsExactly(Dependency.Role.RUN, Dependency.Role.BUILD);
    assertThat(recipe.optionValues()).containsExactly(Map.entry("tools", "false"));
    assertThat(Desk.lines(recipe))
        .containsExactly(
            "configure: cmake -S <SourceRoot libpng> -B . -DCMAKE_INSTALL_PREFIX=<Prefix>"
                + " -DCMAKE_INSTALL_LIBDIR:PATH=lib -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_FLAGS_RELEASE=-DNDEBUG"
                + " -DCMAKE_CXX_FLAGS_RELEASE=-DNDEBUG -DPNG_TOOLS=OFF -DPNG_STATIC=OFF",
            "build: make -j<Jobs>",
            "install: cmake --install .",
            "install: Remove <Prefix>/share/man");
    assertThat(recipe.checks()).hasSize(3);
    assertThat(Desk.lines(recipe.moduleSpec().environment()))
        .containsExactly("SET PNG_ROOT <Prefix>");
  }

  @Test
  void theSmallestRecipeHasStepsOfItsOwn() {
    Recipe recipe =
        desk.toy(
            """
            step('build') { run 'make', "-j${jobs}" }
            step('install') { run 'make', 'install', "PREFIX=${prefix}" }
            check { files 'bin/hello' }
            """);

    assertThat(Desk.lines(recipe))
        .containsExactly("build: make -j<Jobs>", "install: make install PREFIX=<Prefix>");
    assertThat(recipe.steps()).extracting(Step::writesPrefix).containsExactly(false, true);
  }
}
