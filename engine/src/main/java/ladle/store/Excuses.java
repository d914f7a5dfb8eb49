package ladle.store;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Collectors;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.ModuleName;

/** The dependents that a rebuild may break because their own follows, and those that it did. */
@Internal
public final class Excuses {
  private record Broken(ModuleName by, String line) {}

  private final Set<ModuleName> ahead = ConcurrentHashMap.newKeySet();
  private final Map<ModuleName, Broken> broken = new ConcurrentSkipListMap<>();

  Excuses() {}

  void expect(Collection<ModuleName> modules) {
    ahead.addAll(modules);
  }

  boolean covers(ModuleName dependent) {
    return ahead.contains(dependent);
  }

  void note(ModuleName rebuilt, Map<ModuleName, String> lines) {
    lines.forEach((dependent, line) -> broken.put(dependent, new Broken(rebuilt, line)));
  }

  /** For the end of a run in which these were not built after all. */
  public Optional<Failure> leftBroken(Collection<ModuleName> unbuilt) {
    List<Broken> left =
        broken.entrySet().stream()
            .filter(each -> unbuilt.contains(each.getKey()))
            .map(Map.Entry::getValue)
            .toList();
    String causes =
        left.stream().map(each -> each.by().toString()).distinct().collect(Collectors.joining(" "));
    return left.isEmpty()
        ? Optional.empty()
        : Optional.of(
            Failure.work("dependents that were not rebuilt are now broken")
                .withDetails(left.stream().map(Broken::line).toList())
                .withFix("rebuild them, or run  ladle rollback --dependents " + causes));
  }
}
