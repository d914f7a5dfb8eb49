package ladle.dsl;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import ladle.catalog.Definitions;
import ladle.catalog.ToolchainFacts;
import ladle.dsl.language.Call;
import ladle.dsl.language.Vocabulary;
import ladle.model.Recipe;
import org.jspecify.annotations.Nullable;

/** The words of a file in toolchains/. */
final class ToolchainWords {
  static final List<String> PARTS = List.of("compiler", "mpi", "blas", "fft");

  private final Draft draft;
  private final Lineage lineage;
  private final Map<String, String> below = new LinkedHashMap<>();
  private final Map<String, String> parts = new HashMap<>();

  ToolchainWords(Draft draft) {
    this.draft = draft;
    this.lineage = new Lineage(draft, Definitions.Folder.TOOLCHAINS);
  }

  Vocabulary vocabulary() {
    Vocabulary words =
        new Vocabulary("in a toolchain's file")
            .gives("toolchain", this::toolchain)
            .does("about", call -> call.takes(1, 1, "about 'What it is'"))
            .does("subtoolchains", this::subtoolchains)
            .does(
                String.join(" ", PARTS),
                call -> parts.put(call.name(), call.only(call.name() + " 'PACKAGE'").text()));
    EnvWords.addTo(words, change -> draft.recipe().environment.add(change));
    return words;
  }

  ToolchainFacts run() {
    Recipe.Builder made = draft.recipe();
    lineage.run(made.name);
    return new ToolchainFacts(
        below,
        parts,
        List.copyOf(made.environment),
        List.copyOf(made.obstacles),
        lineage.members());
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
