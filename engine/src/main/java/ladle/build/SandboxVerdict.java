package ladle.build;

import ladle.model.Diagnosis;
import org.jspecify.annotations.Nullable;

/**
 * The sandbox's part in a build's failure.
 *
 * @param diagnosis the one that the log's rules gave, unless the sandbox knows better
 * @param obstacle what the build could do outside it
 */
record SandboxVerdict(@Nullable Diagnosis diagnosis, Obstacle.@Nullable Met obstacle) {}
