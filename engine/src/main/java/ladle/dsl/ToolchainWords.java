package ladle.dsl;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import ladle.catalog.Definitions;
import ladle.catalog.PackageTables;
import ladle.catalog.Reading;
import ladle.catalog.Rule;
import ladle.catalog.Ruling;
import ladle.catalog.Shell;
import ladle.catalog.ToolchainFacts;
import ladle.dsl.language.Argument;
import ladle.dsl.language.Call;
import ladle.dsl.language.Late;
import ladle.dsl.language.Vocabulary;
import ladle.dsl.language.WordTable;
import ladle.model.About;
import ladle.model.CompilerCommands;
import ladle.model.Dependency;
import ladle.model.Language;
import ladle.model.ModuleNotes;
import ladle.model.Names;
import ladle.model.Recipe;
import ladle.model.Toolchain;
import ladle.model.Value;
import ladle.model.VersionRange;
import org.jspecify.annotations.Nullable;

/** The words of a file in toolchains/. */
final class ToolchainWords {
  private static final List<String> LIBRARIES = List.of("mpi", "blas", "fft");
  private static final String COMPILER = "compiler";

  private static final WordTable<ToolchainWords> WORDS =
      new WordTable<ToolchainWords>()
          .gives("toolchain", ToolchainWords::toolchain)
          .does("about", ToolchainWords::about)
          .does("subtoolchains", ToolchainWords::subtoolchains)
          .gives(COMPILER + " " + String.join(" ", LIBRARIES), ToolchainWords::part)
          .does("compilers", ToolchainWords::compilers)
          .does("dep", ToolchainWords::dep)
          .gives(
              "versionOf",
              (words, call) -> ToolchainHandle.versionOf(words.draft, call, words.listed()))
          .does(
              "buildDep",
              (words, call) -> {
                throw call.mistake("a toolchain is not built", "name its modules with dep");
              })
          .does("module", (words, call) -> RecipeWords.module(words.draft, call))
          .gives(
              "rootOf",
              (words, call) ->
                  new Late(
                      new Value.Variable(
                          Shell.rootVariable(call.only("rootOf('OpenMPI')").text()))))
          .with(EnvWords.WORDS, words -> words.draft::changeEnvironment);

  private record Listed(Dependency module, Call call) {}

  private final Draft draft;
  private final Lineage lineage;
  private final List<String> parents = new ArrayList<>();
  private final Map<String, String> parts = new HashMap<>();
  private final Map<String, Listed> modules = new LinkedHashMap<>();

  /** What first lines put in the place of inherited parts; the outermost file's wins. */
  private final Map<String, Argument> replacements = new LinkedHashMap<>();

  /** The file that first named each part. */
  private final Map<String, String> namedIn = new HashMap<>();

  private final Set<String> replaced = new HashSet<>();

  /** The options that an extending file keeps for itself. */
  private final List<String> hiddenOptions = new ArrayList<>();

  private @Nullable Map<String, String> below;
  private @Nullable CompilerCommands compilers;

  ToolchainWords(Draft draft) {
    this.draft = draft;
    this.lineage = new Lineage(draft, Definitions.Folder.TOOLCHAINS);
  }

  Vocabulary vocabulary() {
    return WORDS.on(this, "in a toolchain's file");
  }

  ToolchainFacts run() {
    Recipe.Builder made = draft.recipe();
    lineage.run(made.name);
    replacements.forEach(
        (part, with) -> {
          if (!namedIn.containsKey(part)) {
            throw with.mistake(
                "what it extends has no " + part + " to replace",
                "extend a toolchain that has one, or name it on a line of its own");
          }
        });
    Ruling ruling = draft.reading().ruling();
    made.environment.addAll(0, ruling.rootVariables());
    return new ToolchainFacts(
        below,
        parents,
        parts,
        made.toolchain.isSystem() ? null : compilers,
        listed(),
        List.copyOf(made.environment),
        List.copyOf(made.obstacles),
        lineage.members(),
        ruling.marks());
  }

  private List<Dependency> listed() {
    return modules.values().stream().map(Listed::module).toList();
  }

  /** Turns the draft that has run into the recipe of the toolchain's own module. */
  void becomeModule() {
    Recipe.Builder made = draft.recipe();
    made.toolchain = Toolchain.SYSTEM;
    made.environment.clear();
    draft.ownModule().noteByDefault(ModuleNotes.classed("toolchain"));
    String level = PackageTables.ownLevelOf(made.name, made.version);
    if (level != null) {
      draft.ownModule().noteByDefault(ModuleNotes.opening(level));
    }
    modules.values().forEach(listed -> draft.needs().add(listed.module, listed.call));
    draft.chooseToolchainOptions(Map.of(), lineage.members());
  }

  /** Gives the package that the site's policy leaves in that place, or null if it drops it. */
  private @Nullable Object part(Call call) {
    String part = call.name();
    Argument usual = call.only(part + " 'PACKAGE'");
    String file = String.valueOf(lineage.current());
    String earlier = namedIn.putIfAbsent(part, file);
    if (earlier != null
        && !part.equals(COMPILER)
        && !earlier.equals(file)
        && lineage.isOutermost()) {
      throw call.mistake(
          "the toolchain " + file + " has its " + part + " from " + earlier + " already",
          "replace it in the first line: toolchain '%s', extend: …, %s: '%s'"
              .formatted(file, part, usual.data() == null ? "PACKAGE" : usual.text()));
    }
    Argument wanted = replacements.getOrDefault(part, usual);
    if (usual.data() != null && !usual.data().equals(wanted.data())) {
      replaced.add(key(usual.text()));
    }
    String name = wanted.data() == null ? null : wanted.text();
    String chosen = name == null || part.equals(COMPILER) ? name : byRule(name);
    parts.compute(part, (same, old) -> chosen);
    return chosen;
  }

  private @Nullable String byRule(String name) {
    Reading reading = draft.reading();
    Toolchain toolchain = draft.recipe().toolchain;
    Rule.OnNeed rule =
        reading
            .ruling()
            .forUnversioned(
                name,
                () -> reading.index().versionOfPart(toolchain, name),
                draft.rules().wholePackage());
    return rule instanceof Rule.Swap swap
        ? swap.with().name()
        : rule instanceof Rule.Drop ? null : name;
  }

  private @Nullable Object toolchain(Call call) {
    if (call.size() == 0) {
      return new ToolchainHandle(draft, () -> parts, this::listed, Set.copyOf(hiddenOptions));
    }
    call.allows("extend", "versions", "revision", "options", "mpi", "blas", "fft");
    requireVersion(call);
    for (String part : LIBRARIES) {
      call.named(part).ifPresent(with -> replace(part, with));
    }
    if (lineage.isOutermost()) {
      call.named("extend").map(Argument::texts).ifPresent(parents::addAll);
    }
    int inherited = hiddenOptions.size();
    call.named("options").map(Argument::texts).ifPresent(hiddenOptions::addAll);
    lineage.declare(call);
    hiddenOptions.subList(inherited, hiddenOptions.size()).clear();
    // The module of an inherited part goes with the part.
    modules.keySet().removeAll(replaced);
    return null;
  }

  private void replace(String part, Argument with) {
    if (with.data() != null) {
      with.placing(() -> Names.requirePlain("a package's name", with.text()));
    }
    Argument outer = replacements.putIfAbsent(part, with);
    if (outer != null && with.data() != null && !with.data().equals(outer.data())) {
      replaced.add(key(with.text()));
    }
  }

  private void requireVersion(Call call) {
    String version = draft.recipe().version;
    for (Argument ranges : call.named("versions").stream().toList()) {
      if (ranges.items().stream()
          .noneMatch(
              range -> range.placing(() -> VersionRange.parse(range.text())).contains(version))) {
        throw ranges.mistake(
            "the toolchain " + lineage.current() + " has no version " + version,
            "choose among " + String.join(", ", ranges.texts()) + ", or add it here");
      }
    }
  }

  private void about(Call call) {
    String text = call.takes(1, 1, "about 'What it is'").get(0).text();
    if (lineage.isOutermost()) {
      draft.recipe().about = new About(text, "", "");
    }
  }

  /** A toolchain that is extended has subtoolchains of its own, of another version. */
  private void subtoolchains(Call call) {
    call.takes(0, 0, "subtoolchains gompi: version, GCC: null");
    if (lineage.isOutermost()) {
      Map<String, String> all = below == null ? new LinkedHashMap<>() : below;
      call.allNamed()
          .forEach((name, usual) -> all.put(name, usual.data() == null ? "" : usual.text()));
      below = all;
    }
  }

  private void dep(Call call) {
    for (Argument spec : call.allows().takes(1, Call.MANY, "dep 'NAME/VERSION'").from(0)) {
      for (Argument each : spec.items()) {
        Dependency module = each.placing(() -> Needs.wanted(each));
        if (module instanceof Dependency.OnRecipe && module.label().isEmpty()) {
          throw each.mistake(
              "a toolchain's module needs its version",
              "write '%1$s/VERSION', or external('%1$s') for a module of the site's"
                  .formatted(module.name()));
        }
        modules.put(key(module.name()), new Listed(module, call));
      }
    }
  }

  private static String key(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  private void compilers(Call call) {
    String usage = "compilers c: 'cc', cxx: 'CC', fortran: 'ftn'";
    call.allows("c", "cxx", "fortran", "cpuFlags", "runtimeLibraries").takes(0, 0, usage);
    Map<Language, String> commands = new TreeMap<>();
    for (Language language : Language.values()) {
      call.named(key(language.name())).ifPresent(it -> commands.put(language, command(it)));
    }
    if (commands.isEmpty()) {
      throw call.mistake("compilers names none", "write " + usage);
    } else if (Toolchain.SYSTEM.name().equals(lineage.current())) {
      throw call.mistake(
          "the system toolchain has the host's compilers", "give this one a name of its own");
    }
    List<String> libraries =
        call.named("runtimeLibraries").map(Argument::items).orElse(List.of()).stream()
            .map(it -> it.text().startsWith("/") ? it.text() : EnvWords.name(it))
            .toList();
    compilers = new CompilerCommands(commands, call.truth("cpuFlags", true), libraries);
    parts.putIfAbsent(COMPILER, draft.recipe().name);
  }

  private static String command(Argument command) {
    String text = command.text();
    if (!text.matches("((/[\\w.+@-]+)*/)?[\\w.+][\\w.+@-]*")) {
      throw command.mistake(
          "'" + text + "' cannot be a compiler's command",
          "write one name that the toolchain's modules put on PATH, or an absolute path");
    }
    return text;
  }
}
