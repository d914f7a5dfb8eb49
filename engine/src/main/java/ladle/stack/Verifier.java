package ladle.stack;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import ladle.model.CheckResult;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.ModuleName;
import ladle.model.Receipt;
import ladle.store.Layers;
import ladle.store.Manifest;
import ladle.store.Store;

/** Checks that an installation is still what was installed, and still works. */
public final class Verifier {
  /** Something wrong, such as "changed" for lib/libz.so.1. */
  public record Problem(String kind, String subject) {}

  /** What was found; {@code files} is how many paths the manifest lists. */
  public record Verdict(
      ModuleName module, boolean ok, int files, List<Problem> problems, List<CheckResult> checks) {}

  private final Store store;
  private final Function<Receipt, List<CheckResult>> checks;
  private final Function<Receipt, List<String>> lacking;

  /** {@code checks} runs a receipt's checks, the search for unresolved libraries among them. */
  public Verifier(Store store, Function<Receipt, List<CheckResult>> checks) {
    this(store, checks, receipt -> List.of());
  }

  /** {@code lacking} tells which of the host's libraries in a receipt are gone. */
  @Internal
  public Verifier(
      Store store,
      Function<Receipt, List<CheckResult>> checks,
      Function<Receipt, List<String>> lacking) {
    this.store = store;
    this.checks = checks;
    this.lacking = lacking;
  }

  public Verdict verify(ModuleName module) {
    List<Problem> problems = new ArrayList<>();
    List<CheckResult> results = List.of();
    int files = 0;
    Optional<Failure> barrier = store.layers().barrier(module);
    if (barrier.isPresent()) {
      return new Verdict(
          module, false, 0, List.of(new Problem("cannot verify", barrier.get().what())), results);
    }
    try {
      Receipt receipt =
          store.receipt(module).orElseThrow(() -> Failure.work("it was removed meanwhile"));
      problems.addAll(missingParts(receipt));
      store.layers().groupOf(module).ifPresent(group -> problems.addAll(openParts(module, group)));
      if (Files.isDirectory(Path.of(receipt.prefix()))) {
        Manifest manifest =
            store.manifest(module).orElseThrow(() -> Failure.work("its manifest is gone"));
        files = manifest.entries().size();
        problems.addAll(changedFiles(manifest, Path.of(receipt.prefix())));
        results = checksOf(receipt);
      }
    } catch (Failure failure) {
      problems.add(new Problem("cannot verify", failure.getMessage()));
    }
    boolean ok =
        problems.isEmpty()
            && results.stream().noneMatch(check -> check.status() == CheckResult.Status.FAILED);
    if (!ok && store.isBeingChanged(module) && !store.unrecovered().containsKey(module)) {
      problems.add(0, new Problem("being changed", "verify it again when that command has ended"));
    }
    return new Verdict(module, ok, files, problems, results);
  }

  /** They would fail for a user who cannot read all that it loads. */
  private List<CheckResult> checksOf(Receipt receipt) {
    Layers layers = store.layers();
    return layers.loadedBy(List.of(receipt.module())).stream()
        .flatMap(loaded -> layers.barrier(loaded.module()).stream())
        .findFirst()
        .map(why -> List.of(new CheckResult("all", CheckResult.Status.SKIPPED, why.what())))
        .orElseGet(() -> checks.apply(receipt));
  }

  private List<Problem> openParts(ModuleName module, String group) {
    return store.openParts(module, group).stream()
        .map(path -> new Problem("not restricted", path + " is open outside the group " + group))
        .toList();
  }

  private List<Problem> missingParts(Receipt receipt) {
    List<Problem> problems = new ArrayList<>();
    if (!Files.isDirectory(Path.of(receipt.prefix()))) {
      problems.add(new Problem("missing", receipt.prefix()));
    }
    store
        .fault(receipt)
        .ifPresent(fault -> problems.add(new Problem("broken", fault.getMessage())));
    lacking.apply(receipt).forEach(lack -> problems.add(new Problem("host library", lack)));
    // A site may drop a whole tree of modules, as long as one is left to load.
    if (store.moduleFilesOf(receipt.module()).isEmpty()) {
      problems.add(
          new Problem("no module", "write it again with  ladle module " + receipt.module()));
    }
    store
        .lostDependencies(receipt)
        .forEach(used -> problems.add(new Problem("missing dependency", used.module())));
    store.layers().changesIn(receipt.borrowed()).stream()
        .filter(
            change ->
                change.borrowed().neededToRun() && !store.isInstalled(change.borrowed().module()))
        .forEach(change -> problems.add(new Problem("base", change.what())));
    return problems;
  }

  private static List<Problem> changedFiles(Manifest manifest, Path prefix) {
    Manifest.Differences differences;
    try {
      differences = manifest.compareWith(prefix);
    } catch (IOException e) {
      throw Failure.io("read " + prefix, e);
    }
    List<Problem> problems = new ArrayList<>();
    differences.missing().forEach(path -> problems.add(new Problem("missing", path)));
    differences.changed().forEach(path -> problems.add(new Problem("changed", path)));
    differences.modeChanged().forEach(path -> problems.add(new Problem("mode changed", path)));
    // Python leaves its byte code beside whatever it imports.
    differences.added().stream()
        .filter(path -> !("/" + path + "/").contains("/__pycache__/"))
        .forEach(path -> problems.add(new Problem("added", path)));
    return problems;
  }
}
