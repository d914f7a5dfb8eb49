package ladle.dsl;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import ladle.catalog.Definitions;
import ladle.catalog.Reading;
import ladle.catalog.ToolchainFacts;
import ladle.dsl.language.Call;
import ladle.dsl.language.Handle;
import ladle.dsl.language.Late;
import ladle.model.Action;
import ladle.model.CompilerCommands;
import ladle.model.Dependency;
import ladle.model.Failure;
import ladle.model.Recipe;
import ladle.model.RecipeFiles;
import ladle.model.Toolchain;
import ladle.model.Value;
import org.jspecify.annotations.Nullable;

/** The toolchain of a build. Its file is read only for the package that gives one of its parts. */
final class ToolchainHandle extends Handle {
  private static final List<String> PROPERTIES =
      List.of(
          "name",
          "version",
          "system",
          "root",
          "options",
          "compiler",
          "mpi",
          "blas",
          "fft",
          "variables");

  private final Draft draft;
  private final Toolchain toolchain;
  private final Supplier<Map<String, String>> parts;
  private final Supplier<List<Dependency>> modules;
  private final Set<String> hiddenOptions;

  ToolchainHandle(
      Draft draft,
      Supplier<Map<String, String>> parts,
      Supplier<List<Dependency>> modules,
      Set<String> hiddenOptions) {
    this.modules = modules;
    this.hiddenOptions = hiddenOptions;
    this.draft = draft;
    this.toolchain = draft.readToolchain();
    this.parts = parts;
  }

  static ToolchainHandle of(Draft draft) {
    return new ToolchainHandle(
        draft,
        () -> partsOf(draft),
        () ->
            factsOf(draft, draft.readToolchain(), Map.of())
                .map(ToolchainFacts::modules)
                .orElse(List.of()),
        Set.of());
  }

  /** The word that gives a recipe the variables that a .eb file has. */
  static void giveVariables(Draft draft, Call call) {
    call.takes(0, 0, "toolchainVariables pic: true, or toolchainVariables()");
    if (!draft.kinds().runs().isEmpty()) {
      throw call.mistake("toolchainVariables comes after a kind has run", "move it above build");
    }
    Map<String, @Nullable Object> options = new LinkedHashMap<>();
    call.allNamed()
        .forEach(
            (name, value) ->
                options.put(name, value.data() instanceof Late ? value.text() : value.data()));
    Recipe.Builder recipe = draft.recipe();
    String where = call.place().location().shortly() + ": ";
    draft.reading().fact(Reading.Fact.ARCH);
    ToolchainFacts facts = factsOf(draft, draft.readToolchain(), options).orElse(null);
    if (facts == null || !facts.parts().containsKey("compiler")) {
      recipe.obstacles.add(where + ToolchainFacts.unknown(recipe.toolchain));
      return;
    }
    draft.chooseToolchainOptions(options, facts.files());
    recipe.environment.addAll(0, facts.environment());
    facts.marks().forEach(draft.reading().ruling()::mark);
    facts.obstacles().forEach(why -> recipe.obstacles.add(where + why));
  }

  /** Those that the file of a finished recipe's toolchain names, if any. */
  static @Nullable CompilerCommands compilersFor(Draft draft) {
    Recipe.Builder recipe = draft.recipe();
    ToolchainFacts facts =
        ToolchainFacts.servingFor(recipe, !recipe.steps.isEmpty())
            .flatMap(toolchain -> factsOf(draft, toolchain, Map.of()))
            .orElse(null);
    if (facts != null && !facts.isShipped()) {
      // A site's file may choose its compilers by these.
      draft.reading().fact(Reading.Fact.ARCH);
      draft.reading().fact(Reading.Fact.CPU);
    }
    return facts == null ? null : facts.compilers();
  }

  private static Map<String, String> partsOf(Draft draft) {
    return factsOf(draft, draft.readToolchain(), Map.of())
        .map(ToolchainFacts::parts)
        .orElse(Map.of());
  }

  private static Optional<ToolchainFacts> factsOf(
      Draft draft, Toolchain toolchain, Map<String, @Nullable Object> options) {
    Reading reading = draft.reading();
    Optional<ToolchainFacts> facts =
        draft.reader().toolchain(reading.index(), reading.request().platform(), toolchain, options);
    // So that a cached recipe goes when one of these files comes or changes.
    reading.definition(Definitions.Folder.TOOLCHAINS, toolchain.name());
    facts.ifPresent(
        found ->
            found
                .files()
                .forEach(file -> reading.definition(Definitions.Folder.TOOLCHAINS, file.name())));
    return facts;
  }

  @Override
  protected String kind() {
    return "toolchain";
  }

  @Override
  protected List<String> properties() {
    return PROPERTIES;
  }

  @Override
  protected @Nullable Object read(String property) {
    return switch (property) {
      case "name" -> toolchain.name();
      case "version" -> draft.asVersion(toolchain.version());
      case "system" -> toolchain.isSystem();
      case "options" -> {
        Map<Object, @Nullable Object> options = new LinkedHashMap<>(draft.toolchainOptions());
        KindRun kind = draft.kinds().current();
        if (kind != null
            && kind.subject instanceof RecipeSubject own
            && own.parameter("toolchainopts") instanceof Map<?, ?> given) {
          options.putAll(given);
        }
        options.keySet().removeAll(hiddenOptions);
        yield options;
      }
      case "root" -> {
        if (toolchain.isSystem()) {
          throw Failure.request("the system toolchain has no root")
              .withFix("test toolchain.system first");
        }
        yield new Late(new Value.DependencyRoot(toolchain.name()));
      }
      case "variables" ->
          new ArrayList<>(variables().stream().map(Action.Env::name).distinct().toList());
      default -> parts.get().get(property);
    };
  }

  @Override
  protected @Nullable Object call(Call call) {
    return call.name().equals("versionOf")
        ? versionOf(draft, call, modules.get())
        : super.call(call);
  }

  /** {@code listed} are the modules that the toolchain's own file names. */
  static @Nullable String versionOf(Draft draft, Call call, List<Dependency> listed) {
    String name = call.only("versionOf('GCCcore')").text();
    return draft
        .reading()
        .versionInToolchain(draft.readToolchain(), name)
        .or(
            () ->
                listed.stream()
                    .filter(module -> module.name().equalsIgnoreCase(name))
                    .map(Dependency::label)
                    .findFirst())
        .filter(version -> !version.isEmpty())
        .map(draft::asVersion)
        .orElse(null);
  }

  private List<Action.Env> variables() {
    return RecipeFiles.isToolchain(draft.reading().file().toString())
        ? draft.recipe().environment
        : factsOf(draft, toolchain, draft.toolchainOptions())
            .map(ToolchainFacts::environment)
            .orElse(List.of());
  }
}
