package ladle.dsl;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import ladle.dsl.language.Argument;
import ladle.dsl.language.Call;
import ladle.dsl.language.Late;
import ladle.dsl.language.Values;
import ladle.dsl.language.Vocabulary;
import ladle.dsl.language.WordTable;
import ladle.model.Action;
import ladle.model.Check;
import ladle.model.Dependency;
import ladle.model.GpuVendor;
import ladle.model.Language;
import ladle.model.Value;
import org.jspecify.annotations.Nullable;

/** The words inside one check block. Its actions form one script, which runs after its files. */
final class CheckWords {
  private static final String USAGE = "check { files 'bin/tool' }";

  private static final WordTable<CheckWords> WORDS =
      new WordTable<CheckWords>()
          .with(ActionWords.WORDS, check -> new ActionWords(check.draft, check.actions))
          .does("files", (check, call) -> check.each(call, false))
          .does("dirs dir folders directories", (check, call) -> check.each(call, true))
          .does(
              "anyFile", (check, call) -> check.add(new Check.Exists(paths(call.allows()), false)))
          .does("anyDir", (check, call) -> check.add(new Check.Exists(paths(call.allows()), true)))
          .gives("file", CheckWords::file)
          .does("deviceCode", CheckWords::deviceCode)
          .does("compileAndRun", CheckWords::compileAndRun)
          .does("check", (check, call) -> new CheckWords(check.draft).declare(call));

  private final Draft draft;
  private final List<Action> actions = new ArrayList<>();

  CheckWords(Draft draft) {
    this.draft = draft;
  }

  void declare(Call call) {
    call.allows("gpu", "targets").takes(0, 1, USAGE);
    List<String> targets = call.named("targets").map(Argument::texts).orElse(List.of());
    if (call.named("targets").isPresent() && call.named("gpu").isEmpty()) {
      throw call.mistake("these targets have no vendor", "add gpu: 'nvidia' or gpu: 'amd'");
    }
    Check.Gpus needs =
        call.named("gpu")
            .map(
                it ->
                    new Check.Gpus(
                        vendor(it.oneOf("a maker of GPUs", List.of("nvidia", "amd"))), targets))
            .orElse(null);
    draft.run(vocabulary(), call.requireBlock(USAGE));
    if (!actions.isEmpty()) {
      add(
          new Check.Script(
              call.size() == 1 ? call.get(0).text() : programs(), needs, List.copyOf(actions)));
    }
  }

  Vocabulary vocabulary() {
    return WORDS.on(this, "inside check { }");
  }

  private void add(Check check) {
    draft.recipe().checks.add(check);
  }

  private static GpuVendor vendor(String name) {
    return GpuVendor.valueOf(name.toUpperCase(Locale.ROOT));
  }

  /** Names a check after the programs that it runs. */
  private String programs() {
    Set<String> names = new LinkedHashSet<>();
    for (Action action : actions) {
      if (action instanceof Action.Run run) {
        List<Value> parts = Values.parts(run.argv().get(0));
        if (parts.get(parts.size() - 1) instanceof Value.Text last) {
          names.add(last.text().substring(last.text().lastIndexOf('/') + 1));
        }
      }
    }
    return names.isEmpty() ? "commands" : "run " + String.join(", ", names);
  }

  private static List<Value> paths(Call call) {
    return call.takes(1, Call.MANY, call.name() + " 'lib/libz.so'").values().stream()
        .map(Values::withinPrefix)
        .toList();
  }

  private void each(Call call, boolean folders) {
    paths(call.allows()).forEach(path -> add(new Check.Exists(List.of(path), folders)));
  }

  /** As a statement it means {@code files}; as a value it is one of the recipe's own files. */
  private @Nullable Object file(Call call) {
    if (!call.standsAlone()) {
      return new Late(draft.ownFile(call.only("file('test.c')")));
    }
    each(call, false);
    return null;
  }

  private void deviceCode(Call call) {
    List<Value> files =
        call.allows("nvidia", "amd")
            .takes(1, Call.MANY, "deviceCode 'lib/libx.so', amd: ['gfx908']")
            .values();
    if (call.allNamed().isEmpty()) {
      throw call.mistake("deviceCode names no targets", "add nvidia: ['8.0'] or amd: ['gfx908']");
    }
    call.allNamed()
        .forEach(
            (vendor, targets) ->
                add(new Check.DeviceCode(files, new Check.Gpus(vendor(vendor), targets.texts()))));
  }

  private void compileAndRun(Call call) {
    call.allows("prints", "stdin", "args", "env", "compiler")
        .takes(1, Call.MANY, "compileAndRun 'test.c', '-lz', prints: 'ok'");
    String source = call.get(0).text();
    Value program =
        new Value.Scratch().resolve(source.replaceFirst(".*/", "").replaceFirst("\\.[^.]*$", ""));
    List<Value> compile = new ArrayList<>();
    compile.add(
        call.named("compiler").map(Argument::value).orElseGet(() -> compilerFor(call.get(0))));
    Collections.addAll(compile, draft.ownFile(call.get(0)), Value.of("-o"), program);
    List<Value> roots = new ArrayList<>(List.of(Values.PREFIX));
    draft.needs().dependencies().stream()
        .filter(it -> it.role() == Dependency.Role.RUN && !(it instanceof Dependency.External))
        .forEach(it -> roots.add(new Value.DependencyRoot(it.name())));
    for (Value root : roots) {
      Value libraries = new Value.LibDir(root);
      Collections.addAll(
          compile,
          Values.prefixed("-I", root.resolve("include")),
          Values.prefixed("-L", libraries),
          Values.prefixed("-Wl,-rpath,", libraries));
    }
    call.from(1).forEach(flag -> compile.add(flag.value()));
    actions.add(Action.Run.of(compile));

    List<Value> argv = new ArrayList<>(List.of(program));
    call.named("args").ifPresent(arguments -> argv.addAll(arguments.values()));
    actions.add(ActionWords.command(call, argv, null));
  }

  private static Value compilerFor(Argument source) {
    String name = source.text();
    return new Value.CompilerPath(
        switch (name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT)) {
          case "c" -> Language.C;
          case "cc", "cpp", "cxx" -> Language.CXX;
          case "f", "f90", "f95", "f03", "f08" -> Language.FORTRAN;
          default -> throw source.mistake("no compiler is known for " + name, "add compiler: …");
        });
  }
}
