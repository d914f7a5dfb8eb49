package ladle.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An extension of a bundle that says which of the earlier ones it needs, and so may be built beside
 * the others.
 *
 * @param files globs for the files of its source that name what it needs
 * @param within a pattern for the passages of those files that count; without one, all does
 * @param always the names of those that it needs unsaid
 */
@Internal
public record Extension(
    String name, Value source, List<String> files, @Nullable String within, List<String> always) {}
