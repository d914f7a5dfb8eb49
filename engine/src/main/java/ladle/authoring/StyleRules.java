package ladle.authoring;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import ladle.build.source.Patcher;
import ladle.fetch.Urls;
import ladle.model.Action;
import ladle.model.Attachment;
import ladle.model.Check;
import ladle.model.Dependency;
import ladle.model.Failure;
import ladle.model.Patch;
import ladle.model.Recipe;
import ladle.model.Source;
import ladle.model.Step;
import ladle.model.TextFiles;
import ladle.model.Value;

/** The rules for a recipe that installs, but would serve its users or its next author badly. */
final class StyleRules {
  private static final int LARGEST_RECIPE = 8 << 20;

  private final Recipe recipe;
  private final List<Finding> findings = new ArrayList<>();

  private StyleRules(Recipe recipe) {
    this.recipe = recipe;
  }

  static List<Finding> check(Recipe recipe, List<Attachment> attachments) {
    StyleRules rules = new StyleRules(recipe);
    rules.about();
    rules.sources();
    rules.dependencies();
    rules.checks();
    rules.downloadsInSteps();
    rules.patches(attachments);
    return rules.findings;
  }

  private void about() {
    String stem = recipe.name() + "-" + recipe.version();
    if (!Path.of(recipe.file()).getFileName().toString().startsWith(stem)) {
      warn(
          "file-name",
          "",
          "the file's name does not start with " + stem,
          "rename it, so that it is found quickly");
    }
    if (recipe.about().description().isBlank()) {
      warn(
          "about",
          "about",
          "there is no description for search and the module's help",
          "add: about '...'");
    }
    if (recipe.about().homepage().isBlank()) {
      warn("about", "about", "there is no homepage", "add homepage: '...' to about");
    }
  }

  private void sources() {
    for (Source source : recipe.sources()) {
      for (String url : source.downloads().get(0).urls()) {
        if (url.matches("[^:]+://[^/]*:[^/]*@.*")) {
          warn(
              "login-in-url",
              "://",
              Urls.mask(url) + " holds a password",
              "give the login in a --mirror");
        }
      }
    }
  }

  private void dependencies() {
    for (Dependency dependency : recipe.dependencies()) {
      if (dependency instanceof Dependency.OnRecipe wanted && wanted.version() == null) {
        warn(
            "unpinned",
            "'" + wanted.name() + "'",
            "the dependency "
                + wanted.name()
                + " has no version, so a new recipe changes this build",
            "write '" + wanted.name() + "/VERSION'");
      }
    }
  }

  private void checks() {
    if (recipe.checks().isEmpty() && !recipe.steps().isEmpty()) {
      warn("check", "", "nothing checks the installation", "add: check { files '...'; run '...' }");
    } else if (!recipe.checks().isEmpty()
        && recipe.checks().stream().noneMatch(Check.Script.class::isInstance)) {
      warn("check", "check", "no check uses the software", "add a command that runs or links it");
    }
  }

  private void downloadsInSteps() {
    for (Step step : recipe.steps()) {
      for (Action action :
          step.actions().stream().flatMap(each -> each.withInner().stream()).toList()) {
        Matcher download =
            Pattern.compile("(?:^|[;&|(]|-c )\\s*(curl|wget|git clone)\\s")
                .matcher(wordsOf(action));
        if (download.find()) {
          warn(
              "download",
              download.group(1).replace(" clone", ""),
              "step "
                  + step.name()
                  + " runs "
                  + download.group(1)
                  + ", which nothing verifies and offline nodes cannot do",
              "declare a source");
        }
      }
    }
  }

  private static String wordsOf(Action action) {
    return action instanceof Action.Run run
        ? run.argv().stream().map(StyleRules::textOf).collect(Collectors.joining(" "))
        : "";
  }

  private static String textOf(Value value) {
    if (value instanceof Value.Concat concat) {
      return concat.parts().stream().map(StyleRules::textOf).collect(Collectors.joining());
    }
    return value instanceof Value.Text text ? text.text() : "_";
  }

  private void patches(List<Attachment> attachments) {
    for (Patch patch : recipe.allPatches()) {
      attachments.stream()
          .filter(attachment -> attachment.name().equals(patch.name()))
          .forEach(attachment -> patch(patch, attachment.content()));
    }
  }

  private void patch(Patch patch, byte[] content) {
    try {
      for (String remark : Patcher.remarksOn(patch, content)) {
        warn(
            "patch",
            patch.name(),
            patch.name() + ": " + remark,
            "make the patch again with diff -u");
      }
    } catch (Failure malformed) {
      findings.add(Finding.error(Path.of(recipe.file()), "patch", malformed));
    }
    if (new String(content, UTF_8).matches("(?s)\\s*(diff|---|Index:) .*")) {
      warn(
          "patch-reason",
          patch.name(),
          patch.name() + " does not say why it exists",
          "write that above its first diff");
    }
  }

  /** The finding is placed at the first line of code that holds {@code mention}. */
  private void warn(String rule, String mention, String message, String fix) {
    List<String> lines = TextFiles.read(Path.of(recipe.file()), LARGEST_RECIPE).lines().toList();
    int before =
        (int)
            lines.stream()
                .takeWhile(line -> !line.contains(mention) || line.strip().startsWith("//"))
                .count();
    int line = mention.isEmpty() || before == lines.size() ? 0 : before + 1;
    findings.add(new Finding(recipe.file(), line, Finding.WARNING, rule, message, fix));
  }
}
