package ladle.settings;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import ladle.model.Failure;
import ladle.model.Location;
import ladle.model.Suggestions;
import ladle.model.TextFiles;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlParseError;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlPosition;
import org.tomlj.TomlTable;

/** Reads the settings in one TOML file. */
final class SettingsFile {
  private static final int LARGEST = 1 << 20;

  record Entry(Setting<?> setting, List<String> words, Location location) {}

  /** A key of a table, as it was {@code typed}. */
  record Key(String typed, Object value, Location location) {}

  private final Path file;
  private final List<String> lines;
  private final TomlParseResult top;

  SettingsFile(Path file, String text) {
    this.file = file;
    this.lines = text.lines().toList();
    this.top = Toml.parse(text);
    if (top.hasErrors()) {
      TomlParseError error = top.errors().get(0);
      throw Failure.request("not valid TOML: " + error.getMessage())
          .at(Location.in(file, text, error.position().line(), error.position().column()));
    }
  }

  static List<Entry> read(Path file) {
    SettingsFile toml = new SettingsFile(file, TextFiles.read(file, LARGEST));
    return entries(toml.keys(toml.top), Set.of());
  }

  TomlTable top() {
    return top;
  }

  /** In the file's order, by their names in lower case and with - for _. */
  Map<String, Key> keys(TomlTable table) {
    List<Key> typed = new ArrayList<>();
    for (Map.Entry<String, Object> pair : table.entrySet()) {
      TomlPosition at = requireNonNull(table.inputPositionOf(List.of(pair.getKey())));
      typed.add(new Key(pair.getKey(), pair.getValue(), locationOf(at.line(), at.column())));
    }
    typed.sort(Comparator.comparingInt(key -> key.location().line()));
    Map<String, Key> keys = new LinkedHashMap<>();
    for (Key key : typed) {
      String name = key.typed().toLowerCase(Locale.ROOT).replace('_', '-');
      if (keys.put(name, key) != null) {
        throw setTwice(name, key);
      }
    }
    return keys;
  }

  /** The parser places an item at the line breaks and comments before it. */
  Location locationOf(TomlArray array, int index) {
    TomlPosition at = array.inputPositionOf(index);
    int line = at.line();
    int column = at.column();
    while (line < lines.size()
        && lines
            .get(line - 1)
            .substring(Math.min(column - 1, lines.get(line - 1).length()))
            .matches("\\s*(#.*)?")) {
      line++;
      column = 1 + lines.get(line - 1).length() - lines.get(line - 1).stripLeading().length();
    }
    return locationOf(line, column);
  }

  private Location locationOf(int line, int column) {
    return new Location(file.toString(), line, column, lines.get(line - 1));
  }

  /** The settings among these keys, all of which must be one but for the caller's {@code own}. */
  static List<Entry> entries(Map<String, Key> keys, Set<String> own) {
    Map<Setting<?>, Entry> entries = new LinkedHashMap<>();
    keys.forEach(
        (name, key) -> {
          if (!own.contains(name)) {
            Setting<?> setting = find(name, key, own);
            Entry entry =
                new Entry(setting, words(setting, key.value(), key.location()), key.location());
            if (entries.put(setting, entry) != null) {
              throw setTwice(setting.name(), key);
            }
          }
        });
    return List.copyOf(entries.values());
  }

  private static Failure setTwice(String name, Key key) {
    return Failure.request(name + " is set twice")
        .at(key.location())
        .withFix("keep one of the two");
  }

  /** A setting goes by its flag's name too. */
  private static Setting<?> find(String name, Key key, Set<String> own) {
    for (Setting<?> setting : Settings.ALL) {
      if (setting.name().equals(name) || setting.flags().contains("--" + name)) {
        return setting;
      }
    }
    List<String> known =
        Stream.concat(own.stream(), Settings.ALL.stream().map(Setting::name)).toList();
    throw Failure.request("no setting is named '" + key.typed() + "'")
        .at(key.location())
        .withFix(Suggestions.didYouMean(name, known, "ladle config lists them all"));
  }

  private static List<String> words(Setting<?> setting, Object value, Location location) {
    Setting.Shape shape = setting.shape();
    if (value instanceof TomlTable table && shape == Setting.Shape.TABLE) {
      return table.entrySet().stream()
          .map(pair -> pair.getKey() + "=" + word(setting, pair.getValue(), location))
          .toList();
    }
    if (value instanceof TomlArray array
        && shape != Setting.Shape.ONE
        && shape != Setting.Shape.SWITCH) {
      return array.toList().stream().map(item -> word(setting, item, location)).toList();
    }
    return List.of(word(setting, value, location));
  }

  private static String word(Setting<?> setting, Object value, Location location) {
    if (value instanceof TomlTable || value instanceof TomlArray) {
      throw Failure.request(setting.name() + " takes a plain value here, not a list or a table")
          .at(location);
    }
    return value.toString();
  }
}
