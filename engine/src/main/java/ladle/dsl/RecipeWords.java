package ladle.dsl;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import ladle.dsl.language.Argument;
import ladle.dsl.language.Call;
import ladle.dsl.language.Late;
import ladle.dsl.language.Values;
import ladle.dsl.language.Vocabulary;
import ladle.dsl.language.WordTable;
import ladle.model.About;
import ladle.model.Check;
import ladle.model.Compilers;
import ladle.model.Conventions;
import ladle.model.Language;
import ladle.model.ModuleName;
import ladle.model.Names;
import ladle.model.Resources;
import ladle.model.Toolchain;

/** The words that stand at a recipe's top level. */
final class RecipeWords {
  private static final WordTable<RecipeWords> WORDS = words();

  private final Draft draft;

  private RecipeWords(Draft draft) {
    this.draft = draft;
  }

  static Vocabulary of(Draft draft) {
    return WORDS.on(new RecipeWords(draft), "at the top level");
  }

  private static WordTable<RecipeWords> words() {
    WordTable<RecipeWords> words =
        new WordTable<RecipeWords>()
            .does("recipe", RecipeWords::recipe)
            .does("about", RecipeWords::about)
            .gives("source", (top, call) -> top.draft.sources().declare(call))
            .does("patch", (top, call) -> top.draft.sources().patch(call, null))
            .does("step", (top, call) -> top.draft.steps().declare(call))
            .does("check", RecipeWords::check)
            .does("module", (top, call) -> module(top.draft, call))
            .does("compilers", RecipeWords::compilers)
            .does("resources", RecipeWords::resources)
            .does(
                "toolchainVariables", (top, call) -> ToolchainHandle.giveVariables(top.draft, call))
            .does("conventions", RecipeWords::conventions)
            .does("refuseToolchain", RecipeWords::refuseToolchain);
    for (Stage.Kind kind : Stage.Kind.values()) {
      words.gives(kind.word(), (top, call) -> StageWords.declare(top.draft, kind, call));
    }
    return words
        .with(Steps.EDITS, top -> new Steps.Edits(top.draft.steps(), ""))
        .with(EnvWords.WORDS, top -> top.draft::changeEnvironment)
        .with(Permissions.WORDS, top -> top.draft.permissions())
        .with(AddedInputs.WORDS, top -> top.draft)
        .with(KindWords.AT_THE_TOP, top -> top.draft.kinds());
  }

  private void recipe(Call call) {
    String usage = "recipe 'NAME', 'VERSION'";
    call.allows("name", "version").takes(0, 2, usage);
    Argument name = call.require(0, usage, "name");
    Argument version = call.require(1, usage, "version");
    name.placing(() -> Names.requirePlain("a package's name", name.text()));
    draft.name(version.placing(() -> new ModuleName(name.text(), version.text())));
  }

  private void check(Call call) {
    KindRun kind = draft.kinds().current();
    boolean byRule = draft.rules().amending() != null;
    boolean always = call.take("always").map(Argument::truth).orElse(byRule);
    boolean inherits = call.take("inherit").map(Argument::truth).orElse(byRule);
    List<Check> checks = draft.recipe().checks;
    int before = checks.size();
    new CheckWords(draft).declare(call);
    if (kind != null && !always) {
      List<Check> added = checks.subList(before, checks.size());
      kind.addUsualChecks(added, inherits);
      added.clear();
    } else if (kind == null && !inherits) {
      draft.noteOwnChecks();
    }
  }

  private void about(Call call) {
    call.allows("description", "homepage", "license")
        .takes(0, 1, "about 'What it is', homepage: '…'");
    if (draft.kinds().current() != null) {
      return; // It describes the kind, for search and show.
    }
    About old = draft.recipe().about;
    draft.recipe().about =
        new About(
            call.at(0, "description").map(Argument::text).orElse(old.description()),
            call.text("homepage", old.homepage()),
            call.text("license", old.license()));
  }

  static void module(Draft draft, Call call) {
    String usage = "module { setenv 'NAME', prefix }";
    draft.run(draft.module().vocabulary(), call.allows().takes(0, 0, usage).requireBlock(usage));
  }

  private void compilers(Call call) {
    call.allows("c", "cxx", "fortran", "runtimeLibraries")
        .takes(0, 0, "compilers c: 'bin/gcc', cxx: 'bin/g++'");
    Map<Language, String> commands = new TreeMap<>();
    for (Language language : Language.values()) {
      call.named(language.name().toLowerCase(Locale.ROOT))
          .ifPresent(path -> commands.put(language, inPrefix(path)));
    }
    List<String> libraries =
        call.named("runtimeLibraries").map(Argument::items).orElse(List.of()).stream()
            .map(RecipeWords::inPrefix)
            .toList();
    draft.recipe().compilers = new Compilers(commands, libraries);
  }

  private static String inPrefix(Argument path) {
    String text = new Argument(Late.orText(Values.withinPrefix(path.value())), path.place()).text();
    return path.placing(() -> Names.requireInside("a path in the prefix", text));
  }

  private void resources(Call call) {
    call.allows("cores", "memory", "disk", "time", "gpus")
        .takes(0, 0, "resources memory: '8G', time: '2h'");
    Resources old = draft.recipe().resources;
    draft.recipe().resources =
        new Resources(
            call.named("cores").map(Argument::count).orElse(old.cores()),
            call.named("memory").map(Argument::megabytes).orElse(old.memoryMegabytes()),
            call.named("disk").map(Argument::megabytes).orElse(old.diskMegabytes()),
            call.named("time").map(Argument::minutes).orElse(old.minutes()),
            call.named("gpus").map(Argument::count).orElse(old.gpus()));
  }

  private void conventions(Call call) {
    call.allows("optimize", "prebuilt", "ownCompiler", "maxJobs")
        .takes(0, 0, "conventions prebuilt: true");
    Conventions old = draft.recipe().conventions;
    draft.recipe().conventions =
        new Conventions(
            call.truth("optimize", old.optimize()),
            call.truth("prebuilt", old.prebuilt()),
            call.truth("ownCompiler", old.ownCompiler()),
            call.named("maxJobs").map(Argument::count).orElse(old.maxJobs()));
  }

  private void refuseToolchain(Call call) {
    call.allows("because").takes(1, Call.MANY, "refuseToolchain 'LLVM', because: '…'");
    Toolchain toolchain = draft.readToolchain();
    for (String refused : call.texts()) {
      if (refused.equalsIgnoreCase(toolchain.name())
          || refused.equalsIgnoreCase(toolchain.toString())) {
        String reason = call.named("because").map(why -> ": " + why.text()).orElse("");
        throw call.mistake(
            draft.recipe().name + " cannot be built with the toolchain " + toolchain + reason,
            "choose another with --toolchain");
      }
    }
  }
}
