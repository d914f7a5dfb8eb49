package ladle.dsl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import ladle.model.Action;
import ladle.model.Check;
import ladle.model.Compilers;
import ladle.model.Dependency;
import ladle.model.Download;
import ladle.model.GpuVendor;
import ladle.model.Language;
import ladle.model.Patch;
import ladle.model.Recipe;
import ladle.model.RecipeRequest;
import ladle.model.Requirement;
import ladle.model.Resources;
import ladle.model.Step;
import ladle.model.Toolchain;
import ladle.model.Value;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
      run 'a', ['b', ['c']], 1, in: 'sub' => a b c 1 in sub
      run cc, "-I${dep('z/1').root}/include", glob('*.c') => <CompilerPath C> -I<DependencyRoot z>/include glob(*.c)
      run 'a', join(':', [prefix / 'x', 'y']), "-I${prefix}" + '/z' => a <Prefix>/x:y -I<Prefix>/z
      run 'a', jobs(memoryEach: '2G'), realPath(file('f')), libDir(prefix) => a <Jobs 2048> real(<RecipeFile f>) <Prefix>/lib
      make 'docs' => make -j<Jobs> docs
      env A: 1 => SET A 1
      env 'A', prefix => SET A <Prefix>
      env 'PATH', prepend: 'x' => PREPEND PATH x
      env A: null => UNSET A
      copy 'a', prefix / 'b' => Copy a <Prefix>/b
      copy 'a', 'b', to: 'c' => Copy a b c
      copy from: 'a', into: 'c' => Copy a c/
      copy '*.h', 'c' => Copy glob(*.h) c/
      symlink 'a', 'b' => Symlink a b
      symlink link: 'b', target: 'a' => Symlink a b
      symlink prefix / 'b', to: 'a' => Symlink a <Prefix>/b
      symlink 'a', to: prefix / 'b' => Symlink a <Prefix>/b
      chmod 0644, 'f' => Chmod 644 f
      chmod 755, 'f' => Chmod 755 f
      chmod 'f', '+x' => Chmod +x f
      chmod 'f', mode: '600' => Chmod 600 f
      substitute 'f', 'a', prefix => Substitute f a <Prefix>
      substitute 'f', 'a': 'b' => Substitute f a b
      substitute 'f', from: 'a', to: 'b' => Substitute f a b
      substitute 'a', 'b', in: ['f', 'g'] => Substitute f g a b
      substitute 'f', ~/^a(.)/, '$1' => Substitute regex f ^a(.) $1
      substitute 'f', 'a.', 'b', regex: true => Substitute regex f a. b
      write 'f', 'text' => Write f text
      write 'f', content: 'text' => Write f text
      write 'text', to: 'f' => Write f text
      inside('sub') { remove 'a', prefix / 'b' } => Remove sub/a <Prefix>/b
      """)
  void anActionIsUnderstoodInEachNaturalSpelling(String written, String meant) {
    assertThat(Desk.lines(desk.toy("step('s') { " + written + " }")))
        .containsExactly("s: " + meant);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
      autotools => configure: ./configure --prefix=<Prefix>
      autotools '--a' => configure: ./configure --prefix=<Prefix> --a
      autotools { enable 'a', b: false; with c: prefix, d: true } => configure: ./configure --prefix=<Prefix> --enable-a --disable-b --with-c=<Prefix> --with-d
      autotools { vars A: 1; test() } => test: make -j<Jobs> check A=1
      autotools('x', from: 'sub', script: 'boot') => x:configure: <SourceRoot toy>/sub/boot --prefix=<Prefix>
      autotools { replace('build') { run 'mine' } } => build: mine
      make(); after('test') { run 'mine' } => test: mine
      make 'all', CC: cc => build: make -j<Jobs> all CC=<CompilerPath C> PREFIX=<Prefix> prefix=<Prefix>
      make { jobs 1; env A: 1 } => build: make -j1 PREFIX=<Prefix> prefix=<Prefix>
      cmake(generator: 'Ninja') { targets 'a' } => build: ninja -j<Jobs> a
      cmake { before('configure') { remove 'a' } } => configure: Remove <SourceRoot toy>/a
      cmake { after('install') { copy stageDir / 'a', prefix } } => install: Copy <BuildDir>/build/a <Prefix>
      meson { define a: true, b: [1, 2] } => configure: meson setup . <SourceRoot toy> --prefix=<Prefix> --libdir=lib --buildtype=plain --wrap-mode=nodownload -Da=true -Db=1,2
      pip { test 'tests' } => test: python3 -m pytest tests
      """)
  void aStageWritesItsCommands(String written, String oneLine) {
    assertThat(Desk.lines(desk.toy(written))).contains(oneLine);
  }

  @Test
  void theOldInstallationStaysUntilAStepThatCouldWriteThere() {
    Recipe recipe =
        desk.toy(
            """
            step('prepare') { run 'touch', 'a' }
            autotools('tools') { skip 'install' }
            step('sneaky') { run 'make', 'install' }
            cmake { test(); after('build') { run 'anything' } }
            """);

    assertThat(recipe.steps())
        .filteredOn(Step::writesPrefix)
        .extracting(Step::name)
        .containsExactly("sneaky", "build", "install");
    assertThat(recipe.steps()).hasSize(8);
  }

  @Test
  void aCaptureRunsBeforeItsFirstUseOrElseLast() {
    Recipe recipe =
        desk.toy(
            """
            def triple = capture('triple', cc, '-dumpmachine')
            step('build') { run 'first'; run 'second', triple }
            module { setenv 'ABI', capture('abi', prefix / 'bin/abi') }
            """);

    assertThat(Desk.lines(recipe))
        .containsExactly(
            "build: first",
            "build: <CompilerPath C> -dumpmachine",
            "build: second <Captured triple>",
            "capture: <Prefix>/bin/abi");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
      source gnu('m4') => m4-1.2.3.tar.gz https://ftp.gnu.org/gnu/m4/m4-1.2.3.tar.gz
      source gnu('m4-1.4.tar.xz') => m4-1.4.tar.xz https://ftp.gnu.org/gnu/m4/m4-1.4.tar.xz
      source gnu('gcc', '14.2.0') => gcc-14.2.0.tar.gz https://ftp.gnu.org/gnu/gcc/gcc-14.2.0/gcc-14.2.0.tar.gz
      source github('a/b') => b-1.2.3.tar.gz https://github.com/a/b/archive/refs/tags/v1.2.3.tar.gz
      github 'a', 'b', tag: 'r2', asset: 'c.zip' => c.zip https://github.com/a/b/releases/download/r2/c.zip
      source pypi('b', '2') => b-2.tar.gz pypi:b/b-2.tar.gz
      source conda('noarch/b-1-0.conda') => b-1-0.conda conda-forge:noarch/b-1-0.conda
      source git('https://example.org/b.git', commit: 'a' * 40) => b-aaaaaaaaaaaa.tar https://example.org/b.git
      source 'https://example.org/b%2B1.tar.gz/download' => b+1.tar.gz https://example.org/b%2B1.tar.gz/download
      source 'https://example.org/get?f=b.tgz&x=1' => b.tgz https://example.org/get?f=b.tgz&x=1
      source('b', ['https://example.org/v1.tgz', 'ftp://example.org/b'], saveAs: 'b.tgz') => b.tgz https://example.org/v1.tgz
      """)
  void aSourceGetsASensibleFileName(String written, String meant) {
    Download download = desk.toy(written).sources().get(1).downloads().get(0);

    assertThat(download.fileName() + " " + download.urls().get(0)).isEqualTo(meant);
  }

  @Test
  void aRepackIsAnAlternativeWithItsOwnPatches() {
    Recipe recipe =
        desk.toy(
            """
            patch 'all.patch', in: 'gmp', level: 2
            source(gnu('gmp'), into: 'toy/gmp') { debian 'gmp_1.orig.tar.gz', inner: 'a/gmp.tar.xz', patch: 'own.patch' }
            """);

    Patch own = new Patch("own.patch", "gmp", ".", null, null);
    assertThat(recipe.sources().get(1).downloads().get(1))
        .isEqualTo(
            new Download(
                "gmp_1.orig.tar.gz", List.of(), List.of(), null, "a/gmp.tar.xz", List.of(own)));
    assertThat(recipe.patches()).containsExactly(new Patch("all.patch", "gmp", ".", 2, null));
  }

  @Test
  void optionsTakeWhatUsersTypeAndRefuseTheRest() {
    String options =
        """
        def all = [option('flag', default: true), option('n', default: 2) + 1,
            option('mode', choices: ['fast', 'safe']), option('langs', listOf: ['c', 'c++'], default: ['c'])]
        about "$all"
        """;

    assertThat(desk.toy(options).about().description()).isEqualTo("[true, 3, fast, [c]]");
    assertThat(
            desk.toy(options, Map.of("flag", "No", "n", "7", "mode", "SAFE", "langs", "c++, c"))
                .about()
                .description())
        .isEqualTo("[false, 8, safe, [c++, c]]");
    assertThatThrownBy(() -> desk.toy(options, Map.of("flag", "maybe")))
        .hasMessageContaining("use true or false");
    assertThatThrownBy(() -> desk.toy(options, Map.of("langs", "c,go")))
        .hasMessageContainingAll("'go'", "choices: c, c++");
    assertThatThrownBy(() -> desk.toy(options, Map.of("flog", "1")))
        .hasMessageContaining("did you mean 'flag'?");
  }

  @Test
  void anIncludeSharesVariablesBothWays() {
    desk.write("common.groovy", "def text = \"$given $outer $version\"");

    assertThat(
            desk.toy("def outer = 'b'\ninclude 'common', given: 'a'\nabout text")
                .about()
                .description())
        .isEqualTo("a b 1.2.3");
  }

  @Test
  void aCompilersRecipeSaysWhatItNeedsAndProvides() {
    Recipe recipe =
        desk.toy(
            """
            toolchain 'GCCcore/13.3.0'
            dep external('CUDA/12.6.0', rootFrom: 'CUDA_HOME')
            suffix "-CUDA-${dep('CUDA').version}"
            buildDep 'BLIS/1.1', options: [threads: false, kernels: ['a', 'b']]
            requiresOs command: 'perl', deb: 'perl', rpm: 'perl'
            compilers c: 'bin/gcc', runtimeLibraries: ['lib64']
            resources memory: '1.5G', time: '2h'
            conventions ownCompiler: true
            check('on the GPU', gpu: 'nvidia', targets: ['8.0']) { deviceCode 'bin/probe', nvidia: '8.0'; run 'probe' }
            module { family 'compiler'; prependPath 'PATH', 'sbin' }
            """);

    Check.Gpus gpus = new Check.Gpus(GpuVendor.NVIDIA, List.of("8.0"));
    assertThat(recipe.module()).hasToString("toy/1.2.3-GCCcore-13.3.0-CUDA-12.6.0");
    assertThat(recipe.dependencies())
        .containsExactly(
            new Dependency.External("CUDA", "CUDA/12.6.0", "CUDA_HOME", Dependency.Role.RUN),
            new Dependency.OnRecipe(
                "BLIS",
                "1.1",
                Dependency.Role.BUILD,
                Map.of("threads", "false", "kernels", "a,b")));
    assertThat(recipe.requirements())
        .containsExactly(
            new Requirement.Os(Requirement.Kind.COMMAND, List.of("perl"), "perl", "perl"));
    assertThat(recipe.compilers())
        .isEqualTo(new Compilers(Map.of(Language.C, "bin/gcc"), List.of("lib64")));
    assertThat(recipe.resources()).isEqualTo(new Resources(0, 1536, 0, 120, 0));
    assertThat(recipe.conventions().ownCompiler()).isTrue();
    assertThat(recipe.checks())
        .containsExactly(
            new Check.DeviceCode(Value.words("bin/probe"), gpus),
            new Check.Script("on the GPU", gpus, List.of(Action.Run.of(Value.words("probe")))));
    assertThat(Desk.lines(recipe.moduleSpec().environment()))
        .containsExactly("PREPEND PATH <Prefix>/sbin");
  }
}
