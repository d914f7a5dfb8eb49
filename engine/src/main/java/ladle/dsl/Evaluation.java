package ladle.dsl;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import ladle.catalog.GeneralParameters;
import ladle.catalog.KindReader;
import ladle.catalog.Reading;
import ladle.catalog.Subject;
import ladle.catalog.ToolchainFacts;
import ladle.catalog.Work;
import ladle.dsl.language.AllowList;
import ladle.dsl.language.Argument;
import ladle.dsl.language.Block;
import ladle.dsl.language.BlockCopies;
import ladle.dsl.language.Call;
import ladle.dsl.language.Interpreter;
import ladle.dsl.language.Library;
import ladle.dsl.language.Node;
import ladle.dsl.language.Place;
import ladle.dsl.language.Scope;
import ladle.dsl.language.Script;
import ladle.dsl.language.Values;
import ladle.dsl.language.Vocabulary;
import ladle.model.Failure;
import ladle.model.Location;
import ladle.model.Recipe;
import ladle.model.RecipeFiles;
import ladle.model.Suggestions;
import ladle.model.Toolchain;
import org.jspecify.annotations.Nullable;

/** Runs one recipe, kind or toolchain, and decides which words count in the block that is open. */
final class Evaluation implements Interpreter.Words {
  /** Recipes that are older than these words may assign to variables of the same names. */
  private static final Set<String> NEWER_WORDS =
      GeneralParameters.words(
          """
          addPatches addSources anyDir applyPatch build citing command defaults deps docPaths \
          docUrls each examples exists fail fill fixShebangs given kind loads matches moduleClass \
          moduleName moduleVersion opensLevel overrides param part passes quote requiresLicense \
          sandbox shell siteContacts stage template toolchainVariables under unique unless \
          unloadMessage unpack upstreamContacts usage versionOf waitsFor whatis when withoutPatches""");

  private static final Set<String> HANDLE_METHODS =
      Set.of("select", "has", "keepPacked", "otherwise", "versionOf");

  private final Reading reading;
  private final Draft draft;
  private final Interpreter interpreter = new Interpreter(this);
  private final AllowList.NamesSeen names = new AllowList.NamesSeen();
  private final Set<String> performed = new HashSet<>();
  private final Set<Node> includesRun = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Deque<Path> openFiles = new ArrayDeque<>();
  private final Vocabulary everywhere;
  private final Vocabulary top;
  private Vocabulary current;
  private @Nullable BlockCopies ruleBlocks;

  /** Only the package itself {@code takesOptions}, not its extensions or its toolchain. */
  Evaluation(Reading reading, GroovyReader reader, boolean takesOptions) {
    this.reading = reading;
    this.draft = new Draft(reading, reader, this, takesOptions);
    this.everywhere = ValueWords.of(draft);
    this.top = RecipeWords.of(draft);
    this.current = top;
  }

  static Script parse(Path file, String text) {
    return Script.parse(file, text, HANDLE_METHODS);
  }

  Work work(KindReader.Whole whole, Subject subject, List<String> kinds) {
    draft.describe(whole.description(), subject);
    KindRun run = draft.kinds().run(subject, kinds, whole.folders());
    draft.rules().amend(subject, kinds.isEmpty());
    namingUsersOfKinds(interpreter.assignments()::refuseUnused);
    Recipe made = draft.finish();
    return new Work(
        made,
        run.usualChecks,
        draft.captures().probes(),
        run.loading,
        run.extension,
        run.parametersActedOn(),
        run.packed,
        draft.rules().lastSteps(),
        draft.rules()::module);
  }

  ToolchainFacts toolchain(Toolchain toolchain, Map<String, @Nullable Object> options) {
    draft.describe(toolchain, options);
    ToolchainWords words = new ToolchainWords(draft);
    current = words.vocabulary();
    ToolchainFacts facts = words.run();
    if (!facts.isShipped()) {
      interpreter.assignments().refuseUnused();
      refuseUnknownWords(names, Set.copyOf(current.names()));
    }
    return facts;
  }

  /** The recipe of the module that a toolchain's file describes, in the version that is asked. */
  Recipe toolchainModule() {
    String name = RecipeFiles.stem(String.valueOf(reading.file().getFileName()));
    Toolchain toolchain = reading.request().toolchain();
    if (toolchain == null || !toolchain.name().equals(name)) {
      throw Failure.request("a toolchain is no recipe")
          .at(Location.of(reading.file()))
          .withFix("name its module, as in: ladle install " + name + "/VERSION");
    }
    draft.describe(toolchain, Map.of());
    ToolchainWords words = new ToolchainWords(draft);
    current = words.vocabulary();
    words.run();
    words.becomeModule();
    draft.rules().amendPackage();
    return draft.finish();
  }

  Recipe recipe() {
    Script script = parse(reading.file(), reading.text());
    run(script, Scope.topOf(script));
    namingUsersOfKinds(interpreter.assignments()::refuseUnused);
    if (includesRun.size() == names.calls.getOrDefault("include", 0)) {
      namingUsersOfKinds(() -> refuseUnknownWords(names, Set.of()));
    }
    draft.requireName();
    draft.rules().amendPackage();
    return draft.finish();
  }

  private void namingUsersOfKinds(Runnable lastLook) {
    try {
      lastLook.run();
    } catch (Failure failure) {
      throw draft.kinds().runs().stream()
          .flatMap(run -> run.withUser(failure).stream())
          .findFirst()
          .orElse(failure);
    }
  }

  private void run(Script script, Scope scope) {
    AllowList.check(script, names);
    runChecked(script, scope);
  }

  /** A file that only describes is planned by the thousand, so its kinds get no second look. */
  void runDefinition(Script script, Scope scope) {
    if (draft.description() == null) {
      AllowList.check(script, names);
    }
    runChecked(script, scope);
  }

  private void runChecked(Script script, Scope scope) {
    openFiles.push(script.file());
    interpreter.run(script, scope);
    openFiles.pop();
  }

  void runBlock(Vocabulary words, Block block, List<Object> arguments) {
    Vocabulary outer = current;
    current = words;
    block.call(arguments, false);
    current = outer;
  }

  /** Runs a block of the policy's, on copies of its variables. */
  void runRule(Block block) {
    if (ruleBlocks == null) {
      ruleBlocks = new BlockCopies(interpreter);
    }
    runBlock(top, ruleBlocks.of(block), List.of());
    interpreter.assignments().refuseUnused();
  }

  String asVersion(String text) {
    return interpreter.asVersion(text);
  }

  void include(Call call) {
    Argument name = call.takes(1, 1, "include 'NAME'").get(0);
    Reading.Include found =
        name.placing(() -> reading.include(name.text(), call.place().script().file()));
    Path file = Path.of(found.file());
    if (openFiles.contains(file)) {
      throw name.mistake(file.getFileName() + " includes itself", "remove this include");
    }
    includesRun.add(call.place().node());
    call.allNamed().forEach((key, argument) -> call.scope().set(key, argument.data()));
    try {
      Script script = parse(file, found.text());
      run(script, call.scope().sharedWith(script));
    } catch (Failure failure) {
      throw failure.withDetails(List.of("included from " + call.place().location()));
    }
  }

  @Override
  public boolean knows(String name) {
    return (current.has(name) || everywhere.has(name)) && !NEWER_WORDS.contains(name);
  }

  @Override
  public @Nullable Object perform(Call call) {
    if (!current.has(call.name()) && !everywhere.has(call.name())) {
      throw unknown(call);
    }
    performed.add(call.name());
    Vocabulary words = current.has(call.name()) ? current : everywhere;
    Amending amending = draft.rules().amending();
    return amending == null
        ? words.perform(call)
        : amending.perform(call, () -> words.perform(call));
  }

  private Failure unknown(Call call) {
    String name = call.name();
    for (Vocabulary other : allVocabularies()) {
      if (other.has(name)) {
        return call.mistake(
            "'" + name + "' cannot stand " + current.where(), "it belongs " + other.where());
      }
    }
    Set<String> known = call.scope().names();
    if (known.contains(name)) {
      return call.mistake(
          "'" + name + "' is a variable, and cannot be called",
          "look for a missing operator or comma");
    }
    known.addAll(current.names());
    known.addAll(everywhere.names());
    return unknown(name, call.place(), known);
  }

  private static Failure unknown(String name, Place place, Set<String> known) {
    if (Library.FORBIDDEN_CLASSES.contains(name)
        || Set.of("println", "print", "evaluate", "sleep").contains(name)) {
      return AllowList.outOfReach(place, "'" + name + "'");
    } else if (PolicyReader.isRule(name)) {
      return place.mistake(
          "unknown word '" + name + "'",
          name.equals("options")
              ? "did you mean 'option'? If this is a policy, name it with --policy"
              : "it belongs at the top of a policy; name that file with --policy");
    }
    return place.mistake(
        "unknown word '" + name + "'",
        Suggestions.didYouMean(name, known, "docs/recipes.md lists the words; text needs quotes"));
  }

  /** Also in the branches that were not taken. */
  void refuseUnknownWords(AllowList.NamesSeen names, Set<String> further) {
    names.used.keySet().removeAll(performed);
    names.used.keySet().removeAll(names.defined);
    if (names.used.isEmpty()) {
      return;
    }
    Set<String> known = new TreeSet<>(everywhere.names());
    known.addAll(further);
    allVocabularies().forEach(words -> known.addAll(words.names()));
    names.used.forEach(
        (name, place) -> {
          if (!known.contains(name)) {
            throw unknown(name, place, known);
          }
        });
  }

  private List<Vocabulary> allVocabularies() {
    List<Vocabulary> all = new ArrayList<>(List.of(top));
    all.add(
        new ActionWords(draft, new ArrayList<>())
            .vocabulary("inside a step, or inside before, after or replace"));
    all.add(new CheckWords(draft).vocabulary());
    all.add(new ModuleWords().vocabulary());
    all.add(draft.sources().blockWords(new ArrayList<>(), "any"));
    for (Stage.Kind kind : Stage.Kind.values()) {
      all.add(new StageWords(draft, new Stage(kind, "", Values.PREFIX)).vocabulary());
    }
    return all;
  }
}
