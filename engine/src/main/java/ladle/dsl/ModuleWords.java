package ladle.dsl;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import ladle.dsl.language.Argument;
import ladle.dsl.language.Call;
import ladle.dsl.language.Values;
import ladle.dsl.language.Vocabulary;
import ladle.dsl.language.WordTable;
import ladle.model.Action;
import ladle.model.EnvChange;
import ladle.model.Failure;
import ladle.model.ModuleLimits;
import ladle.model.ModuleName;
import ladle.model.ModuleNotes;
import ladle.model.ModuleSpec;
import ladle.model.Value;
import org.jspecify.annotations.Nullable;

/** The words inside a module block. */
final class ModuleWords {
  private static final WordTable<ModuleWords> WORDS =
      noteWords()
          .does("searchPaths", (module, call) -> module.searchPaths = call.flag())
          .does("hidden", (module, call) -> module.hidden = call.flag())
          .does("makeDefault", (module, call) -> module.isDefault = call.flag())
          .does("family", (module, call) -> module.family = call.only("family 'compiler'").text())
          .does("message", (module, call) -> module.message = call.only("message 'text'").text())
          .does(
              "aliasOf",
              (module, call) ->
                  module.aliasOf = ModuleName.parse(call.only("aliasOf 'NAME/VERSION'").text()))
          .does(
              "conflict conflicts",
              (module, call) -> call.allows().texts().forEach(module::conflict))
          .does("extensions", (module, call) -> module.extensions.addAll(call.allows().texts()))
          .does(
              "alias",
              (module, call) ->
                  call.pairs("alias ll: 'ls -l'")
                      .forEach((name, text) -> module.alias(name, text.text())))
          .does(
              "luaFooter",
              (module, call) ->
                  module.lua.append(call.only("luaFooter 'code'").text()).append('\n'))
          .does(
              "tclFooter",
              (module, call) ->
                  module.tcl.append(call.only("tclFooter 'code'").text()).append('\n'))
          .with(EnvWords.WORDS, module -> module::change)
          .does("prependPath appendPath", ModuleWords::extendPath);

  private final List<Action.Env> environment = new ArrayList<>();
  private final List<String> conflicts = new ArrayList<>();
  private final Map<String, String> aliases = new LinkedHashMap<>();
  private final List<String> extensions = new ArrayList<>();
  private final StringBuilder lua = new StringBuilder();
  private final StringBuilder tcl = new StringBuilder();
  private ModuleNotes notes = ModuleNotes.NONE;
  private @Nullable Boolean searchPaths;
  private @Nullable Boolean hidden;
  private @Nullable Boolean isDefault;
  private @Nullable String family;
  private @Nullable String message;
  private @Nullable ModuleName aliasOf;

  private static WordTable<ModuleWords> noteWords() {
    WordTable<ModuleWords> words =
        new WordTable<ModuleWords>()
            .does(
                "moduleName",
                (module, call) ->
                    module.note(ModuleNotes.named(call.only("moduleName 'NAME/VERSION'").text())))
            .does(
                "opensLevel",
                (module, call) -> {
                  Argument level = call.only("opensLevel 'Compiler/NAME/VERSION'");
                  module.note(
                      ModuleNotes.opening(
                          level.data() instanceof Boolean on && !on ? "" : level.text()));
                });
    for (ModuleNotes.Topic topic : ModuleNotes.Topic.values()) {
      words.does(
          topic.word,
          (module, call) ->
              module.note(
                  ModuleNotes.of(
                      topic, call.allows().takes(1, Call.MANY, topic.word + " 'text'").texts())));
    }
    return words;
  }

  void note(ModuleNotes more) {
    notes = notes.and(more);
  }

  /** For what the file itself has left unsaid. */
  void noteByDefault(ModuleNotes usual) {
    notes = usual.and(notes);
  }

  /** A rule for an extension or a component does not rename or class its whole package. */
  void leaveFilingAlone() {
    notes = new ModuleNotes(null, null, null, notes.texts());
  }

  Vocabulary vocabulary() {
    return WORDS.on(this, "inside module { }");
  }

  private void conflict(String module) {
    conflicts.add(ModuleLimits.oneLine("a conflict", module));
  }

  private void alias(String name, String command) {
    ModuleLimits.checkAlias(name, command);
    aliases.put(name, command);
  }

  private void extendPath(Call call) {
    boolean ifThere =
        call.named("ifThere")
            .filter(it -> it.data() instanceof Boolean)
            .flatMap(it -> call.take("ifThere"))
            .map(Argument::truth)
            .orElse(false);
    Consumer<Action.Env> changes =
        ifThere ? change -> change(whereItMatches(change)) : this::change;
    EnvWords.WORDS.on(changes, "").perform(call);
  }

  /** The module leaves out a change whose pattern matches nothing. */
  private static Action.Env whereItMatches(Action.Env change) {
    Value path = Values.under(Values.PREFIX, change.value());
    Value pattern = path instanceof Value.Glob ? path : new Value.Glob(path);
    return new Action.Env(
        change.operation(),
        change.name(),
        new Value.Join(change.separator(), List.of(pattern)),
        change.separator());
  }

  private void change(Action.Env change) {
    ModuleLimits.check(change);
    for (Value.Ref ref : change.value().refs().toList()) {
      if (!(ref instanceof Value.Prefix
          || ref instanceof Value.DependencyRoot
          || ref instanceof Value.Captured
          || ref instanceof Value.CompilerPath)) {
        throw Failure.request(
                Values.spell(ref) + " lasts only as long as the build, so a module cannot use it")
            .withFix(
                "use prefix, a dependency's root or capture(…); appendFlags and appendPath keep a variable's value");
      }
    }
    boolean isFolder =
        change.separator().equals(":")
            && change.name().endsWith("PATH")
            && (change.operation() == EnvChange.Operation.PREPEND
                || change.operation() == EnvChange.Operation.APPEND);
    environment.add(
        isFolder
            ? new Action.Env(
                change.operation(), change.name(), Values.under(Values.PREFIX, change.value()), ":")
            : change);
  }

  /** Runs a kind, without repeating what another has said already. */
  <T> T withoutRepeats(Supplier<T> kind) {
    List<Action.Env> before = List.copyOf(environment);
    T result = kind.get();
    environment.subList(before.size(), environment.size()).removeAll(before);
    return result;
  }

  void addExtensions(List<String> built, Action.Env list) {
    extensions.addAll(0, built);
    if (environment.stream().noneMatch(change -> change.name().equals(list.name()))) {
      environment.add(list);
    }
  }

  boolean isAlias() {
    return aliasOf != null;
  }

  ModuleSpec finish() {
    return over(ModuleSpec.PLAIN);
  }

  /** What was said here comes after {@code base}, and wins. Messages are both kept. */
  ModuleSpec over(ModuleSpec base) {
    Map<String, String> allAliases = new LinkedHashMap<>(base.aliases());
    allAliases.putAll(aliases);
    String earlier = base.loadMessage();
    return new ModuleSpec(
            both(base.environment(), environment),
            requireNonNullElse(searchPaths, base.searchPaths()),
            family != null ? family : base.family(),
            message == null
                ? earlier
                : earlier == null ? message : earlier.stripTrailing() + "\n" + message,
            requireNonNullElse(hidden, base.hidden()),
            requireNonNullElse(isDefault, base.isDefault()),
            both(base.conflicts(), conflicts),
            Collections.unmodifiableMap(allAliases),
            both(base.extensions(), extensions),
            aliasOf != null ? aliasOf : base.aliasOf(),
            lines(base.luaFooter(), lua),
            lines(base.tclFooter(), tcl))
        .withNotes(base.noted().and(notes));
  }

  private static <T> List<T> both(List<T> first, List<T> second) {
    List<T> all = new ArrayList<>(first);
    all.addAll(second);
    return List.copyOf(all);
  }

  private static String lines(String first, StringBuilder second) {
    return first
        + (first.isEmpty() || first.endsWith("\n") || second.isEmpty() ? "" : "\n")
        + second;
  }
}
