package ladle.cli;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import ladle.model.Event;
import ladle.model.ModuleName;
import ladle.model.Outcome;
import ladle.model.Units;

/** How far a run of builds has come, and how long the rest should take at its pace so far. */
final class RunProgress {
  /** A build that outlasts a known time is taken to be nearly done. */
  private static final double NEARLY = 0.9;

  private final Map<ModuleName, Event.RunStarted.Build> left = new LinkedHashMap<>();
  private final Map<ModuleName, Long> startedAt = new HashMap<>();
  private final int total;
  private int installed;
  private long mostAtOnce = 1;
  private long expectedOfEnded;
  private long tookOfEnded;

  RunProgress(Event.RunStarted run) {
    run.builds().forEach(build -> left.put(build.module(), build));
    total = left.size();
  }

  void started(ModuleName module, long nowMillis) {
    startedAt.put(module, nowMillis);
  }

  void ended(Outcome outcome) {
    Event.RunStarted.Build build = left.remove(outcome.module());
    installed += outcome.isInstalled() ? 1 : 0;
    if (build != null && outcome.status() == Outcome.Status.SUCCESS) {
      expectedOfEnded += build.millis();
      tookOfEnded += outcome.millis();
    }
  }

  boolean isWorthShowing() {
    return total > 1 && !left.isEmpty();
  }

  String line(long nowMillis) {
    String count = installed + " of " + total + " installed";
    boolean guesses = left.values().stream().noneMatch(Event.RunStarted.Build::isKnown);
    return guesses && expectedOfEnded == 0
        ? count
        : count + ", about " + Units.duration(millisLeft(nowMillis)) + " left";
  }

  /** Builds that run together share the cores, as they did when their times were taken. */
  private long millisLeft(long nowMillis) {
    Map<ModuleName, Double> ends = new HashMap<>();
    double longest = 0;
    double work = 0;
    for (Event.RunStarted.Build build : left.values()) {
      double expected = build.millis() * pace();
      long spent = nowMillis - startedAt.getOrDefault(build.module(), nowMillis);
      // One that outlasts a mere guess may well be a long one, and gets as long again.
      double rest =
          !build.isKnown() && spent > expected
              ? (double) spent
              : expected - Math.min((double) spent, expected * NEARLY);
      double end =
          rest
              + build.needs().stream()
                  .mapToDouble(need -> ends.getOrDefault(need, 0.0))
                  .max()
                  .orElse(0);
      ends.put(build.module(), end);
      longest = Math.max(longest, end);
      work += rest;
    }
    long running = left.keySet().stream().filter(startedAt::containsKey).count();
    mostAtOnce = Math.max(mostAtOnce, running);
    return Math.round(Math.max(longest, work / mostAtOnce) / 1000) * 1000;
  }

  private double pace() {
    return expectedOfEnded == 0 ? 1 : (double) tookOfEnded / expectedOfEnded;
  }
}
