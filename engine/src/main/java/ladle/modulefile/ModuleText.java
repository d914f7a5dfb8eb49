package ladle.modulefile;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import ladle.model.Dependency;
import ladle.model.EnvChange;
import ladle.model.Failure;
import ladle.model.Location;
import ladle.model.ModuleLimits;
import ladle.model.ModuleMark;
import ladle.model.ModuleNotes;
import ladle.model.ModuleSpec;
import ladle.model.Placement;
import ladle.model.Receipt;
import ladle.model.Recipe;
import ladle.model.ShellWords;
import ladle.model.Spot;
import org.jspecify.annotations.Nullable;

/** The text of one installation's module. */
final class ModuleText {
  // Both tools pass a line break to the shell unquoted, which would run the next line. Environment
  // Modules lets the shell expand ~, and Lmod's reader of Tcl loses tabs and trailing blanks.
  private static final Pattern ALTERED_BY_TOOLS = Pattern.compile("[\\n\\r\\t]|(^|:)~|\\s$");

  private final Receipt receipt;
  private final Recipe recipe;
  private final ModuleSpec spec;
  private final Placed placed;
  private final ModuleTree tree;
  private final ModuleStyle style;
  private final Syntax syntax;
  private final List<String> lines = new ArrayList<>();

  ModuleText(Receipt receipt, ModuleTree tree, ModuleStyle style) {
    this.receipt = receipt;
    this.recipe = receipt.recipe();
    this.spec = recipe.moduleSpec();
    this.placed = Placed.of(receipt);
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
    if (recipe.ruled().group() == null) {
      describe();
      endParagraph();
      relate();
    } else {
      // Lmod's cache must know the levels that it opens, and nothing else.
      relate();
      addCode(SpiderCache.exitFromModule(style.tcl()));
      describe();
    }
    endParagraph();
    changeEnvironment();
    new TreeMap<>(spec.aliases()).forEach(this::alias);
    if (spec.loadMessage() != null) {
      lines.add(syntax.loadMessage(withPrefix(spec.loadMessage())));
    }
    for (String message : spec.noted().on(ModuleNotes.Topic.UNLOAD_MESSAGE)) {
      lines.add(syntax.unloadMessage(withPrefix(message)));
    }
    // Footers written for EasyBuild's modules count on it.
    if ((syntax.footerOf(spec) + style.footer()).contains("root")) {
      addCode(syntax.defineRoot(receipt.prefix()));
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
    ModuleHelp help = new ModuleHelp(recipe, receipt.prefix());
    lines.add(syntax.help(withPrefix(help.help())));
    help.whatis().forEach(line -> lines.add(syntax.whatis(withPrefix(line))));
    // The tools split this list at commas and read each item as NAME/VERSION.
    List<String> extensions =
        spec.extensions().stream().filter(name -> name.matches("[\\w.+:-]+/[\\w.+~-]+")).toList();
    if (!extensions.isEmpty()) {
      lines.add(syntax.extensions(extensions));
    }
  }

  private void relate() {
    String name = tree.nameOf(placed);
    String anyVersion = name.substring(0, name.lastIndexOf('/'));
    lines.add(syntax.conflict(anyVersion));
    spec.conflicts()
        .forEach(other -> lines.add(syntax.conflict(ModuleLimits.oneLine("a conflict", other))));
    if (spec.family() != null) {
      // A family's name becomes part of a variable's, and the tools refuse what cannot.
      lines.add(
          syntax.family(
              spec.family().replaceAll("\\W", "_").replaceFirst("^(?![A-Za-z_])", "_"),
              anyVersion));
    }
    List<String> loads = tree.hierarchical() ? loadsInHierarchy() : loadsInFlatTree();
    if (!loads.isEmpty()) {
      lines.addAll(syntax.dependsOnDefinition());
    }
    lines.addAll(loads);
    if (tree.hierarchical()) {
      open(placed.spareLevel(), true);
      open(placed.placement().at().opens(), false);
    }
  }

  private void open(@Nullable String level, boolean onlyIfThere) {
    if (level != null) {
      lines.add(syntax.openLevel(tree.folder().resolve(level), onlyIfThere));
    }
  }

  private List<String> loadsInFlatTree() {
    Map<String, String> renamed = placed.placement().renamed();
    return receipt.dependencies().stream()
        .filter(used -> used.role() == Dependency.Role.RUN)
        .map(used -> dependOn(renamed.getOrDefault(used.module(), used.module())))
        .toList();
  }

  private List<String> loadsInHierarchy() {
    Placement placement = placed.placement();
    List<String> loads = new ArrayList<>();
    // Nobody sees this module before loading those that open its level.
    placement.way().stream()
        .filter(step -> !tree.isOpenedBy(step))
        .forEach(step -> loads.add(dependOn(step)));
    Set<String> unopened = new HashSet<>(placement.furtherLevels());
    for (Spot module : placement.loads()) {
      // Opened earlier, it could be hidden by a level that another of these opens.
      if (unopened.remove(module.level())) {
        loads.add(syntax.openLevel(tree.folder().resolve(module.level()), true));
      }
      loads.add(dependOn(module));
    }
    return loads;
  }

  private String dependOn(Spot module) {
    // EasyBuild reads a toolchain's parts from plain statements only.
    if (module.module() == null || !module.isInCore() || module.opens() != null) {
      return dependOn(module.name());
    }
    String twin = CoreTwins.nameOf(module.name());
    return syntax.dependsOn(
        tree.entrance().resolve(twin + syntax.fileExtension()), twin, module.name());
  }

  private String dependOn(String module) {
    return syntax.dependsOn(ModuleLimits.oneLine("a dependency", module));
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
