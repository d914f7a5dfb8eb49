package ladle.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import ladle.fetch.Urls;
import ladle.model.Layout;
import ladle.settings.PlaceSettings;
import ladle.settings.Setting;
import ladle.settings.Settings;
import picocli.CommandLine.Command;

@Command(description = "Show every setting, and where its value came from.")
final class ConfigCommand extends LadleCommand {
  private record Row(
      String name, Object value, String origin, String variable, List<String> flags, String help) {}

  @Override
  List<Setting<?>> settingsInHelp() {
    return Settings.ALL;
  }

  @Override
  int run(Wiring wiring, Console console) {
    Settings settings = wiring.settings();
    Layout layout = settings.layout();
    Map<Setting<?>, Object> derived =
        Map.of(
            PlaceSettings.PREFIX,
            settings.prefix(),
            PlaceSettings.SOFTWARE,
            layout.software(),
            PlaceSettings.MODULES,
            layout.modules(),
            PlaceSettings.SOURCES,
            layout.sources(),
            PlaceSettings.BUILD,
            layout.build(),
            PlaceSettings.STATE,
            layout.state(),
            PlaceSettings.CACHE,
            settings.cache());
    List<Row> rows = new ArrayList<>();
    for (Setting<?> setting : Settings.ALL) {
      Object value = derived.containsKey(setting) ? derived.get(setting) : settings.get(setting);
      rows.add(
          new Row(
              setting.name(),
              plain(value),
              settings.origin(setting),
              setting.variable(),
              setting.flags(),
              setting.help()));
    }
    List<String> files = settings.files().stream().map(Path::toString).toList();
    if (console.isJson()) {
      console.json(new TreeMap<>(Map.of("settings", rows, "files", files)));
    } else {
      console.table(
          rows.stream().map(row -> List.of(row.name(), text(row.value()), row.origin())).toList());
      console.line("\nFiles, read if they exist: " + String.join(", then ", files));
    }
    return 0;
  }

  private static Object plain(Object value) {
    if (value instanceof Optional<?> optional) {
      return optional.map(ConfigCommand::plain).orElse("");
    }
    if (value instanceof List<?> list) {
      return list.stream().map(ConfigCommand::plain).toList();
    }
    if (value instanceof Boolean || value instanceof Number || value instanceof Map) {
      return value;
    }
    // A mirror's URL may hold a password.
    return Urls.mask(value.toString());
  }

  private static String text(Object value) {
    Object shown = value instanceof Map<?, ?> table ? table.entrySet() : value;
    String text =
        shown instanceof Collection<?> items
            ? items.stream().map(String::valueOf).collect(Collectors.joining(" "))
            : shown.toString();
    return text.isEmpty() ? "-" : text.replace("\n", "\\n");
  }
}
