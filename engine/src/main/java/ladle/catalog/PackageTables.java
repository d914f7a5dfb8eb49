package ladle.catalog;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import ladle.model.Dependency;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Release;
import ladle.model.Requirement;
import ladle.model.Spot;
import ladle.model.TextFiles;
import org.jspecify.annotations.Nullable;

/** The few facts about packages that reading a .eb file needs, from kinds/packages.properties. */
@Internal
public final class PackageTables {
  private static final Map<String, String> ENTRIES = new TreeMap<>();
  private static final Map<String, Set<String>> LISTS = new HashMap<>();

  static {
    Path file = Release.recipes().resolve("kinds/packages.properties");
    Properties tables = new Properties();
    try {
      tables.load(new StringReader(TextFiles.read(file, Reading.MOST_BYTES)));
    } catch (IOException e) {
      throw Failure.io("read " + file, e);
    }
    for (String key : tables.stringPropertyNames()) {
      ENTRIES.put(key, tables.getProperty(key));
      LISTS.put(key, GeneralParameters.words(tables.getProperty(key)));
    }
  }

  private PackageTables() {}

  public static Set<String> list(String name) {
    return LISTS.getOrDefault(name, Set.of());
  }

  /** The value of the line TABLE.KEY. */
  public static @Nullable String entry(String table, String key) {
    return ENTRIES.get(table + "." + key);
  }

  /** The kinds that run before a part's own, for the templates that it uses and what it needs. */
  public static Set<String> helperKinds(Predicate<String> mentions, List<Dependency> needs) {
    Set<String> kinds = new LinkedHashSet<>();
    for (String template : list("templatesOfKinds")) {
      if (mentions.test("%(" + template + ")s")) {
        kinds.addAll(list("templateKind." + template));
      }
    }
    for (Dependency need : needs) {
      kinds.addAll(list("kindWith." + need.name()));
    }
    return kinds;
  }

  /** The level of a hierarchy that a toolchain opens for its name's sake, as a Cray's does. */
  public static @Nullable String ownLevelOf(String toolchain, String version) {
    return list("toolchainsWithOwnLevel").stream().anyMatch(toolchain::startsWith)
        ? Spot.TOOLCHAIN + "/" + toolchain + "/" + version
        : null;
  }

  /** The commands that the host must have to stand in for this package. */
  public static List<Requirement> hostTools(String name) {
    return list("hostTool." + name).stream()
        .sorted()
        .<Requirement>map(
            command -> new Requirement.Os(Requirement.Kind.COMMAND, List.of(command), null, null))
        .toList();
  }
}
