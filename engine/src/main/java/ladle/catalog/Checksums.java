package ladle.catalog;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import ladle.model.Failure;
import ladle.model.Location;
import ladle.model.Sha256;
import ladle.model.TextFiles;

/** Reads checksum files, which are in sha256sum's format. */
final class Checksums {
  private static final int MOST_BYTES = 8 << 20;

  private Checksums() {}

  /** The digests that a file lists, by file name less any folders. */
  static Map<String, List<Sha256>> read(Path file) {
    String text = TextFiles.read(file, MOST_BYTES);
    Map<String, List<Sha256>> digests = new HashMap<>();
    int number = 0;
    for (String written : text.split("\n", -1)) {
      number++;
      String line = untagged(written.replace('\t', ' ').replace('\u00a0', ' ').strip());
      if (line.isEmpty() || line.startsWith("#")) {
        continue;
      }
      try {
        int space = line.indexOf(' ');
        if (space < 0) {
          throw Failure.request("this line is not a checksum followed by a file's name")
              .withFix("write it as sha256sum prints it");
        }
        Sha256 digest = new Sha256(line.substring(0, space));
        String name = line.substring(space).strip();
        name = baseName(name.startsWith("*") ? name.substring(1) : name);
        digests.computeIfAbsent(name, key -> new ArrayList<>()).add(digest);
      } catch (Failure mistake) {
        throw mistake.at(Location.in(file, text, number, 0));
      }
    }
    return digests;
  }

  /** What {@code sha256sum --tag} prints, in the usual order. */
  private static String untagged(String line) {
    return line.startsWith("SHA256")
        ? line.replaceFirst("^SHA256 ?\\((.*)\\) ?= ?(\\w+)$", "$2 $1")
        : line;
  }

  static String baseName(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }
}
