package ladle.build;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.util.List;
import java.util.Map;
import ladle.testing.PlainEasyconfig;
import ladle.testing.Site;
import ladle.testing.SiteTest;
import org.junit.jupiter.api.Test;

class DryRunTest extends SiteTest {
  private static final String LIBRARY =
      """
      recipe 'base', '1'
      step('install') {
          write prefix / 'include/base.h', ''
          write prefix / 'bin/base', '#!/bin/sh', mode: '755'
          mkdir prefix / 'lib'
          run cc, '-shared', '-xc', '/dev/null', '-o', prefix / 'lib/libbase.so'
      }
      check { files 'lib/libbase.so' }
      """;

  /** The last build of the dry run, made while nothing is installed. */
  private JsonObject shown(String spec) {
    List<JsonElement> builds =
        site.ladle("install", spec, "--dry-run", "--json", "-j1")
            .succeeds()
            .json()
            .getAsJsonArray("builds")
            .asList();
    return builds.get(builds.size() - 1).getAsJsonObject();
  }

  private void assertTheBuildDoesAsShown(String module) {
    JsonObject shown = shown("thing");
    site.ladle("install", "thing", "-j1").succeeds();
    JsonObject variables = shown.getAsJsonObject("variables");
    assertThat(variables.keySet()).contains("CC", "CPPFLAGS", "LDFLAGS");
    assertThat(Site.read(site.software(module).resolve("seen")).lines())
        .containsAll(
            variables.keySet().stream()
                .map(name -> name + "=" + variables.get(name).getAsString())
                .toList());
    String log = site.ladle("log", module).out();
    for (JsonElement each : shown.getAsJsonArray("steps")) {
      JsonObject step = each.getAsJsonObject();
      if (step.get("name").getAsString().equals("install")) {
        step.getAsJsonArray("commands")
            .forEach(line -> assertThat(log).contains(line.getAsString()));
      }
    }
  }

  @Test
  void aRecipesBuildHasTheVariablesAndCommandsThatWereShown() {
    site.recipe("base-1", LIBRARY);
    site.recipe(
        "thing-1",
        """
        recipe 'thing', '1'
        def base = dep 'base/1'
        env CFLAGS: "${variable('CFLAGS')} -DOWN"
        step('install') {
            run 'sh', '-c', 'env > $0', prefix / 'seen', variable('CFLAGS'), variable('LDFLAGS'), base.root, cc
        }
        check { files 'seen' }
        """);
    assertTheBuildDoesAsShown("thing/1");
  }

  @Test
  void anEasyconfigsBuildHasTheVariablesAndCommandsThatWereShown() {
    site.recipe("base-1", LIBRARY);
    PlainEasyconfig.add(
        site,
        "thing",
        Map.of("Makefile", "all:\n"),
        """
        easyblock = 'MakeCp'
        dependencies = [('base', '1')]
        toolchainopts = {'pic': True}
        prebuildopts = 'env > seen && '
        files_to_copy = ['seen']
        sanity_check_paths = {'files': ['seen'], 'dirs': []}
        """);
    assertTheBuildDoesAsShown("thing/1");
  }

  @Test
  void theModuleAndTheLateLogicAreShown() {
    site.recipe(
        "thing-1",
        """
        recipe 'thing', '1'
        step('install') {
            when(exists(prefix / 'bin/one')) { symlink 'one', prefix / 'bin/two' }
            each(glob('*.txt')) { note -> copy note, prefix }
        }
        module { setenv 'THING_DATA', prefix / 'data' }
        check { files 'bin/two' }
        """);
    String prefix = site.software("thing/1").toString();
    site.ladle("install", "thing", "--dry-run")
        .succeeds()
        .says(
            "if [ -e " + prefix + "/bin/one ]; then",
            " in *.txt; do",
            "module " + site.moduleFile("thing/1"),
            "setenv(\"THING_DATA\", ");
    assertThat(site.prefix()).doesNotExist();
  }

  @Test
  void aCompilerThatIsStillToBeBuiltIsNamedByItsRecipe() {
    site.ladle("install", "zlib", "--toolchain", "GCCcore/14.2.0", "--dry-run")
        .succeeds()
        .says("CC=" + site.software("GCCcore/14.2.0") + "/bin/gcc");
  }
}
