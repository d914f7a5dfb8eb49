package ladle.schedule;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import ladle.model.Event;
import ladle.model.Events;
import ladle.model.ModuleName;
import ladle.model.Outcome;
import ladle.model.Plan;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** Which of a plan's builds wait, are ready, run or have ended. */
final class BuildQueue {
  private static final class Entry {
    final Plan.Node node;
    final int position;
    final List<Entry> dependents = new ArrayList<>();
    final List<ModuleName> needs = new ArrayList<>();

    /** Dependencies not yet built, and one more while the sources are not fetched. */
    int awaited = 1;

    /** How long the longest chain of builds that begins with this one should take. */
    long ahead;

    boolean fetched;
    boolean putOff;

    @Nullable Outcome outcome;

    Entry(Plan.Node node, int position) {
      this.node = node;
      this.position = position;
    }
  }

  private static final Comparator<Entry> MOST_URGENT_FIRST =
      Comparator.<Entry>comparingLong(entry -> -entry.ahead)
          .thenComparingInt(entry -> entry.position);

  /** Long enough to verify sources that are at hand, so that their size decides nothing. */
  private static final Duration HEAD_START = Duration.ofSeconds(2);

  private final long began = System.nanoTime();
  private final Map<ModuleName, Entry> entries = new LinkedHashMap<>();
  private final Queue<Entry> ready = new PriorityQueue<>(MOST_URGENT_FIRST);
  private final Set<Entry> running = new HashSet<>();
  private final boolean keepGoing;
  private final Events events;
  private int ended;
  private @Nullable String stopped;
  private @Nullable Throwable bug;

  BuildQueue(Plan plan, Estimates estimates, boolean keepGoing, Events events) {
    this.keepGoing = keepGoing;
    this.events = events;
    // An installed module between two builds still orders them.
    Map<ModuleName, Set<Entry>> nearestBuilds = new HashMap<>();
    for (Plan.Node node : plan.nodes()) {
      Set<Entry> before = new HashSet<>();
      node.needs()
          .forEach(need -> before.addAll(nearestBuilds.getOrDefault(need.module(), Set.of())));
      if (node.isToBuild()) {
        Entry entry = new Entry(node, entries.size());
        entries.put(node.module(), entry);
        entry.awaited += before.size();
        before.forEach(dependency -> dependency.dependents.add(entry));
        before.forEach(dependency -> entry.needs.add(dependency.node.module()));
        nearestBuilds.put(node.module(), Set.of(entry));
      } else {
        nearestBuilds.put(node.module(), before);
      }
    }
    List<Entry> lastFirst = new ArrayList<>(entries.values());
    Collections.reverse(lastFirst);
    Deque<Event.RunStarted.Build> builds = new ArrayDeque<>();
    for (Entry entry : lastFirst) {
      ModuleName module = entry.node.module();
      long own = estimates.millisOf(module);
      entry.ahead =
          own + entry.dependents.stream().mapToLong(dependent -> dependent.ahead).max().orElse(0);
      builds.addFirst(
          new Event.RunStarted.Build(module, entry.needs, own, estimates.isKnown(module)));
    }
    events.emit(new Event.RunStarted(List.copyOf(builds)));
  }

  List<Plan.Node> mostUrgentFirst() {
    return entries.values().stream().sorted(MOST_URGENT_FIRST).map(entry -> entry.node).toList();
  }

  /** False for one chain, in which each build needs the one before. */
  boolean hasIndependentBuilds() {
    List<Entry> all = List.copyOf(entries.values());
    return IntStream.range(1, all.size())
        .anyMatch(i -> !all.get(i - 1).dependents.contains(all.get(i)));
  }

  /** Waits until a build may start; false once none ever will and none is running. */
  synchronized boolean awaitReady() throws InterruptedException {
    while (stopped != null || ready.isEmpty()) {
      if (running.isEmpty() && (stopped != null || ended == entries.size())) {
        return false;
      }
      wait();
    }
    while (headStartLeft() > 0 && isMoreUrgentOneBeingFetched()) {
      TimeUnit.NANOSECONDS.timedWait(this, headStartLeft());
    }
    return true;
  }

  private long headStartLeft() {
    return HEAD_START.toNanos() - (System.nanoTime() - began);
  }

  private boolean isMoreUrgentOneBeingFetched() {
    return entries.values().stream()
        .filter(
            entry -> !entry.fetched && entry.awaited == 1 && entry.outcome == null && !entry.putOff)
        .anyMatch(entry -> MOST_URGENT_FIRST.compare(entry, ready.element()) < 0);
  }

  synchronized Optional<Plan.Node> take() {
    Optional<Entry> next = Optional.ofNullable(stopped == null ? ready.poll() : null);
    next.ifPresent(running::add);
    return next.map(entry -> entry.node);
  }

  synchronized void markFetched(Plan.Node node) {
    entryOf(node).fetched = true;
    release(entryOf(node));
  }

  /** Leaves it, and all that wait for it, to a later run. */
  synchronized void putOff(Plan.Node node) {
    Deque<Entry> waiting = new ArrayDeque<>(List.of(entryOf(node)));
    for (Entry next = waiting.poll(); next != null; next = waiting.poll()) {
      if (next.outcome == null && !next.putOff) {
        next.putOff = true;
        ended++;
        waiting.addAll(next.dependents);
      }
    }
    notifyAll();
  }

  /** Does the work and records its outcome. A bug in it stops the run, and is thrown at the end. */
  void finish(Plan.Node node, Supplier<Outcome> work) {
    Outcome outcome;
    try {
      outcome = work.get();
    } catch (RuntimeException | Error e) {
      synchronized (this) {
        bug = e;
      }
      outcome = Outcome.of(node.module(), Outcome.Status.FAIL, e.toString());
    }
    record(entryOf(node), outcome);
  }

  synchronized void stop(String reason) {
    if (stopped == null) {
      stopped = reason;
    }
    notifyAll();
  }

  synchronized List<Outcome> outcomes() {
    if (bug != null) {
      throw ExceptionUtils.asRuntimeException(bug);
    }
    entries.values().stream()
        .filter(entry -> stopped != null || !entry.putOff)
        .forEach(
            entry ->
                end(
                    entry,
                    Outcome.of(
                        entry.node.module(), Outcome.Status.SKIPPED, String.valueOf(stopped))));
    return entries.values().stream().flatMap(entry -> Stream.ofNullable(entry.outcome)).toList();
  }

  private synchronized void record(Entry entry, Outcome outcome) {
    running.remove(entry);
    if (!end(entry, outcome)) {
      return;
    }
    if (outcome.isInstalled()) {
      entry.dependents.forEach(this::release);
    } else {
      Deque<Entry> doomed = new ArrayDeque<>(entry.dependents);
      for (Entry next = doomed.poll(); next != null; next = doomed.poll()) {
        if (end(
            next,
            Outcome.of(
                next.node.module(),
                Outcome.Status.SKIPPED,
                "it needs " + outcome.module() + ", which failed"))) {
          doomed.addAll(next.dependents);
        }
      }
      if (!keepGoing) {
        stop("the run stopped when " + outcome.module() + " failed");
      }
    }
    notifyAll();
  }

  private boolean end(Entry entry, Outcome outcome) {
    if (entry.outcome != null) {
      return false;
    }
    entry.outcome = outcome;
    ended += entry.putOff ? 0 : 1;
    events.emit(new Event.BuildFinished(outcome));
    return true;
  }

  private void release(Entry entry) {
    if (--entry.awaited == 0 && entry.outcome == null) {
      ready.add(entry);
      notifyAll();
    }
  }

  private Entry entryOf(Plan.Node node) {
    return requireNonNull(entries.get(node.module()));
  }
}
