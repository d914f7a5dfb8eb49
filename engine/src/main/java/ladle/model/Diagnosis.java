package ladle.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Why a build failed, read from its log.
 *
 * @param error the first real error's line
 * @param line its number in the log, from 1
 * @param context the lines around it, itself included
 * @param cause absent, like {@code rule} and {@code fix}, when no rule knows this error
 */
public record Diagnosis(
    String error,
    long line,
    List<String> context,
    @Nullable String rule,
    @Nullable String cause,
    @Nullable String fix) {}
