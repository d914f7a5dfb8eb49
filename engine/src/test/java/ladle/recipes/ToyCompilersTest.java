package ladle.recipes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import ladle.model.Sha256;
import ladle.testing.Result;
import ladle.testing.Site;
import ladle.testing.SiteTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the kinds for GCC and LLVM work out only while building, on toys of the same layout. */
class ToyCompilersTest extends SiteTest {
  // It installs the host's compiler, under the version of the file.
  private static final String GCC_CONFIGURE =
      """
      #!/bin/sh -e
      source=$(dirname "$0")
      grep -F 'void g(int i,...){}' "$source/gmp/configure"
      test -f "$source/mpfr/configure" -a -f "$source/mpc/configure"
      printf 'all:\\ninstall:\\n\\t%s %s\\n' "$source/install" "${1#--prefix=}" > Makefile
      """;
  private static final String GCC_INSTALL =
      """
      #!/bin/sh -e
      cd "$1"
      private=libexec/gcc/$(uname -m | sed 's/x86_64/&-pc/; t; s/$/-unknown/')-linux-gnu/14.3.0
      mkdir -p bin lib64 include/c++ $private
      touch bin/cpp bin/gcov lib64/libgomp.a $private/liblto_plugin.so
      for name in libgomp.so libgcc_s.so; do cp "$(gcc -print-file-name=$name)" lib64; done
      printf '#!/bin/sh\\n[ "$1" != -dumpfullversion ] || exec echo 14.3.0\\nexec /usr/bin/gcc "$@"\\n' > bin/gcc
      chmod +x bin/gcc
      """;

  @Test
  void gccFindsItsLibrariesInItsTreeAndKeepsItsHeadersOutOfTheModule() {
    Map<String, String> library = Map.of("configure", "void g(){}\n");
    site.recipe(
        "GCCcore-14.3.0.eb",
        """
        easyblock = 'EB_GCC'
        name = 'GCCcore'; version = '14.3.0'; homepage = description = 'x'; toolchain = SYSTEM
        sources = [x + '.tar.gz' for x in ['gcc-14.3.0', 'gmp-6', 'mpfr-4', 'mpc-1']]
        checksums = ['%s', '%s', '%s', '%s']
        languages = ['c']; sanitizers = False
        """
            .formatted(
                site.publish(
                    "gcc-14.3.0", Map.of("configure", GCC_CONFIGURE, "install", GCC_INSTALL)),
                site.publish("gmp-6", library),
                site.publish("mpfr-4", library),
                site.publish("mpc-1", library)));
    site.write("small.groovy", "amend('*') { resources disk: '1M', memory: '1M' }");

    site.ladle("install", "GCCcore-14.3.0.eb", "--policy", site.root() + "/small.groovy")
        .succeeds();

    site.withModule("GCCcore/14.3.0", "cc -dumpfullversion; echo \"<$CPATH>\"")
        .prints("14.3.0", "<>");
  }

  @Test
  void binutilsDoesNotLinkTheBinutilsThatBuildsIt() {
    String configure =
        """
        #!/bin/sh
        cat > Makefile <<END
        all:
        install:
        \tcd ${1#--prefix=} && mkdir -p lib lib64 include && touch lib/libbfd.a lib64/libiberty.a
        \techo \\$(LDFLAGS) > ${1#--prefix=}/flags
        END
        """;
    String file =
        """
        name = 'binutils'; version = '%s'; homepage = description = 'x'; toolchain = SYSTEM
        sources = ['binutils.tar.gz']; checksums = ['%s']
        sanity_check_paths = {'files': ['lib/libiberty.a'], 'dirs': []}
        sanity_check_commands = ['true']
        """;
    Sha256 digest = site.publish("binutils", Map.of("configure", configure));
    site.recipe("binutils-2.45.eb", file.formatted("2.45", digest));
    site.recipe(
        "binutils-2.46.eb",
        file.formatted("2.46", digest) + "builddependencies = [('binutils', '2.45')]");

    site.ladle("install", "binutils-2.46.eb").succeeds();

    assertThat(site.software("binutils/2.46").resolve("flags"))
        .content()
        .contains("binutils/2.46/lib")
        .doesNotContain("binutils/2.45");
    assertThat(site.software("binutils/2.46").resolve("lib64")).isSymbolicLink();
  }

  @Test
  void eachStageOfLlvmIsToldWhichGccBuiltIt() {
    String project =
        """
        cmake_minimum_required(VERSION 3.20)
        project(LLVM NONE)
        if(NOT EXISTS ${CMAKE_BINARY_DIR}/bin/clang.cfg)
          message(FATAL_ERROR "no clang.cfg")
        endif()
        install(FILES CMakeLists.txt DESTINATION include/${CMAKE_SYSTEM_PROCESSOR}-unknown-linux-gnu)
        """;
    site.recipe(
        "LLVM-20.1.0.eb",
        """
        name = 'LLVM'; version = '20.1.0'; homepage = description = 'x'; toolchain = SYSTEM
        sources = ['llvm-project.tar.gz']; checksums = ['%s']
        skip_all_tests = True
        sanity_check_paths = {'files': ['bin/flang.cfg'], 'dirs': []}
        sanity_check_commands = ['true']
        """
            .formatted(site.publish("llvm-project", Map.of("llvm/CMakeLists.txt", project))));
    site.write("small.groovy", "amend('*') { resources disk: '1M', memory: '1M' }");

    site.ladle("install", "LLVM-20.1.0.eb", "--policy", site.root() + "/small.groovy").succeeds();

    String folder = site.shell("dirname $(gcc -print-libgcc-file-name)").out().strip();
    assertThat(site.software("LLVM/20.1.0").resolve("bin/clang++.cfg"))
        .hasContent("--gcc-install-dir=" + folder);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "FAIL: a :: flaky\\nFAIL: a :: one\\n  Passed : 9 | 0 | 1 tests failed",
        "TIMEOUT: a :: one\\nFAIL: a :: two\\n  Passed : 9 | 1 | 2 tests failed",
        "make: *** Error 1 | 1 | did not run to their end"
      })
  void llvmsTestsMayFailOnlyAsOftenAsTheFileAllows(String output, int exitCode, String verdict) {
    Result judged =
        site.shell(
            "python3 '%s' 1 flaky -- sh -c 'printf \"%s\\n\"; exit 2'"
                .formatted(Site.CHECKOUT.resolve("recipes/LLVM/tolerate-failures.py"), output));

    judged.exits(exitCode).says(verdict);
  }
}
