package ladle.build;

import java.nio.file.Path;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import ladle.host.CompilerVersions;
import ladle.host.CpuFlags;
import ladle.host.HostLibraries;
import ladle.host.Supervisor;
import ladle.model.Asked;
import ladle.model.Borrowed;
import ladle.model.Circumstances;
import ladle.model.Language;
import ladle.model.PlannedBuild;
import ladle.model.Receipt;
import ladle.model.Release;
import ladle.model.UsedDependency;
import ladle.model.UsedSource;
import ladle.modulefile.ModuleEnvironment;
import ladle.store.Store;

/** Finds out what builds really used, for their receipts. */
final class Witness {
  private final Scopes scopes;
  private final Store store;
  private final CompilerVersions versions = new CompilerVersions();

  Witness(Scopes scopes, Store store) {
    this.store = store;
    this.scopes = scopes;
  }

  /** {@code users} is what the module's users have. */
  Circumstances of(Receipt receipt, Provided provided, List<Borrowed> borrowed, Scope users) {
    Map<String, String> loaded = users.environment();
    List<Path> roots =
        provided.all().stream()
            .map(Provided.Provider::root)
            .filter(root -> !root.isEmpty())
            .map(Path::of)
            .toList();
    Map<Language, String> compilers = new EnumMap<>(Language.class);
    if (receipt.recipe().usesHostCompilers()) {
      receipt
          .compilers()
          .forEach((language, compiler) -> compilers.put(language, versions.of(compiler, loaded)));
    }
    Set<String> variables = new TreeSet<>(scopes.policy().inherited().keySet());
    variables.addAll(receipt.recipe().origins().variables());
    return new Circumstances(
        CpuFlags.resolved(receipt.build().target(), scopes.host()),
        scopes.policy().optimize(),
        compilers,
        HostLibraries.neededBy(
            users.context().prefix(),
            roots,
            loaded,
            scopes.layout().buildFolderOf(receipt.module())),
        List.copyOf(variables),
        Release.fingerprint(),
        Asked.digest(
            receipt.build(),
            scopes.policy().optimize(),
            module -> store.layers().receipt(module).flatMap(Receipt::asked)),
        borrowed.isEmpty() ? null : borrowed,
        null);
  }

  /** A receipt with its module, and as yet no results. */
  Receipt draft(
      PlannedBuild build,
      Scope scope,
      List<UsedDependency> used,
      List<UsedSource> sources,
      Map<Language, String> compilers,
      Map<String, String> captured,
      boolean adopted) {
    Path prefix = scope.context().prefix();
    Receipt draft =
        new Receipt(
            Receipt.FORMAT,
            Supervisor.newToken(),
            build,
            prefix.toString(),
            used,
            sources,
            compilers,
            captured,
            List.of(),
            List.of(),
            List.of(),
            adopted,
            Instant.now().toString(),
            Release.version());
    return draft.withModule(
        build,
        ModuleEnvironment.of(build.recipe(), prefix, new ReceiptBindings(draft, store, prefix)));
  }
}
