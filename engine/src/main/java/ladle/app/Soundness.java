package ladle.app;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import ladle.host.HostFacts;
import ladle.host.HostLibraries;
import ladle.model.Circumstances;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.ModuleName;
import ladle.model.Plan;
import ladle.model.Receipt;
import ladle.model.UsedDependency;
import ladle.store.Store;

/** What is wrong with installations, as far as it shows without reading or running their files. */
@Internal
public final class Soundness {
  private final HostLibraries hostLibraries = new HostLibraries();
  private final String arch = new HostFacts(Map.of()).arch();
  private final Store store;

  public Soundness(Store store) {
    this.store = store;
  }

  /** Those of the installations that a plan relies on. */
  public Map<ModuleName, Failure> faultsIn(Plan plan) {

    Map<ModuleName, Failure> faults = new LinkedHashMap<>();
    for (Plan.Node node : plan.reliedOn()) {
      store
          .layers()
          .receipt(node.module())
          .flatMap(store.layers()::fault)
          .ifPresent(fault -> faults.put(node.module(), fault));
    }
    return faults;
  }

  /** Those of the whole tree, one for each installation. */
  List<Failure> faultsInTree() {
    try {
      return faultsOfAll();
    } catch (Failure treeCannotBeRead) {
      return List.of(treeCannotBeRead);
    }
  }

  private List<Failure> faultsOfAll() {
    store.layers().requireAllBases();
    Map<ModuleName, Failure> faults = store.unrecovered();
    for (ModuleName module : store.installed()) {
      try {
        store
            .receipt(module)
            .flatMap(
                receipt ->
                    store.fault(receipt).or(() -> unloadable(receipt)).or(() -> unfitHost(receipt)))
            .ifPresent(fault -> faults.put(module, fault));
      } catch (Failure damagedReceipt) {
        faults.put(module, damagedReceipt);
      }
    }
    for (ModuleName module : store.withoutReceipt()) {
      faults.putIfAbsent(
          module,
          Failure.work("the receipt of " + module + " is gone")
              .withFix("put it back, or run  ladle install --rebuild " + module));
    }
    return List.copyOf(faults.values());
  }

  /** A sentence for each. */
  public List<String> problemsOf(Receipt receipt) {
    List<String> problems = new ArrayList<>();
    store.layers().fault(receipt).ifPresent(fault -> problems.add(fault.what()));
    lostDependencies(receipt).ifPresent(fault -> problems.add(fault.what()));
    problems.addAll(lacking(receipt));
    return problems;
  }

  /** The host's libraries and symbol versions that it needs, and that are gone. */
  public List<String> lacking(Receipt receipt) {
    Circumstances used = receipt.circumstances();
    // The nodes of another architecture have libraries of their own, which cannot be seen from
    // here.
    return used == null || !receipt.build().target().arch().equals(arch)
        ? List.of()
        : hostLibraries.lacking(used);
  }

  private Optional<Failure> unloadable(Receipt receipt) {
    ModuleName module = receipt.module();

    return store.moduleFilesOf(module).isEmpty() && !store.isBeingChanged(module)
        ? Optional.of(Failure.work(module + " has no module").withFix("ladle module " + module))
        : lostDependencies(receipt);
  }

  private Optional<Failure> lostDependencies(Receipt receipt) {
    // An external module may lie on the compute nodes alone.
    return store.lostDependencies(receipt).stream()
        .filter(used -> used.origin() != UsedDependency.Origin.EXTERNAL)
        .findFirst()
        .map(
            used ->
                Failure.work(receipt.module() + " needs " + used.module() + ", which is gone")
                    .withFix("install that again, or run  ladle uninstall " + receipt.module()));
  }

  private Optional<Failure> unfitHost(Receipt receipt) {
    List<String> lacks = lacking(receipt);
    return lacks.isEmpty()
        ? Optional.empty()
        : Optional.of(
            Failure.work(receipt.module() + " needs libraries that this host does not have")
                .withDetails(lacks)
                .withFix(
                    "install them again, or run  ladle install --rebuild " + receipt.module()));
  }
}
