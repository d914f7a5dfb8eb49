package ladle.authoring;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import ladle.model.Failure;
import ladle.model.Internal;

/** Saves a recipe that was drafted or imported, and never replaces a file. */
@Internal
public final class NewFiles {
  private NewFiles() {}

  public static void write(Path file, RecipeDrafter.Draft draft) {
    try {
      Files.createDirectories(file.getParent());
      if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
        throw Failure.request(file + " already exists")
            .withFix("remove it, or name another with --output");
      }
      Files.writeString(file, draft.text(), StandardOpenOption.CREATE_NEW);
    } catch (IOException e) {
      throw Failure.io("write " + file, e).withFix("name another place with --output");
    }
  }

  /** Writes nothing unless it can do so without replacing anything. */
  public static void write(Path file, Importer.Imported imported) {
    Map<Path, byte[]> contents = new LinkedHashMap<>();
    imported
        .files()
        .forEach(patch -> contents.put(file.resolveSibling(patch.name()), patch.content()));
    contents.put(file, imported.text().getBytes(UTF_8));
    try {
      for (Map.Entry<Path, byte[]> each : contents.entrySet()) {
        if (Files.exists(each.getKey())
            && !Arrays.equals(Files.readAllBytes(each.getKey()), each.getValue())) {
          throw Failure.request(each.getKey() + " already exists")
              .withFix("remove it, or name another place with --output");
        }
      }
      for (Map.Entry<Path, byte[]> each : contents.entrySet()) {
        if (!Files.exists(each.getKey())) {
          Files.createDirectories(each.getKey().getParent());
          Files.write(each.getKey(), each.getValue(), StandardOpenOption.CREATE_NEW);
        }
      }
    } catch (IOException e) {
      throw Failure.io("write " + file, e).withFix("name another place with --output");
    }
  }
}
