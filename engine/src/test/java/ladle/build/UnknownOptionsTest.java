package ladle.build;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import ladle.testing.PlainEasyconfig;
import ladle.testing.Result;
import ladle.testing.SiteTest;
import org.junit.jupiter.api.Test;

class UnknownOptionsTest extends SiteTest {
  /** With no language, the project leaves most of Ladle's own definitions unused. */
  private static final Map<String, String> PROJECT =
      Map.of(
          "CMakeLists.txt",
          """
          cmake_minimum_required(VERSION 3.16)
          project(thing NONE)
          option(WITH_TOOLS "" OFF)
          install(FILES CMakeLists.txt DESTINATION .)
          """,
          "configure.ac",
          """
          AC_INIT([thing], [1])
          AC_ARG_ENABLE([tools], [])
          AC_CONFIG_FILES([Makefile])
          AC_OUTPUT
          """,
          "Makefile.in",
          "all:\ninstall: ; cp CMakeLists.txt @prefix@\n");

  private Result groovy(String stage) {
    site.recipe(
        "thing-1",
        "recipe 'thing', '1'\nsource 'https://example.org/thing-1.tar.gz', sha256: '%s'\n%s"
            .formatted(site.publish("thing-1", PROJECT), stage));
    return site.ladle("install", "thing").succeeds();
  }

  private Result easyconfig(String body) {
    PlainEasyconfig.add(
        site,
        "thing",
        PROJECT,
        body + "sanity_check_paths = {'files': ['CMakeLists.txt'], 'dirs': []}");
    return site.ladle("install", "thing").succeeds();
  }

  @Test
  void aDefinitionThatTheProjectDoesNotKnowIsNamed() {
    groovy("cmake { define WITH_TOOLS: true, WITH_TOLS: true, 'WHERE:PATH': prefix }")
        .says("warning: thing/1: the project does not know or use WITH_TOLS, WHERE, so they");
  }

  @Test
  void ladlesOwnDefinitionsAreNotNamed() {
    groovy("cmake { define WITH_TOOLS: true }").doesNotSay("warning");
    site.ladle("log", "thing").says("variables were not used", "    CMAKE_C_FLAGS_RELEASE");
  }

  /** It is only configured for /opt; nothing is installed there. */
  private static final String UNDER_OPT =
      """
      cmake {
          installTo '/opt/thing'
          %s
          replace('install') { copy glob('*.txt'), "${prefix}/" }
      }
      """;

  @Test
  void theStateFoldersThatLadleNamesUnderOptAreNotNamed() {
    groovy(UNDER_OPT.formatted("")).doesNotSay("warning");
    site.ladle("log", "thing").says("variables were not used", "    CMAKE_INSTALL_RUNSTATEDIR");
  }

  @Test
  void underOptTheStateFoldersStayInThePrefix() {
    String project =
        """
        include(GNUInstallDirs)
        file(WRITE ${CMAKE_BINARY_DIR}/folders.txt
          "${CMAKE_INSTALL_FULL_SYSCONFDIR} ${CMAKE_INSTALL_FULL_LOCALSTATEDIR} ${CMAKE_INSTALL_FULL_RUNSTATEDIR}")
        """;
    groovy(
        UNDER_OPT.formatted(
            "before('configure') { write sourceDir / 'CMakeLists.txt', '''"
                + project
                + "''', append: true }"));
    assertThat(site.software("thing/1/folders.txt"))
        .hasContent("/opt/thing/etc /opt/thing/var /opt/thing/var/run");
  }

  @Test
  void anEasyconfigsDefinitionIsNamedThoughAShellRunsTheCommand() {
    easyconfig(
            """
            easyblock = 'CMakeMake'
            toolchainopts = {'pic': True}
            configopts = '-DWITH_TOOLS=ON -D WITH_TOLS="$(echo ON)"'
            """)
        .says("warning: thing/1: the project does not know or use WITH_TOLS, so it");
  }

  @Test
  void anOptionThatConfigureDoesNotKnowIsNamed() {
    groovy(
            """
            step('generate') { run 'autoconf' }
            autotools { args '--enable-tools', '--enable-tols', '--with-frob=/usr' }
            """)
        .says("warning: thing/1: the project does not know or use --enable-tols, --with-frob, so");
  }

  @Test
  void anEasyconfigsOptionThatConfigureDoesNotKnowIsNamed() {
    easyconfig(
            """
            easyblock = 'ConfigureMake'
            preconfigopts = 'autoconf; '
            configopts = '--disable-tools --without-frob'
            """)
        .says("warning: thing/1: the project does not know or use --without-frob, so it");
  }
}
