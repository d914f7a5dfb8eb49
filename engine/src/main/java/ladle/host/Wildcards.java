package ladle.host;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.FilenameUtils;

/** Expands * and ? in an absolute path, one folder at a time. */
final class Wildcards {
  private Wildcards() {}

  static List<Path> matches(String pattern) {
    List<Path> found = List.of(Path.of("/"));
    for (String name : pattern.split("/")) {
      List<Path> deeper = new ArrayList<>();
      for (Path folder : found) {
        if (name.contains("*") || name.contains("?")) {
          for (String child : new KernelFiles(folder).list("/")) {
            if (FilenameUtils.wildcardMatch(child, name)) {
              deeper.add(folder.resolve(child));
            }
          }
        } else {
          deeper.add(folder.resolve(name));
        }
      }
      found = deeper;
    }
    return found.stream().filter(Files::exists).toList();
  }
}
