package ladle.model;

/**
 * An installation of a base that a build used, directly or not. No lock holds it, so the receipt
 * keeps what it was.
 *
 * @param base as {@code --base} names it
 */
@Internal
public record Borrowed(ModuleName module, String base, String buildId, boolean neededToRun) {}
