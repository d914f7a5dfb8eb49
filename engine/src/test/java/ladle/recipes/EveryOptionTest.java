package ladle.recipes;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import ladle.testing.Result;
import ladle.testing.SiteTest;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EveryOptionTest extends SiteTest {
  private static final Map<String, String> OFFLOAD = Map.of("nvptx", "true", "amdgcn", "true");

  @ParameterizedTest
  @ValueSource(strings = {"x86_64", "aarch64", "ppc64le"})
  void theBaseRecipesPlanWithEachOption(String arch) {
    new DryRun(site, "zlib", arch)
        .withFlags("bzip2 XZ zstd M4 GMP MPFR MPC isl libpng CMake Ninja binutils flex".split(" "))
        .succeeds();
    eachOptionChangesTheCommands("libpng", arch, Map.of());
    eachOptionChangesTheCommands("CMake", arch, Map.of());
  }

  @ParameterizedTest
  @ValueSource(strings = {"x86_64", "aarch64", "ppc64le"})
  void gccPlansWithEachOption(String arch) {
    eachOptionChangesTheCommands("GCCcore/14.2.0", arch, OFFLOAD);
    eachOptionChangesTheCommands("GCCcore/13.3.0", arch, OFFLOAD);
  }

  @ParameterizedTest
  @ValueSource(strings = {"x86_64", "aarch64", "ppc64le"})
  void llvmPlansWithEachOption(String arch) {
    eachOptionChangesTheCommands("LLVM/19.1.7", arch, Map.of());
  }

  private void eachOptionChangesTheCommands(String spec, String arch, Map<String, String> start) {
    DryRun dryRun = new DryRun(site, spec, arch);
    Result unchanged = dryRun.with(typed(start)).succeeds();
    JsonArray offered = site.ladle("show", "--json", spec).json().getAsJsonArray("options");
    assertThat(offered).isNotEmpty();
    for (JsonElement element : offered) {
      JsonObject option = element.getAsJsonObject();
      String name = option.get("name").getAsString();
      String current = start.getOrDefault(name, option.get("defaultValue").getAsString());
      Map<String, String> options = new LinkedHashMap<>(start);
      options.put(
          name,
          valuesOf(option).stream()
              .filter(value -> !value.equals(current))
              .findFirst()
              .orElse(current));
      if (!current.equals(options.get(name))) {
        assertThat(dryRun.with(typed(options)).succeeds().out())
            .as("%s with %s", spec, options)
            .isNotEqualTo(unchanged.out());
      }
    }
  }

  /** None for free text; each recipe's own test covers those options. */
  private static List<String> valuesOf(JsonObject option) {
    List<String> choices =
        option.getAsJsonArray("choices").asList().stream().map(JsonElement::getAsString).toList();
    return switch (option.get("type").getAsString()) {
      case "BOOLEAN" -> List.of("true", "false");
      case "LIST" ->
          choices.isEmpty() ? choices : List.of(String.join(",", choices), choices.get(0));
      default -> choices;
    };
  }

  private static String[] typed(Map<String, String> options) {
    return options.entrySet().stream().map(Object::toString).toArray(String[]::new);
  }
}
