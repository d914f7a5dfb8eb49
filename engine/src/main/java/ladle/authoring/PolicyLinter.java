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
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ladle.catalog.Catalog;
import ladle.catalog.Definitions;
import ladle.catalog.Reading;
import ladle.catalog.Rule;
import ladle.catalog.Selector;
import ladle.model.Dependency;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Location;
import ladle.model.Recipe;
import ladle.model.RecipeRequest;
import ladle.model.Suggestions;
import ladle.model.TextFiles;
import ladle.model.Toolchain;
import ladle.model.Versions;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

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
      Stream.concat(head.within().stream(), head.toolchains().stream())
          .filter(named -> newest(named).isEmpty() && !named.matchesName(Toolchain.SYSTEM.name()))
          .forEach(named -> findings.add(unmatched(head, named)));
      Optional<Catalog.Entry> example = newest(head.target());
      // Files name their toolchain, and an extension of their own name, in other ways.
      boolean mustBeInside =
          !head.within().isEmpty()
              && head.within().stream()
                  .noneMatch(holder -> holder.matchesName(head.target().name()))
              && !head.target().isPattern()
              && catalog.index().definitions(Definitions.Folder.TOOLCHAINS).names().stream()
                  .noneMatch(head.target()::matchesName);
      if (example.isEmpty() || mustBeInside) {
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
    for (Rule rule : unmatched) {
      Rule.Head head = rule.head();
      if (newest(head.target()).isEmpty()) {
        findings.add(unmatched(head, head.target()));
      } else if (head.within().stream().anyMatch(holder -> newest(holder).isPresent())) {
        findings.add(notInside(head, "names", "remove the rule, or correct its from: or in:"));
      }
    }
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
      Recipe loaded = catalog.load(recipe, request);
      if ((rule instanceof Rule.Amend || rule instanceof Rule.Choose)
          && !head.within().isEmpty()
          && !head.target().isPattern()
          && loaded.dependencies().stream()
              .anyMatch(need -> head.target().matchesName(need.name()))) {
        return List.of(
            notInside(
                head,
                "has a component or an extension",
                "a dependency is built once for all, so leave out in:"));
      }
      return loaded.obstacles().stream()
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
      List<Rule> reaching =
          rules.stream()
              .filter(
                  rule ->
                      rule.head().reachesInto(recipe.name(), recipe.version(), recipe.version()))
              .toList();
      if (reaching.isEmpty()) {
        continue;
      }
      try {
        for (Matcher found = named.matcher(TextFiles.read(recipe.file(), Reading.MOST_BYTES));
            found.find(); ) {
          String name = found.group(1);
          String version = found.group(2);
          for (Rule rule : reaching) {
            if (isNamed(rule.head().target(), name, version)) {
              rules.remove(rule);
            }
          }
        }
      } catch (Failure toldForThatRecipe) {
        // It names nothing that could be matched.
      }
    }
  }

  /** A file lists a dependency without the toolchain that its module's name has. */
  private static boolean isNamed(Selector target, String name, @Nullable String version) {
    return target.matchesName(name)
        && (version == null
            || target.version().startsWith(version + "-")
            || target.matches(name, version));
  }

  private static Finding notInside(Rule.Head head, String lacking, String fix) {
    String holders =
        head.within().stream().map(Selector::written).collect(Collectors.joining(" or "));
    return new Finding(
        head.file().toString(),
        head.line(),
        Finding.WARNING,
        "unmatched-rule",
        "no recipe of " + holders + " " + lacking + " '" + head.target().written() + "'",
        fix);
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
