package ladle.model;

import java.nio.file.Path;

/** A module file's absolute path and whole text. */
public record ModuleFile(Path path, String content) {}
