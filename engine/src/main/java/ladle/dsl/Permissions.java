package ladle.dsl;

import java.util.List;
import ladle.catalog.Policy;
import ladle.catalog.Ruling;
import ladle.dsl.language.Argument;
import ladle.dsl.language.Call;
import ladle.dsl.language.Operators;
import ladle.dsl.language.Values;
import ladle.dsl.language.WordTable;
import ladle.model.Allowances;
import ladle.model.ShellWords;
import ladle.model.Value;

/** The words for what somebody must allow: leaving the sandbox, and accepting a licence. */
final class Permissions {
  static final WordTable<Permissions> WORDS =
      new WordTable<Permissions>()
          .does("sandbox", Permissions::sandbox)
          .does("requiresLicense", Permissions::license);

  private final Draft draft;
  private Allowances allowances = Allowances.NONE;

  Permissions(Draft draft) {
    this.draft = draft;
  }

  Allowances allowances() {
    return allowances;
  }

  private void sandbox(Call call) {
    String usage = "sandbox writes: deps['NAME'], or sandbox network: true";
    if (call.allows("writes", "network").takes(0, 0, usage).allNamed().isEmpty()) {
      throw call.mistake("sandbox allows nothing", "write " + usage);
    }
    List<Value> writes =
        call.named("writes").map(Argument::items).orElse(List.of()).stream()
            .map(this::folder)
            .toList();
    allowances = allowances.and(new Allowances(writes, call.truth("network", false)));
  }

  private Value folder(Argument given) {
    Needs.Need need =
        given.data() instanceof String name
            ? draft.needs().find(name)
            : given.data() instanceof Needs.Need handle ? handle : null;
    Value folder = need != null ? need.root() : given.value();
    if (Values.isRelative(folder)
        || !folder.refs().allMatch(Value.DependencyRoot.class::isInstance)) {
      throw given.mistake(
          "this is neither a dependency nor an absolute path",
          "give what dep returns, deps['NAME'], toolchain.root, or a folder in one of them");
    }
    return folder;
  }

  private void license(Call call) {
    call.allows("url").takes(0, 1, "requiresLicense 'NAME', url: 'https://…'");
    Ruling.Target whole = draft.rules().wholePackage();
    String license = call.size() == 0 ? whole.name() : call.get(0).text();
    KindRun kind = draft.kinds().current();
    boolean typed =
        draft.options().isTyped(Policy.ACCEPT_LICENSE, "Say that you accept its licence");
    if (typed
        || (kind != null && Operators.isTrue(kind.subject.parameter("accept_eula")))
        || draft.reading().index().policy().accepts(license, whole)) {
      return;
    }
    draft
        .recipe()
        .obstacles
        .add(
            "installing it accepts the licence of "
                + license
                + call.named("url").map(url -> ", " + url.text()).orElse("")
                + "; if you agree, add --accept-eula-for "
                + ShellWords.quote(license));
  }
}
