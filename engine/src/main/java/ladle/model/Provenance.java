package ladle.model;

import java.util.List;

/**
 * What went into a recipe's evaluation besides its file.
 *
 * @param variables the names of the caller's variables that it read
 */
@Internal
public record Provenance(List<String> variables) {}
