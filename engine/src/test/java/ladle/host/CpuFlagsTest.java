package ladle.host;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import ladle.model.Platform;
import ladle.model.ShellWords;
import ladle.testing.Site;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CpuFlagsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "x86_64, native, sse2 sse4_2 avx2",
    "x86_64, generic, sse2",
    "x86_64, zen3, sse2 pni ssse3 sse4_1 sse4_2 avx avx2 fma",
    "aarch64, native, asimd",
    "aarch64, neoverse_v1, asimd sve",
    "ppc64le, power9, altivec vsx"
  })
  void theFeaturesAreTheTargetsAndOnlyForNativeTheHosts(String arch, String cpu, String features) {
    new Site(folder).write("proc/cpuinfo", "vendor_id: GenuineIntel\nflags: fpu sse2 sse4_2 avx2");
    assertThat(CpuFeatures.of(new Platform(arch, cpu, List.of(), List.of()), host("x86_64")))
        .containsExactly(features.split(" "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      x86_64  | vendor_id: AuthenticAMD;flags: avx2 clzero clwb vaes  | znver3         | -march=native
      x86_64  | vendor_id: GenuineIntel;flags: avx2 avx512bw          | skylake-avx512 | -march=native
      x86_64  | vendor_id: AuthenticAMD;flags: sse4_2 popcnt          | x86-64-v2      | -march=native
      x86_64  | vendor_id: MadeOfWood;flags: avx2                     | generic        | -march=x86-64 -mtune=generic
      x86_64  | nothing                                               | generic        | -march=x86-64 -mtune=generic
      aarch64 | CPU implementer: 0x41;CPU part: 0xd4f                 | neoverse-v2    | -mcpu=native
      aarch64 | CPU implementer: 0x99;CPU part: 0x001                 | generic        | -march=armv8-a -mtune=generic
      ppc64le | cpu: POWER9, altivec supported                        | power9         | -mcpu=native
      ppc64le | cpu: Power11 (architected)                            | power11        | -mcpu=native
      ppc64le | cpu: POWER99                                          | generic        | -mcpu=power8
      riscv64 | isa: rv64imafdc                                       | generic        | ''
      """)
  void nativeIsGenericOnAnUnknownCpu(String arch, String cpuinfo, String core, String flags) {
    new Site(folder).write("proc/cpuinfo", cpuinfo.replace(';', '\n'));
    assertThat(host(arch).describe().microarchitecture()).isEqualTo(core);
    assertThat(String.join(" ", flags(arch, Platform.NATIVE))).isEqualTo(flags);
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
      x86_64,  generic,        __SSE2__,              __AVX__
      x86_64,  x86_64_v3,      __AVX2__,              __AVX512F__
      x86_64,  zen2,           __CLZERO__,            __AVX512F__
      x86_64,  icelake,        __AVX512VBMI2__,       __AMX_TILE__
      aarch64, generic,        __ARM_NEON,            __ARM_FEATURE_ATOMICS
      aarch64, neoverse_v1,    __ARM_FEATURE_SVE,     __ARM_FEATURE_SVE2
      aarch64, armv8.2-a+sve,  __ARM_FEATURE_SVE,     __ARM_FEATURE_BF16
      ppc64le, generic,        _ARCH_PWR8,            _ARCH_PWR9
      ppc64le, power9le,       _ARCH_PWR9,            _ARCH_PWR10
      """)
  void gccAndClangBothCompileForTheChosenCpu(String arch, String cpu, String has, String lacks) {
    String triple = arch.replace("ppc", "powerpc") + "-linux-gnu";
    String flags = " -Werror -E -dM -xc /dev/null " + ShellWords.join(flags(arch, cpu));
    for (String compiler : List.of(triple + "-gcc", "clang-19 --target=" + triple)) {
      new Site(folder)
          .launch(List.of("sh", "-c", compiler + flags))
          .finish()
          .succeeds()
          .says("#define " + has + " ")
          .doesNotSay("#define " + lacks + " ");
    }
  }

  private List<String> flags(String arch, String cpu) {
    return CpuFlags.of(new Platform(arch, cpu, List.of(), List.of()), host(arch));
  }

  private HostFacts host(String arch) {
    return new HostFacts(Map.of(), folder, arch, Duration.ofSeconds(1));
  }
}
