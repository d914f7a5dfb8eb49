package ladle.build;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import ladle.build.ExtensionQueue.Item;
import ladle.model.Event;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.model.ModuleName;
import ladle.model.Recipe;
import ladle.model.Step;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Builds extensions at once, each on a job slot. The one on the build's own slot writes to its log;
 * what the others print is added whole, between two of those.
 */
final class ExtensionRunner {
  /** Runs an extension's steps, and returns whether any was left to do. */
  interface Work {
    boolean build(Item extension, ActionRunner actions) throws IOException;
  }

  private record Ended(
      Item item, ActionRunner actions, boolean worked, @Nullable Throwable fault) {}

  /** Make gives a slot back without telling anyone. */
  private static final long SLOT_POLL_MILLIS = 100;

  private static final long STACK_BYTES = 8L << 20;

  private final ModuleName module;
  private final int total;
  private final ActionRunner own;
  private final Slots slots;
  private final Events events;
  private final Path folder;
  private final BlockingQueue<Ended> ended = new LinkedBlockingQueue<>();
  private final Deque<ActionRunner> idle = new ArrayDeque<>();
  private final List<ActionRunner> unlogged = new ArrayList<>();
  private boolean ownIsBusy;
  private int logs;
  private int builtBefore;

  ExtensionRunner(Recipe recipe, ActionRunner own, Slots slots, Events events, Path folder) {
    this.module = recipe.module();
    this.total =
        (int)
            recipe.steps().stream()
                .map(Step::extension)
                .filter(Objects::nonNull)
                .distinct()
                .count();
    this.own = own;
    this.slots = slots;
    this.events = events;
    this.folder = folder;
  }

  void run(ExtensionQueue queue, Work work) throws IOException {
    ExecutorService threads =
        Executors.newCachedThreadPool(task -> new Thread(null, task, "extension", STACK_BYTES));
    try {
      while (!queue.isDone()) {
        startWhatFits(queue, work, threads);
        Ended one = ended.poll(SLOT_POLL_MILLIS, TimeUnit.MILLISECONDS);
        if (one != null) {
          settle(one, queue);
        }
      }
      builtBefore += queue.builtCount();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Failure.work("interrupted");
    } finally {
      end(threads);
    }
  }

  private void startWhatFits(ExtensionQueue queue, Work work, ExecutorService threads)
      throws IOException {
    for (Optional<Item> next = queue.next(); next.isPresent(); next = queue.next()) {
      Optional<Slots.Loan> slot = ownIsBusy ? slots.spare() : Optional.of(() -> 1);
      if (slot.isEmpty()) {
        return;
      }
      ActionRunner actions = ownIsBusy ? aside() : own;
      ownIsBusy = true;
      Item item = next.get();
      queue.start(item);
      announce(queue);
      threads.execute(() -> ended.add(attempt(item, actions, slot.get(), work)));
    }
  }

  private ActionRunner aside() throws IOException {
    Path log = folder.resolve("extension-" + ++logs + ".log");
    Files.write(log, new byte[0]);
    return idle.isEmpty() ? own.beside(log) : idle.pop().loggingTo(log);
  }

  private static Ended attempt(Item item, ActionRunner actions, Slots.Loan slot, Work work) {
    try (slot) {
      return new Ended(item, actions, work.build(item, actions), null);
    } catch (IOException | RuntimeException | Error fault) {
      return new Ended(item, actions, true, fault);
    }
  }

  private void settle(Ended one, ExtensionQueue queue) throws IOException {
    if (one.actions() == own) {
      ownIsBusy = false;
    } else {
      idle.push(one.actions());
      unlogged.add(one.actions());
    }
    if (one.fault() == null) {
      queue.markBuilt(one.item(), one.worked());
    } else if (queue.markFailed(one.item())) {
      one.actions().forgetFailure();
      one.actions().log().line(one.item().name + " failed beside others, and is tried again alone");
    } else {
      throw ExceptionUtils.asRuntimeException(one.fault());
    }
    if (!ownIsBusy) {
      for (ActionRunner each : unlogged) {
        own.log().absorb(each.log());
      }
      unlogged.clear();
    }
    announce(queue);
  }

  private void announce(ExtensionQueue queue) {
    List<String> running = queue.running().stream().map(item -> item.name).toList();
    events.emit(new Event.Extensions(module, builtBefore + queue.builtCount(), total, running));
  }

  /** Nothing may run once the build has been rolled back. */
  private static void end(ExecutorService threads) {
    boolean interrupted = Thread.interrupted();
    threads.shutdownNow();
    while (!threads.isTerminated()) {
      try {
        threads.awaitTermination(1, TimeUnit.DAYS);
      } catch (InterruptedException secondSignal) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
