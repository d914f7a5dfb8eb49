package ladle.settings;

import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Layout;
import ladle.model.Location;
import ladle.model.ShellWords;
import org.jspecify.annotations.Nullable;

/** Every setting's value: from its flag, else the environment, the user's file, the site's. */
public final class Settings {
  /** All settings, in the order that {@code ladle config} shows. */
  public static final List<Setting<?>> ALL =
      Stream.of(
              PlaceSettings.ALL,
              BuildSettings.ALL,
              FetchSettings.ALL,
              StoreSettings.ALL,
              ModuleSettings.ALL,
              DoctorSettings.ALL,
              BinarySettings.ALL,
              ReportSettings.ALL,
              JobSettings.ALL)
          .<Setting<?>>flatMap(List::stream)
          .toList();

  private record Given(Object value, List<String> words, String origin) {}

  private final Map<Setting<?>, Given> given = new HashMap<>();
  private final Set<Setting<?>> ofStack = new HashSet<>();
  private final Map<String, String> environment;
  private final Path home;
  private final List<Path> files;

  /** Reads and checks every layer, so that a mistake shows even where a flag overrides it. */
  public Settings(
      Map<Setting<?>, List<String>> flags, Map<String, String> environment, Path workingFolder) {
    this.environment = environment;
    this.home = folderIn("HOME", Path.of(System.getProperty("user.home")));
    Setting.Place here = new Setting.Place(workingFolder, home);
    this.files =
        List.of(
            named("LADLE_SITE_CONFIG", here, Path.of("/etc/ladle/config.toml")),
            named(
                "LADLE_CONFIG",
                here,
                folderIn("XDG_CONFIG_HOME", home.resolve(".config")).resolve("ladle/config.toml")));
    for (Path file : files) {
      if (Files.exists(file)) {
        Setting.Place beside = new Setting.Place(file.resolve("..").normalize(), home);
        SettingsFile.read(file)
            .forEach(
                entry ->
                    take(
                        entry.setting(), entry.words(), beside, file.toString(), entry.location()));
      }
    }
    for (Setting<?> setting : ALL) {
      String text = environment.getOrDefault(setting.variable(), "").strip();
      if (!text.isEmpty()) {
        take(setting, split(setting, text), here, setting.variable(), null);
      }
    }
    flags.forEach((setting, words) -> take(setting, words, here, setting.flags().get(0), null));
  }

  private Settings(Settings other) {
    given.putAll(other.given);
    ofStack.addAll(other.ofStack);
    environment = other.environment;
    home = other.home;
    files = other.files;
  }

  /** With a stack file's entries, which give way to flags alone. */
  Settings under(List<SettingsFile.Entry> entries, Path stack) {
    Settings settings = with(entries, stack);
    given.forEach(
        (setting, value) -> {
          if (value.origin().startsWith("-")) {
            settings.given.put(setting, value);
          }
        });
    return settings;
  }

  /** The same, with no regard for flags. */
  Settings with(List<SettingsFile.Entry> entries, Path stack) {
    Settings settings = new Settings(this);
    Setting.Place beside = new Setting.Place(stack.resolve("..").normalize(), home);
    for (SettingsFile.Entry entry : entries) {
      settings.take(entry.setting(), entry.words(), beside, stack.toString(), entry.location());
      settings.ofStack.add(entry.setting());
    }
    return settings;
  }

  @SuppressWarnings("unchecked")
  public <T> T get(Setting<T> setting) {
    Given value = given.get(setting);
    return value == null ? setting.defaultValue() : (T) value.value();
  }

  List<String> words(Setting<?> setting) {
    return requireNonNull(given.get(setting)).words();
  }

  public boolean isGiven(Setting<?> setting) {
    return given.containsKey(setting);
  }

  /** The flag, variable or file that gave the value, or "default". */
  public String origin(Setting<?> setting) {
    Given value = given.get(setting);
    return value == null ? "default" : value.origin();
  }

  /**
   * The settings that came from flags or a stack file, as flags that mean the same in any folder.
   */
  public List<String> typedFlags() {
    return ALL.stream()
        .filter(
            setting ->
                origin(setting).startsWith("-")
                    || (ofStack.contains(setting) && !setting.flags().isEmpty()))
        .flatMap(setting -> flagsOf(setting).stream())
        .toList();
  }

  /** The typed flags that lead a later command to the same tree, each after a space. */
  @Internal
  public String placeFlags() {
    return typedFlags().stream()
        .filter(flag -> flag.matches("(?s)--(prefix|state-dir|build-dir)=.*"))
        .map(flag -> " " + ShellWords.quote(flag))
        .collect(Collectors.joining());
  }

  private List<String> flagsOf(Setting<?> setting) {
    String flag = setting.flags().get(0);
    Given typed = requireNonNull(given.get(setting));
    Object value =
        typed.value() instanceof Optional<?> optional ? optional.stream().toList() : typed.value();
    if (value instanceof Boolean on) {
      return List.of(on ? flag : "--no" + flag.substring(1));
    }
    List<?> words =
        value instanceof List<?> parsed
                && (parsed.stream().anyMatch(Path.class::isInstance)
                    || (setting.shape() == Setting.Shape.WORDS && !parsed.isEmpty()))
            ? parsed
            : typed.words();
    return words.stream().map(word -> flag + "=" + word).toList();
  }

  /** The site's file, then the user's, whether or not they exist. */
  public List<Path> files() {
    return files;
  }

  /** A URL as it is, or a folder's whole path. */
  @Internal
  public String placeOf(String typed, Path workingFolder) {
    return new Setting.Place(workingFolder, home).urlOrFolder(typed);
  }

  public Path prefix() {
    return get(PlaceSettings.PREFIX).orElse(home.resolve(".local/ladle"));
  }

  public Layout layout() {
    Layout usual = Layout.under(prefix());
    return new Layout(
        get(PlaceSettings.SOFTWARE).orElse(usual.software()),
        get(PlaceSettings.MODULES).orElse(usual.modules()),
        get(PlaceSettings.SOURCES).orElse(usual.sources()),
        get(PlaceSettings.BUILD).orElse(usual.build()),
        get(PlaceSettings.STATE).orElse(usual.state()));
  }

  /** The user's own folder for what can be made again, such as evaluated recipes. */
  public Path cache() {
    return get(PlaceSettings.CACHE)
        .orElse(folderIn("XDG_CACHE_HOME", home.resolve(".cache")).resolve("ladle"));
  }

  private Path folderIn(String variable, Path otherwise) {
    String folder = environment.getOrDefault(variable, "");
    return folder.startsWith("/") ? Path.of(folder) : otherwise;
  }

  private Path named(String variable, Setting.Place here, Path otherwise) {
    String typed = environment.getOrDefault(variable, "");
    if (typed.isEmpty()) {
      return otherwise;
    }
    Path file = here.resolve(typed);
    if (!Files.exists(file)) {
      throw Failure.request(variable + " names " + file + ", which does not exist")
          .withFix("create the file, or unset " + variable);
    }
    return file;
  }

  private static List<String> split(Setting<?> setting, String text) {
    return switch (setting.shape()) {
      case SWITCH, ONE -> List.of(text);
      case PATHS -> Stream.of(text.split(":")).filter(word -> !word.isEmpty()).toList();
      case WORDS, TABLE -> List.of(text.split("[,\\s]+"));
    };
  }

  private void take(
      Setting<?> setting,
      List<String> words,
      Setting.Place base,
      String origin,
      @Nullable Location location) {
    String label = location == null ? origin : setting.name();
    try {
      given.put(setting, new Given(setting.parse(words, base), words, origin));
    } catch (Failure wrong) {
      throw Failure.request(label + ": " + wrong.what()).at(location).withFix(wrong.fix());
    } catch (InvalidPathException wrong) {
      throw Failure.request(label + ": " + wrong.getReason()).at(location);
    }
  }

  /** Whether the word after this flag is its value. */
  public static boolean takesValue(String flag) {
    return ALL.stream()
        .anyMatch(
            setting -> setting.shape() != Setting.Shape.SWITCH && setting.flags().contains(flag));
  }
}
