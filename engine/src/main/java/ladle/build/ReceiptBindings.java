package ladle.build;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import ladle.model.Dependency;
import ladle.model.Failure;
import ladle.model.ModuleName;
import ladle.model.Receipt;
import ladle.model.UsedDependency;
import ladle.model.Value;
import ladle.store.Store;

/** The values that an installation's receipt still knows, for making its module. */
public final class ReceiptBindings extends DiskBindings {
  private final Receipt receipt;
  private final Store store;
  private final Path prefix;

  public ReceiptBindings(Receipt receipt, Store store) {
    this(receipt, store, Path.of(receipt.prefix()));
  }

  /** {@code prefix} may be a path of a sandbox. */
  ReceiptBindings(Receipt receipt, Store store, Path prefix) {
    this.prefix = prefix;
    this.receipt = receipt;
    this.store = store;
  }

  @Override
  Path directory() {
    return prefix;
  }

  @Override
  public String lookUp(Value.Ref ref) {
    if (ref instanceof Value.Prefix) {
      return receipt.prefix();
    } else if (ref instanceof Value.CompilerPath compiler) {
      return compiler(receipt.compilers(), compiler.language(), receipt.recipe().toolchain());
    } else if (ref instanceof Value.DependencyRoot dependency) {
      return root(dependency.name(), rootOf(dependency.name(), receipt, new HashSet<>()));
    } else if (ref instanceof Value.Captured captured) {
      String value = receipt.captured().get(captured.name());
      if (value == null) {
        throw Failure.work(
                receipt.module()
                    + "'s module needs the value '"
                    + captured.name()
                    + "', which was never captured")
            .withFix("ladle install --rebuild " + receipt.module());
      }
      return value;
    }
    throw Failure.request(
            receipt.module()
                + "'s module uses a value that exists only during the build: "
                + ref.getClass().getSimpleName())
        .withFix("a module may use prefix, the compilers, dependencies' roots and captured values");
  }

  private Optional<String> rootOf(String name, Receipt of, Set<ModuleName> seen) {
    return of.dependencies().stream()
        .filter(used -> used.name().equalsIgnoreCase(name))
        .map(UsedDependency::root)
        .findFirst()
        .or(
            () ->
                of.build().modules().stream()
                    .map(Dependency.OnModule::module)
                    .filter(seen::add)
                    .flatMap(module -> store.layers().receipt(module).stream())
                    .flatMap(inner -> rootOf(name, inner, seen).stream())
                    .findFirst());
  }
}
