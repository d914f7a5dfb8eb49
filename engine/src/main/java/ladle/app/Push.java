package ladle.app;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import ladle.binary.Pusher;
import ladle.model.Dependency;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.ModuleName;
import ladle.model.Receipt;
import ladle.model.Units;
import ladle.stack.Installations;
import org.jspecify.annotations.Nullable;

/** Stores installations in a binary cache, each after what it needs to run. */
@Internal
public final class Push {
  /** No {@code bytes} were sent of one that the cache had, or that has an {@code error}. */
  @Internal
  public record Pushed(ModuleName module, long bytes, @Nullable String error) {}

  private final Pusher pusher;
  private final Supplier<Installations> installations;
  private final Events events;
  private final Set<ModuleName> seenTo = new HashSet<>();
  private final Set<String> told = new HashSet<>();

  public Push(Pusher pusher, Supplier<Installations> installations, Events events) {
    this.pusher = pusher;
    this.installations = installations;
    this.events = events;
  }

  /** Sends nothing if one of the named cannot go, or if what is restricted is not among them. */
  public List<Pushed> run(List<ModuleName> named, boolean forced) {
    List<Receipt> all = Shipment.of(named, installations.get());
    for (Receipt receipt : all) {
      Optional<String> obstacle = Pusher.obstacleOf(receipt);
      if (obstacle.isPresent() && named.contains(receipt.module())) {
        throw Failure.work(receipt.module() + " cannot be pushed: " + obstacle.get());
      }
    }
    return push(all, forced, events::error);
  }

  /** Passes over what is restricted. */
  public List<Pushed> all(List<ModuleName> modules, boolean forced) {
    return push(open(modules), forced, events::error);
  }

  /** For a build that has just ended, which no trouble here may turn into a failure. */
  public synchronized void after(ModuleName built) {
    push(open(List.of(built)), false, this::warnOnce);
  }

  /** Each build tries again, with what it needs, since the place may be back by then. */
  private void warnOnce(Failure failure) {
    if (told.add(failure.what())) {
      events.warn(failure.getMessage());
    }
  }

  private List<Receipt> open(List<ModuleName> modules) {
    List<Receipt> all =
        new ArrayList<>(installations.get().withDependencies(modules, Set.of(Dependency.Role.RUN)));
    all.stream()
        .filter(receipt -> isRestricted(receipt) && seenTo.add(receipt.module()))
        .forEach(
            receipt -> events.notice(receipt.module() + " is restricted, so it is not pushed"));
    all.removeIf(receipt -> seenTo.contains(receipt.module()));
    return all;
  }

  /** One that fails does not hold up the others, unless the place is down. */
  private List<Pushed> push(List<Receipt> receipts, boolean forced, Consumer<Failure> complain) {
    List<Pushed> pushed = new ArrayList<>();
    for (Receipt receipt : receipts) {
      ModuleName module = receipt.module();
      Optional<String> obstacle = Pusher.obstacleOf(receipt);
      try {
        if (obstacle.isPresent()) {
          events.warn(module + " is left out: " + obstacle.get());
        } else {
          long bytes = pusher.push(receipt, forced);
          pushed.add(new Pushed(module, bytes, null));
          if (bytes > 0) {
            events.notice(module + ": pushed " + Units.size(bytes));
          }
        }
        seenTo.add(module);
      } catch (Pusher.Unreachable down) {
        String why = String.valueOf(down.getMessage());
        complain.accept(Failure.work(why).withFix("once it is back, ladle push sends the rest"));
        receipts
            .subList(receipts.indexOf(receipt), receipts.size())
            .forEach(left -> pushed.add(new Pushed(left.module(), 0, why)));
        break;
      } catch (Failure failure) {
        complain.accept(failure);
        pushed.add(new Pushed(module, 0, failure.what()));
        if (Thread.currentThread().isInterrupted()) {
          break;
        }
      }
    }
    return pushed;
  }

  private static boolean isRestricted(Receipt receipt) {
    return receipt.recipe().ruled().group() != null;
  }
}
