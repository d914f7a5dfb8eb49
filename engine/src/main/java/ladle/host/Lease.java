package ladle.host;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * A lock made of files alone. A contender puts its claim in the lock's folder and then looks for
 * others, so of two that conflict at least one sees the other and withdraws. A claim from this host
 * ends with its process; one from another host ends when it is no longer renewed.
 */
final class Lease {
  private static final Duration TERM = Duration.ofMinutes(2);
  private static final Duration RENEWAL = Duration.ofSeconds(10);

  private final Path claim;
  private final Thread renewer = new Thread(this::renew, "lease");

  private Lease(Path claim) {
    this.claim = claim;
  }

  static Optional<Lease> tryTake(Path folder, boolean shared, Sharing sharing) throws IOException {
    ProcessTable.Entry self = ProcessTable.entry("self").orElseThrow();
    String host = processSpace();
    Path claim =
        folder.resolve(
            String.join(
                "_",
                shared ? "shared" : "exclusive",
                host,
                Long.toString(self.pid()),
                Long.toString(self.startTicks()),
                Supervisor.newToken()));
    sharing.makeFile(claim);
    boolean taken = false;
    try (DirectoryStream<Path> claims = Files.newDirectoryStream(folder)) {
      // Both times come from the file server, so the hosts' clocks need not agree.
      Instant now = Files.getLastModifiedTime(claim).toInstant();
      for (Path other : claims) {
        String[] parts = String.valueOf(other.getFileName()).split("_");
        if (parts.length != 5 || other.equals(claim) || (shared && parts[0].equals("shared"))) {
          continue;
        }
        if ((parts[1].equals(host) && isVisible(other, claim))
            ? isRunning(parts[2], parts[3])
            : isRenewed(other, now)) {
          return Optional.empty();
        }
        Files.deleteIfExists(other);
      }
      taken = true;
    } finally {
      if (!taken) {
        Files.deleteIfExists(claim);
      }
    }
    Lease lease = new Lease(claim);
    lease.renewer.setDaemon(true);
    lease.renewer.start();
    return Optional.of(lease);
  }

  /** False once another host has found the claim expired, as after a long suspension. */
  boolean isHeld() {
    return Files.exists(claim);
  }

  void release() throws IOException {
    renewer.interrupt();
    Files.deleteIfExists(claim);
  }

  /**
   * Names the space in which process ids have meaning: this boot of this host, in this container.
   */
  private static String processSpace() throws IOException {
    String namespace = Files.readSymbolicLink(Path.of("/proc/self/ns/pid")).toString();
    return ProcessTable.read("sys/kernel/random/boot_id").strip()
        + "-"
        + namespace.replaceAll("[^0-9]", "");
  }

  /** Login nodes often hide other users' processes. */
  private static boolean isVisible(Path other, Path own) throws IOException {
    try {
      return Files.getAttribute(other, "unix:uid").equals(Files.getAttribute(own, "unix:uid"));
    } catch (NoSuchFileException e) {
      return false;
    }
  }

  private static boolean isRunning(String pid, String startTicks) {
    return ProcessTable.entry(pid)
        .filter(entry -> Long.toString(entry.startTicks()).equals(startTicks))
        .isPresent();
  }

  private static boolean isRenewed(Path other, Instant now) throws IOException {
    try {
      // Opening a file makes an NFS client ask the server for its attributes.
      Files.newInputStream(other).close();
      return Files.getLastModifiedTime(other).toInstant().plus(TERM).isAfter(now);
    } catch (AccessDeniedException notYetShared) {
      return Files.getLastModifiedTime(other).toInstant().plus(TERM).isAfter(now);
    } catch (NoSuchFileException e) {
      return false;
    }
  }

  private void renew() {
    while (true) {
      try {
        Thread.sleep(RENEWAL.toMillis());
        // Truncating sets the time, and unlike writing it works on a full disk.
        Files.newOutputStream(claim, StandardOpenOption.TRUNCATE_EXISTING).close();
      } catch (InterruptedException | NoSuchFileException released) {
        return;
      } catch (IOException serverAway) {
        // The term allows for many missed renewals.
      }
    }
  }
}
