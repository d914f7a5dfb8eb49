package ladle.model;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * The compilers that a toolchain's file names, such as a vendor's wrappers.
 *
 * @param commands each a name that the toolchain's modules put on PATH, or an absolute path
 * @param cpuFlags false where they choose the CPU themselves
 * @param runtimeLibraries for the run path of all that they build: each a folder, or the variable
 *     that lists some
 */
@Internal
public record CompilerCommands(
    Map<Language, String> commands, boolean cpuFlags, List<String> runtimeLibraries) {

  /** Why a build that has {@code found} cannot start. */
  public Optional<Failure> absenceAmong(Map<Language, String> found) {
    Map<Language, String> missing = new TreeMap<>(commands);
    missing.keySet().removeAll(found.keySet());
    return missing.isEmpty()
        ? Optional.empty()
        : Optional.of(
            Failure.work(
                    "the toolchain's modules do not provide its compiler "
                        + String.join(", ", missing.values()))
                .withFix(
                    "add the module that puts it on PATH to the toolchain, or correct compilers in"
                        + " its file in toolchains/"));
  }

  @Override
  public String toString() {
    return new TreeMap<>(commands)
        .entrySet().stream()
            .map(each -> each.getKey().compilerVariable() + "=" + each.getValue())
            .collect(Collectors.joining(" "));
  }
}
