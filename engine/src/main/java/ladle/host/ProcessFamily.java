package ladle.host;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import ladle.model.Failure;

/**
 * All that one build started. A daemon may leave its session or clear its environment, so members
 * are found by either, and by descent.
 */
final class ProcessFamily {
  static final String VARIABLE = "_LADLE_BUILD";

  private static final Duration GRACE = Duration.ofSeconds(2);
  private static final Duration PATIENCE = Duration.ofSeconds(30);
  private static final Duration BEFORE_IDS_RETURN = Duration.ofSeconds(2);

  private final String marker;
  private final Set<Long> sessions = new HashSet<>();
  private final Set<String> bystanders;
  private final long born = System.nanoTime();

  /**
   * {@code bystanders} ran before the first member did, which spares a short build reading them.
   */
  ProcessFamily(String token, Set<String> bystanders) {
    this.marker = VARIABLE + "=" + token;
    this.bystanders = bystanders;
  }

  String marker() {
    return marker;
  }

  void addSession(long session) {
    sessions.add(session);
  }

  /** The sessions that had members when last seen. The id of an empty one may be given out anew. */
  Set<Long> sessions() {
    return Set.copyOf(sessions);
  }

  List<ProcessTable.Entry> members() {
    Set<String> pids = ProcessTable.pids();
    if (System.nanoTime() - born < BEFORE_IDS_RETURN.toNanos()) {
      pids.removeAll(bystanders);
    }
    ProcessTable.Entry self = ProcessTable.entry("self").orElseThrow();
    List<ProcessTable.Entry> others = new ArrayList<>();
    for (String pid : pids) {
      ProcessTable.Entry entry = ProcessTable.entry(pid).orElse(self);
      if (entry.session() != self.session()) {
        others.add(entry);
        if (!sessions.contains(entry.session())
            && ProcessTable.hasInEnvironment(entry.pid(), marker)) {
          sessions.add(entry.session());
        }
      }
    }
    List<ProcessTable.Entry> members = new ArrayList<>();
    Set<Long> parents = new HashSet<>();
    for (int known = -1; known < members.size(); ) {
      known = members.size();
      for (ProcessTable.Entry entry : others) {
        if ((sessions.contains(entry.session()) || parents.contains(entry.parent()))
            && parents.add(entry.pid())) {
          members.add(entry);
          sessions.add(entry.session());
        }
      }
    }
    sessions.clear();
    for (ProcessTable.Entry member : members) {
      sessions.add(member.session());
    }
    return members;
  }

  /** Asks all members to end, then makes them. An interrupt does not cut this short. */
  void end() {
    long start = System.nanoTime();
    Set<Long> asked = new HashSet<>();
    for (List<ProcessTable.Entry> left = members(); !left.isEmpty(); left = members()) {
      long waited = System.nanoTime() - start;
      if (waited > PATIENCE.toNanos()) {
        throw Failure.work("process " + left.get(0).pid() + " of the build cannot be ended")
            .withFix("end it, then run any ladle command to finish the clean-up");
      }
      for (ProcessTable.Entry member : left) {
        if (waited > GRACE.toNanos()) {
          ProcessHandle.of(member.pid()).ifPresent(ProcessHandle::destroyForcibly);
        } else if (asked.add(member.pid())) {
          ProcessHandle.of(member.pid()).ifPresent(ProcessHandle::destroy);
        }
      }
      pause();
    }
  }

  private static void pause() {
    boolean interrupted = Thread.interrupted();
    try {
      Thread.sleep(10);
    } catch (InterruptedException e) {
      interrupted = true;
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
