package ladle.build;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import ladle.model.Extension;
import ladle.model.Step;

/** Which of a run of extensions wait, may start, run or are built. */
final class ExtensionQueue {
  /** One extension with its steps. */
  static final class Item {
    final String name;
    final List<Step> steps = new ArrayList<>();
    private final List<Item> needs = new ArrayList<>();

    /** It starts after all before it, and nothing runs beside it. */
    private boolean alone;

    /** Whether it has had the place that it has in a build of one after another. */
    private boolean inTurn;

    private boolean worked;
    private boolean retried;

    private Item(String name) {
      this.name = name;
    }

    String key() {
      return steps.get(0).name();
    }

    /** What it did earlier does not count if it is tried again, or what it needs was built anew. */
    boolean startsOver() {
      return retried || needs.stream().anyMatch(need -> need.worked);
    }
  }

  private final List<Item> waiting = new ArrayList<>();
  private final List<Item> all = new ArrayList<>();
  private final List<Item> running = new ArrayList<>();
  private final Set<Item> built = new HashSet<>();

  /** Each of the steps has an extension. */
  ExtensionQueue(List<Step> steps, Scope scope) throws IOException {
    Extension last = null;
    for (Step step : steps) {
      Extension extension = step.extension();
      if (extension != null && !extension.equals(last)) {
        add(extension, ExtensionNeeds.of(extension, scope));
        last = extension;
      }
      all.get(all.size() - 1).steps.add(step);
    }
    waiting.addAll(all);
  }

  private void add(Extension extension, Optional<Set<String>> named) {
    Item item = new Item(extension.name());
    item.alone = named.isEmpty();
    for (Item earlier : all) {
      String key = ExtensionNeeds.key(earlier.name);
      if (earlier.alone
          || key.equals(ExtensionNeeds.key(item.name))
          || named.map(names -> names.contains(key)).orElse(true)) {
        item.needs.add(earlier);
      }
    }
    all.add(item);
  }

  List<Item> all() {
    return all;
  }

  List<Item> running() {
    return running;
  }

  int builtCount() {
    return built.size();
  }

  boolean isDone() {
    return built.size() == all.size();
  }

  /** The first that may start now. */
  Optional<Item> next() {
    if (running.stream().anyMatch(item -> item.alone)) {
      return Optional.empty();
    }
    for (Item item : waiting) {
      if (item.alone) {
        return Optional.of(item).filter(first -> first == waiting.get(0) && running.isEmpty());
      } else if (built.containsAll(item.needs)) {
        return Optional.of(item);
      }
    }
    return Optional.empty();
  }

  void start(Item item) {
    item.inTurn = item == waiting.get(0) && running.isEmpty();
    running.forEach(other -> other.inTurn = false);
    waiting.remove(item);
    running.add(item);
  }

  void markBuilt(Item item, boolean worked) {
    item.worked = worked;
    running.remove(item);
    built.add(item);
  }

  /**
   * Returns whether it gets another try, in its turn: its files may have left out a need, or
   * another's installing may have disturbed it.
   */
  boolean markFailed(Item item) {
    running.remove(item);
    if (item.inTurn) {
      return false;
    }
    item.alone = true;
    item.retried = true;
    waiting.add(item);
    waiting.sort((one, other) -> all.indexOf(one) - all.indexOf(other));
    return true;
  }
}
