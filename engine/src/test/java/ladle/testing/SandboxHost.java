package ladle.testing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import ladle.build.BuildPolicy;
import ladle.host.sandbox.Sandboxes;

/** What a host has to make sandboxes with. A tool that it lacks fails as on a hardened host. */
public enum SandboxHost {
  BWRAP,
  UNSHARE("bwrap"),
  NEITHER("bwrap", "unshare");

  private final String refused;

  SandboxHost(String... refused) {
    this.refused = String.join(" ", refused);
  }

  /** Skips the test where the machine itself allows no namespaces, as in many a container. */
  public Site siteIn(Path root) {
    Site site = new Site(root);
    Path tools = root.resolve("tools");
    for (String tool : refused.split(" ")) {
      if (!tool.isEmpty()) {
        String script = "#!/bin/sh\necho '" + tool + ": Operation not permitted' >&2; exit 1\n";
        assumeTrue(site.write("tools/" + tool, script).toFile().setExecutable(true, false));
      }
    }
    String found = new Sandboxes(BuildPolicy.systemPathWith(List.of(tools))).offer(true).program();
    assumeTrue(
        this == NEITHER || (found != null && found.endsWith(name().toLowerCase(Locale.ROOT))));
    return site.with("LADLE_SYSTEM_PATH", tools.toString()).with("LADLE_SANDBOX", "auto");
  }
}
