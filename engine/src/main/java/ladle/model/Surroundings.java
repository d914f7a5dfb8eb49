package ladle.model;

import java.util.Map;

/**
 * What a build's commands see. Before its dependencies are installed, looking up a value that needs
 * one of them throws a {@link Failure}.
 */
public record Surroundings(Bindings bindings, Map<String, String> environment) {}
