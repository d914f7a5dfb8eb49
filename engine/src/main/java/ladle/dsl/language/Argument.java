package ladle.dsl.language;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Sha256;
import ladle.model.Suggestions;
import ladle.model.Value;
import org.jspecify.annotations.Nullable;

/** One value that a word was given, with the place where it was written. */
@Internal
public record Argument(@Nullable Object data, Place place) {
  public Failure mistake(String what, String fix) {
    return place.mistake(what, fix);
  }

  /** Runs something that may refuse this argument. */
  public <T> T placing(Supplier<T> work) {
    try {
      return work.get();
    } catch (Failure failure) {
      throw place.claim(failure);
    }
  }

  public Value value() {
    try {
      return Values.of(data);
    } catch (Failure failure) {
      throw place.claim(failure);
    }
  }

  /** Itself, or the items of a list. */
  public List<Argument> items() {
    List<Argument> items = new ArrayList<>();
    addItemsTo(items);
    return items;
  }

  void addItemsTo(List<Argument> items) {
    if (data instanceof Collection<?> inner) {
      for (Object item : inner) {
        new Argument(item, place).addItemsTo(items);
      }
    } else {
      items.add(this);
    }
  }

  public List<Value> values() {
    return valuesOf(items());
  }

  public static List<Value> valuesOf(List<Argument> arguments) {
    Value[] values = new Value[arguments.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = arguments.get(i).value();
    }
    return List.of(values);
  }

  public String text() {
    if (data instanceof String text) {
      return text;
    } else if (data instanceof Late late) {
      throw place.claim(late.tooEarly("be used"));
    }
    return ((Value.Text) value()).text();
  }

  public List<String> texts() {
    return items().stream().map(Argument::text).toList();
  }

  public String regex() {
    return placing(() -> Operators.pattern(data)).pattern();
  }

  public boolean truth() {
    if (data instanceof Boolean truth) {
      return truth;
    }
    throw mistake(
        Library.kindOf(data) + " stands where true or false is needed",
        "write true or false, without quotes");
  }

  public int count() {
    if (data instanceof Integer number && number >= 0) {
      return number;
    }
    throw mistake("a whole number is needed here", "write one such as 4, without quotes");
  }

  public String oneOf(String what, Collection<String> known) {
    String text = text();
    return known.stream()
        .filter(text::equalsIgnoreCase)
        .findFirst()
        .orElseThrow(
            () ->
                mistake(
                    "'" + text + "' is not " + what,
                    Suggestions.didYouMean(
                        text, known, "use one of: " + String.join(", ", known))));
  }

  public List<Sha256> checksums() {
    return placing(() -> texts().stream().map(text -> new Sha256(text.strip())).toList());
  }

  public Map<String, Argument> entries() {
    if (!(data instanceof Map<?, ?> map)) {
      throw mistake(Library.kindOf(data) + " stands where a map is needed", "write [name: value]");
    }
    Map<String, Argument> entries = new LinkedHashMap<>();
    map.forEach(
        (key, value) -> entries.put(new Argument(key, place).text(), new Argument(value, place)));
    return entries;
  }

  /** An amount such as '512M' or '8 GB'. */
  public int megabytes() {
    return quantity(
        "a size", "'8G' or '512M'", "(m|g|t)(?:i?b)?", Map.of("m", 1, "g", 1024, "t", 1 << 20));
  }

  /** A time such as '90m' or '3h'. */
  public int minutes() {
    return quantity(
        "a time",
        "'90m' or '3h'",
        "(m|h|d)(?:in|inutes?|ours?|ays?)?",
        Map.of("m", 1, "h", 60, "d", 1440));
  }

  private int quantity(String what, String example, String unit, Map<String, Integer> factors) {
    Matcher parts =
        Pattern.compile("(\\d{1,9}(?:\\.\\d+)?) ?" + unit).matcher(text().toLowerCase(Locale.ROOT));
    if (!parts.matches()) {
      throw mistake("'" + text() + "' is not " + what, "give its unit, as in " + example);
    }
    return (int)
        Math.ceil(Double.parseDouble(parts.group(1)) * factors.getOrDefault(parts.group(2), 1));
  }
}
