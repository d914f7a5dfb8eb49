package ladle.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One spec of a stack file.
 *
 * @param options as they are typed after {@code --option}
 * @param toolchain absent where the stack's own holds
 */
@Internal
public record Wish(
    String spec, List<String> options, @Nullable Toolchain toolchain, Location location) {}
