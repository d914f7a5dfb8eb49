package ladle.authoring;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ladle.catalog.Catalog;
import ladle.catalog.Reading;
import ladle.catalog.Rule;
import ladle.catalog.Selector;
import ladle.model.Dependency;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Location;
import ladle.model.RecipeRequest;
import ladle.model.Suggestions;
import ladle.model.TextFiles;
import ladle.model.Versions;
import org.apache.commons.lang3.StringUtils;

/** Finds the rules of a policy that match no recipe, or that fail on one that they match. */
@Internal
public final class PolicyLinter {
  private final Catalog catalog;
  private final List<Catalog.Entry> recipes;

  public PolicyLinter(Catalog catalog) {
    this.catalog = catalog;
    this.recipes = catalog.index().policy().rules().isEmpty() ? List.of() : catalog.headings();
  }

  public List<Finding> lint(RecipeRequest request) {
    Set<Finding> findings = new LinkedHashSet<>();
    List<Rule> unmatched = new ArrayList<>();
    for (Rule rule : catalog.index().policy().rules()) {
      Rule.Head head = rule.head();
      head.within().stream()
          .filter(holder -> newest(holder).isEmpty())
          .forEach(holder -> findings.add(unmatched(head, holder)));
      Optional<Catalog.Entry> example = newest(head.target());
      if (example.isEmpty()) {
        unmatched.add(rule);
      }
      head.within().stream()
          .findFirst()
          .flatMap(this::newest)
          .or(() -> example)
          .ifPresent(recipe -> findings.addAll(tryOut(rule, recipe.file(), request)));
      if (rule instanceof Rule.Swap swap && swap.with() instanceof Dependency.OnRecipe other) {
        Selector wanted = Selector.parse(other.spec(), List.of(), List.of());
        if (newest(wanted).isEmpty()) {
          findings.add(unmatched(head, wanted));
        }
      }
    }
    removeThoseNamedInside(unmatched);
    unmatched.forEach(rule -> findings.add(unmatched(rule.head(), rule.head().target())));
    return findings.stream()
        .sorted(Comparator.comparing(Finding::file).thenComparing(Finding::line))
        .toList();
  }

  private Optional<Catalog.Entry> newest(Selector selector) {
    return recipes.stream()
        .filter(recipe -> selector.matches(recipe.name(), recipe.version()))
        .max(Comparator.comparing(Catalog.Entry::version, Versions::compare));
  }

  private List<Finding> tryOut(Rule rule, Path recipe, RecipeRequest request) {
    Rule.Head head = rule.head();
    try {
      return catalog.load(recipe, request).obstacles().stream()
          .filter(obstacle -> obstacle.startsWith(head + ": "))
          .map(
              obstacle ->
                  new Finding(
                      head.file().toString(),
                      head.line(),
                      Finding.ERROR,
                      "policy",
                      obstacle.substring((head + ": ").length()),
                      ""))
          .toList();
    } catch (Failure mistake) {
      Location at = mistake.location();
      boolean ofTheRule =
          at != null
              && at.file().equals(head.file().toString())
              && !mistake.what().contains(" is refused: ");
      return ofTheRule ? List.of(Finding.error(head.file(), "policy", mistake)) : List.of();
    }
  }

  /**
   * A component, an extension or a site's module has no recipe, but some recipe names it in quotes.
   */
  private void removeThoseNamedInside(List<Rule> rules) {
    Pattern named =
        Pattern.compile(
            "(?:\\(|\\b(?:dep|buildDep|extension:|component:|module:))\\s*['\"]([\\w.:+-]+)(?:(?:/|['\"]\\s*,\\s*['\"])([\\w.+-]*))?['\"]");
    for (Catalog.Entry recipe : recipes) {
      if (rules.isEmpty()) {
        return;
      }
      try {
        for (Matcher found = named.matcher(TextFiles.read(recipe.file(), Reading.MOST_BYTES));
            found.find(); ) {
          String name = found.group(1);
          String version = found.group(2);
          rules.removeIf(
              rule ->
                  rule.head().reachesInto(recipe.name(), recipe.version())
                      && (version == null
                          ? rule.head().target().matchesName(name)
                              && !rule.head().target().needsVersion()
                          : rule.head().target().matches(name, version)));
        }
      } catch (Failure toldForThatRecipe) {
        // It names nothing that could be matched.
      }
    }
  }

  private Finding unmatched(Rule.Head head, Selector selector) {
    String name = selector.written().split("/", -1)[0];
    List<String> versions = selector.isPattern() ? List.of() : catalog.versions(name);
    return new Finding(
        head.file().toString(),
        head.line(),
        Finding.WARNING,
        "unmatched-rule",
        "no recipe matches '"
            + selector.written()
            + "'"
            + (selector.ranges().isEmpty() ? "" : " in these versions"),
        versions.isEmpty()
            ? Suggestions.didYouMean(
                name, catalog.names(), "remove the rule, or add its folder with --recipes")
            : "there are recipes for " + StringUtils.abbreviate(String.join(", ", versions), 200));
  }
}
