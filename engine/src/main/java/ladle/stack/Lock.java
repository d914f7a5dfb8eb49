package ladle.stack;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import ladle.model.Asked;
import ladle.model.Internal;
import ladle.model.ModuleName;
import ladle.model.Plan;
import ladle.model.PlannedBuild;
import ladle.model.Platform;
import ladle.model.Sha256;
import org.jspecify.annotations.Nullable;

/**
 * All that a stack's targets build, by their names. The stack has a {@code name} if its file gives
 * one.
 */
@Internal
public record Lock(@Nullable String name, SortedMap<String, Target> targets) {
  /** Its {@code plan} is that of an empty tree. */
  @Internal
  public record Target(Platform platform, String optimize, Plan plan) {
    /** The digest of what is asked of each build. */
    public Map<ModuleName, Sha256> asked() {
      Map<ModuleName, Sha256> digests = new HashMap<>();
      for (Plan.Node node : plan.nodes()) {
        PlannedBuild build = node.build();
        if (build != null) {
          digests.put(
              node.module(),
              Asked.digest(build, optimize, need -> Optional.ofNullable(digests.get(need))));
        }
      }
      return digests;
    }
  }
}
