package ladle.easyconfig;

import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ladle.model.Toolchain;
import ladle.testing.Site;

/** Writes easyconfigs into a site's folder of recipes. */
final class Easyconfigs {
  static final Map<String, String> C_PROGRAM =
      Map.of(
          "toy.c",
              """
          #include <stdio.h>
          #ifndef WORD
          #define WORD "plain"
          #endif
          int main(void) { puts("toy " WORD); }
          """,
          "configure",
              """
          #!/bin/sh
          for word; do case $word in --prefix=*) echo "PREFIX = ${word#*=}";; --name=*) echo "NAME = ${word#*=}";; esac; done > config.mk
          """,
          "Makefile",
              """
          NAME = toy
          -include config.mk
          all: ; $(CC) $(CFLAGS) $(EXTRA) toy.c -o $(NAME)
          check: ; ./$(NAME) > tested
          install: ; mkdir -p "$(PREFIX)/bin" && cp $(NAME) "$(PREFIX)/bin"
          """,
          "CMakeLists.txt",
              """
          cmake_minimum_required(VERSION 3.16)
          project(toy C)
          add_executable(toy toy.c)
          target_compile_definitions(toy PRIVATE WORD="${WORD}")
          enable_testing()
          add_test(NAME runs COMMAND toy)
          install(TARGETS toy)
          """,
          "meson.build",
              """
          project('toy', 'c')
          executable('toy', 'toy.c', install: true)
          """);

  private final Site site;

  Easyconfigs(Site site) {
    this.site = site;
  }

  /** A file with the given toolchain, such as GCC/13.3.0, in EasyBuild's layout. */
  Path write(String name, String version, String toolchain, String body) {
    Toolchain chosen = Toolchain.parse(toolchain);
    Matcher suffix = Pattern.compile("(?m)^# suffix: (.*)").matcher(body);
    String label = chosen.moduleFor(name, version, suffix.find() ? suffix.group(1) : "").version();
    String text =
        """
        name = '%s'
        version = '%s'
        homepage = 'https://example.org'
        description = "A package for tests"
        toolchain = %s
        """
            .formatted(
                name,
                version,
                chosen.isSystem()
                    ? "SYSTEM"
                    : "{'name': '" + chosen.name() + "', 'version': '" + chosen.version() + "'}");
    return site.recipe(
        name.toLowerCase(Locale.ROOT).charAt(0) + "/" + name + "/" + name + "-" + label + ".eb",
        text + body);
  }

  Path bundle(String name, String version, String toolchain, String body) {
    return write(name, version, toolchain, "easyblock = 'Bundle'\n" + body);
  }

  /** toy-1.0.eb, whose source holds {@code files}. Its body starts on line 9. */
  Path toy(String easyblock, Map<String, String> files, String body) {
    return write(
        "toy",
        "1.0",
        "system",
        """
        easyblock = '%s'
        source_urls = ['https://example.org']; sources = [SOURCE_TAR_GZ]
        checksums = ['%s']
        """
                .formatted(easyblock, site.publish("toy-1.0", files))
            + body);
  }

  /** The C program, checked for bin/toy unless the body says otherwise. */
  Path toy(String easyblock, String body) {
    return toy(
        easyblock,
        C_PROGRAM,
        body
            + (body.contains("sanity_check_paths")
                ? ""
                : "\nsanity_check_paths = {'files': ['bin/toy'], 'dirs': []}\n"));
  }
}
