package ladle.recipes;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import ladle.testing.Result;
import ladle.testing.Site;
import ladle.testing.SiteTest;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the kinds of OpenBLAS and BLIS decide during the build, on toys with the same makefiles. */
class ScienceToysTest extends SiteTest {
  private static final String OPENBLAS =
      """
      LIBPREFIX = libopenblas$(SYMBOLSUFFIX)
      HEADERS = cblas f77blas lapacke lapacke_config lapacke_mangling lapacke_utils openblas_config
      shared lapack-test:
      tests:
      \t@cat results; exit $(STATUS)
      install:
      \tmkdir -p $(PREFIX)/include $(PREFIX)/lib/pkgconfig
      \tfor h in $(HEADERS); do echo "wide=$(INTERFACE64)" > $(PREFIX)/include/$$h.h; done
      \ttouch $(PREFIX)/lib/$(LIBPREFIX).a $(PREFIX)/lib/$(LIBPREFIX).so
      \techo libsuffix=$(SYMBOLSUFFIX) > $(PREFIX)/lib/pkgconfig/openblas$(if $(INTERFACE64),64).pc
      """;

  private Result install(String spec, String parameters, Map<String, String> source) {
    return site.ladle("install", new ScienceFiles(site).write(spec, null, parameters, source));
  }

  @Test
  void theHeadersOfOpenBlasAreThoseOfTheUsualIntegers() {
    install("OpenBLAS/0.3.29", "", Map.of("Makefile", OPENBLAS, "results", "")).succeeds();

    Path prefix = site.software("OpenBLAS/0.3.29-foss-2025a");
    assertThat(prefix.resolve("include/cblas.h")).hasContent("wide=");
    assertThat(prefix.resolve("lib/pkgconfig/openblas64.pc")).hasContent("libsuffix=64");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --> ALL PRECISIONS 5000 150 (3.000%) 0 (0.000%) | 0 |
          --> ALL PRECISIONS 5000 151 (3.020%) 0 (0.000%) | 0 | 151 LAPACK tests were inexact
          --> ALL PRECISIONS 5000 0 (0.000%) 2 (0.040%)   | 0 | 2 LAPACK tests failed
          --> ALL PRECISIONS 5000 0 (0.000%) 0 (0.000%)   | 3 | Error 3
          ******* FATAL ERROR - TESTS ABANDONED *******   | 0 | 1 fatal errors
          Segmentation fault                              | 0 | no summary
          """)
  void openBlasIsJudgedByWhatItsTestsPrint(String results, int status, @Nullable String reason) {
    String parameters =
        """
        enable_ilp64 = False
        run_lapack_tests = True
        max_failing_lapack_tests_num_errors = 150
        testopts = 'STATUS=%d'
        """
            .formatted(status);

    Result result =
        install(
            "OpenBLAS/0.3.29", parameters, Map.of("Makefile", OPENBLAS, "results", results + "\n"));

    if (reason == null) {
      result.succeeds();
    } else {
      result.failedAt("test").says(reason);
    }
  }

  @Test
  void blisDoesNotSettleForGenericKernelsOnACpuThatItDoesNotKnow() {
    String configure =
        """
        #!/bin/sh
        for last; do :; done
        echo "CONFIG_NAME := $last" | sed s/auto/generic/ > config.mk
        echo "PREFIX = ${1#*=}" >> config.mk
        """;
    String makefile =
        """
        include config.mk
        all:
        install:
        \tmkdir -p $(PREFIX)/include/blis $(PREFIX)/lib
        \tcd $(PREFIX) && touch include/blis/cblas.h lib/libblis.a lib/libblis.so
        \techo $(CONFIG_NAME) > $(PREFIX)/include/blis/blis.h
        """;

    Result result = install("BLIS/1.1", "", Map.of("configure", configure, "Makefile", makefile));

    if (Site.read(Path.of("/proc/cpuinfo")).contains(" avx2 ")) {
      result.succeeds();
      assertThat(site.software("BLIS/1.1-foss-2025a/include/blis/blis.h")).hasContent("zen3");
    } else {
      result.failedAt("configure").says("set cpu_architecture");
    }
  }
}
