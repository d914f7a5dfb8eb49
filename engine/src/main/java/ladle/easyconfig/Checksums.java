package ladle.easyconfig;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import ladle.catalog.Templates;
import ladle.easyconfig.python.Py;
import ladle.model.Failure;
import ladle.model.Location;
import ladle.model.Sha256;
import ladle.model.TextFiles;

/** A part's checksums, in any of the forms that EasyBuild takes. Only SHA-256 ones count. */
final class Checksums {
  private static final int SHA256_DIGITS = 64;
  private static final int LARGEST_FILE = 1 << 20;

  private final Parameters parameters;
  private final Templates templates;

  Checksums(FilePart part) {
    parameters = part.parameters();
    templates = part.templates();
  }

  /** The digests that the file may have. Sources are counted first, then patches. */
  List<Sha256> of(int index, String fileName) {
    List<Py> all = parameters.list("checksums");
    Py entry =
        parameters.get("checksums") instanceof Py.Dict byName
            ? byName
            : index < all.size() ? all.get(index) : Py.none();
    List<Sha256> digests = new ArrayList<>(1);
    collect(entry.truth() ? entry : fromFile(fileName), fileName, digests);
    return digests;
  }

  private void collect(Py entry, String fileName, List<Sha256> digests) {
    if (entry instanceof Py.Dict byName) {
      for (Map.Entry<Py, Py> each : byName.entries().entrySet()) {
        String key = templates.prose(each.getKey().str());
        if (key.equals(fileName) || key.equals(baseName(fileName))) {
          collect(each.getValue(), fileName, digests);
        }
      }
    } else if (entry instanceof Py.Seq several) {
      // Alternatives, or a pair of an algorithm and its digest, which its length gives away.
      for (Py each : several.items()) {
        collect(each, fileName, digests);
      }
    } else if (entry instanceof Py.Str digest && digest.str().length() == SHA256_DIGITS) {
      try {
        digests.add(new Sha256(digest.str()));
      } catch (Failure e) {
        throw e.at(parameters.locationOf(digest.str()));
      }
    }
  }

  static String baseName(String pathOrUrl) {
    return pathOrUrl.substring(pathOrUrl.lastIndexOf('/') + 1);
  }

  private Py fromFile(String fileName) {
    Path file = parameters.file().resolveSibling("checksums.json");
    if (!Files.isRegularFile(file)) {
      return Py.none();
    }
    try {
      JsonElement digest =
          JsonParser.parseString(TextFiles.read(file, LARGEST_FILE)) instanceof JsonObject all
              ? all.get(all.has(fileName) ? fileName : baseName(fileName))
              : null;
      return digest != null && digest.isJsonPrimitive() ? Py.of(digest.getAsString()) : Py.none();
    } catch (JsonParseException e) {
      throw Failure.request("the file is not valid JSON").at(Location.of(file));
    }
  }
}
