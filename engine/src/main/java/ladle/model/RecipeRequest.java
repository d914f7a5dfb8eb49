package ladle.model;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a recipe file is evaluated for.
 *
 * @param options as the user typed them; the rest take their defaults
 * @param toolchain absent when none was asked for: the system's, or the one that a .eb file names
 */
public record RecipeRequest(
    Map<String, String> options, Platform platform, @Nullable Toolchain toolchain) {}
