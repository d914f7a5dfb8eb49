package ladle.settings;

import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import ladle.model.Failure;

/**
 * One setting. The name {@code build-dir} gives the flag {@code --build-dir}, the variable {@code
 * LADLE_BUILD_DIR} and the TOML key {@code build-dir}.
 */
public final class Setting<T> {
  /** How a setting is written. */
  public enum Shape {
    /** --name and --no-name. */
    SWITCH,
    ONE,
    /** A repeatable flag, a TOML array, or words in a variable. */
    WORDS,
    /** Like WORDS, but a variable separates them with colons. */
    PATHS,
    /** KEY=VALUE words, or a TOML table. */
    TABLE
  }

  /** Turns the words that were given into a value; relative paths start in {@code base}. */
  interface Parser<T> {
    T parse(List<String> words, Place base);
  }

  /** The folders that give a typed path its meaning. */
  record Place(Path folder, Path home) {
    String urlOrFolder(String typed) {
      return typed.matches("(?s)\\w+://.*") && !typed.startsWith("file://")
          ? typed
          : resolve(typed.replaceFirst("^file://", "")).toString();
    }

    Path resolve(String typed) {
      boolean atHome = typed.equals("~") || typed.startsWith("~/");
      return (atHome ? Path.of(home + typed.substring(1)) : folder.resolve(typed)).normalize();
    }
  }

  private final String name;
  private final Shape shape;
  private final String label;
  private final String help;
  private final T defaultValue;
  private final Parser<T> parser;
  private final List<String> flags;

  private Setting(
      String name,
      Shape shape,
      String label,
      String help,
      T defaultValue,
      Parser<T> parser,
      List<String> flags) {
    this.name = name;
    this.shape = shape;
    this.label = label;
    this.help = help;
    this.defaultValue = defaultValue;
    this.parser = parser;
    this.flags = flags;
  }

  private Setting(
      String name, Shape shape, String label, String help, T defaultValue, Parser<T> parser) {
    this(name, shape, label, help, defaultValue, parser, List.of("--" + name));
  }

  public static Setting<Boolean> toggle(String name, boolean defaultValue, String help) {
    return new Setting<>(
        name,
        Shape.SWITCH,
        "",
        help,
        defaultValue,
        (words, base) ->
            switch (words.get(0).toLowerCase(Locale.ROOT)) {
              case "true", "yes", "on", "1" -> true;
              case "false", "no", "off", "0" -> false;
              default -> throw Failure.request("'" + words.get(0) + "' is neither true nor false");
            });
  }

  public static Setting<String> text(String name, String label, String defaultValue, String help) {
    return parsed(name, label, defaultValue, help, word -> word);
  }

  /** A setting whose {@code parser} throws a {@link Failure} for a word that it does not take. */
  public static <T> Setting<T> parsed(
      String name, String label, T defaultValue, String help, Function<String, T> parser) {
    return new Setting<>(
        name, Shape.ONE, label, help, defaultValue, (words, base) -> parser.apply(words.get(0)));
  }

  /** One of {@code choices} in any letter case; the first is the default. */
  public static Setting<String> choice(String name, List<String> choices, String help) {
    return parsed(
        name,
        String.join("|", choices),
        choices.get(0),
        help,
        word ->
            choices.stream()
                .filter(word::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(
                    () ->
                        Failure.request(
                            "'" + word + "' is not one of " + String.join(", ", choices))));
  }

  public static Setting<Integer> number(
      String name, String label, int defaultValue, int least, String help) {
    return parsed(
        name,
        label,
        defaultValue,
        help,
        word -> {
          if (!word.matches("[0-9]{1,9}") || Integer.parseInt(word) < least) {
            throw Failure.request("'" + word + "' is not a whole number of at least " + least);
          }
          return Integer.parseInt(word);
        });
  }

  public static Setting<Optional<Path>> path(String name, String label, String help) {
    return new Setting<>(
        name,
        Shape.ONE,
        label,
        help,
        Optional.empty(),
        (words, base) -> {
          if (words.get(0).isEmpty()) {
            throw Failure.request("the path is empty");
          }
          return Optional.of(base.resolve(words.get(0)));
        });
  }

  public static Setting<List<Path>> paths(String name, String label, String help) {
    return new Setting<>(
        name,
        Shape.PATHS,
        label,
        help,
        List.of(),
        (words, base) -> words.stream().map(base::resolve).toList());
  }

  public static Setting<List<String>> words(String name, String label, String help) {
    return new Setting<>(
        name, Shape.WORDS, label, help, List.of(), (words, base) -> List.copyOf(words));
  }

  /** URLs and folders; the word none gives an empty list. */
  static Setting<List<String>> places(String name, String label, String help) {
    return new Setting<>(
        name,
        Shape.WORDS,
        label,
        help,
        List.of(),
        (words, base) ->
            words.stream()
                .filter(word -> !word.equalsIgnoreCase("none"))
                .map(base::urlOrFolder)
                .toList());
  }

  public static Setting<Map<String, String>> table(String name, String label, String help) {
    return new Setting<>(
        name,
        Shape.TABLE,
        label,
        help,
        Map.of(),
        (words, base) -> {
          Map<String, String> table = new LinkedHashMap<>();
          for (String word : words) {
            int equals = word.indexOf('=');
            if (equals < 1) {
              throw Failure.request("'" + word + "' is not of the form " + label);
            }
            table.put(word.substring(0, equals), word.substring(equals + 1));
          }
          return Collections.unmodifiableMap(table);
        });
  }

  /** The same setting under other flags; with none, it cannot be given on the command line. */
  public Setting<T> withFlags(String... names) {
    return new Setting<>(name, shape, label, help, defaultValue, parser, List.of(names));
  }

  public String name() {
    return name;
  }

  public Shape shape() {
    return shape;
  }

  public String label() {
    return label;
  }

  public String help() {
    return help;
  }

  public List<String> flags() {
    return flags;
  }

  public String variable() {
    return "LADLE_" + name.toUpperCase(Locale.ROOT).replace('-', '_');
  }

  T defaultValue() {
    return defaultValue;
  }

  T parse(List<String> words, Place base) {
    return parser.parse(words, base);
  }
}
