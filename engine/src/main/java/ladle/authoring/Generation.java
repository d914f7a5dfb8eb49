package ladle.authoring;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import ladle.catalog.Description;
import ladle.catalog.RecipeIndex;
import ladle.model.Dependency;
import ladle.model.Versions;

/** Gives a .eb file's dependencies the versions that its toolchain's generation has files for. */
final class Generation {
  private final RecipeIndex index;
  private final List<String> moved = new ArrayList<>();
  private final Map<String, String> unmoved = new LinkedHashMap<>();

  Generation(RecipeIndex index) {
    this.index = index;
  }

  List<String> moved() {
    return moved;
  }

  /** A sentence for each dependency that is left for the author. */
  List<String> unmoved() {
    return List.copyOf(unmoved.values());
  }

  /** Returns whether it changed the text. A suffix may then name another version, so ask again. */
  boolean adapt(Description file, RecipeText text) {
    int before = moved.size();
    unmoved.clear();
    List<String> labels =
        file.toolchains().stream()
            .map(each -> each.moduleFor("x", "0", "").version().substring(1))
            .toList();
    for (Dependency need : file.outline().dependencies()) {
      String old = file.versions().getOrDefault(need.name(), "");
      String label =
          labels.stream()
              .filter(each -> need.label().startsWith(old + each))
              .findFirst()
              .orElse(null);
      if (label == null || !(need instanceof Dependency.OnModule)) {
        continue;
      }
      String suffix = need.label().substring(old.length() + label.length());
      String version = newest(need.name(), labels, suffix).orElse(null);
      if (version == null) {
        unmoved.put(need.name(), need.name() + " has no recipe for " + file.outline().toolchain());
      } else if (!version.equals(old) && text.setDependency(need.name(), old, version)) {
        moved.add(need.name() + " " + old + " -> " + version);
      } else if (!version.equals(old)) {
        unmoved.put(
            need.name(),
            need.name()
                + " should be "
                + version
                + ", but its version is not written beside its name");
      }
    }
    return moved.size() > before;
  }

  private Optional<String> newest(String name, List<String> labels, String suffix) {
    return index.versionsOf(name, true).stream()
        .flatMap(
            full ->
                labels.stream()
                    .filter(label -> full.endsWith(label + suffix))
                    .map(
                        label ->
                            full.substring(0, full.length() - label.length() - suffix.length())))
        .filter(version -> !version.matches(".*-[A-Za-z].*"))
        .max(Versions::compare);
  }
}
