package ladle.modulefile;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import ladle.host.Sharing;
import ladle.model.Compilers;
import ladle.model.Dependency;
import ladle.model.EnvChange;
import ladle.model.Events;
import ladle.model.Language;
import ladle.model.ModuleName;
import ladle.model.ModuleSpec;
import ladle.model.PlannedBuild;
import ladle.model.Platform;
import ladle.model.Receipt;
import ladle.model.Recipe;
import ladle.model.RecipeRequest;
import ladle.model.Toolchain;
import ladle.model.UsedDependency;
import ladle.testing.ModuleSystem;
import ladle.testing.Result;
import ladle.testing.Site;
import org.jspecify.annotations.Nullable;

/** Modules made straight from receipts, with no build behind them, and a real tool to load them. */
final class Shelf {
  private final Site site;
  private final ModuleSystem system;
  private final ModuleWriter writer;

  Shelf(Path root, ModuleSystem system, boolean hierarchical) {
    this(new Site(root), system, hierarchical);
  }

  Shelf(Site site, ModuleSystem system, boolean hierarchical) {
    this.site = site;
    this.system = system;
    this.writer =
        new ModuleWriter(
            new ModuleTree(site.layout().modules(), hierarchical),
            new ModuleStyle(system.syntax().equals("tcl"), List.of(), List.of(), List.of(), "", ""),
            new SpiderCache(Optional.empty(), site.environment(), Events.IGNORED),
            Sharing.usual());
  }

  Site site() {
    return site;
  }

  ModuleWriter writer() {
    return writer;
  }

  Result shell(String script) {
    return system.shell(site, writer.tree().entrance(), script);
  }

  Receipt add(String module, Consumer<Draft> describe) {
    Draft draft = new Draft(ModuleName.parse(module));
    describe.accept(draft);
    Receipt receipt = draft.receipt();
    writer.render(receipt).forEach(file -> site.write(file.path().toString(), file.content()));
    writer.published(List.of(receipt));
    return receipt;
  }

  /** What a test says about one installation. */
  static final class Draft {
    final Recipe.Builder recipe;
    final List<EnvChange> environment = new ArrayList<>();
    final Map<String, String> aliases = new HashMap<>();
    final List<String> extensions = new ArrayList<>();
    @Nullable String family;
    @Nullable String message;
    @Nullable ModuleName aliasOf;
    boolean hidden;
    boolean isDefault;
    private final List<UsedDependency> dependencies = new ArrayList<>();

    Draft(ModuleName module) {
      recipe = new Recipe.Builder("/recipes/any.groovy", module.name(), module.version());
    }

    Draft sets(String variable, String value) {
      environment.add(EnvChange.set(variable, value));
      return this;
    }

    Draft needs(Receipt other) {
      dependencies.add(
          new UsedDependency(
              other.module().name(),
              other.module().toString(),
              Dependency.Role.RUN,
              UsedDependency.Origin.LADLE,
              other.prefix(),
              other.buildId(),
              other.recipe().toolchain(),
              other.recipe().compilers() != null));
      return this;
    }

    Draft builtWith(Receipt compiler) {
      recipe.toolchain = Toolchain.of(compiler.module());
      return needs(compiler);
    }

    Draft isCompiler() {
      recipe.compilers = new Compilers(Map.of(Language.C, "bin/gcc"), List.of());
      return this;
    }

    private Receipt receipt() {
      recipe.moduleSpec =
          new ModuleSpec(
              List.of(),
              true,
              family,
              message,
              hidden,
              isDefault,
              List.of(),
              aliases,
              extensions,
              aliasOf,
              "",
              "");
      RecipeRequest request =
          new RecipeRequest(
              Map.of(), new Platform("x86_64", Platform.GENERIC, List.of(), List.of()), null);
      PlannedBuild build = new PlannedBuild(recipe.build(), request, List.of(), List.of(), true);
      return new Receipt(
          Receipt.FORMAT,
          "id",
          build,
          "/software/" + build.module(),
          dependencies,
          List.of(),
          Map.of(),
          Map.of(),
          environment,
          List.of(),
          List.of(),
          false,
          "2025-01-01T00:00:00Z",
          "1");
    }
  }
}
