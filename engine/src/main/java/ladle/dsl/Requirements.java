package ladle.dsl;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import ladle.dsl.language.Argument;
import ladle.dsl.language.Call;
import ladle.dsl.language.WordTable;
import ladle.model.Language;
import ladle.model.Requirement;

/** The words for what a build needs of its host. */
final class Requirements {
  static final WordTable<Requirements> WORDS =
      new WordTable<Requirements>()
          .does("requiresOs", Requirements::os)
          .does("requiresCompiler", Requirements::compiles)
          .does("requiresPath", Requirements::path);

  private final Draft draft;

  Requirements(Draft draft) {
    this.draft = draft;
  }

  private void add(Requirement requirement) {
    draft.recipe().requirements.add(requirement);
  }

  private void os(Call call) {
    String usage = "requiresOs command: 'perl', deb: 'perl', rpm: 'perl'";
    call.allows("command", "header", "library", "package", "deb", "rpm").takes(0, 0, usage);
    String deb = call.named("deb").map(it -> String.join(" ", it.texts())).orElse(null);
    String rpm = call.named("rpm").map(it -> String.join(" ", it.texts())).orElse(null);
    int before = draft.recipe().requirements.size();
    for (Requirement.Kind kind : Requirement.Kind.values()) {
      call.named(kind.name().toLowerCase(Locale.ROOT))
          .ifPresent(anyOf -> add(new Requirement.Os(kind, anyOf.texts(), deb, rpm)));
    }
    if (draft.recipe().requirements.size() == before) {
      List<String> packages = Stream.of(deb, rpm).filter(Objects::nonNull).distinct().toList();
      if (packages.isEmpty()) {
        throw call.mistake("requiresOs names nothing", "write " + usage);
      }
      add(new Requirement.Os(Requirement.Kind.PACKAGE, packages, deb, rpm));
    }
  }

  private void compiles(Call call) {
    String usage = "requiresCompiler 'cxx', flags: ['-std=c++17'], problem: '…', fix: '…'";
    call.allows("flags", "program", "problem", "fix").takes(1, 1, usage);
    Language language =
        Language.valueOf(
            call.get(0)
                .oneOf("a language", List.of("c", "cxx", "fortran"))
                .toUpperCase(Locale.ROOT));
    add(
        new Requirement.Compiles(
            language,
            call.named("flags").map(Argument::texts).orElse(List.of()),
            call.text(
                "program",
                language == Language.FORTRAN ? "end\n" : "int main(void) { return 0; }\n"),
            call.require(1, usage, "problem").text(),
            call.text("fix", "choose another compiler with --toolchain")));
  }

  private void path(Call call) {
    String usage = "requiresPath cuda.root / 'nvvm', problem: '…', fix: '…'";
    call.allows("problem", "fix").takes(1, 1, usage);
    add(
        new Requirement.PathExists(
            call.get(0).value(),
            call.require(1, usage, "problem").text(),
            call.require(1, usage, "fix").text()));
  }
}
