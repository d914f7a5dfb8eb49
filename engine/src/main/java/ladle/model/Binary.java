package ladle.model;

/**
 * An entry of a binary cache that a plan takes in place of a build.
 *
 * @param place as it may be shown, with no login
 * @param record the digest of the entry's signed record, which names it
 */
@Internal
public record Binary(String place, Sha256 record) {}
