package ladle.build;

import java.nio.file.Path;
import ladle.host.CpuFlags;
import ladle.host.HostFacts;
import ladle.model.Layout;
import ladle.model.PlannedBuild;
import ladle.model.Receipt;

/** Makes the scopes in which steps and checks run. */
record Scopes(Layout layout, BuildPolicy policy, HostFacts host) {
  /** The scope that every step starts from, before the recipe's own variables. */
  Scope forSteps(PlannedBuild build, Provided provided, Workspace workspace, int slots) {
    return forSteps(build, layout.installPrefixOf(build.recipe()), provided, workspace, slots);
  }

  /** Adopted software stays where it lies. */
  Scope forAdopting(PlannedBuild build, Provided provided, Workspace workspace) {
    return forSteps(build, layout.prefixOf(build.module()), provided, workspace, 1);
  }

  private Scope forSteps(
      PlannedBuild build, Path prefix, Provided provided, Workspace workspace, int slots) {
    BuildEnvironment environment = environment(build, prefix, provided, workspace.folders());
    Scope.Context context =
        new Scope.Context(
            build.recipe(),
            prefix,
            workspace.folders(),
            provided,
            provided.direct(),
            environment.compilers(),
            workspace.captured(),
            workspace.sources(),
            host::memoryBytes);
    return new Scope(context, workspace.firstRoot(), environment.forSteps(provided), slots);
  }

  /** What a user has after loading the module, and the compilers. */
  Scope forChecks(Receipt receipt, Provided loaded, Folders folders, int slots) {
    Path prefix = folders.root().resolve(receipt.prefix());
    Provided provided = loaded.and(DependencyReader.providerOf(receipt));
    BuildEnvironment environment = environment(receipt.build(), prefix, provided, folders);
    Scope.Context context =
        new Scope.Context(
            receipt.recipe(),
            prefix,
            folders,
            provided,
            receipt.dependencies(),
            environment.compilers(),
            Secrets.reveal(receipt.captured(), policy.inherited()),
            null,
            host::memoryBytes);
    return new Scope(context, folders.scratch(), environment.asLoaded(), slots);
  }

  private BuildEnvironment environment(
      PlannedBuild build, Path prefix, Provided provided, Folders folders) {
    return new BuildEnvironment(
        policy, build.recipe(), prefix, provided, CpuFlags.of(build.target(), host), folders);
  }
}
