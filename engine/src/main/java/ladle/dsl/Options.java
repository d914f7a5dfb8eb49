package ladle.dsl;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ladle.catalog.Choices;
import ladle.dsl.language.Argument;
import ladle.dsl.language.Call;
import ladle.dsl.language.Late;
import ladle.model.Failure;
import ladle.model.Names;
import ladle.model.RecipeOption;
import ladle.model.Suggestions;
import org.jspecify.annotations.Nullable;

/** The choices that a recipe offers, and the values that the user gave them. */
final class Options {
  private static final String USAGE = "option('NAME', default: true, help: '…')";
  private static final List<String> YES = List.of("true", "yes", "on", "1");
  private static final List<String> NO = List.of("false", "no", "off", "0");

  private final Map<String, String> typed;
  private final Map<String, RecipeOption> declared = new LinkedHashMap<>();
  private final Map<String, Object> values = new HashMap<>();

  private final Supplier<Choices> ofPolicy;

  Options(Map<String, String> typed, Supplier<Choices> ofPolicy) {
    this.ofPolicy = ofPolicy;
    this.typed = typed;
  }

  Object declare(Call call) {
    call.allows("default", "help", "choices", "oneOf", "listOf").takes(1, 2, USAGE);
    String name =
        call.get(0).placing(() -> Names.requirePlain("an option's name", call.get(0).text()));
    Object known = values.get(name);
    if (call.size() == 1 && call.allNamed().isEmpty()) {
      if (known == null) {
        throw call.get(0)
            .mistake(
                "the option '" + name + "' has no default",
                Suggestions.didYouMean(name, values.keySet(), "write " + USAGE));
      }
      return known;
    } else if (known != null) {
      throw call.mistake(
          "the option '" + name + "' is declared twice",
          "read it again with option('" + name + "')");
    }
    Optional<Argument> fallback = call.at(1, "default");
    Object given = fallback.map(Argument::data).orElse(null);
    List<String> choices =
        call.named("listOf", "choices", "oneOf").map(Argument::texts).orElse(List.of());
    RecipeOption.Type type = RecipeOption.Type.TEXT;
    String standard = choices.isEmpty() ? "false" : choices.get(0);
    if (given instanceof Collection || call.named("listOf").isPresent()) {
      type = RecipeOption.Type.LIST;
      standard = "";
    } else if (given instanceof Boolean || (given == null && choices.isEmpty())) {
      type = RecipeOption.Type.BOOLEAN;
    }
    standard = fallback.map(it -> String.join(",", it.texts())).orElse(standard);
    RecipeOption offer = new RecipeOption(name, type, "", standard, choices, call.text("help", ""));
    Object value = parse(offer, typed.getOrDefault(name, standard), given instanceof Integer);
    Choices ruled = ofPolicy.get();
    if (!typed.containsKey(name) && ruled.names().contains(name)) {
      try {
        value =
            parse(
                offer,
                String.valueOf(textOf(ruled.valueOf(name, value))),
                given instanceof Integer);
      } catch (Failure wrong) {
        throw wrong.location() != null ? wrong : wrong.at(ruled.placeOf(name));
      }
      ruled.take(name);
    }
    String canonical = String.join(",", new Argument(value, call.place()).texts());
    declared.put(name, new RecipeOption(name, type, canonical, standard, choices, offer.help()));
    values.put(name, value);
    return value;
  }

  /**
   * Offers a kind's parameter, and returns what the user typed for it; null if nothing. One that is
   * {@code untyped} has no default, and takes its type from what is typed.
   */
  @Nullable Object offer(String name, @Nullable Object usual, boolean untyped, String help) {
    if (values.containsKey(name)) {
      return null; // The recipe has an option of this name, and passes it on.
    }
    String standard = textOf(usual);
    String text = typed.get(name);
    if (standard == null && text == null) {
      return null;
    } else if (usual instanceof Map) {
      throw Failure.request(
              "the parameter " + name + " is a dictionary, which --option cannot give")
          .withFix("set it in the file, or by a policy's options");
    }
    RecipeOption.Type type =
        usual instanceof Boolean
            ? RecipeOption.Type.BOOLEAN
            : usual instanceof Collection ? RecipeOption.Type.LIST : RecipeOption.Type.TEXT;
    standard = requireNonNullElse(standard, "");
    RecipeOption offer = new RecipeOption(name, type, standard, standard, List.of(), help);
    Object value =
        text == null
            ? null
            : usual instanceof Collection<?> items
                ? itemsLike(items, offer, text)
                : untyped ? byItsLook(text) : parse(offer, text, usual instanceof Integer);
    declared.put(
        name,
        value == null
            ? offer
            : new RecipeOption(
                name, type, requireNonNull(textOf(value)), standard, List.of(), help));
    return value;
  }

  /** Unlike a recipe's choices, a parameter's items may repeat, and may be numbers. */
  private static List<Object> itemsLike(Collection<?> usual, RecipeOption option, String text) {
    boolean numbers = !usual.isEmpty() && usual.stream().allMatch(Integer.class::isInstance);
    return itemsIn(text).<Object>map(item -> numbers ? wholeNumber(option, item) : item).toList();
  }

  private static Object byItsLook(String text) {
    String word = text.toLowerCase(Locale.ROOT);
    if (text.matches("0|-?[1-9]\\d{0,8}")) {
      return Integer.valueOf(text);
    }
    return YES.contains(word) || NO.contains(word) ? YES.contains(word) : text;
  }

  private static Stream<String> itemsIn(String text) {
    return Stream.of(text.split("[,;]")).map(String::strip).filter(item -> !item.isEmpty());
  }

  private static Integer wholeNumber(RecipeOption option, String text) {
    if (!text.matches("-?\\d{1,9}")) {
      throw wrong(option, text, "use a whole number");
    }
    return Integer.valueOf(chosen(option, text));
  }

  /** Null for data that no option could spell. */
  private static @Nullable String textOf(@Nullable Object data) {
    if (data instanceof Collection<?> items) {
      List<String> texts = new ArrayList<>();
      for (Object item : items) {
        if (!(item instanceof String || item instanceof Integer)) {
          return null;
        }
        texts.add(item.toString());
      }
      return String.join(",", texts);
    }
    return data == null ? "" : data instanceof Map || data instanceof Late ? null : data.toString();
  }

  private static Object parse(RecipeOption option, String text, boolean isNumber) {
    if (option.type() == RecipeOption.Type.BOOLEAN) {
      String word = text.strip().toLowerCase(Locale.ROOT);
      if (!YES.contains(word) && !NO.contains(word)) {
        throw wrong(option, text, "use true or false");
      }
      return YES.contains(word);
    } else if (option.type() == RecipeOption.Type.LIST) {
      return itemsIn(text)
          .map(item -> chosen(option, item))
          .distinct()
          .collect(Collectors.toCollection(ArrayList::new));
    }
    return isNumber ? wholeNumber(option, text) : chosen(option, text);
  }

  private static String chosen(RecipeOption option, String text) {
    if (option.choices().isEmpty() || option.choices().contains(text)) {
      return text;
    }
    return option.choices().stream()
        .filter(text::equalsIgnoreCase)
        .findFirst()
        .orElseThrow(
            () ->
                wrong(
                    option,
                    text,
                    Suggestions.didYouMean(
                        text, option.choices(), "choose with --option " + option.name() + "=…")));
  }

  private static Failure wrong(RecipeOption option, String text, String fix) {
    return Failure.request("the option " + option.name() + " cannot be '" + text + "'")
        .withDetails(
            option.choices().isEmpty()
                ? List.of()
                : List.of("choices: " + String.join(", ", option.choices())))
        .withFix(fix);
  }

  /** Offers a switch that only the user can turn on. */
  boolean isTyped(String name, String help) {
    RecipeOption offer =
        new RecipeOption(name, RecipeOption.Type.BOOLEAN, "false", "false", List.of(), help);
    Object value = parse(offer, typed.getOrDefault(name, "false"), false);
    declared.putIfAbsent(
        name, new RecipeOption(name, offer.type(), value.toString(), "false", List.of(), help));
    return value.equals(true);
  }

  Set<String> names() {
    return declared.keySet();
  }

  List<RecipeOption> finish(String packageName) {
    for (String name : new TreeSet<>(typed.keySet())) {
      if (!declared.containsKey(name)) {
        String offer =
            declared.isEmpty()
                ? "it has none; leave out --option"
                : "it has: " + String.join(", ", declared.keySet());
        throw Failure.request(packageName + " has no option '" + name + "'")
            .withFix(Suggestions.didYouMean(name, declared.keySet(), offer));
      }
    }
    return List.copyOf(declared.values());
  }
}
