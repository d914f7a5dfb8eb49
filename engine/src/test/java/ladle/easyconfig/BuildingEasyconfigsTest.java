package ladle.easyconfig;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import ladle.model.Sha256;
import ladle.testing.Site;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BuildingEasyconfigsTest extends InstallsToys {
  private static final String PATCH =
      """
      --- toy-1.0.orig/toy.c
      +++ toy-1.0/toy.c
      @@ -2,3 +2,3 @@
       #ifndef WORD
      -#define WORD "plain"
      +#define WORD "patched"
       #endif
      """;

  @Test
  void aFileThatDependsOnCudaKeepsTheDriversCacheInItsBuildFolder() {
    site.recipe("CUDA-99", "recipe 'CUDA', '99'");
    Path file = files.toy("ConfigureMake", "dependencies = [('CUDA', '99')]");

    site.ladle("install", "--dry-run", file.toString()).says("CUDA_CACHE_PATH=");
  }

  @Test
  void configureMakeFollowsItsParameters() {
    site.write("recipes/t/toy/fix.patch", PATCH);
    Path file =
        files.toy(
            "ConfigureMake",
            """
        patches = ['fix.patch']
        preconfigopts = 'echo %(version)s > stamp && '
        configopts = '--name=%(name)s'
        runtest = 'check'; pretestopts = 'test -z "$LD_RUN_PATH" && '
        postinstallcmds = ['cp stamp tested %(installdir)s', 'cd %(installdir)s && ln -s toy bin/alias']
        sanity_check_paths = {'files': [('bin/absent', 'bin/alias')], 'dirs': ['bin']}
        sanity_check_commands = ['toy | grep patched', ('toy', '--help'), 'test -f %(builddir)s/toy-1.0/stamp']
        modextravars = {'TOY_DATA': '%(installdir)s/stamp', 'TOY_KEY': '$HOME/key "1"'}
        modextrapaths = {'TOY_PATH': ['bin', ''], 'TOY_LIST': {'paths': 'bin', 'delimiter': ';', 'prepend': False}}
        """);
    Path prefix = site.software("toy/1.0");

    afterInstalling(file, "cat $TOY_DATA $EBROOTTOY/tested; printenv TOY_KEY TOY_PATH TOY_LIST")
        .prints(
            "1.0",
            "toy patched",
            site.home() + "/key \"1\"",
            prefix + ":" + prefix + "/bin",
            prefix + "/bin");
    site.ladle("verify", "toy/1.0").succeeds();
  }

  @Test
  void aListOfOptionsBuildsOnceForEachFromFreshSources() {
    Path file =
        files.toy(
            "ConfigureMake",
            """
        preconfigopts = 'mkdir once .hidden && '
        configopts = ['--name=toy', '--name=other']
        buildopts = ['EXTRA=-DWORD=\\\\\\\\\\\\"%s\\\\\\\\\\\\"' % w for w in ('one', 'two')]
        """);

    afterInstalling(file, "toy; other").prints("toy one", "toy two");
  }

  @ParameterizedTest
  @CsvSource({"CMakeMake, toy chosen", "CMakeNinja, toy chosen", "MesonNinja, toy plain"})
  void outOfSourceBuildSystemsWork(String easyblock, String output) {
    String body =
        easyblock.startsWith("CMake") ? "configopts = '-DWORD=chosen'\nruntest = True" : "";

    afterInstalling(files.toy(easyblock, body), "toy").prints(output);
  }

  @Test
  void makeCpCopiesWhatItIsTold() {
    Path file =
        files.toy("MakeCp", "files_to_copy = [(['toy', ('toy', 'renamed')], 'bin'), '*.c']");

    afterInstalling(file, "renamed; ls $EBROOTTOY").prints("toy plain", "bin", "toy.c");
  }

  @Test
  void startDirMayBeAFolderInsideOrTheTopFolderItself() {
    Map<String, String> nested = Map.of("src/Makefile", "all: ; touch made", "README", "");
    String body =
        "files_to_copy = ['made', 'README']\nsanity_check_paths = {'files': ['made', 'README'], 'dirs': []}\n";

    install(files.toy("MakeCp", nested, body + "start_dir = 'src'")).succeeds();
    install(files.toy("ConfigureMake", "start_dir = 'toy-%(version)s'"), "--rebuild").succeeds();
  }

  @Test
  void cmdCpRunsTheCommandThatMatchesEachSource() {
    Path file =
        files.toy(
            "CmdCp",
            "cmds_map = [('.*zip', 'false'), ('toy-.*', '$CC toy.c -o %(name)s')]\nfiles_to_copy = [(['toy'], 'bin')]");

    afterInstalling(file, "toy").prints("toy plain");
  }

  @Test
  void aSourceMayBeUnpackedByACommandAndStillBePatched() {
    site.write("recipes/t/toy/fix.patch", PATCH);
    site.write("recipes/t/toy/extra.txt", "copied");
    site.write(
        "recipes/t/toy/late.patch",
        "--- a/extra.txt\n+++ b/extra.txt\n@@ -0,0 +1 @@\n+mended\n".replace("extra", "notes"));
    Path file =
        files.toy(
            "ConfigureMake",
            """
        sources = [{'filename': SOURCE_TAR_GZ, 'extract_cmd': 'tar xf %s && mv toy-1.0 renamed'}]
        patches = ['fix.patch', ('extra.txt', '.')]
        postinstallcmds = ['cp extra.txt %(installdir)s', 'touch %(installdir)s/notes.txt']
        postinstallpatches = ['late.patch']
        """);

    afterInstalling(file, "toy; cd $EBROOTTOY; cat notes.txt extra.txt")
        .prints("toy patched", "mended", "copied");
  }

  @Test
  void aBuildMayTakePlaceInThePrefix() {
    Path file =
        files.toy(
            "ConfigureMake",
            """
        buildininstalldir = True
        unpack_options = '--strip-components=1'
        skipsteps = ['configure', 'install']
        modextrapaths = {'PATH': ''}
        sanity_check_paths = {'files': ['toy', 'toy.c'], 'dirs': []}
        """);

    afterInstalling(file, "toy").prints("toy plain");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Tarball", "PackedBinary"})
  void anArchiveMayBeInstalledAsItIs(String easyblock) {
    Path file =
        files.toy(
            easyblock,
            Map.of("bin/toy", "#!/opt/nowhere/bash\necho unpacked"),
            """
        fix_bash_shebang_for = ['bin/*']
        sanity_check_paths = {'files': ['bin/toy'], 'dirs': []}
        """);

    afterInstalling(file, "toy; ls -A $EBROOTTOY").prints("unpacked", "bin");
  }

  @Test
  void aBinaryIsCopiedOrRunAsAnInstaller() throws IOException {
    Sha256 digest = Sha256.of(site.write("recipes/t/toy/toy.sh", "#!/bin/sh\necho ran | tee $1"));
    String body =
        "easyblock = 'Binary'\nsources = ['toy.sh']\nchecksums = [{'toy.sh': '" + digest + "'}]\n";

    afterInstalling(
            files.write(
                "toy",
                "1.0",
                "system",
                body + "sanity_check_paths = {'files': ['toy.sh'], 'dirs': []}"),
            "toy.sh; ls -A $EBROOTTOY")
        .prints("ran", "toy.sh");
    install(
            files.write(
                "toy",
                "1.0",
                "system",
                body
                    + "install_cmd = './toy.sh %(installdir)s/made'\nsanity_check_paths = {'files': ['made'], 'dirs': []}"),
            "--rebuild")
        .succeeds();
  }

  @Test
  void aBundlesComponentsAreBuiltInOrderAndSeeEachOther() {
    Path file =
        files.bundle(
            "toy",
            "1.0",
            "system",
            """
        default_easyblock = 'ConfigureMake'
        default_component_specs = {'sources': [SOURCE_TAR_GZ], 'start_dir': '%%(name)s-%%(version)s'}
        components = [
            ('one', '1', {'checksums': ['%s']}),
            ('two', '2', {'checksums': [('sha256', '%s')], 'easyblock': 'CMakeMakeCp',
                'configopts': '-DWORD="$(toy)"', 'files_to_copy': [([('toy', 'second')], 'bin')]}),
        ]
        """
                .formatted(
                    site.publish("one-1", Easyconfigs.C_PROGRAM),
                    site.publish("two-2", Easyconfigs.C_PROGRAM)));

    afterInstalling(file, "second").prints("toy toy plain");
  }

  @Test
  void sconsIsToldThePrefix() {
    Map<String, String> source =
        Map.of(
            "toy.c",
            Easyconfigs.C_PROGRAM.get("toy.c"),
            "SConstruct",
            "Alias('install', Install(ARGUMENTS['PREFIX'] + '/bin', Program('toy.c')))\n");

    afterInstalling(
            files.toy("SCons", source, "sanity_check_paths = {'files': ['bin/toy'], 'dirs': []}"),
            "toy")
        .prints("toy plain");
  }

  @Test
  void theProgramsOfABinariesTarballGoIntoBin() {
    Path file =
        files.toy(
            "BinariesTarball",
            Map.of("toy", "echo loose", "doc/notes", ""),
            "sanity_check_paths = {'files': ['bin/toy'], 'dirs': []}");

    afterInstalling(file, "toy; ls $EBROOTTOY/bin").prints("loose", "toy");
  }

  @Test
  void aToolchainWithMpiAndBlasNamesTheirCompilersAndLibraries() {
    Path gcc = site.write("gcc/bin/gcc", "#!/bin/sh");
    gcc.toFile().setExecutable(true);
    site.write(
        "prefix/modules/all/foss/2024a.lua",
        """
        prepend_path('PATH', '%1$s/gcc/bin')
        setenv('EBROOTFOSS', '%1$s/gcc')
        setenv('EBROOTFLEXIBLAS', '%1$s/blas')
        """
            .formatted(site.root()));
    site.write("blas/lib/libflexiblas.so", "");
    Path plain =
        files.toy(
            "CmdCp",
            """
        toolchainopts = {'usempi': True, 'optarch': False, 'i8': True}
        cmds_map = [('.*', 'printenv CC CC_SEQ LIBLAPACK BLAS_LIB_DIR F90FLAGS > seen')]
        files_to_copy = ['seen']
        sanity_check_paths = {'files': ['seen'], 'dirs': []}
        """);

    install(plain, "--toolchain", "foss/2024a").succeeds();

    assertThat(site.software("toy/1.0-foss-2024a").resolve("seen"))
        .hasContent(
            "mpicc\ngcc\n-lflexiblas -lgfortran\n"
                + site.root()
                + "/blas/lib\n"
                + "-O2 -ftree-vectorize -fno-math-errno -fdefault-integer-8");
  }

  @Test
  void theFilesOwnSanityChecksDecide() {
    install(
            files.toy(
                "ConfigureMake",
                "sanity_check_paths = {'files': ['lib/libtoy.%s' % SHLIB_EXT], 'dirs': []}"))
        .fails()
        .says("lib/libtoy.so");
    install(files.toy("ConfigureMake", "sanity_check_commands = ['toy | grep absent']"))
        .fails()
        .says("grep absent");
  }

  @Test
  void aSourceWithAnotherChecksumIsNotUsed() {
    install(files.toy("ConfigureMake", "checksums = ['" + "a".repeat(64) + "']"))
        .fails()
        .says("toy-1.0.tar.gz");
  }

  @Test
  void aGccToolchainSetsItsCompilersAndTheFilesOptions() {
    Path gcc =
        site.write(
            "gcc/bin/gcc",
            "#!/bin/sh\necho \"$@\" >> " + site.root() + "/calls\nexec /usr/bin/gcc \"$@\"");
    gcc.toFile().setExecutable(true);
    site.write(
        "prefix/modules/all/GCCcore/12.2.0.lua",
        "prepend_path('PATH', '"
            + gcc.getParent()
            + "')\nsetenv('EBROOTGCCCORE', '"
            + site.root()
            + "/gcc')");
    Path plain =
        files.toy(
            "ConfigureMake",
            "toolchainopts = {'pic': True, 'opt': True, 'cstd': 'c99', 'optarch': False}");
    Path file =
        site.recipe(
            "toy-1.0-GCCcore-12.2.0.eb",
            Site.read(plain).replace("SYSTEM", "{'name': 'GCCcore', 'version': '12.2.0'}"));
    site.write(
        file.toString(),
        Site.read(file) + "postinstallcmds = ['strip -R .comment %(installdir)s/bin/toy']");

    install(file).succeeds();

    assertThat(Site.read(site.root().resolve("calls")))
        .contains("-O3 -fno-math-errno -fPIC -std=c99")
        .doesNotContain("-march");
  }

  @Test
  void aModuleRcStandsForAnotherModule() {
    files.toy("ConfigureMake", "");

    install(
            files.write(
                "toy", "1", "system", "easyblock = 'ModuleRC'\ndependencies = [('toy', '1.0')]"))
        .succeeds();

    site.withModule("toy/1", "toy").prints("toy plain");
  }

  @Test
  void recipesOfBothKindsDependOnEachOther() {
    site.recipe(
        "base-1",
        "recipe 'base', '1'\nstep('install') { write prefix / 'word', 'from base' }\ncheck { files 'word' }");
    files.toy(
        "ConfigureMake",
        "dependencies = [('base', '1')]\npostinstallcmds = ['cp $EBROOTBASE/word %(installdir)s']");
    site.recipe(
        "top-1",
        "recipe 'top', '1'\ndef toy = dep 'toy/1.0'\nstep('install') { copy toy.root / 'word', prefix }\ncheck { files 'word' }");

    site.ladle("install", "top").succeeds();

    assertThat(site.software("top/1").resolve("word")).hasContent("from base");
  }

  @Test
  void ladlesOwnRecipeStandsInForAPackagesEasyblock() {
    site.recipe(
        "special-1",
        "recipe 'special', '1'\nstep('install') { write prefix / 'word', 'own steps' }\ncheck { files 'word' }");
    files.bundle("extra", "1", "system", "");
    files.write("special", "1", "system", "dependencies = [('extra', '1')]");

    site.ladle("plan", "special-1.eb").succeeds().doesNotSay("EB_special");
    site.ladle("install", "special-1.eb").succeeds().says("built by special-1.groovy");

    site.withModule("special/1", "cat $EBROOTSPECIAL/word; echo; echo $EBVERSIONEXTRA")
        .prints("own steps", "1");
  }
}
