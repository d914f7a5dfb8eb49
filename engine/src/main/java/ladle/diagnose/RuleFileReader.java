package ladle.diagnose;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ladle.model.Failure;
import ladle.model.Location;
import ladle.model.Suggestions;

/**
 * Reads a rule file: [sections] of "key = value" lines, whose keys may repeat. It is not TOML, so
 * that regular expressions need no quoting, and because parsing Ladle's own rules as TOML would
 * take longer than all the rest of explaining a failure.
 */
final class RuleFileReader {
  private static final String FORMAT = "1";
  private static final String RULE = "rule ";
  private static final List<String> RULE_KEYS =
      List.of("error", "near", "weak", "cause", "fix", "fix-with-package");

  private record Entry(String key, String value, Location location) {}

  private record Section(String name, Location location, List<Entry> entries) {
    List<Entry> all(String key) {
      return entries.stream().filter(entry -> entry.key().equals(key)).toList();
    }
  }

  private final boolean checked;
  private final Map<String, Rule> rules = new LinkedHashMap<>();
  private final Map<LineKind, List<LinePattern>> lines = new EnumMap<>(LineKind.class);
  private final List<LinePattern> margins = new ArrayList<>();
  private final Map<String, String> providers = new HashMap<>();

  private RuleFileReader(boolean checked) {
    this.checked = checked;
  }

  static RuleFile checked(Path file, String text) {
    return new RuleFileReader(true).read(file, text);
  }

  /** Compiles no pattern before it is needed. The tests check Ladle's own files. */
  static RuleFile trusted(Path file, String text) {
    return new RuleFileReader(false).read(file, text);
  }

  private RuleFile read(Path file, String text) {
    for (Section section : sections(file, text)) {
      if (section.name().startsWith(RULE)) {
        readRule(section);
      } else if (section.name().equals("lines")) {
        readLines(section);
      } else if (section.name().equals("packages")) {
        section.entries().forEach(this::readPackage);
      } else {
        throw Failure.request("there is no section [" + section.name() + "]")
            .at(section.location())
            .withFix("write [rule NAME], [lines] or [packages]");
      }
    }
    return new RuleFile(List.copyOf(rules.values()), lines, margins, providers);
  }

  private static List<Section> sections(Path file, String text) {
    List<Section> sections = new ArrayList<>();
    int number = 0;
    for (String written : text.lines().toList()) {
      Location here = new Location(file.toString(), ++number, 0, written);
      String line = written.strip();
      int equals = line.indexOf('=');
      if (line.isEmpty() || line.startsWith("#")) {
        continue;
      }
      if (line.startsWith("[") && line.endsWith("]")) {
        String name = line.substring(1, line.length() - 1).strip().toLowerCase(Locale.ROOT);
        sections.add(new Section(name, here, new ArrayList<>()));
        continue;
      }
      if (equals < 1 || equals == line.length() - 1) {
        throw Failure.request("expected KEY = VALUE, or a [section]").at(here);
      }
      Entry entry =
          new Entry(line.substring(0, equals).strip(), line.substring(equals + 1).strip(), here);
      if (sections.isEmpty()) {
        requireKnownFormat(entry);
      } else {
        Section section = sections.get(sections.size() - 1);
        section.entries().add(section.name().equals("packages") ? entry : inLowerCase(entry));
      }
    }
    return sections;
  }

  private static Entry inLowerCase(Entry entry) {
    return new Entry(entry.key().toLowerCase(Locale.ROOT), entry.value(), entry.location());
  }

  private static void requireKnownFormat(Entry entry) {
    if (!entry.key().equalsIgnoreCase("format")) {
      throw wrong(entry, "this line is in no section").withFix("begin the rule with [rule NAME]");
    }
    if (!entry.value().equals(FORMAT)) {
      throw wrong(entry, "this Ladle reads only format " + FORMAT + " of rule files")
          .withFix("use a newer Ladle");
    }
  }

  private void readRule(Section section) {
    requireKnownKeys(section, RULE_KEYS);
    String id = section.name().substring(RULE.length()).strip();
    for (String key : List.of("error", "cause", "fix")) {
      if (section.all(key).isEmpty()) {
        throw Failure.request("this rule has no line '" + key + " = …'").at(section.location());
      }
    }
    List<LinePattern> errors = patterns(section, "error");
    List<LinePattern> near = patterns(section, "near");
    if (checked) {
      requireKnownGroups(section, Stream.concat(errors.stream(), near.stream()).toList());
    }
    String withPackage = text(section, "fix-with-package");
    Rule rule =
        new Rule(
            id,
            errors,
            near,
            isWeak(section),
            text(section, "cause"),
            text(section, "fix"),
            withPackage.isEmpty() ? null : withPackage);
    if (rules.put(id, rule) != null) {
      throw Failure.request("two rules are named '" + id + "'").at(section.location());
    }
  }

  private void readLines(Section section) {
    List<String> keys = new ArrayList<>(List.of("margin"));
    for (LineKind kind : LineKind.values()) {
      keys.add(kind.key());
      lines.computeIfAbsent(kind, first -> new ArrayList<>()).addAll(patterns(section, kind.key()));
    }
    requireKnownKeys(section, keys);
    margins.addAll(patterns(section, "margin"));
  }

  private void readPackage(Entry entry) {
    for (String thing : entry.value().split(" ")) {
      if (!thing.isEmpty()) {
        providers.put(thing.toLowerCase(Locale.ROOT), entry.key());
      }
    }
  }

  private static boolean isWeak(Section section) {
    boolean weak = false;
    for (Entry entry : section.all("weak")) {
      weak = entry.value().equalsIgnoreCase("true");
      if (!weak && !entry.value().equalsIgnoreCase("false")) {
        throw wrong(entry, "weak takes true or false");
      }
    }
    return weak;
  }

  /** A long text may be spread over several lines with the same key. */
  private static String text(Section section, String key) {
    return section.all(key).stream().map(Entry::value).collect(Collectors.joining(" "));
  }

  private List<LinePattern> patterns(Section section, String key) {
    List<LinePattern> patterns = new ArrayList<>();
    for (Entry entry : section.all(key)) {
      LinePattern pattern = new LinePattern(entry.value());
      try {
        if (checked && pattern.matcher("").find()) {
          throw wrong(entry, "this pattern matches even an empty line");
        }
      } catch (PatternSyntaxException e) {
        throw wrong(entry, "not a regular expression: " + e.getDescription())
            .withFix("put a backslash before ( ) [ ] { } * + ? to match them as they are");
      }
      patterns.add(pattern);
    }
    return patterns;
  }

  private static void requireKnownGroups(Section section, List<LinePattern> patterns) {
    List<String> groups = patterns.stream().flatMap(each -> each.groupNames().stream()).toList();
    for (String key : List.of("cause", "fix", "fix-with-package")) {
      for (Entry entry : section.all(key)) {
        Matcher placeholder = Rule.PLACEHOLDER.matcher(entry.value());
        while (placeholder.find()) {
          String name = placeholder.group(1);
          if (!groups.contains(name) && !key.equals("fix-with-" + name)) {
            throw wrong(entry, "no pattern of this rule has a group named '" + name + "'")
                .withFix(
                    Suggestions.didYouMean(name, groups, "capture it with (?<" + name + ">…)"));
          }
        }
      }
    }
  }

  private static void requireKnownKeys(Section section, List<String> known) {
    for (Entry entry : section.entries()) {
      if (!known.contains(entry.key())) {
        throw wrong(entry, "[" + section.name() + "] takes no '" + entry.key() + "'")
            .withFix(Suggestions.didYouMean(entry.key(), known, "use " + String.join(", ", known)));
      }
    }
  }

  private static Failure wrong(Entry entry, String what) {
    return Failure.request(what).at(entry.location());
  }
}
