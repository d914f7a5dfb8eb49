package ladle.plan;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import ladle.model.Failure;
import ladle.model.Wish;

/** The {@code --option} values of a command: for the named specs, and for packages by name. */
public record OptionChoices(Map<String, String> bare, Map<String, Map<String, String>> byPackage) {
  public static final OptionChoices NONE = new OptionChoices(Map.of(), Map.of());

  /** Reads K=V and PACKAGE:K=V words. */
  public static OptionChoices parse(List<String> words) {
    Map<String, String> bare = new TreeMap<>();
    Map<String, Map<String, String>> byPackage = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (String word : words) {
      int equals = word.indexOf('=');
      int colon = word.lastIndexOf(':', equals);
      if (equals < 1 || colon == 0 || colon == equals - 1) {
        throw Failure.request("--option " + word + " is not of the form KEY=VALUE")
            .withFix("write --option KEY=VALUE, or --option PACKAGE:KEY=VALUE for a dependency");
      }
      Map<String, String> target =
          colon < 0
              ? bare
              : byPackage.computeIfAbsent(word.substring(0, colon), name -> new TreeMap<>());
      target.put(word.substring(colon + 1, equals), word.substring(equals + 1));
    }
    return new OptionChoices(bare, byPackage);
  }

  /** An option for a package holds in the whole stack, so its specs must agree on it. */
  static OptionChoices ofPackagesIn(List<Wish> stack) {
    Map<String, Map<String, String>> all = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (Wish wish : stack) {
      parse(wish.options())
          .byPackage()
          .forEach(
              (name, options) ->
                  options.forEach(
                      (option, value) -> {
                        String other =
                            all.computeIfAbsent(name, first -> new TreeMap<>()).put(option, value);
                        if (other != null && !other.equals(value)) {
                          throw Failure.request(
                                  name + ":" + option + " is " + other + " for an earlier spec")
                              .at(wish.location())
                              .withFix("make them agree");
                        }
                      }));
    }
    return new OptionChoices(Map.of(), all);
  }

  Map<String, String> of(String packageName) {
    return byPackage.getOrDefault(packageName, Map.of());
  }
}
