package ladle.binary;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ladle.host.CpuFeatures;
import ladle.host.CpuFlags;
import ladle.host.HostFacts;
import ladle.host.HostLibraries;
import ladle.model.Dependency;
import ladle.model.Internal;
import ladle.model.PlannedBuild;
import ladle.model.Platform;
import ladle.model.Provenance;
import ladle.model.Recipe;
import ladle.model.Sha256;

/** Whether an entry can stand for a build on this host. Each reason against it is a clause. */
@Internal
public final class Fit {
  /** CPUs whose code needs no more than the features that Ladle knows. */
  private static final Pattern PLAIN =
      Pattern.compile(
          "generic|x86-64(-v[234])?|core2|nehalem|(sandy|ivy)bridge|haswell|skylake-avx512|armv8-a|power8");

  private static final Pattern GENERATIONS = Pattern.compile("(znver|power)(\\d+) \\1(\\d+)");

  /**
   * A build, as a cache is asked for it.
   *
   * @param roots where its dependencies are or will be, by module, as far as that is known
   */
  @Internal
  public record Wanted(
      PlannedBuild build, String asked, String prefix, Map<String, String> roots) {}

  private final HostFacts host;
  private final HostLibraries libraries = new HostLibraries();

  public Fit(HostFacts host) {
    this.host = host;
  }

  String keyOf(Wanted wanted) {
    Platform target = wanted.build().target();
    return Entry.key(
        Sha256.of(wanted.asked()), wanted.prefix(), target.arch(), CpuFlags.resolved(target, host));
  }

  List<String> against(Entry entry, Wanted wanted) {
    List<String> clauses = new ArrayList<>();
    if (!entry.receipt().prefix().equals(wanted.prefix())) {
      clauses.add("it is for another prefix, " + entry.receipt().prefix());
    } else {
      entry.receipt().dependencies().stream()
          .filter(used -> used.role() == Dependency.Role.RUN)
          .filter(
              used ->
                  wanted.roots().containsKey(used.module())
                      ? !used.root().equals(wanted.roots().get(used.module()))
                      : !used.root().isEmpty() && Files.notExists(Path.of(used.root())))
          .forEach(used -> clauses.add("it needs " + used.module() + " in " + used.root()));
    }
    if (!entry.seen().asked().equals(Sha256.of(wanted.asked()))) {
      List<String> found = AskedDifferences.between(entry.asked(), wanted.asked().lines().toList());
      clauses.addAll(
          found.isEmpty()
              ? List.of("what it was built on, or the order of its steps, differs")
              : found);
    }
    clauses.addAll(revisedSince(entry, wanted.build().recipe()));
    clauses.addAll(againstHost(entry, wanted.build().target()));
    return clauses;
  }

  /** A kind raises its revision when older builds are wrong, even if no step changes. */
  static List<String> revisedSince(Entry entry, Recipe now) {
    List<Provenance.Definition> then = entry.receipt().recipe().origins().definitions();
    return now.origins().definitions().stream()
        .filter(
            kind ->
                then.stream()
                    .anyMatch(
                        old -> old.name().equals(kind.name()) && old.revision() < kind.revision()))
        .map(kind -> "it is older than revision " + kind.revision() + " of " + kind.name())
        .toList();
  }

  synchronized List<String> againstHost(Entry entry, Platform target) {
    String arch = entry.receipt().build().target().arch();
    if (!arch.equals(target.arch())) {
      return List.of("it is for " + arch);
    }
    List<String> clauses = new ArrayList<>(againstCpu(entry.seen().cpu(), target));
    entry.seen().hostLibraries().forEach(library -> clauses.addAll(libraries.unmetBy(library)));
    return clauses;
  }

  /** Among entries that fit, the one that makes the most of the CPU is the best. */
  int rank(Entry entry, Platform target) {
    String cpu = entry.seen().cpu();
    return cpu.equals(CpuFlags.resolved(target, host))
        ? Integer.MAX_VALUE
        : featuresOf(cpu, target).size();
  }

  private List<String> againstCpu(String cpu, Platform target) {
    String ours = CpuFlags.resolved(target, host);
    if (cpu.equals(ours)) {
      return List.of();
    }
    List<String> lacking = new ArrayList<>(featuresOf(cpu, target));
    lacking.removeAll(CpuFeatures.of(target));
    if (!lacking.isEmpty()) {
      List<String> names =
          lacking.stream()
              .map(
                  name ->
                      name.replaceFirst("avx512.*", "avx-512")
                          .replace("pni", "sse3")
                          .toUpperCase(Locale.ROOT))
              .distinct()
              .toList();
      return List.of("it needs " + String.join(", ", names) + ", which the CPU " + ours + " lacks");
    }
    Matcher line = GENERATIONS.matcher(cpu + " " + ours);
    boolean isForerunner =
        line.matches() && Integer.parseInt(line.group(2)) <= Integer.parseInt(line.group(3));
    return isForerunner || PLAIN.matcher(cpu).matches()
        ? List.of()
        : List.of("it is for the CPU " + cpu + ", whose own instructions " + ours + " may lack");
  }

  private static List<String> featuresOf(String cpu, Platform target) {
    return CpuFeatures.of(new Platform(target.arch(), cpu, List.of(), List.of()));
  }
}
