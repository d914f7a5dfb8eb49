package ladle.build;

import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import ladle.host.CpuFlags;
import ladle.host.HostLibraries;
import ladle.host.Invocation;
import ladle.host.Processes;
import ladle.model.Circumstances;
import ladle.model.Failure;
import ladle.model.Language;
import ladle.model.Provenance;
import ladle.model.Receipt;

/** Finds out what builds really used, for their receipts. It asks each compiler once. */
final class Witness {
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private final Scopes scopes;
  private final Map<String, String> versions = new ConcurrentHashMap<>();

  Witness(Scopes scopes) {
    this.scopes = scopes;
  }

  /** {@code loaded} is the environment of the module's users. */
  Circumstances of(Receipt receipt, Provided provided, Map<String, String> loaded) {
    List<Path> roots =
        provided.all().stream()
            .map(Provided.Provider::root)
            .filter(root -> !root.isEmpty())
            .map(Path::of)
            .toList();
    Map<Language, String> compilers = new EnumMap<>(Language.class);
    if (receipt.recipe().toolchain().isSystem()) {
      receipt
          .compilers()
          .forEach(
              (language, compiler) ->
                  compilers.put(
                      language,
                      versions.computeIfAbsent(compiler, unasked -> versionOf(compiler, loaded))));
    }
    Set<String> variables = new TreeSet<>(scopes.policy().inherited().keySet());
    Provenance provenance = receipt.recipe().provenance();
    if (provenance != null) {
      variables.addAll(provenance.variables());
    }
    return new Circumstances(
        CpuFlags.resolved(receipt.build().target(), scopes.host()),
        scopes.policy().optimize(),
        compilers,
        HostLibraries.neededBy(
            Path.of(receipt.prefix()),
            roots,
            loaded,
            scopes.layout().buildFolderOf(receipt.module())),
        List.copyOf(variables));
  }

  private static String versionOf(String compiler, Map<String, String> environment) {
    try {
      Invocation question =
          new Invocation(List.of(compiler, "--version"), Path.of("/"), environment);
      return Processes.capture(question, PATIENCE)
          .stdout()
          .strip()
          .lines()
          .findFirst()
          .orElse("unknown");
    } catch (Failure brokenButPerhapsUnused) {
      return "unknown";
    }
  }
}
