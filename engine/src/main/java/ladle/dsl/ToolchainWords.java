package ladle.dsl;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import ladle.catalog.Definitions;
import ladle.catalog.Reading;
import ladle.catalog.Rule;
import ladle.catalog.Ruling;
import ladle.catalog.Shell;
import ladle.catalog.ToolchainFacts;
import ladle.dsl.language.Call;
import ladle.dsl.language.Late;
import ladle.dsl.language.Vocabulary;
import ladle.dsl.language.WordTable;
import ladle.model.Recipe;
import ladle.model.Toolchain;
import ladle.model.Value;
import org.jspecify.annotations.Nullable;

/** The words of a file in toolchains/. */
final class ToolchainWords {
  static final List<String> PARTS = List.of("compiler", "mpi", "blas", "fft");

  private static final WordTable<ToolchainWords> WORDS =
      new WordTable<ToolchainWords>()
          .gives("toolchain", ToolchainWords::toolchain)
          .does("about", (words, call) -> call.takes(1, 1, "about 'What it is'"))
          .does("subtoolchains", ToolchainWords::subtoolchains)
          .gives(String.join(" ", PARTS), ToolchainWords::part)
          .gives(
              "rootOf",
              (words, call) ->
                  new Late(
                      new Value.Variable(
                          Shell.rootVariable(call.only("rootOf('OpenMPI')").text()))))
          .with(EnvWords.WORDS, words -> words.draft::changeEnvironment);

  private final Draft draft;
  private final Lineage lineage;
  private final Map<String, String> below = new LinkedHashMap<>();
  private final Map<String, String> parts = new HashMap<>();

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
    Ruling ruling = draft.reading().ruling();
    made.environment.addAll(0, ruling.rootVariables());
    return new ToolchainFacts(
        below,
        parts,
        List.copyOf(made.environment),
        List.copyOf(made.obstacles),
        lineage.members(),
        ruling.marks());
  }

  /** Gives the package that the site's policy leaves in that place, or null if it drops it. */
  private @Nullable Object part(Call call) {
    String name = call.only(call.name() + " 'PACKAGE'").text();
    Reading reading = draft.reading();
    Toolchain toolchain = draft.recipe().toolchain;
    Rule.OnNeed rule =
        call.name().equals("compiler")
            ? null
            : reading
                .ruling()
                .forUnversioned(
                    name,
                    () -> reading.index().versionOfPart(toolchain, name),
                    draft.rules().wholePackage());
    String chosen =
        rule instanceof Rule.Swap swap
            ? swap.with().name()
            : rule instanceof Rule.Drop ? null : name;
    parts.compute(call.name(), (part, earlier) -> chosen);
    return chosen;
  }

  private @Nullable Object toolchain(Call call) {
    if (call.size() == 0) {
      return new ToolchainHandle(draft, () -> parts);
    }
    lineage.declare(call.allows("extend", "revision"));
    return null;
  }

  /** A toolchain that is extended has subtoolchains of its own, of another version. */
  private void subtoolchains(Call call) {
    call.takes(0, 0, "subtoolchains gompi: version, GCC: null");
    if (lineage.isOutermost()) {
      call.allNamed()
          .forEach((name, usual) -> below.put(name, usual.data() == null ? "" : usual.text()));
    }
  }
}
