package ladle.authoring;

import static ladle.authoring.GroovySteps.INDENT;
import static ladle.authoring.GroovyValues.quote;
import static ladle.authoring.GroovyValues.statement;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import ladle.model.Action;
import ladle.model.Check;
import ladle.model.Conventions;
import ladle.model.Dependency;
import ladle.model.Download;
import ladle.model.EnvChange;
import ladle.model.ModuleSpec;
import ladle.model.Patch;
import ladle.model.Recipe;
import ladle.model.Requirement;
import ladle.model.Sha256;
import ladle.model.Source;
import ladle.model.Value;
import org.apache.commons.text.WordUtils;
import org.jspecify.annotations.Nullable;

/** Writes the recipe that an easyconfig was read into as Groovy. */
final class GroovyWriter {
  private static final int PROSE_WIDTH = 88;

  private final Recipe recipe;
  private final GroovyValues values;
  private final GroovySteps steps;

  private GroovyWriter(Recipe recipe) {
    this.recipe = recipe;
    values = new GroovyValues(recipe.version());
    steps = new GroovySteps(recipe, values);
  }

  static String write(Recipe recipe, boolean withStages) {
    return new GroovyWriter(recipe).text(withStages);
  }

  private String text(boolean withStages) {
    // The later paragraphs decide which sources and dependencies need a variable.
    List<String> later =
        new ArrayList<>(List.of(conventions() + environment("", recipe.environment())));
    later.addAll(steps.paragraphs(withStages));
    later.add(checks());
    later.add(module());
    String patches = patches();
    List<String> paragraphs = new ArrayList<>(List.of(heading(), sources() + patches, needs()));
    paragraphs.addAll(later);
    paragraphs.removeIf(String::isEmpty);
    return String.join("\n", paragraphs);
  }

  private String heading() {
    StringBuilder text =
        new StringBuilder(
            "// Imported from "
                + Path.of(recipe.file()).getFileName().toString().replaceAll("[\\s\\\\]", "_")
                + ".\n");
    text.append(statement("", "recipe", List.of(quote(recipe.name()), quote(recipe.version()))));
    List<String> about =
        new ArrayList<>(
            List.of(
                recipe.about().description().isEmpty()
                    ? "''"
                    : prose(recipe.about().description())));
    addUnlessEmpty(about, "homepage", recipe.about().homepage());
    addUnlessEmpty(about, "license", recipe.about().license());
    text.append(statement("", "about", about));
    text.append(
        recipe.toolchain().isSystem()
            ? ""
            : statement("", "toolchain", List.of(quote(recipe.toolchain().toString()))));
    text.append(
        recipe.suffix().isEmpty() ? "" : statement("", "suffix", List.of(quote(recipe.suffix()))));
    recipe
        .obstacles()
        .forEach(obstacle -> text.append(statement("", "cannotBuild", List.of(quote(obstacle)))));
    return text.toString();
  }

  private static String prose(String text) {
    return WordUtils.wrap(text, PROSE_WIDTH, " \n", false)
        .lines()
        .map(GroovyValues::quote)
        .collect(Collectors.joining(" +\n" + INDENT));
  }

  private static void addUnlessEmpty(List<String> arguments, String name, String value) {
    if (!value.isEmpty()) {
      arguments.add(name + ": " + quote(value));
    }
  }

  private String sources() {
    StringBuilder text = new StringBuilder();
    for (Source source : recipe.sources()) {
      Download download = source.downloads().get(0);
      List<String> arguments = new ArrayList<>();
      if (text.length() > 0 || !source.name().equals(recipe.name())) {
        arguments.add(quote(source.name()));
      }
      arguments.addAll(addresses(download));
      if (!download.checksums().isEmpty()) {
        arguments.add(
            "sha256: " + oneOrList(download.checksums().stream().map(Sha256::hex).toList()));
      }
      addUnlessEmpty(arguments, "into", source.into().equals(source.name()) ? "" : source.into());
      if (source.unpack() != Source.Unpack.STRIP_TOP) {
        arguments.add("unpack: " + (source.unpack() == Source.Unpack.COPY ? "false" : "'keepTop'"));
      }
      text.append(statement("", values.declaration("source", source.name()) + "source", arguments));
    }
    return text.toString();
  }

  private List<String> addresses(Download download) {
    Path beside = Path.of(recipe.file()).resolveSibling(download.fileName());
    if (download.urls().isEmpty()
        || (download.urls().equals(List.of(beside.toString())) && !Files.exists(beside))) {
      return List.of(values.withVersion(download.fileName()));
    }
    List<String> urls = download.urls().stream().map(values::withVersion).toList();
    List<String> arguments =
        new ArrayList<>(
            download.git() == null
                ? urls
                : List.of(
                    "git(" + urls.get(0) + ", commit: " + quote(download.git().revision()) + ")"));
    if (!download.urls().get(0).endsWith("/" + download.fileName())) {
      arguments.add("saveAs: " + values.withVersion(download.fileName()));
    }
    return arguments;
  }

  private static String oneOrList(List<String> texts) {
    List<String> quoted = texts.stream().map(GroovyValues::quote).toList();
    return quoted.size() == 1 ? quoted.get(0) : "[" + String.join(", ", quoted) + "]";
  }

  private String patches() {
    StringBuilder text = new StringBuilder();
    for (Patch patch : recipe.patches()) {
      if (recipe.sources().isEmpty()) {
        continue; // A step reads it as one of the recipe's own files.
      }
      List<String> arguments = new ArrayList<>(List.of(quote(patch.name())));
      addUnlessEmpty(
          arguments,
          "in",
          patch.source().equals(recipe.sources().get(0).name()) ? "" : patch.source());
      addUnlessEmpty(arguments, "dir", patch.directory().equals(".") ? "" : patch.directory());
      if (patch.byStep() || patch.level() != null) {
        arguments.add(patch.byStep() ? "byStep: true" : "level: " + patch.level());
      }
      text.append(statement("", "patch", arguments));
    }
    return text.toString();
  }

  private String needs() {
    StringBuilder text = new StringBuilder();
    Set<String> declared = new HashSet<>();
    for (Dependency dependency :
        recipe.dependencies().stream().sorted(Comparator.comparing(Dependency::role)).toList()) {
      if (declared.add(dependency.name())) {
        String word = dependency.role() == Dependency.Role.RUN ? "dep" : "buildDep";
        text.append(
            statement(
                "",
                values.declaration("dep", dependency.name()) + word,
                List.of(need(dependency))));
      }
    }
    for (Requirement requirement : recipe.requirements()) {
      if (requirement instanceof Requirement.Os os) {
        text.append(
            statement(
                "",
                "requiresOs",
                List.of(os.kind().name().toLowerCase(Locale.ROOT) + ": " + oneOrList(os.anyOf()))));
      }
    }
    return text.toString();
  }

  private String need(Dependency dependency) {
    if (dependency instanceof Dependency.External external) {
      List<String> arguments = new ArrayList<>(List.of(quote(external.module())));
      addUnlessEmpty(
          arguments,
          "name",
          external.module().split("/")[0].equals(external.name()) ? "" : external.name());
      addUnlessEmpty(arguments, "rootFrom", Objects.requireNonNullElse(external.rootFrom(), ""));
      return "external(" + String.join(", ", arguments) + ")";
    }
    if (dependency instanceof Dependency.OnModule exact) {
      return (recipe.toolchain().isSystem() ? "" : "module: ") + quote(exact.module().toString());
    }
    return quote(dependency.name() + "/" + ((Dependency.OnRecipe) dependency).version());
  }

  private String conventions() {
    Conventions conventions = recipe.conventions();
    List<String> unusual = new ArrayList<>();
    if (!conventions.optimize() && !recipe.steps().isEmpty()) {
      unusual.add("optimize: false");
    }
    if (conventions.prebuilt()) {
      unusual.add("prebuilt: true");
    }
    if (conventions.maxJobs() > 0) {
      unusual.add("maxJobs: " + conventions.maxJobs());
    }
    return unusual.isEmpty() ? "" : statement("", "conventions", unusual);
  }

  /** Neighbouring settings share a statement, and so do variables that get the same flags. */
  private String environment(String indent, List<Action.Env> changes) {
    StringBuilder text = new StringBuilder();
    int next = 0;
    while (next < changes.size()) {
      Action.Env first = changes.get(next);
      boolean sets = first.operation() == EnvChange.Operation.SET;
      List<Action.Env> group =
          changes.subList(next, changes.size()).stream()
              .takeWhile(
                  change ->
                      change.operation() == first.operation()
                          && (sets
                              || (change.separator().equals(" ")
                                  && change.value().equals(first.value()))))
              .toList();
      if (group.size() < 2
          || group.stream().map(Action.Env::name).distinct().count() < group.size()) {
        group = List.of(first);
        text.append(steps.action(indent, first));
      } else if (sets) {
        text.append(statement(indent, "env", group.stream().map(steps::setting).toList()));
      } else {
        String word = first.operation().name().toLowerCase(Locale.ROOT) + "Flags";
        text.append(
            indent
                + "for (flags in "
                + oneOrList(group.stream().map(Action.Env::name).toList())
                + ") {\n");
        text.append(statement(indent + INDENT, word, List.of("flags", values.of(first.value()))))
            .append(indent + "}\n");
      }
      next += group.size();
    }
    return text.toString();
  }

  private String checks() {
    List<String> files = new ArrayList<>();
    List<String> folders = new ArrayList<>();
    StringBuilder others = new StringBuilder();
    for (Check check : recipe.checks()) {
      if (check instanceof Check.Exists exists) {
        List<String> paths =
            exists.anyOf().stream()
                .map(
                    path ->
                        path instanceof Value.Text text
                            ? values.withVersion(text.text())
                            : values.of(path))
                .toList();
        if (exists.folder() || paths.size() == 1) {
          (exists.folder() ? folders : files).add(paths.get(0));
        } else {
          others.append(statement(INDENT, "anyFile", paths));
        }
      } else if (check instanceof Check.Script script) {
        script.actions().forEach(action -> others.append(steps.action(INDENT, action)));
      }
    }
    return block("check", unlessEmpty("files", files) + unlessEmpty("dirs", folders) + others);
  }

  private String module() {
    ModuleSpec module = recipe.moduleSpec();
    return block(
        "module",
        environment(INDENT, module.environment())
            + unlessEmpty(
                "alias",
                module.aliases().entrySet().stream()
                    .map(alias -> GroovyValues.key(alias.getKey()) + ": " + quote(alias.getValue()))
                    .toList())
            + unlessEmpty(
                "extensions", module.extensions().stream().map(GroovyValues::quote).toList())
            + unlessEmpty("message", module.loadMessage())
            + unlessEmpty("aliasOf", module.aliasOf() == null ? null : module.aliasOf().toString())
            + unlessEmpty("luaFooter", module.luaFooter())
            + unlessEmpty("tclFooter", module.tclFooter())
            + (module.hidden() ? INDENT + "hidden()\n" : ""));
  }

  private static String unlessEmpty(String word, List<String> arguments) {
    return arguments.isEmpty() ? "" : statement(INDENT, word, arguments);
  }

  private static String unlessEmpty(String word, @Nullable String text) {
    return unlessEmpty(word, text == null || text.isEmpty() ? List.of() : List.of(quote(text)));
  }

  private static String block(String word, String body) {
    return body.isEmpty() ? "" : word + " {\n" + body + "}\n";
  }
}
