package ladle.authoring;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import ladle.catalog.Catalog;
import ladle.catalog.Kinds;
import ladle.model.Attachment;
import ladle.model.Download;
import ladle.model.Failure;
import ladle.model.Platform;
import ladle.model.Recipe;
import ladle.model.RecipeFiles;
import ladle.model.RecipeOption;
import ladle.model.RecipeRequest;
import ladle.model.ShellWords;
import ladle.model.Source;

/** Finds what is wrong with a recipe, with no download and no build. */
public final class Linter {
  private static final List<String> ARCHITECTURES = List.of("x86_64", "aarch64", "ppc64le");

  private final Catalog catalog;
  private final Consumer<Path> planner;

  /** {@code planner} throws a {@link Failure} if the recipe's dependencies cannot be planned. */
  public Linter(Catalog catalog, Consumer<Path> planner) {
    this.catalog = catalog;
    this.planner = planner;
  }

  public List<Finding> lint(Path file, RecipeRequest request) {
    if (Kinds.holds(file)) {
      return lintKind(file, request);
    }
    Catalog around = catalog.withFolder(requireNonNull(file.getParent()));
    Recipe recipe;
    try {
      recipe = around.load(file, request);
    } catch (Failure mistake) {
      return List.of(Finding.error(file, "evaluation", mistake));
    }
    Set<Finding> findings = new LinkedHashSet<>(inspect(recipe, around));
    try {
      planner.accept(file);
    } catch (Failure unplannable) {
      if (unplannable.what().contains(" is forbidden by ")) {
        return List.of();
      }
      findings.add(Finding.error(file, "dependency", unplannable));
    }
    // A mistake, a source or a patch may lie in a branch that this machine's defaults never take.
    variantsOf(recipe, request)
        .forEach(
            (label, variant) -> {
              for (Finding finding : lintVariant(file, variant, around)) {
                if (findings.stream()
                    .noneMatch(known -> known.message().startsWith(finding.message()))) {
                  findings.add(
                      new Finding(
                          finding.file(),
                          finding.line(),
                          finding.severity(),
                          finding.rule(),
                          finding.message() + " (with " + label + ")",
                          finding.fix()));
                }
              }
            });
    return List.copyOf(findings);
  }

  private List<Finding> lintKind(Path file, RecipeRequest request) {
    try {
      catalog.defined(Kinds.folderOf(file).orElseThrow()).tryOut(file, request);
      return List.of();
    } catch (Failure mistake) {
      return List.of(Finding.error(file, "evaluation", mistake));
    }
  }

  private static List<Finding> lintVariant(Path file, RecipeRequest variant, Catalog around) {
    try {
      Recipe recipe = around.load(file, variant);
      // Like a refusal, an obstacle in one variant is the author's own statement.
      return recipe.obstacles().isEmpty() ? inspect(recipe, around) : List.of();
    } catch (Failure mistake) {
      boolean onPurpose = mistake.what().contains(" is refused: ");
      return onPurpose ? List.of() : List.of(Finding.error(file, "evaluation", mistake));
    }
  }

  private static List<Finding> inspect(Recipe recipe, Catalog around) {
    Path file = Path.of(recipe.file());
    List<Finding> findings = new ArrayList<>();
    for (String obstacle : recipe.obstacles()) {
      // A recipe may rightly wait for an option, such as a licence or a GPU that this host lacks.
      findings.add(new Finding(file.toString(), 0, Finding.WARNING, "unbuildable", obstacle, ""));
    }
    for (Source source : recipe.sources()) {
      for (Download download : source.downloads()) {
        if (!download.isVerifiable()) {
          findings.add(
              Finding.error(
                  file,
                  "checksum",
                  Failure.request(download.fileName() + " has no checksum")
                      .withFix("run: ladle checksum " + ShellWords.quote(recipe.file()))));
        }
      }
    }
    List<Attachment> attachments = List.of();
    try {
      attachments = around.attachments(recipe);
    } catch (Failure lacking) {
      findings.add(Finding.error(file, "file", lacking));
    }
    findings.addAll(StyleRules.check(recipe, attachments));
    return findings;
  }

  /** Each other architecture and each other choice of each option, one at a time, by its flag. */
  private static Map<String, RecipeRequest> variantsOf(Recipe recipe, RecipeRequest request) {
    Map<String, RecipeRequest> variants = new LinkedHashMap<>();
    if (!RecipeFiles.isGroovy(recipe.file())) {
      return variants;
    }
    for (RecipeOption option : recipe.options()) {
      boolean toggle = option.type() == RecipeOption.Type.BOOLEAN;
      for (String choice : toggle ? List.of("true", "false") : option.choices()) {
        if (!choice.equals(option.value())) {
          Map<String, String> options = new TreeMap<>(request.options());
          options.put(option.name(), choice);
          variants.put(
              "--option " + option.name() + "=" + choice,
              new RecipeRequest(options, request.platform(), request.toolchain()));
        }
      }
    }
    for (String arch : ARCHITECTURES) {
      Platform other = new Platform(arch, Platform.GENERIC, List.of(), List.of());
      variants.put(
          "--platform " + arch, new RecipeRequest(request.options(), other, request.toolchain()));
    }
    return variants;
  }
}
