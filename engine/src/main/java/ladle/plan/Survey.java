package ladle.plan;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import ladle.model.Failure;
import ladle.model.Handover;
import ladle.model.Internal;
import ladle.model.ModuleName;
import ladle.model.Plan;
import ladle.model.RecipeFiles;

/**
 * How many recipes have no obstacle anywhere in their graph, and what blocks the others.
 *
 * @param causes in the order in which removing them helps most
 */
@Internal
public record Survey(int recipes, int buildable, List<Cause> causes, List<Blocked> blocked) {
  /**
   * Something that stops builds.
   *
   * @param blocks how many recipes have it in their graph
   * @param frees how many have nothing else, once the causes before it are gone
   * @param obstacles its occurrences, by the module or the file that has each
   */
  public record Cause(String cause, int blocks, int frees, Map<String, String> obstacles) {}

  /** A recipe, with the causes in its graph. */
  public record Blocked(String file, List<String> causes) {}

  /** Gathers the causes of a plan that may hold thousands of modules. */
  static final class Builder {
    private final Map<String, Integer> numbers = new HashMap<>();
    private final List<String> names = new ArrayList<>();
    private final List<Map<String, String>> obstacles = new ArrayList<>();
    private final Map<ModuleName, BitSet> ofModules = new HashMap<>();
    private final Map<String, BitSet> ofFiles = new TreeMap<>();

    Builder(Plan plan) {
      Map<ModuleName, Failure> conflicts = new HashMap<>();
      VersionConflicts.find(plan, conflicts::putIfAbsent);
      for (Plan.Node node : plan.nodes()) {
        BitSet causes = new BitSet();
        node.needs().forEach(need -> causes.or(of(need.module())));
        node.obstacles().forEach(obstacle -> causes.set(note(node.module().toString(), obstacle)));
        Handover handover =
            node.isToBuild() ? node.requireBuild().recipe().origins().handover() : null;
        if (handover != null) {
          causes.set(note(node.module().toString(), handover.reason()));
        }
        if (conflicts.containsKey(node.module())) {
          causes.set(note(node.module().toString(), conflicts.get(node.module()).getMessage()));
        }
        ofModules.put(node.module(), causes);
      }
    }

    private BitSet of(ModuleName module) {
      return requireNonNull(ofModules.get(module));
    }

    void planned(String spec, ModuleName module) {
      ofFiles.put(spec, of(module));
    }

    void failed(String spec, Failure failure) {
      String holder = RecipeFiles.isRecipe(spec) ? spec.substring(spec.lastIndexOf('/') + 1) : spec;
      BitSet cause = new BitSet();
      cause.set(note(holder, failure.getMessage()));
      ofFiles.put(spec, cause);
    }

    private int note(String holder, String obstacle) {
      int number =
          numbers.computeIfAbsent(
              Causes.of(obstacle),
              cause -> {
                names.add(cause);
                obstacles.add(new TreeMap<>());
                return names.size() - 1;
              });
      obstacles.get(number).putIfAbsent(holder, obstacle);
      return number;
    }

    Survey build() {
      List<Blocked> blocked = new ArrayList<>();
      Map<BitSet, Integer> alike = new HashMap<>();
      ofFiles.forEach(
          (file, causes) -> {
            if (!causes.isEmpty()) {
              blocked.add(
                  new Blocked(file, causes.stream().mapToObj(names::get).sorted().toList()));
              alike.merge(causes, 1, Integer::sum);
            }
          });
      return new Survey(ofFiles.size(), ofFiles.size() - blocked.size(), ranked(alike), blocked);
    }

    private List<Cause> ranked(Map<BitSet, Integer> alike) {
      List<Cause> ranked = new ArrayList<>();
      Map<BitSet, Integer> left = alike;
      while (!left.isEmpty()) {
        int next = mostHelpful(left);
        int blocks = 0;
        Map<BitSet, Integer> after = new HashMap<>();
        for (Map.Entry<BitSet, Integer> group : left.entrySet()) {
          BitSet rest = (BitSet) group.getKey().clone();
          blocks += rest.get(next) ? group.getValue() : 0;
          rest.clear(next);
          after.merge(rest, group.getValue(), Integer::sum);
        }
        int frees = requireNonNullElse(after.remove(new BitSet()), 0);
        ranked.add(new Cause(names.get(next), blocks, frees, obstacles.get(next)));
        left = after;
      }
      return ranked;
    }

    /** A recipe with several causes counts for a part of each, or one under all would come last. */
    private int mostHelpful(Map<BitSet, Integer> alike) {
      double[] help = new double[names.size()];
      alike.forEach(
          (causes, count) -> {
            double part = (double) count / causes.cardinality();
            causes.stream().forEach(cause -> help[cause] += part);
          });
      int best = 0;
      for (int cause = 1; cause < help.length; cause++) {
        best = help[cause] > help[best] ? cause : best;
      }
      return best;
    }
  }
}
