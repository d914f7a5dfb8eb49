package ladle.store;

import ladle.model.Internal;
import org.jspecify.annotations.Nullable;

/**
 * What anyone may know of an earlier build that {@code ladle rollback} can bring back.
 *
 * @param id names its folder and its records
 * @param installedAt an ISO 8601 instant, as is {@code replacedAt}
 * @param group the only one that may read it
 */
@Internal
public record KeptBuild(
    String id,
    String buildId,
    String installedAt,
    String replacedAt,
    long bytes,
    @Nullable String group) {
  KeptBuild restrictedTo(String readers) {
    return new KeptBuild(id, buildId, installedAt, replacedAt, bytes, readers);
  }
}
