package ladle.recipes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import ladle.model.Platform;
import ladle.testing.SiteTest;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A job without a time hint ends at its partition's default limit. */
class TimeHintsTest extends SiteTest {
  private static final Platform GPU_NODE =
      new Platform("x86_64", "native", List.of("8.0"), List.of("gfx908"));

  private int minutes(String name, Map<String, String> options) {
    return Shipped.load(site, name, GPU_NODE, options).resources().minutes();
  }

  @ParameterizedTest
  @CsvSource({
    "GCCcore, 180",
    "LLVM, 240",
    "jaxlib, 360",
    "rocBLAS, 240",
    "Bazel, 60",
    "jaxlib-downloads, 60",
    "CUDA, 30",
    "CMake, 30",
    "Boost, 30",
    "Python, 30",
    "binutils, 30",
    "BLIS, 30",
    "LightGBM, 30"
  })
  void aLongBuildSaysHowLongItTakes(String name, int atLeast) {
    assertThat(minutes(name, Map.of())).isGreaterThanOrEqualTo(atLeast);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "GCCcore | nvptx | true",
        "GCCcore | amdgcn | true",
        "LLVM | projects | clang,lld,mlir",
        "LLVM | offload | true",
        "jaxlib | backend | cuda",
        "rocBLAS | gpus | gfx908,gfx90a",
        "Python | profiled | true",
        "LightGBM | backend | cuda"
      })
  void anOptionThatAddsWorkAddsTime(String name, String option, String value) {
    assertThat(minutes(name, Map.of(option, value))).isGreaterThan(minutes(name, Map.of()));
  }
}
