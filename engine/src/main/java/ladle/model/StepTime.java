package ladle.model;

/** How long a step took. */
public record StepTime(String step, long millis) {}
