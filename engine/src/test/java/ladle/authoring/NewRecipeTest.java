package ladle.authoring;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import ladle.testing.Result;
import ladle.testing.Site;
import ladle.testing.SiteTest;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NewRecipeTest extends SiteTest {
  private static final String MAIN =
      "#include <stdio.h>\nint main(void) { puts(\"hello\"); return 0; }\n";
  private static final String MAKEFILE = "hello: main.c\n\t$(CC) -o $@ $<\n";

  @BeforeEach
  void useNoMirror() {
    site.with("LADLE_MIRRORS", "");
  }

  private String publish(Map<String, String> files) {
    site.publish("hello-1.2", files);
    return site.mirror().resolve("hello-1.2.tar.gz").toUri().toString();
  }

  private void assertInstalls(String url, String buildSystem) {
    Result drafted = site.ladle("new", url, "--json").succeeds();
    assertThat(drafted.json().get("buildSystem").getAsString()).isEqualTo(buildSystem);
    site.ladle("lint", "hello").succeeds();
    site.ladle("install", "hello/1.2").succeeds();
    site.shell(site.software("hello/1.2") + "/bin/hello").prints("hello");
  }

  @Test
  void aConfigureScriptIsPreferredAndMadeExecutable() {
    String configure =
        " \nprintf '%s\\ninstall:\\n\\tinstall -D hello %s/bin/hello\\n' \"$(cat rules)\" \"${1#--prefix=}\" >Makefile\n";
    assertInstalls(
        publish(
            Map.of(
                "main.c", MAIN, "rules", MAKEFILE, "configure", configure, "CMakeLists.txt", "")),
        "autotools");
  }

  @Test
  void aCmakeProjectInASubfolderInstallsAndGivesItsDescription() {
    String lists =
        "cmake_minimum_required(VERSION 3.16)\nproject(hello DESCRIPTION \"It's \\\\ polite\" LANGUAGES C)\nadd_executable(hello main.c)\ninstall(TARGETS hello)\n";
    assertInstalls(
        publish(Map.of("README", "", "src/main.c", MAIN, "src/CMakeLists.txt", lists)), "cmake");
    site.ladle("show", "hello").says("It's \\\\ polite");
  }

  @Test
  void aMakefileWithAPrefixInstalls() {
    assertInstalls(
        publish(
            Map.of(
                "main.c",
                MAIN,
                "Makefile",
                MAKEFILE + "install:\n\tinstall -D hello $(PREFIX)/bin/hello\n")),
        "make");
  }

  @Test
  void anInstallTargetWithNoPrefixIsNeverRun() {
    assertInstalls(
        publish(
            Map.of(
                "main.c",
                MAIN,
                "helper",
                "#!/bin/sh\n",
                "Makefile",
                MAKEFILE + "install:\n\tfalse\n")),
        "make");
    assertThat(site.software("hello/1.2/bin").toFile().list()).containsExactly("hello");
  }

  @ParameterizedTest
  @CsvSource({
    "meson.build, meson setup",
    "configure.ac, autoreconf --force",
    "setup.py, pip wheel"
  })
  void otherBuildSystemsGetTheirOwnCommands(String mark, String command) {
    site.ladle("new", publish(Map.of(mark, "", "Makefile", ""))).succeeds();
    site.ladle("install", "--dry-run", "hello").succeeds().says(command);
  }

  @ParameterizedTest
  @CsvSource({"pass, 0", "import absent_module, 1"})
  void aPythonProjectIsCheckedByImportingIt(String code, int exitCode) {
    String setup =
        "from setuptools import setup\n"
            + "setup(name='hello', version='1.2', packages=['greeting'], package_dir={'': 'src'})";
    site.ladle(
            "new",
            publish(
                Map.of(
                    "setup.py", setup, "src/greeting/__init__.py", code, "tests/__init__.py", "")))
        .succeeds();
    assertThat(Site.read(site.recipes().resolve("hello-1.2.groovy"))).contains("import greeting");
    site.ladle("install", "hello").exits(exitCode);
  }

  @Test
  void aWheelIsCheckedByImportingWhatItHolds() {
    site.write("yaml/__init__.py", "");
    site.write("_yaml/__init__.py", "");
    site.shell("python3 -m zipfile -c PyYAML-6.0-py3-none-any.whl _yaml yaml").succeeds();
    site.ladle("new", "PyYAML-6.0-py3-none-any.whl").succeeds();
    site.ladle("install", "--dry-run", "PyYAML").succeeds().says("import yaml;");
  }

  @Test
  void aPrebuiltTreeIsCopied() {
    assertInstalls(publish(Map.of("README", "", "bin/hello", "#!/bin/sh\necho hello\n")), "none");
  }

  @Test
  void aLoneScriptNeedsAVersionAndGoesToBin() {
    site.write("hello", "#!/bin/sh\necho hello\n");
    site.ladle("new", "hello").isRefused().says("--version");
    site.ladle("new", "hello", "--version", "1.2", "-o", "mine").succeeds();
    site.ladle("install", "mine/hello-1.2.groovy").succeeds();
    site.shell(site.software("hello/1.2") + "/bin/hello").prints("hello");
  }

  @Test
  void aFileNamedOnlyByItsTagTakesItsNameFromTheTopFolderAndTheUrlStaysText() {
    publish(Map.of("README", "", "a", ""));
    site.shell("mkdir '${x}\"'; mv mirror/hello-1.2.tar.gz '${x}\"/v1.2.tar.gz'").succeeds();
    site.ladle("new", "${x}\"/v1.2.tar.gz").succeeds();
    assertThat(Site.read(site.recipes().resolve("hello-1.2.groovy")))
        .contains("/v${version}.tar.gz");
    site.ladle("show", "hello").succeeds().says("${x}\"/v1.2.tar.gz");
  }

  @Test
  void anExistingRecipeIsNeverOverwritten() {
    Path mine = site.recipe("hello-1.2", "my work");
    site.ladle("new", publish(Map.of("a", ""))).isRefused().says("already exists");
    assertThat(mine).hasContent("my work");
  }

  @Test
  void aWebPageIsNoSource() {
    site.write("hello-1.2.tar.gz", "<html>Not found</html>");
    site.ladle("new", "hello-1.2.tar.gz").fails().says("web page");
    assertThat(site.recipes()).isEmptyDirectory();
  }

  @ParameterizedTest
  @CsvSource({
    "zlib-1.3.1.tar.gz, zlib, 1.3.1",
    "v1.0.tar.gz, '', 1.0",
    "libxml2-2.13.4.tar.xz, libxml2, 2.13.4",
    "byacc-20241231.tgz, byacc, 20241231",
    "llvm-project-19.1.7.src.tar.xz, llvm-project, 19.1.7",
    "bzip2_1.0.8.orig.tar.gz, bzip2, 1.0.8",
    "boost_1_83_0.tar.bz2, boost, 1_83_0",
    "tcl8.6.14-src.tar.gz, tcl, 8.6.14",
    "hdf5-1.14.4-3.zip, hdf5, 1.14.4-3",
    "cmake-3.31.6-linux-x86_64.tar.gz, cmake, 3.31.6",
    "six-1.16.0-py2.py3-none-any.whl, six, 1.16.0",
    "jpegsrc.v9f.tar.gz, jpegsrc, 9f",
    "master.zip, master, ''"
  })
  void theNameAndVersionAreReadFromAFileName(String fileName, String name, String version) {
    assertThat(NameAndVersion.of(fileName)).isEqualTo(new NameAndVersion(name, version));
  }
}
