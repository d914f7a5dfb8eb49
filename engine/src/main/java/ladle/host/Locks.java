package ladle.host;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import ladle.model.Failure;
import ladle.model.Internal;
import org.jspecify.annotations.Nullable;

/**
 * Named locks in one folder, which exclude threads, processes and hosts alike. A set of locks is
 * taken whole or not at all, so waiting never holds anything and cannot deadlock.
 *
 * <p>Where the file system's locks are missing or stop at the host, leases are used. The first host
 * to need them makes the folder {@code leases}, and from then on all hosts take them too.
 */
public final class Locks {
  /** Locks that are held until closed. */
  public static final class Held implements AutoCloseable {
    private final List<KernelLock> kernelLocks = new ArrayList<>();
    private final List<Lease> leases = new ArrayList<>();

    private Held() {}

    /** False if a lease ran out and another host took over. */
    public boolean isIntact() {
      for (Lease lease : leases) {
        if (!lease.isHeld()) {
          return false;
        }
      }
      return true;
    }

    @Override
    public void close() {
      try {
        while (!kernelLocks.isEmpty()) {
          kernelLocks.remove(kernelLocks.size() - 1).release();
        }
        while (!leases.isEmpty()) {
          leases.remove(leases.size() - 1).release();
        }
      } catch (IOException e) {
        throw Failure.io("release a lock", e);
      }
    }
  }

  private static final long LONGEST_PAUSE_MILLIS = 250;

  private final Path folder;
  private final Sharing sharing;
  private volatile @Nullable Path realFolder;

  public Locks(Path folder, Sharing sharing) {
    this.folder = folder;
    this.sharing = sharing;
  }

  /** Waits as long as it takes; {@code onWait} hears once which name is in use. */
  public Held take(String exclusive, Collection<String> shared, Consumer<String> onWait)
      throws IOException {
    return await(exclusive, shared, onWait);
  }

  /** The same for one lock that others may hold too. */
  @Internal
  public Held takeShared(String name, Consumer<String> onWait) throws IOException {
    return await(null, List.of(name), onWait);
  }

  private Held await(@Nullable String exclusive, Collection<String> shared, Consumer<String> onWait)
      throws IOException {
    for (long pause = 0; ; pause = Math.min(2 * pause + 4, LONGEST_PAUSE_MILLIS)) {
      Held held = new Held();
      String busy = tryAll(exclusive, shared, held);
      if (busy == null) {
        return held;
      }
      if (pause == 0) {
        onWait.accept(busy);
      }
      try {
        // Contenders that withdrew for each other must not come back in step.
        Thread.sleep(1 + ThreadLocalRandom.current().nextLong(pause + 4));
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw Failure.work("interrupted");
      }
    }
  }

  public Optional<Held> tryTake(String exclusive) throws IOException {
    Held held = new Held();
    return tryAll(exclusive, List.of(), held) == null ? Optional.of(held) : Optional.empty();
  }

  /** Returns the name that is in use, holding nothing, or null with all held. */
  private @Nullable String tryAll(@Nullable String exclusive, Collection<String> shared, Held held)
      throws IOException {
    Set<String> names = new TreeSet<>(shared);
    if (exclusive != null) {
      names.add(exclusive);
    }
    boolean complete = false;
    try {
      for (String name : names) {
        if (!tryOne(name, !name.equals(exclusive), held)) {
          return name;
        }
      }
      complete = true;
      return null;
    } finally {
      if (!complete) {
        held.close();
      }
    }
  }

  private boolean tryOne(String name, boolean shared, Held held) throws IOException {
    Path file = realFolder().resolve(name + ".lock");
    Path leases = folder.resolve("leases");
    if (!file.toFile().exists()) {
      KernelLock.makeFile(file, sharing);
    }
    try {
      Optional<KernelLock> lock = KernelLock.tryTake(file, shared);
      if (lock.isEmpty()) {
        return false;
      }
      held.kernelLocks.add(lock.get());
    } catch (KernelLock.Unsupported e) {
      sharing.makeFolders(leases);
    }
    if (!leases.toFile().exists()) {
      return true;
    }
    Optional<Lease> lease = Lease.tryTake(leases.resolve(name), shared, sharing);
    lease.ifPresent(held.leases::add);
    return lease.isPresent();
  }

  private Path realFolder() throws IOException {
    Path real = realFolder;
    if (real == null) {
      sharing.makeFolders(folder);
      real = folder.toRealPath();
      if (KernelLock.isLocalOnly(real, ProcessTable.read("self/mounts"))) {
        sharing.makeFolders(folder.resolve("leases"));
      }
      realFolder = real;
    }
    return real;
  }
}
