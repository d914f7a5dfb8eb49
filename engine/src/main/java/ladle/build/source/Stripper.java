package ladle.build.source;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import ladle.fetch.Fetched;
import ladle.fs.Deletion;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Source;

/** Unpacks a source into any folder, less some leading folders of each path. */
@Internal
public final class Stripper {
  private Stripper() {}

  public static void unpack(Fetched fetched, Path into, int strip) {
    Source whole =
        new Source(
            fetched.source().name(), fetched.source().downloads(), ".", Source.Unpack.KEEP_TOP);
    try {
      Path aside = Files.createTempDirectory(Files.createDirectories(into), ".strip-");
      try {
        Unpacker.unpack(
            new Fetched(whole, fetched.download(), fetched.file(), fetched.used()), aside);
        merge(aside, into.toRealPath(), strip);
      } finally {
        Deletion.tree(aside);
      }
    } catch (IOException e) {
      throw Failure.io("unpack " + fetched.used().fileName() + " in " + into, e);
    }
  }

  private static void merge(Path from, Path into, int strip) throws IOException {
    for (Path entry : Folders.list(from)) {
      if (strip == 0) {
        Folders.merge(entry, into.resolve(entry.getFileName()));
      } else if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
        merge(entry, into, strip - 1);
      }
    }
  }
}
