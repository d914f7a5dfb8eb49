package ladle.host;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import ladle.model.Internal;
import ladle.model.Platform;

/** The vector features that builds choose by, as /proc/cpuinfo spells them. */
@Internal
public final class CpuFeatures {
  private static final String V2 = "sse2 pni ssse3 sse4_1 sse4_2";
  private static final String V3 = V2 + " avx avx2 fma";
  private static final String V4 = V3 + " avx512f avx512cd avx512bw avx512dq avx512vl";
  private static final String SVE2 = "asimd sve sve2";

  /** The features of the CPUs whose names match; the first row that matches counts. */
  private record Row(String names, String features) {}

  private static final List<Row> X86 =
      List.of(
          new Row(
              "x86-64-v4|skylake-avx512|(cannon|cascade|cooper|tiger|rocket)lake|icelake-.*"
                  + "|.*rapids(-d)?|znver[4-9]",
              V4),
          new Row("kn[lm]", V3 + " avx512f avx512cd"),
          new Row(
              "x86-64-v3|core-avx2|haswell|broadwell|.*lake(-s)?|gracemont|.*forest|grandridge"
                  + "|bdver4|znver[1-3]",
              V3),
          new Row("bdver[23]", V2 + " avx fma"),
          new Row("(sandy|ivy)bridge|corei7-avx|core-avx-i|bdver1|btver2", V2 + " avx"),
          new Row("x86-64-v2|nehalem|corei7|westmere|slm|(silver|gold|tre)mont(-plus)?", V2),
          new Row("core2|bonnell|atom|btver1", "sse2 pni ssse3"),
          new Row("nocona|.*-sse3|amdfam10|barcelona", "sse2 pni"),
          new Row(".*", "sse2"));

  private static final List<Row> ARM =
      List.of(
          new Row(".*\\+nosve(\\+.*)?", "asimd"),
          new Row(".*\\+nosve2.*", "asimd sve"),
          new Row(
              "(armv9.*|neoverse-(n[2-9]|v[2-9]).*|grace|olympus|demeter|cobalt-100"
                  + "|cortex-(a[57]\\d\\d|x[2-9]\\d*))(\\+.*)?|.*\\+sve2.*",
              SVE2),
          new Row("(a64fx|neoverse-(v1|512tvb)|zeus)(\\+.*)?|.*\\+sve.*", "asimd sve"),
          new Row(".*", "asimd"));

  private static final Map<String, List<Row>> BY_ARCH =
      Map.of("x86_64", X86, "aarch64", ARM, "ppc64le", List.of(new Row(".*", "altivec vsx")));

  /** Read once, and only if a recipe asks. */
  private static final class Here {
    static final HostFacts HOST = new HostFacts(Map.of());
  }

  private CpuFeatures() {}

  /** A CPU whose name is not known has those that every CPU of its architecture has. */
  public static List<String> of(Platform target) {
    return of(target, Here.HOST);
  }

  static List<String> of(Platform target, HostFacts host) {
    String name = CpuFlags.compilerName(target.cpu());
    boolean isHost =
        name.equals(Platform.NATIVE) && target.arch().equals(host.arch()) && host.cpu().isKnown();
    // POWER's kernel lists no features.
    if (isHost && !host.cpu().features().isEmpty()) {
      List<String> features = new ArrayList<>(words(V4 + " " + SVE2));
      features.retainAll(Set.copyOf(host.cpu().features()));
      return List.copyOf(features);
    }
    return BY_ARCH.getOrDefault(target.arch(), List.of()).stream()
        .filter(row -> name.matches(row.names()))
        .findFirst()
        .map(row -> words(row.features()))
        .orElse(List.of());
  }

  private static List<String> words(String text) {
    return List.of(text.split(" "));
  }
}
