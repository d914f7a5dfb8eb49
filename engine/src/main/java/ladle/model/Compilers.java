package ladle.model;

import java.util.List;
import java.util.Map;

/**
 * What makes a recipe usable as a toolchain. Paths are relative to its prefix.
 *
 * @param runtimeLibraries folders that enter the run path of all that it builds; may hold wildcards
 */
public record Compilers(Map<Language, String> commands, List<String> runtimeLibraries) {}
