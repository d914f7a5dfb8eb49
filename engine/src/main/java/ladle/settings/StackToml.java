package ladle.settings;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import ladle.model.Failure;
import ladle.model.Location;
import ladle.model.Suggestions;
import ladle.model.Toolchain;
import ladle.model.Wish;
import ladle.settings.StackFile.Section;
import org.tomlj.TomlArray;
import org.tomlj.TomlTable;

/** Reads a stack file in Ladle's own form. */
final class StackToml {
  private static final String SPEC_USAGE =
      "write \"zlib\", or { spec = \"zlib\", options = { shared = true }, toolchain = \"GCCcore/14.2.0\" }";

  private final Path file;
  private final SettingsFile toml;

  StackToml(Path file, String text) {
    this.file = file;
    this.toml = new SettingsFile(file, text);
  }

  StackFile read(boolean needsSpecs) {
    Map<String, SettingsFile.Key> top = toml.keys(toml.top());
    Map<String, Section> targets = new LinkedHashMap<>();
    SettingsFile.Key tables = top.get("targets");
    if (tables != null) {
      for (SettingsFile.Key target :
          toml.keys(table(tables, "write a table for each: [targets.zen3]")).values()) {
        if (!target.typed().matches("\\w[\\w.+-]*")) {
          throw Failure.request("'" + target.typed() + "' cannot be a target's name")
              .at(target.location())
              .withFix("use letters, digits and dashes");
        }
        Map<String, SettingsFile.Key> keys =
            toml.keys(table(target, "write [targets." + target.typed() + "]"));
        targets.put(target.typed(), section(keys, Set.of("specs")));
      }
    }
    Section all = section(top, Set.of("specs", "targets", "name"));
    if (needsSpecs
        && !top.containsKey("specs")
        && targets.values().stream().allMatch(it -> it.wishes().isEmpty())) {
      throw Failure.request("the stack has no specs")
          .at(Location.of(file))
          .withFix("list them above the first table: specs = [\"zlib\"]");
    }
    SettingsFile.Key name = top.get("name");
    return new StackFile(file, name == null ? null : text(name), all, targets);
  }

  private Section section(Map<String, SettingsFile.Key> keys, Set<String> own) {
    List<Wish> wishes = new ArrayList<>();
    SettingsFile.Key specs = keys.get("specs");
    if (specs != null) {
      if (!(specs.value() instanceof TomlArray array)) {
        throw Failure.request("specs is a list")
            .at(specs.location())
            .withFix("write specs = [\"zlib\"]");
      }
      for (int i = 0; i < array.size(); i++) {
        wishes.add(wish(array.get(i), toml.locationOf(array, i)));
      }
    }
    return new Section(wishes, SettingsFile.entries(keys, own));
  }

  private Wish wish(Object item, Location location) {
    if (item instanceof String spec && !spec.isBlank()) {
      return new Wish(spec.strip(), List.of(), null, location);
    }
    if (!(item instanceof TomlTable table)) {
      throw Failure.request("this is no spec").at(location).withFix(SPEC_USAGE);
    }
    Map<String, SettingsFile.Key> keys = toml.keys(table);
    List<String> known = List.of("spec", "options", "toolchain");
    keys.forEach(
        (name, key) -> {
          if (!known.contains(name)) {
            throw Failure.request("a spec takes no '" + key.typed() + "'")
                .at(key.location())
                .withFix(Suggestions.didYouMean(name, known, SPEC_USAGE));
          }
        });
    SettingsFile.Key spec = keys.get("spec");
    if (spec == null) {
      throw Failure.request("this names no spec").at(location).withFix(SPEC_USAGE);
    }
    SettingsFile.Key options = keys.get("options");
    SettingsFile.Key toolchain = keys.get("toolchain");
    return new Wish(
        text(spec),
        options == null ? List.of() : options(options),
        toolchain == null ? null : toolchain(toolchain),
        spec.location());
  }

  private List<String> options(SettingsFile.Key options) {
    List<String> words = new ArrayList<>();
    for (SettingsFile.Key option : toml.keys(table(options, SPEC_USAGE)).values()) {
      if (option.value() instanceof TomlTable) {
        throw Failure.request("an option takes a plain value or a list")
            .at(option.location())
            .withFix("for a dependency's option write \"zlib:shared\" = true");
      }
      List<Object> items =
          option.value() instanceof TomlArray array ? array.toList() : List.of(option.value());
      words.add(
          option.typed()
              + "="
              + items.stream().map(String::valueOf).collect(Collectors.joining(",")));
    }
    return words;
  }

  private static Toolchain toolchain(SettingsFile.Key key) {
    try {
      return Toolchain.parse(text(key));
    } catch (Failure wrong) {
      throw wrong.at(key.location());
    }
  }

  private static String text(SettingsFile.Key key) {
    if (key.value() instanceof String text && !text.isBlank()) {
      return text.strip();
    }
    throw Failure.request(key.typed() + " takes a text in quotes").at(key.location());
  }

  private static TomlTable table(SettingsFile.Key key, String usage) {
    if (key.value() instanceof TomlTable table) {
      return table;
    }
    throw Failure.request(key.typed() + " must be a table").at(key.location()).withFix(usage);
  }
}
