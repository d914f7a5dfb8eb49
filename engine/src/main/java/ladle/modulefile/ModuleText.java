package ladle.modulefile;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import ladle.model.About;
import ladle.model.Dependency;
import ladle.model.EnvChange;
import ladle.model.Failure;
import ladle.model.Location;
import ladle.model.ModuleLimits;
import ladle.model.ModuleMark;
import ladle.model.ModuleName;
import ladle.model.ModuleSpec;
import ladle.model.Receipt;
import ladle.model.Recipe;
import ladle.model.RecipeFiles;
import ladle.model.ShellWords;
import ladle.model.Toolchain;
import ladle.model.UsedDependency;

/** The text of one installation's module. */
final class ModuleText {
  // Both tools pass a line break to the shell unquoted, which would run the next line. Environment
  // Modules lets the shell expand ~, and Lmod's reader of Tcl loses tabs and trailing blanks.
  private static final Pattern ALTERED_BY_TOOLS = Pattern.compile("[\\n\\r\\t]|(^|:)~|\\s$");

  private final Receipt receipt;
  private final Recipe recipe;
  private final ModuleSpec spec;
  private final ModuleTree tree;
  private final ModuleStyle style;
  private final Syntax syntax;
  private final List<String> lines = new ArrayList<>();

  ModuleText(Receipt receipt, ModuleTree tree, ModuleStyle style) {
    this.receipt = receipt;
    this.recipe = receipt.recipe();
    this.spec = recipe.moduleSpec();
    this.tree = tree;
    this.style = style;
    this.syntax = style.syntax();
  }

  String write(List<Claim> claims) {
    try {
      return compose(claims);
    } catch (Failure limit) {
      throw Failure.request("the module of " + receipt.module() + ": " + limit.what())
          .at(Location.of(Path.of(recipe.file())))
          .withFix(limit.fix());
    }
  }

  private String compose(List<Claim> claims) {
    lines.add(syntax.opening(ModuleMark.of(receipt.module())));
    claims.forEach(claim -> lines.add(syntax.comment(claim.text())));
    addCode(style.header());
    describe();
    endParagraph();
    relate();
    endParagraph();
    changeEnvironment();
    new TreeMap<>(spec.aliases()).forEach(this::alias);
    if (spec.loadMessage() != null) {
      lines.add(syntax.loadMessage(withPrefix(spec.loadMessage())));
    }
    addCode(withPrefix(syntax.footerOf(spec)));
    addCode(style.footer());
    return String.join("\n", lines).stripTrailing() + "\n";
  }

  /** The prose of a .eb file may name the prefix, which holds no character that is syntax here. */
  private String withPrefix(String text) {
    return recipe.followsEasyBuild()
        ? text.replace("%(installdir)s", receipt.prefix())
            .replace("%(install_dir)s", receipt.prefix())
        : text;
  }

  private void describe() {
    About about = recipe.about();
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put("Version", recipe.version());
    facts.put("Homepage", about.homepage());
    facts.put("License", about.license());
    facts.put("Extensions", String.join(", ", spec.extensions()));
    facts.values().removeIf(String::isEmpty);
    List<String> factLines = new ArrayList<>();
    facts.forEach((label, text) -> factLines.add(label + ": " + text));

    String description = about.description().isEmpty() ? recipe.name() : about.description();
    lines.add(syntax.help(description + "\n\n" + String.join("\n", factLines)));
    lines.add(syntax.whatis("Description: " + description));
    factLines.forEach(line -> lines.add(syntax.whatis(line)));
    // The tools split this list at commas and read each item as NAME/VERSION.
    List<String> extensions =
        spec.extensions().stream().filter(name -> name.matches("[\\w.+-]+/[\\w.+-]+")).toList();
    if (!extensions.isEmpty()) {
      lines.add(syntax.extensions(extensions));
    }
  }

  private void relate() {
    lines.add(syntax.conflict(recipe.name()));
    spec.conflicts()
        .forEach(other -> lines.add(syntax.conflict(ModuleLimits.oneLine("a conflict", other))));
    if (spec.family() != null) {
      // A family's name becomes part of a variable's, and the tools refuse what cannot.
      lines.add(
          syntax.family(
              spec.family().replaceAll("\\W", "_").replaceFirst("^(?![A-Za-z_])", "_"),
              recipe.name()));
    }
    List<UsedDependency> loaded =
        receipt.dependencies().stream().filter(used -> used.role() == Dependency.Role.RUN).toList();
    if (!loaded.isEmpty()) {
      lines.addAll(syntax.dependsOnDefinition());
    }
    loaded.forEach(this::dependOn);
    // Any easyconfig may turn out to be a toolchain; a recipe says so.
    boolean isCompiler = recipe.compilers() != null;
    if (tree.hierarchical() && (isCompiler || RecipeFiles.isEasyconfig(recipe.file()))) {
      lines.add(syntax.openLevel(tree.levelOf(Toolchain.of(receipt.module())), !isCompiler));
    }
  }

  private void dependOn(UsedDependency dependency) {
    if (!tree.hierarchical() || dependency.origin() != UsedDependency.Origin.LADLE) {
      lines.add(syntax.dependsOn(ModuleLimits.oneLine("a dependency", dependency.module())));
      return;
    }
    if (dependency.module().equals(recipe.toolchain().toString())) {
      return; // Nobody sees this module before loading its toolchain.
    }
    ModuleName name = tree.nameOf(ModuleName.parse(dependency.module()), dependency.toolchain());
    if (dependency.toolchain().isSystem()) {
      String twin = CoreTwins.nameOf(name);
      lines.add(
          syntax.dependsOn(
              tree.entrance().resolve(twin + syntax.fileExtension()), twin, name.toString()));
    } else {
      lines.add(syntax.dependsOn(name.toString()));
    }
  }

  private void changeEnvironment() {
    List<EnvChange> changes =
        receipt.environment().stream()
            .filter(change -> !style.filtered().contains(change.name()))
            .toList();
    if (changes.stream().anyMatch(ModuleText::extendsText)) {
      lines.add(syntax.extendTextDefinition());
    }
    DefaultedPath.extendedBy(changes).forEach(path -> lines.add(syntax.keepDefaults(path)));
    changes.forEach(this::change);
  }

  private void change(EnvChange change) {
    ModuleLimits.check(change);
    String name = change.name();
    String value = change.value();
    if (change.operation() == EnvChange.Operation.SET) {
      lines.add(syntax.change(EnvChange.set(name, value.replace('\n', ' '))));
      assignExactly("export " + name, value);
    } else if (change.operation() == EnvChange.Operation.UNSET) {
      lines.add(syntax.change(change));
    } else if (!value.isEmpty()) { // An empty entry would put the current folder on a search path.
      lines.add(extendsText(change) ? syntax.extendText(change) : syntax.change(change));
    }
  }

  private static boolean extendsText(EnvChange change) {
    boolean adds =
        change.operation() == EnvChange.Operation.PREPEND
            || change.operation() == EnvChange.Operation.APPEND;
    return adds && !change.separator().equals(":");
  }

  private void alias(String name, String command) {
    ModuleLimits.checkAlias(name, command);
    lines.add(syntax.alias(name, command.replace("\n", "; ")));
    assignExactly("alias " + name, command);
  }

  /** Gives the value once more, straight to the shell, where a tool would have altered it. */
  private void assignExactly(String assignment, String value) {
    if (ALTERED_BY_TOOLS.matcher(value).find()) {
      lines.add(syntax.inShell(assignment + "=" + ShellWords.quote(value)));
    }
  }

  private void addCode(String code) {
    if (!code.isBlank()) {
      endParagraph();
      lines.add(code.stripTrailing());
      endParagraph();
    }
  }

  private void endParagraph() {
    if (!lines.get(lines.size() - 1).isEmpty()) {
      lines.add("");
    }
  }
}
