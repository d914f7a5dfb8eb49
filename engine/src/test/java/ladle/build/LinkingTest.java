package ladle.build;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import ladle.model.Circumstances;
import ladle.model.Json;
import ladle.model.Language;
import ladle.model.Receipt;
import ladle.testing.Result;
import ladle.testing.SiteTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LinkingTest extends SiteTest {
  private static final String TOOLS =
      """
      #!/bin/bash -e
      prefix=$1
      library() {
        out=$1 answer=$2; shift 2; mkdir -p "${out%/*}"
        echo "const char *zlibVersion(void) { return \\"$answer\\"; }" |
          gcc -shared -fPIC -xc - -o "$out" -Wl,-soname,"${out##*/}" "$@"
        [ -e "${out%.so*}.so" ] || ln -s "${out##*/}" "${out%.so*}.so"
      }
      program() {
        mkdir -p "$prefix/bin"
        echo 'int puts(const char *); char *zlibVersion(void); char big[1 << 20];
          int main(void) { puts(zlibVersion()); return big[99999]; }' | gcc -xc - -xnone -o "$prefix/bin/p" "$@"
      }
      """;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "program -ldep -Wl,-rpath,'$ORIGIN/../lib'",
        "unset LD_RUN_PATH; program -ldep",
        "unset LD_RUN_PATH; program -ldep -no-pie -s",
        "unset LD_RUN_PATH; program -ldep -fuse-ld=gold",
        // LLD leaves no spare line in the dynamic table.
        "unset LD_RUN_PATH; program -ldep -B/usr/lib/llvm-19/bin -fuse-ld=lld",
        "program -ldep -Wl,--disable-new-dtags,-rpath,$PWD; chmod 555 $prefix/bin/p",
        // With no note to give way, the table of segments moves.
        "unset LD_RUN_PATH; program -ldep -no-pie; objcopy -R '.note*' $prefix/bin/p",
        "unset LD_RUN_PATH; mkdir $prefix/lib; gcc -shared -xc /dev/null -o $prefix/lib/libown.so"
            + " -Wl,--build-id=none,--no-as-needed -ldep;"
            + " program -Wl,--no-as-needed -L$prefix/lib -lown -ldep"
      })
  void aProgramFindsItsDependencyWhateverItsLinkLineWas(String script) {
    recipe("dep", "", "library $prefix/lib/libdep.so.1 right");
    recipe("p", "dep 'dep/1'", script);
    site.ladle("install", "p").succeeds().doesNotSay("warning");
    bare("p").prints("right");
    site.ladle("verify", "p").succeeds();
  }

  @Test
  void aMendedLibraryCanBeLinkedAgainstAndStripped() {
    recipe("dep", "", "library $prefix/lib/libdep.so.1 right");
    recipe(
        "mid",
        "dep 'dep/1'",
        "unset LD_RUN_PATH; mkdir $prefix/lib; echo 'char *zlibVersion(void); char *mid(void) { return zlibVersion(); }'"
            + " | gcc -shared -fPIC -xc - -o $prefix/lib/libmid.so -ldep");
    site.ladle("install", "mid").succeeds();
    site.write("m.c", "int puts(const char *); char *mid(void); int main(void) { puts(mid()); }");
    site.shell(
            "cp "
                + site.software("mid/1")
                + "/lib/libmid.so .; strip libmid.so;"
                + " gcc m.c -L. -lmid -Wl,-rpath,$PWD; strip a.out; env -i ./a.out")
        .prints("right");
  }

  @Test
  void aMendedLibraryWithNoNotesStillPassesExceptionsOn() {
    recipe("dep", "", "library $prefix/lib/libdep.so.1 right");
    recipe(
        "p",
        "dep 'dep/1'",
        """
        unset LD_RUN_PATH; mkdir $prefix/lib $prefix/bin
        echo 'extern "C" char *zlibVersion(); char big[9999]; void up() { throw zlibVersion(); }' |
          g++ -shared -fPIC -s -xc++ - -o $prefix/lib/libown.so -ldep -Wl,--build-id=none
        echo '#include <link.h>
          extern "C" int puts(const char *); void up();
          int empty(dl_phdr_info *it, size_t, void *) { return it->dlpi_phdr->p_type == PT_NULL; }
          int main() { if (!dl_iterate_phdr(empty, 0)) try { up(); } catch (char *it) { puts(it); } }' |
          g++ -xc++ - -o $prefix/bin/p -L$prefix/lib -lown $LDFLAGS
        """);
    site.ladle("install", "p").succeeds();
    bare("p").prints("right");
  }

  @ParameterizedTest
  @ValueSource(strings = {"libdep.so.1", "libz.so.1"})
  void aDependencyWithNoRunPathFindsItsOwnDependency(String library) {
    vendorsLibrary(library, "");
    site.ladle("install", "p").succeeds().doesNotSay("warning");
    bare("p").prints("right");
  }

  @Test
  void oneWhoseRunPathCannotBeHelpedIsNamed() {
    vendorsLibrary("libdep.so.1", "-Wl,--enable-new-dtags,-rpath,/nowhere");
    site.ladle("install", "p")
        .succeeds()
        .says("bin/p loads", "libmid.so, and only LD_LIBRARY_PATH leads that to");
  }

  private void vendorsLibrary(String needs, String flags) {
    recipe("dep", "", "library $prefix/lib/" + needs + " right");
    recipe(
        "mid",
        "dep 'dep/1'\nconventions prebuilt: true",
        """
        unset LD_RUN_PATH; mkdir $prefix/lib
        echo 'char *zlibVersion(void); char *mid(void) { return zlibVersion(); }' |
          gcc -shared -fPIC -xc - -o $prefix/lib/libmid.so -l:%s %s
        objcopy -R .comment $prefix/lib/libmid.so
        """
            .formatted(needs, flags));
    recipe("p", "dep 'mid/1'", "program -DzlibVersion=mid -lmid $LDFLAGS");
  }

  @ParameterizedTest
  @ValueSource(strings = {"-ldep $LDFLAGS", "-lz"})
  void noRunPathNamesTheBuildFolder(String flags) {
    recipe("dep", "", "library $prefix/lib/libdep.so.1 right");
    recipe("p", "dep 'dep/1'", "program -Wl,-rpath,$PWD " + flags);
    site.ladle("install", "p").succeeds();
    bare("p").succeeds();
    site.shell("readelf -d " + site.software("p/1") + "/bin/p")
        .succeeds()
        .doesNotSay(site.layout().build().toString());
  }

  @Test
  void theHostsLibraryInPlaceOfThePackagesOwnGetsAWarning() {
    recipe("p", "", "library $prefix/lib/p/libz.so.1 right; program -L$prefix/lib/p -lz");
    site.ladle("install", "p").succeeds().says("which is the host's, although", "lib/p/libz.so.1");
  }

  @Test
  void librariesOutsideLibAreFound() {
    recipe("dep", "", "library $prefix/private/libdep.so.1 right");
    recipe(
        "p",
        "dep 'dep/1'",
        "library $prefix/lib/p/libown.so.1 unused;"
            + " program -Wl,--no-as-needed -L$EBROOTDEP/private -ldep -L$prefix/lib/p -lown");
    site.ladle("install", "p").succeeds();
    bare("p").prints("right");
  }

  @Test
  void aSystemFolderInTheRunPathDoesNotHideTheDependency() {
    recipe("dep", "", "library $prefix/lib/libz.so.1 right");
    recipe("p", "dep 'dep/1'", "program -lz -Wl,-rpath,/usr/lib/$(gcc -print-multiarch)");
    site.ladle("install", "p").succeeds();
    bare("p").prints("right");
  }

  @Test
  void aPackedProgramIsLeftWholeAndItsDependentsGetALibraryPath() {
    recipe("dep", "", "library $prefix/lib/libdep.so.1 right");
    recipe("p", "dep 'dep/1'", "unset LD_RUN_PATH; program -ldep; printf payload >> $prefix/bin/p");
    recipe("q", "buildDep 'p/1'", "p > $prefix/answer");
    site.ladle("install", "q")
        .succeeds()
        .says("warning: p/1: bin/p needs libdep.so.1, and only LD_LIBRARY_PATH");
    assertThat(site.software("q/1").resolve("answer")).hasContent("right");
    site.shell("tail -c 7 " + site.software("p/1") + "/bin/p").prints("payload");
  }

  @Test
  void hardLinksStayOneFileButNeverChangeAFileOutside() {
    recipe("dep", "", "library $prefix/lib/libdep.so.1 right");
    Path outside = site.root().resolve("outside");
    recipe(
        "p",
        "dep 'dep/1'",
        "unset LD_RUN_PATH; program -ldep; cd $prefix/bin; ln p twin; cp p "
            + outside
            + "; cp p "
            + outside
            + ".copy; ln "
            + outside
            + " shared; ln shared shared2");
    site.ladle("install", "p").succeeds();
    site.shell(
            "cmp outside outside.copy; cd "
                + site.software("p/1")
                + "/bin; test p -ef twin; env -i ./twin; env -i ./shared")
        .prints("right", "right");
  }

  @Test
  void aUsersLibraryPathCannotDisplaceTheDependencyOfAnEasyconfig() {
    recipe(
        "dep",
        "",
        "library $prefix/lib/libdep.so.1 right; library $prefix/other/libdep.so.1 wrong");
    easyconfig("dependencies = [('dep', '1')]", "program -ldep $LDFLAGS");
    site.ladle("install", "p-1.eb").succeeds();
    site.shell(
            "LD_LIBRARY_PATH="
                + site.software("dep/1")
                + "/other "
                + site.software("p/1")
                + "/bin/p")
        .prints("right");
  }

  @ParameterizedTest
  @ValueSource(strings = {"lib", "lib64", "lib64 lib/pkgconfig", "lib lib64/pkgconfig"})
  void aDependencysLibraryWinsOverTheHosts(String folders) {
    recipe("dep", "", "cd $prefix; set " + folders + "; mkdir -p $@; library $1/libz.so.9 right");
    recipe("p", "dep 'dep/1'", "program -lz");
    site.ladle("install", "p").succeeds().doesNotSay("warning");
    bare("p").prints("right");
    site.write(
        "m.c",
        "int puts(const char *); char *zlibVersion(void); int main(void) { puts(zlibVersion()); }");
    site.withModule("p/1", "gcc m.c -lz; ./a.out").prints("right");
    assertThat(site.software("dep/1").resolve("lib/libz.so")).exists();
    assertThat(site.software("dep/1").resolve("lib64/libz.so")).exists();
  }

  @Test
  void soDoesOneInAFolderOfAnotherName() {
    recipe(
        "dep",
        "module { prependPath 'LIBRARY_PATH', prefix / 'z' }",
        "library $prefix/z/libz.so.9 right");
    recipe("p", "dep 'dep/1'", "program -lz");
    site.ladle("install", "p").succeeds();
    bare("p").prints("right");
  }

  @Test
  void aBuildThatInsistsOnTheHostsLibraryGetsAWarning() {
    recipe("dep", "", "library $prefix/lib/libz.so.9 right");
    recipe("p", "dep 'dep/1'", "program -L/usr/lib/$(gcc -print-multiarch) -lz");
    site.ladle("install", "p")
        .succeeds()
        .says("bin/p needs libz.so.1, which is the host's, although");
  }

  @ParameterizedTest
  @CsvSource({"bin, 1", "lib/plugins, 1", "share, 0"})
  void aLinkIntoTheBuildFolderIsNeverSilent(String folder, int exitCode) {
    recipe("p", "", "touch tool; mkdir -p $prefix/" + folder + "; ln -sr tool $prefix/" + folder);
    site.ladle("install", "p")
        .exits(exitCode)
        .says(folder + "/tool is a link to", "goes with the build folder");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "touch $prefix/real; ln -s $prefix/real tool",
        "ln -s ../bin/./loop $prefix/bin/loop; ln -s $prefix/bin/loop tool"
      })
  void norIsOneThatOnlyPassesThroughIt(String script) {
    recipe("p", "", "mkdir -p $prefix/bin; " + script + "; ln -s $PWD/tool $prefix/bin");
    site.ladle("install", "p").fails().says("bin/tool is a link to");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 150})
  void norIsAScriptWhoseInterpreterLiesThere(int length) {
    recipe(
        "p",
        "",
        "v=$PWD/%s; mkdir $v; ln -s /bin/sh $v; echo \"#!$v/sh\" > s; install -D s $prefix/bin/s"
            .formatted("v".repeat(length)));
    site.ladle("install", "p").succeeds().says("bin/s is run by", "v/sh, which goes with");
  }

  @Test
  void aPluginThatIsNeitherExecutableNorNamedSoIsMendedToo() {
    recipe("dep", "", "library $prefix/lib/libdep.so.1 right");
    recipe(
        "p",
        "dep 'dep/1'",
        "unset LD_RUN_PATH; gcc -shared -xc /dev/null -Wl,--no-as-needed -ldep;"
            + " install -m 444 a.out $prefix/addon.node");
    site.ladle("install", "p").succeeds();
    site.shell("ldd " + site.software("p/1") + "/addon.node").says("dep/1/lib/libdep.so.1");
  }

  @Test
  void theReceiptSaysWhatTheBuildReallyUsed() throws IOException {
    recipe("dep", "", "library $prefix/lib/libdep.so.1 right");
    easyconfig(
        "import os\nlocal_read = os.environ.get('UNSET_ONE', os.getenv('OTHER'))\ndependencies = [('dep', '1')]",
        "program -Wl,--no-as-needed -ldep -lz");
    site.with("LICENCE_SERVER", "a secret")
        .ladle("install", "p-1.eb", "--pass-env", "LICENCE_SERVER", "--optimize", "1")
        .succeeds();
    String stored = Files.readString(site.layout().state().resolve("receipts/p@1.json"));
    Circumstances used = Json.read(stored, Receipt.class).circumstances();
    assertThat(stored).doesNotContain("a secret");
    assertThat(used.cpu()).isNotEqualTo("native");
    assertThat(used.optimize()).isEqualTo("1");
    assertThat(used.variables()).containsExactly("LICENCE_SERVER", "OTHER", "UNSET_ONE", "USER");
    assertThat(used.hostCompilers().get(Language.C))
        .contains(site.shell("gcc -dumpfullversion").out().strip());
    assertThat(used.hostLibraries())
        .extracting(Circumstances.HostLibrary::name)
        .containsExactly("libc.so.6", "libz.so.1");
    assertThat(used.hostLibraries().get(0).versions())
        .isNotEmpty()
        .allMatch(version -> version.startsWith("GLIBC_2."));
  }

  private void recipe(String name, String lines, String script) {
    site.write("recipes/" + name + ".sh", TOOLS + script + "\n");
    site.recipe(
        name + "-1",
        """
        recipe '%1$s', '1'
        %2$s
        step('install') { run file('%1$s.sh'), prefix }
        check { dirs '.' }
        """
            .formatted(name, lines));
  }

  private void easyconfig(String lines, String script) {
    site.recipe(
        "p-1.eb",
        """
        easyblock = 'ConfigureMake'
        name = 'p'
        version = '1'
        homepage = description = 'x'
        toolchain = SYSTEM
        sources = [SOURCE_TAR_GZ]
        checksums = ['%s']
        skipsteps = ['configure', 'build']
        install_cmd = './build %%(installdir)s'
        sanity_check_paths = {'files': ['bin/p'], 'dirs': []}
        %s
        """
            .formatted(site.publish("p-1", Map.of("build", TOOLS + script + "\n")), lines));
  }

  private Result bare(String name) {
    return site.launch(List.of("env", "-i", site.software(name + "/1") + "/bin/p")).finish();
  }
}
