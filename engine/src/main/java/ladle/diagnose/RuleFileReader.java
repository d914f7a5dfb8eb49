package ladle.diagnose;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import ladle.model.Failure;
import ladle.model.Location;
import ladle.model.Suggestions;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlParseError;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlPosition;
import org.tomlj.TomlTable;

/** Reads a rule file's TOML, and says where it is wrong. */
final class RuleFileReader {
  private static final long FORMAT = 1;
  private static final List<String> RULE_KEYS =
      List.of("id", "error", "near", "weak", "cause", "fix", "fix-with-package");

  private final Path file;
  private final String text;

  private RuleFileReader(Path file, String text) {
    this.file = file;
    this.text = text;
  }

  static RuleFile parse(Path file, String text) {
    return new RuleFileReader(file, text).read();
  }

  private RuleFile read() {
    TomlParseResult toml = Toml.parse(text);
    if (toml.hasErrors()) {
      TomlParseError error = toml.errors().get(0);
      throw Failure.request("not valid TOML: " + error.getMessage()).at(location(error.position()));
    }
    if (toml.contains("format") && !Objects.equals(toml.get("format"), FORMAT)) {
      throw wrong(toml, "format", "this Ladle reads only format " + FORMAT + " of rule files")
          .withFix("use a newer Ladle");
    }
    requireKnownKeys(toml, List.of("format", "rule", "lines", "packages"));
    Map<LineKind, List<LinePattern>> lines = new EnumMap<>(LineKind.class);
    TomlTable kinds = table(toml, "lines");
    List<String> keys = new ArrayList<>(List.of("margin"));
    for (LineKind kind : LineKind.values()) {
      keys.add(kind.key());
      lines.put(kind, patterns(kinds, kind.key()));
    }
    requireKnownKeys(kinds, keys);
    return new RuleFile(
        rules(toml), lines, patterns(kinds, "margin"), providers(table(toml, "packages")));
  }

  private List<Rule> rules(TomlTable toml) {
    if (!toml.contains("rule")) {
      return List.of();
    }
    Map<String, Rule> rules = new LinkedHashMap<>();
    if (!(toml.get("rule") instanceof TomlArray array)
        || !array.toList().stream().allMatch(TomlTable.class::isInstance)) {
      throw wrong(toml, "rule", "each rule must begin with [[rule]]");
    }
    for (int index = 0; index < array.size(); index++) {
      Rule rule = rule(array.getTable(index), array.inputPositionOf(index));
      if (rules.put(rule.id(), rule) != null) {
        throw wrong(array.getTable(index), "id", "two rules are named '" + rule.id() + "'");
      }
    }
    return List.copyOf(rules.values());
  }

  private Rule rule(TomlTable table, TomlPosition start) {
    requireKnownKeys(table, RULE_KEYS);
    for (String key : List.of("id", "error", "cause", "fix")) {
      if (texts(table, key).isEmpty()) {
        throw Failure.request("this rule has no '" + key + "'").at(location(start));
      }
    }
    if (table.contains("weak") && !table.isBoolean("weak")) {
      throw wrong(table, "weak", "weak takes true or false");
    }
    List<LinePattern> errors = patterns(table, "error");
    List<LinePattern> near = patterns(table, "near");
    List<String> groups = new ArrayList<>();
    Stream.concat(errors.stream(), near.stream()).forEach(each -> groups.addAll(each.groupNames()));
    String cause = template(table, "cause", groups);
    String fix = template(table, "fix", groups);
    groups.add("package");
    return new Rule(
        texts(table, "id").get(0),
        errors,
        near,
        table.getBoolean("weak", () -> false),
        cause,
        fix,
        table.contains("fix-with-package") ? template(table, "fix-with-package", groups) : null);
  }

  private String template(TomlTable table, String key, List<String> groups) {
    String template = String.join(" ", texts(table, key));
    Matcher placeholder = Rule.PLACEHOLDER.matcher(template);
    while (placeholder.find()) {
      String name = placeholder.group(1);
      if (!groups.contains(name)) {
        throw wrong(table, key, "no pattern of this rule has a group named '" + name + "'")
            .withFix(Suggestions.didYouMean(name, groups, "capture it with (?<" + name + ">…)"));
      }
    }
    return template;
  }

  private Map<String, String> providers(TomlTable packages) {
    Map<String, String> providers = new HashMap<>();
    for (String name : packages.keySet()) {
      texts(packages, name).forEach(thing -> providers.put(thing.toLowerCase(Locale.ROOT), name));
    }
    return providers;
  }

  private List<LinePattern> patterns(TomlTable table, String key) {
    List<LinePattern> patterns = new ArrayList<>();
    for (String regex : texts(table, key)) {
      LinePattern pattern = new LinePattern(regex);
      try {
        if (pattern.matcher("").find()) {
          throw wrong(table, key, "'" + regex + "' matches even an empty line");
        }
      } catch (PatternSyntaxException e) {
        throw wrong(
            table, key, "'" + regex + "' is not a regular expression: " + e.getDescription());
      }
      patterns.add(pattern);
    }
    return patterns;
  }

  /** One text or a list of them; none if the key is absent. */
  private List<String> texts(TomlTable table, String key) {
    Object value = table.get(List.of(key));
    if (value == null) {
      return List.of();
    }
    List<Object> items = value instanceof TomlArray array ? array.toList() : List.of(value);
    if (!items.stream().allMatch(String.class::isInstance)) {
      throw wrong(table, key, key + " takes text in quotes");
    }
    return items.stream().map(String.class::cast).toList();
  }

  private TomlTable table(TomlTable parent, String key) {
    if (parent.contains(key) && !parent.isTable(key)) {
      throw wrong(parent, key, key + " must be a table: [" + key + "]");
    }
    return parent.getTableOrEmpty(key);
  }

  private void requireKnownKeys(TomlTable table, List<String> known) {
    for (String key : table.keySet()) {
      if (!known.contains(key)) {
        throw wrong(table, key, "'" + key + "' means nothing here")
            .withFix(Suggestions.didYouMean(key, known, "use " + String.join(", ", known)));
      }
    }
  }

  private Failure wrong(TomlTable table, String key, String what) {
    return Failure.request(what).at(location(requireNonNull(table.inputPositionOf(List.of(key)))));
  }

  private Location location(TomlPosition position) {
    return Location.in(file, text, position.line(), position.column());
  }
}
