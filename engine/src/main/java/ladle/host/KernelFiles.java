package ladle.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import ladle.model.Internal;
import org.jspecify.annotations.Nullable;

/**
 * Reads what the kernel and the OS publish as small text files. What is not there reads as empty.
 */
@Internal
public record KernelFiles(Path root) {
  Path path(String name) {
    return root.resolve(name.substring(1));
  }

  public String text(String name) {
    try {
      return new String(Files.readAllBytes(path(name)), UTF_8).strip();
    } catch (IOException absentOrForbidden) {
      return "";
    }
  }

  /** The first value of each key, from lines such as "key: value". */
  public Map<String, String> fields(String name, char separator) {
    Map<String, String> fields = new HashMap<>();
    for (String line : text(name).split("\n")) {
      int at = line.indexOf(separator);
      if (at > 0) {
        fields.putIfAbsent(line.substring(0, at).strip(), line.substring(at + 1).strip());
      }
    }
    return fields;
  }

  /** The names in a folder, sorted. */
  List<String> list(String name) {
    String[] names = path(name).toFile().list();
    return names == null ? List.of() : Stream.of(names).sorted().toList();
  }

  /** A decimal or 0x number; {@code otherwise} for anything else, such as "max". */
  static long number(@Nullable String text, long otherwise) {
    try {
      return text == null ? otherwise : Long.decode(text);
    } catch (NumberFormatException notANumber) {
      return otherwise;
    }
  }
}
