package ladle.app;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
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

/** Stores installations in a binary cache, each after what it needs to run. */
@Internal
public final class Push {
  /** No {@code bytes} were sent of one that the cache had. */
  @Internal
  public record Pushed(ModuleName module, long bytes) {}

  private final Pusher pusher;
  private final Supplier<Installations> installations;
  private final Events events;
  private final Set<ModuleName> seenTo = new HashSet<>();

  public Push(Pusher pusher, Supplier<Installations> installations, Events events) {
    this.pusher = pusher;
    this.installations = installations;
    this.events = events;
  }

  /** Sends nothing if one of the named cannot go, or if what is restricted is not among them. */
  public List<Pushed> run(List<ModuleName> named) {
    List<Receipt> all = Shipment.of(named, installations.get());
    for (Receipt receipt : all) {
      Optional<String> obstacle = Pusher.obstacleOf(receipt);
      if (obstacle.isPresent() && named.contains(receipt.module())) {
        throw Failure.work(receipt.module() + " cannot be pushed: " + obstacle.get());
      }
    }
    return push(all);
  }

  /** Passes over what is restricted, and what this command has pushed. */
  public synchronized List<Pushed> all(List<ModuleName> modules) {
    List<Receipt> all =
        new ArrayList<>(installations.get().withDependencies(modules, Set.of(Dependency.Role.RUN)));
    all.removeIf(receipt -> !seenTo.add(receipt.module()));
    all.stream()
        .filter(Push::isRestricted)
        .forEach(
            receipt -> events.notice(receipt.module() + " is restricted, so it is not pushed"));
    all.removeIf(Push::isRestricted);
    return push(all);
  }

  /** For a build that has just ended, which no trouble here may turn into a failure. */
  public void after(ModuleName built) {
    try {
      all(List.of(built));
    } catch (Failure failure) {
      events.warn(failure.getMessage());
    }
  }

  private List<Pushed> push(List<Receipt> receipts) {
    List<Pushed> pushed = new ArrayList<>();
    for (Receipt receipt : receipts) {
      Optional<String> obstacle = Pusher.obstacleOf(receipt);
      if (obstacle.isPresent()) {
        events.warn(receipt.module() + " is left out: " + obstacle.get());
        continue;
      }
      long bytes = pusher.push(receipt);
      pushed.add(new Pushed(receipt.module(), bytes));
      if (bytes > 0) {
        events.notice(receipt.module() + ": pushed " + Units.size(bytes));
      }
    }
    return pushed;
  }

  private static boolean isRestricted(Receipt receipt) {
    return receipt.recipe().ruled().group() != null;
  }
}
