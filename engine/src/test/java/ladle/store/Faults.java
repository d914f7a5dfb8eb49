package ladle.store;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import ladle.testing.Result;
import ladle.testing.Site;

/**
 * Starts Ladle with faults.c preloaded, which kills it at an exact place or takes its locks away.
 */
final class Faults {
  static final int KILLED = 137;

  private final Site site;
  private final Path library;

  Faults(Site site) {
    this.site = site;
    this.library = site.root().resolve("faults.so");
    Path source = Site.CHECKOUT.resolve("engine/src/test/resources/ladle/store/faults.c");
    site.launch(
            List.of("cc", "-shared", "-fPIC", "-o", library.toString(), source.toString(), "-ldl"))
        .finish()
        .succeeds();
  }

  /** Returns false if the command succeeded with fewer events than {@code number}. */
  boolean killAt(String event, int number, String... arguments) {
    Result result =
        start(
                List.of(
                    "FAULT_ROOT=" + site.prefix(),
                    "FAULT_EVENT=" + event,
                    "FAULT_KILL_AT=" + number),
                arguments)
            .finish();
    if (result.exitCode() != KILLED) {
      result.succeeds();
    }
    return result.exitCode() == KILLED;
  }

  Site.Started withoutLocks(String... arguments) {
    return start(List.of("FAULT_NO_LOCKS=1"), arguments);
  }

  private Site.Started start(List<String> variables, String... arguments) {
    List<String> argv = new ArrayList<>(List.of("env", "LD_PRELOAD=" + library));
    argv.addAll(variables);
    argv.add(Site.CHECKOUT.resolve("ladle").toString());
    argv.addAll(List.of(arguments));
    return site.launch(argv);
  }
}
