package ladle.host;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LocksTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void readersShareAndAWriterWaitsForTheLastOfThem(boolean leases) throws IOException {
    Locks locks = locks(leases);
    Locks.Held first = locks.take("a", List.of("base"), LocksTest::mustNotWait);
    Locks.Held second = locks.take("b", List.of("base"), LocksTest::mustNotWait);
    first.close();
    assertThat(locks.tryTake("base")).isEmpty();
    second.close();
    locks.tryTake("base").orElseThrow().close();
  }

  @Test
  void aThreadThatIsTurnedAwayDoesNotDropTheLockForOtherProcesses() throws IOException {
    Path alias = Files.createSymbolicLink(folder.resolve("alias"), folder);
    try (Locks.Held held = locks(false).tryTake("a").orElseThrow()) {
      assertThat(new Locks(alias, Sharing.usual()).tryTake("a")).isEmpty();
      assertThat(anotherProcessCanLock("a.lock")).isFalse();
    }
    assertThat(anotherProcessCanLock("a.lock")).isTrue();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void threadsThatWantEachOthersLocksAllFinishOneAtATime(boolean leases) throws Exception {
    Locks locks = locks(leases);
    AtomicInteger inside = new AtomicInteger();
    List<Callable<Integer>> workers = new ArrayList<>();
    for (int i = 0; i < 60; i++) {
      String own = "abc".substring(i % 3, i % 3 + 1);
      workers.add(
          () -> {
            try (Locks.Held held = locks.take(own, List.of("c", "b", "a"), busy -> {})) {
              int together = inside.incrementAndGet();
              Thread.sleep(1);
              inside.decrementAndGet();
              return together;
            }
          });
    }
    ExecutorService pool = Executors.newFixedThreadPool(6);
    for (Future<Integer> together : pool.invokeAll(workers)) {
      assertThat(together.get()).isOne();
    }
    pool.shutdown();
  }

  @Test
  void anotherHostsLeaseHoldsUntilItIsNoLongerRenewed() throws IOException {
    Locks locks = locks(true);
    Path claim =
        Files.createDirectory(folder.resolve("leases/a")).resolve("exclusive_elsewhere_1_1_t");
    Files.createFile(claim);
    assertThat(locks.tryTake("a")).isEmpty();
    Files.setLastModifiedTime(claim, FileTime.from(Instant.now().minusSeconds(180)));
    try (Locks.Held held = locks.tryTake("a").orElseThrow()) {
      assertThat(claim).doesNotExist();
      assertThat(held.isIntact()).isTrue();
    }
  }

  @ParameterizedTest
  @CsvSource({"/scratch/x,true", "/scratch/shared/x,false", "/scratchy,false", "/my apps,true"})
  void mountsWhoseLocksStopAtTheHostAreRecognised(String path, boolean localOnly) {
    String mounts =
        """
        /dev/sda / ext4 rw 0 0
        mds@tcp:/a /scratch lustre rw,localflock 0 0
        mds@tcp:/b /scratch/shared lustre rw,flock 0 0
        filer:/c /my\\040apps nfs rw,nolock,local_lock=all 0 0
        """;
    assertThat(KernelLock.isLocalOnly(Path.of(path), mounts)).isEqualTo(localOnly);
  }

  private Locks locks(boolean leases) throws IOException {
    if (leases) {
      Files.createDirectory(folder.resolve("leases"));
    }
    return new Locks(folder, Sharing.usual());
  }

  private boolean anotherProcessCanLock(String file) {
    String script =
        "import fcntl, sys; fcntl.lockf(open(sys.argv[1], 'a'), fcntl.LOCK_EX | fcntl.LOCK_NB)";
    return Processes.capture(
            new Invocation(
                List.of("python3", "-c", script, file), folder, Map.of("PATH", "/usr/bin:/bin")),
            Duration.ofMinutes(1))
        .succeeded();
  }

  private static void mustNotWait(String busy) {
    throw new AssertionError("waited for " + busy);
  }
}
