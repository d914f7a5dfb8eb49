package ladle.easyconfig;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import ladle.testing.Site;
import ladle.testing.SiteTest;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlanningEasyconfigsTest extends SiteTest {
  private Easyconfigs files;

  @BeforeEach
  void makeFiles() {
    files = new Easyconfigs(site);
  }

  private JsonObject show(Path file, String... flags) {
    return site.ladle(
            Stream.concat(Stream.of("show", "--json", file.toString()), Stream.of(flags))
                .toArray(String[]::new))
        .succeeds()
        .json();
  }

  private static List<String> texts(JsonObject object, String key) {
    return object.getAsJsonArray(key).asList().stream().map(JsonElement::getAsString).toList();
  }

  private List<String> plan(String... arguments) {
    return site
        .ladle(
            Stream.concat(Stream.of("plan", "--json"), Stream.of(arguments)).toArray(String[]::new))
        .succeeds()
        .json()
        .getAsJsonArray("builds")
        .asList()
        .stream()
        .map(build -> build.getAsJsonObject().get("module").getAsString())
        .toList();
  }

  private void writeToolchains() {
    files.write("GCCcore", "9.9", "system", "");
    files.bundle("GCC", "9.9", "system", "dependencies = [('GCCcore', version)]");
    files.bundle("gompi", "2099a", "system", "dependencies = [('GCC', '9.9')]");
    files.bundle("gfbf", "2099a", "system", "dependencies = [('GCC', '9.9')]");
    files.bundle("foss", "2099a", "system", "dependencies = [('GCC', '9.9')]");
  }

  @Test
  void aDependencyComesFromTheLargestSubtoolchainThatHasAFileForIt() {
    writeToolchains();
    files.bundle("core", "1", "GCCcore/9.9", "");
    files.bundle("both", "1", "GCCcore/9.9", "");
    files.bundle("both", "1", "gompi/2099a", "");
    files.bundle("maths", "1", "gfbf/2099a", "");
    files.bundle("plain", "1", "system", "");
    files.bundle(
        "app",
        "2",
        "foss/2099a",
        "builddependencies = [('core', '1')]\ndependencies = [('both', '1'), ('maths', '1'), ('plain', '1', '', SYSTEM)]");

    assertThat(plan("app-2-foss-2099a.eb"))
        .containsExactlyInAnyOrder(
            "GCCcore/9.9",
            "GCC/9.9",
            "gompi/2099a",
            "gfbf/2099a",
            "foss/2099a",
            "core/1-GCCcore-9.9",
            "both/1-gompi-2099a",
            "maths/1-gfbf-2099a",
            "plain/1",
            "app/2-foss-2099a")
        .endsWith("app/2-foss-2099a");
  }

  @Test
  void theHostsAutotoolsIncludeAutomake() {
    writeToolchains();
    Path app = files.bundle("app", "2", "GCCcore/9.9", "builddependencies = [('Autotools', '1')]");
    site.ladle("show", app.toString(), "--toolchain", "system", "--json")
        .succeeds()
        .says("autoreconf", "automake");
  }

  @Test
  void aSitesOwnToolchainHasTheSubtoolchainsThatItsFileNames() {
    writeToolchains();
    files.bundle("north", "1", "system", "dependencies = [('gompi', '2099a')]");
    files.bundle("core", "1", "GCCcore/9.9", "");

    assertThat(
            texts(
                show(files.bundle("app", "2", "north/1", "dependencies = [('core', '1')]")),
                "dependencies"))
        .containsExactly("core/1-GCCcore-9.9");
  }

  @Test
  void aDependencyWithNoFileIsFoundAmongTheInstalledModules() {
    site.write("prefix/modules/all/core/1-GCCcore-13.3.0.lua", "");

    assertThat(
            texts(
                show(files.bundle("app", "2", "foss/2024a", "dependencies = [('core', '1')]")),
                "dependencies"))
        .containsExactly("core/1-GCCcore-13.3.0");
  }

  @Test
  void templatesAndConstantsAreFilledIn() {
    JsonObject shown =
        show(
            files.write(
                "Toy",
                "1.2.3",
                "system",
                """
        versionsuffix = '-Python-%(pyshortver)s'
        sources = [SOURCELOWER_TAR_GZ, {'filename': 'v%(version_major_minor)s_%(arch)s_100%.zip'}, '%%(name)s.zip']
        patches = ['%(name)s%(versionsuffix)s.patch', ('Makefile', '.')]
        dependencies = [('lib', '%(version)s', versionsuffix), ('Python', '3.12.1')]
        """),
            "--platform",
            "aarch64");

    assertThat(shown.get("module").getAsString()).isEqualTo("Toy/1.2.3-Python-3.12");
    assertThat(texts(shown, "sources"))
        .containsExactly("toy-1.2.3.tar.gz", "v1.2_aarch64_100%.zip", "%(name)s.zip");
    assertThat(texts(shown, "patches")).containsExactly("Toy-Python-3.12.patch", "Makefile");
    assertThat(texts(shown, "dependencies"))
        .containsExactly("lib/1.2.3-Python-3.12", "Python/3.12.1");
  }

  @Test
  void dependenciesMayDifferByArchitecture() {
    Path file =
        files.bundle(
            "app",
            "1",
            "system",
            "dependencies = [('jdk', {'arch=x86_64': '8', 'arch=*': '11'}), ('nasm', {'arch=x86_64': '2', 'arch=*': False})]");

    assertThat(texts(show(file, "--platform", "x86_64"), "dependencies"))
        .containsExactly("jdk/8", "nasm/2");
    assertThat(texts(show(file, "--platform", "aarch64"), "dependencies"))
        .containsExactly("jdk/11");
  }

  @Test
  void anExternalModuleTakesItsVersionFromTheSitesMetadata() {
    Path metadata =
        site.write(
            "external.cfg",
            "[vendor-python]\nname = Python\nversion = 3.9.4\nprefix = VENDOR_ROOT\n");
    site.with("EASYBUILD_EXTERNAL_MODULES_METADATA", metadata.toString());
    Path file =
        files.bundle(
            "app",
            "1",
            "system",
            "versionsuffix = '-py%(pyshortver)s'\ndependencies = [('vendor-python', EXTERNAL_MODULE)]");

    assertThat(show(file).get("module").getAsString()).isEqualTo("app/1-py3.9");
  }

  @Test
  void aFileSavedOnWindowsMeansTheSame() {
    Path file =
        files.bundle(
            "app",
            "1",
            "system",
            "dependencies = [\n\t('a', '1'),\n]\nif True:\n\tversionsuffix = \\\n '-x'");
    JsonObject clean = show(file);
    site.write(file.toString(), "\uFEFF" + Site.read(file).replace("\n", "\r\n"));

    assertThat(show(file)).isEqualTo(clean);
  }

  @Test
  void aMistypedParameterIsRefusedAtItsLine() {
    site.ladle("plan", files.toy("ConfigureMake", "confgopts = '--x'").toString())
        .isRefused()
        .says("toy-1.0.eb:9", "did you mean 'configopts'?");
    site.ladle("plan", files.toy("ConfigureMake", "configopts = {'a': 1}").toString())
        .isRefused()
        .says("toy-1.0.eb:9", "configopts needs a string");
  }

  @Test
  void aVariableThatTheFileUsesNeedsNoSpecialName() {
    Path file =
        files.toy(
            "ConfigureMake",
            "configopt = '--name=toy'\nfor word in [configopt]:\n    configopts = word");

    site.ladle("install", "--dry-run", file.toString()).succeeds().says("--name=toy");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      flags_for_configure = '--x'                  | no parameter is named 'flags_for_configure'
      onlytcmod = True                             | does not support the parameter onlytcmod
      configopts = '--with=%(nothing)s'            | the template %(nothing)s has no value
      """)
  void whatWouldBeIgnoredStopsTheBuildButNotThePlan(String line, String reason) {
    Path file = files.toy("ConfigureMake", line);

    site.ladle("plan", file.toString()).succeeds().says("toy-1.0.eb:9", reason);
    assertThat(site.ladle("install", file.toString()).says(reason).exitCode()).isNotZero();
    assertThat(site.software("toy/1.0")).doesNotExist();
  }

  @Test
  void aPackagesOwnEasyblockIsRefusedByNameBeforeAnythingIsBuilt() {
    files.bundle("first", "1", "system", "");
    files.write("my-lib", "1", "system", "dependencies = [('first', '1')]\nits_own_switch = True");

    site.ladle("plan", "my-lib-1.eb").succeeds().says("EB_my_minus_lib");
    assertThat(site.ladle("install", "my-lib-1.eb").says("EB_my_minus_lib").exitCode()).isNotZero();
    assertThat(site.moduleFile("first/1")).doesNotExist();
  }

  @Test
  void underTheSystemToolchainLibrariesMoveAlongAndToolsComeFromTheHost() {
    files.bundle("lib", "1", "GCCcore/9.9", "builddependencies = [('binutils', '2.40')]");
    files.bundle(
        "app",
        "2",
        "GCC/9.9",
        "builddependencies = [('CMake', '3.1')]\ndependencies = [('lib', '1')]");

    assertThat(plan("app-2-GCC-9.9.eb", "--toolchain", "system")).containsExactly("lib/1", "app/2");
  }

  @Test
  void templatesThatReferToThemselvesAreAnError() {
    site.ladle(
            "plan",
            files.bundle("app", "1", "system", "versionsuffix = '-%(versionsuffix)s'").toString())
        .isRefused()
        .says("app-1.eb", "refer to themselves");
  }

  @Test
  void easyBuildsFlagsWork() {
    files.bundle("lib", "1", "system", "");
    Path app = files.bundle("app", "1", "system", "dependencies = [('lib', '1')]");
    site.environment().remove("LADLE_RECIPES");
    String robot = "--robot=" + site.recipes();

    site.ladle(app.toString(), robot, "-D").succeeds().says("lib/1");
    site.ladle("-xr", site.recipes().toString(), app.toString()).succeeds();
    assertThat(site.moduleFile("lib/1")).doesNotExist();
    site.ladle("-S", "lib", "--robot-paths", site.recipes().toString())
        .succeeds()
        .says("A package for tests");
    site.ladle(app.toString(), robot).succeeds();
    String receipt = site.ladle("list", "--json").out();
    site.ladle("install", "-f", app.toString(), robot).succeeds().says("app/1");
    assertThat(site.moduleFile("lib/1")).exists();
    assertThat(site.ladle("list", "--json").out()).isNotEqualTo(receipt);
  }

  @Test
  void easyBuildsOtherHabitsGetAPointer() {
    Path app = files.bundle("app", "1", "system", "");

    site.ladle(app.toString(), "--inject-checksums").isRefused().says("ladle checksum");
    site.with("EASYBUILD_SOURCEPATH", "/apps/sources")
        .ladle("plan", app.toString())
        .succeeds()
        .says("EASYBUILD_SOURCEPATH", "--sources-dir");
    site.ladle("plan", app.toString(), "--sourcepath=here")
        .succeeds()
        .doesNotSay("EASYBUILD_SOURCEPATH");
  }
}
