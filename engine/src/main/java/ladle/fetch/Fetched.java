package ladle.fetch;

import java.nio.file.Path;
import ladle.model.Download;
import ladle.model.Source;
import ladle.model.UsedSource;

/** A source's verified file, and which of its forms that is. */
public record Fetched(Source source, Download download, Path file, UsedSource used) {}
