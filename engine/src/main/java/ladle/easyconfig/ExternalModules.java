package ladle.easyconfig;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import ladle.model.TextFiles;
import org.jspecify.annotations.Nullable;

/**
 * What is known of the modules that a site provides: from the INI files that
 * EASYBUILD_EXTERNAL_MODULES_METADATA names, or failing that, from the module's own name.
 */
final class ExternalModules {
  /** The software in a module; {@code version} is empty when it is not known. */
  record Software(String name, String version, @Nullable String rootVariable) {}

  private static final int LARGEST_FILE = 1 << 20;

  private ExternalModules() {}

  static Software describe(String module, Map<String, String> environment) {
    String[] parts = module.split("/", 2);
    Map<String, String> entry = new HashMap<>();
    for (String file :
        environment.getOrDefault("EASYBUILD_EXTERNAL_MODULES_METADATA", "").split(",")) {
      if (!file.isBlank()) {
        String text = TextFiles.read(Path.of(file.strip()), LARGEST_FILE);
        readSection(text, parts[0], entry);
        readSection(text, module, entry);
      }
    }
    String root = entry.get("prefix");
    return new Software(
        entry.getOrDefault("name", parts[0]),
        entry.getOrDefault("version", parts.length > 1 ? parts[1] : ""),
        root != null && root.matches("\\w+") ? root : null);
  }

  /** Where a value is a list, its first item counts. */
  private static void readSection(String text, String section, Map<String, String> entry) {
    boolean inside = false;
    for (String line : text.lines().map(String::strip).toList()) {
      String[] pair = line.split("=", 2);
      if (line.startsWith("[")) {
        inside = line.equals("[" + section + "]");
      } else if (inside && pair.length == 2) {
        entry.put(pair[0].strip(), pair[1].split("[,#]", -1)[0].strip());
      }
    }
  }
}
