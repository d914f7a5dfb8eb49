package ladle.app;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import ladle.host.CpuFlags;
import ladle.host.HostFacts;
import ladle.model.Circumstances;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Plan;
import ladle.model.Platform;
import ladle.model.Receipt;
import ladle.settings.BuildSettings;
import ladle.settings.Settings;
import ladle.store.Store;

/** Compares the CPU and -O level of installations with those that this command would build with. */
@Internal
public final class Tuning {
  private final HostFacts host;
  private final Store store;
  private final Events events;
  private final boolean cpuIsNamed;
  private final boolean levelIsNamed;
  private final boolean isForThisHost;
  private final String cpu;
  private final String level;

  public Tuning(Settings settings, HostFacts host, Store store, Events events) {
    this.host = host;
    this.store = store;
    this.events = events;
    this.cpuIsNamed = settings.isGiven(BuildSettings.CPU);
    this.levelIsNamed = settings.isGiven(BuildSettings.OPTIMIZE);
    this.isForThisHost = settings.get(BuildSettings.PLATFORM).equals("host");
    this.cpu = settings.get(BuildSettings.CPU);
    this.level = settings.get(BuildSettings.OPTIMIZE);
  }

  /** Absent for what Ladle did not compile. A receipt of release 0.1 may say only native. */
  public static Optional<String> cpuOf(Receipt receipt) {
    return isCompiled(receipt)
        ? Optional.of(recorded(receipt).map(Circumstances::cpu).orElse(askedCpu(receipt)))
        : Optional.empty();
  }

  public static Optional<String> optimizeOf(Receipt receipt) {
    return recorded(receipt).filter(used -> isCompiled(receipt)).map(Circumstances::optimize);
  }

  /** As in "znver3 -O2". */
  public static String describe(Receipt receipt) {
    return cpuOf(receipt).orElse("") + optimizeOf(receipt).map(used -> " -O" + used).orElse("");
  }

  /** The differences from what a flag or setting names, which are the same on every host. */
  public List<String> namedDifferences(Receipt receipt) {
    return differences(receipt, cpuIsNamed && !cpu.equals(askedCpu(receipt)), levelIsNamed);
  }

  /** With {@code elsewhere}, another host builds, so this one cannot tell what native means. */
  public void warnOfDifferences(Plan plan, boolean elsewhere) {
    boolean here = !elsewhere && isForThisHost;
    boolean cpuIsKnown = here || !cpu.equals(Platform.NATIVE);
    for (Plan.Node node : plan.reliedOn()) {
      if (node.requested() || cpuIsNamed || levelIsNamed) {
        receiptOf(node)
            .map(it -> node.requested() ? differences(it, cpuIsKnown, true) : namedDifferences(it))
            .ifPresent(
                found ->
                    warn(
                        node,
                        found,
                        store.layers().isInBase(node.module())
                            ? "name it with --rebuild to build a copy of your own"
                            : "name it with --rebuild to replace it"));
      }
    }
    for (Plan.Node node : plan.toBuild()) {
      if (node.state() == Plan.State.REBUILD) {
        receiptOf(node)
            .map(it -> differences(it, cpuIsKnown && !cpuIsNamed, !levelIsNamed))
            .ifPresent(found -> warn(node, found, "the rebuild changes that"));
      }
    }
  }

  /** What is named now, else what the installation has, less the defaults. */
  public List<String> flagsToRebuild(Optional<Receipt> receipt) {
    List<String> flags = new ArrayList<>();
    String wantedCpu = cpuIsNamed ? cpu : receipt.map(Tuning::askedCpu).orElse(cpu);
    if (cpuIsNamed || !wantedCpu.equals(cpu)) {
      Collections.addAll(flags, "--cpu", wantedCpu);
    }
    String wantedLevel = levelIsNamed ? level : receipt.flatMap(Tuning::optimizeOf).orElse(level);
    if (levelIsNamed || !wantedLevel.equals(level)) {
      Collections.addAll(flags, "--optimize", wantedLevel);
    }
    return flags;
  }

  private List<String> differences(Receipt receipt, boolean inCpu, boolean inLevel) {
    List<String> found = new ArrayList<>();
    cpuOf(receipt)
        .filter(used -> inCpu && !resolved(used).equals(resolved(cpu)))
        .ifPresent(
            used -> found.add("it was built for the CPU " + used + ", not " + resolved(cpu)));
    optimizeOf(receipt)
        .filter(used -> inLevel && !used.equals(level))
        .ifPresent(used -> found.add("it was built with -O" + used + ", not -O" + level));
    return found;
  }

  private String resolved(String name) {
    return CpuFlags.resolved(new Platform(host.arch(), name, List.of(), List.of()), host);
  }

  private void warn(Plan.Node node, List<String> differences, String consequence) {
    if (!differences.isEmpty()) {
      events.warn(node.module() + ": " + String.join("; ", differences) + "; " + consequence);
    }
  }

  private Optional<Receipt> receiptOf(Plan.Node node) {
    try {
      return store.layers().receipt(node.module());
    } catch (Failure toldByThePlanner) {
      return Optional.empty();
    }
  }

  private static boolean isCompiled(Receipt receipt) {
    return !receipt.adopted()
        && !receipt.recipe().conventions().prebuilt()
        && !receipt.recipe().steps().isEmpty();
  }

  private static String askedCpu(Receipt receipt) {
    return receipt.build().target().cpu();
  }

  private static Optional<Circumstances> recorded(Receipt receipt) {
    return Optional.ofNullable(receipt.circumstances());
  }
}
