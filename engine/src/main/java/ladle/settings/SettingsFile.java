package ladle.settings;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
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

  private SettingsFile() {}

  static List<Entry> read(Path file) {
    String text = TextFiles.read(file, LARGEST);
    TomlParseResult toml = Toml.parse(text);
    if (toml.hasErrors()) {
      TomlParseError error = toml.errors().get(0);
      throw Failure.request("not valid TOML: " + error.getMessage())
          .at(Location.in(file, text, error.position().line(), error.position().column()));
    }
    List<String> lines = text.lines().toList();
    Map<Setting<?>, Entry> entries = new LinkedHashMap<>();
    for (Map.Entry<String, Object> pair : toml.entrySet()) {
      TomlPosition at = requireNonNull(toml.inputPositionOf(List.of(pair.getKey())));
      Location location =
          new Location(file.toString(), at.line(), at.column(), lines.get(at.line() - 1));
      Setting<?> setting = find(pair.getKey(), location);
      if (entries.put(
              setting, new Entry(setting, words(setting, pair.getValue(), location), location))
          != null) {
        throw Failure.request(setting.name() + " is set twice")
            .at(location)
            .withFix("keep one of the two");
      }
    }
    return List.copyOf(entries.values());
  }

  /** Keys match in any letter case, with _ for -, and by their flag's name too. */
  private static Setting<?> find(String key, Location location) {
    String name = key.toLowerCase(Locale.ROOT).replace('_', '-');
    for (Setting<?> setting : Settings.ALL) {
      if (setting.name().equals(name) || setting.flags().contains("--" + name)) {
        return setting;
      }
    }
    List<String> known = Settings.ALL.stream().map(Setting::name).toList();
    throw Failure.request("no setting is named '" + key + "'")
        .at(location)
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
