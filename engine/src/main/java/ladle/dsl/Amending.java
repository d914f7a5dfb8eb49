package ladle.dsl;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import ladle.catalog.Policy;
import ladle.catalog.Rule;
import ladle.catalog.Ruling;
import ladle.dsl.language.Block;
import ladle.dsl.language.Call;
import ladle.dsl.language.Handle;
import ladle.dsl.language.Late;
import ladle.dsl.language.Place;
import ladle.dsl.language.Values;
import ladle.model.Ruled;
import ladle.model.Value;
import org.jspecify.annotations.Nullable;

/** Runs a policy's {@code amend} blocks on one package or part, and marks each word that acts. */
final class Amending {
  private static final Set<String> OUTSIDE_THE_BUILD =
      Set.of("module", "moduleClass", "check", "resources", "sandbox", "requiresLicense");
  private static final Set<String> NOT_FOR_RULES =
      Set.of(
          "about", "recipe", "kind", "source", "build", "option", "include", "toolchainVariables");
  private static final Set<String> ASSIGNING =
      Set.of("env", "setenv", "vars", "alias", "conventions");
  private static final Set<String> SINGLE =
      Set.of(
          "family",
          "hidden",
          "makeDefault",
          "searchPaths",
          "aliasOf",
          "buildType",
          "generator",
          "installTo",
          "jobs",
          "script",
          "test",
          "moduleClass",
          "moduleName",
          "opensLevel");

  // Words that act although they have a value.
  private static final Set<String> DECLARING = Set.of("when", "unless", "dep", "buildDep");
  private static final Set<String> STAGES = Set.of("autotools", "cmake", "meson", "make", "pip");

  private record Claim(Rule.Amend by, String value, Place place) {}

  private final Draft draft;
  private final Ruling.Target target;
  private final Map<String, Claim> claims = new HashMap<>();
  private final List<String> openWords = new ArrayList<>();
  private final List<String> openCalls = new ArrayList<>();
  private final boolean stepless;
  private Rule.Amend rule;
  private int passedOver;

  /** With {@code stepless}, Ladle lacks the package's kind, and only its module can be changed. */
  Amending(Draft draft, Ruling.Target target, Rule.Amend first, boolean stepless) {
    this.stepless = stepless;
    this.draft = draft;
    this.target = target;
    this.rule = first;
  }

  void begin(Rule.Amend next) {
    rule = next;
  }

  /** A rule for many packages leaves alone one that lacks the stage or the step that it edits. */
  boolean passesOver() {
    boolean passes = stepless || rule.head().target().isPattern();
    passedOver += passes ? 1 : 0;
    return passes;
  }

  /** A package with no step named install is installed all the same. */
  boolean isAfterInstalling(String step) {
    return step.equals("install") && openWords.equals(List.of("after"));
  }

  @Nullable Object perform(Call call, Supplier<@Nullable Object> word) {
    String name = call.name();
    if (NOT_FOR_RULES.contains(name)
        || (Set.of("toolchain", "suffix").contains(name) && call.size() > 0)) {
      throw call.mistake(
          "a rule cannot use '" + name + "'", "change parameters with options, or copy the recipe");
    } else if (!call.standsAlone()
        && !call.hasBlock()
        && call.size() == 0
        && call.allNamed().isEmpty()) {
      return word.get();
    }
    String spelled = spell(call);
    int passedBefore = passedOver;
    openWords.add(name);
    openCalls.add(spelled);
    String change = target.label() + String.join(": ", openCalls);
    boolean reachesBuild = !OUTSIDE_THE_BUILD.contains(openWords.get(0));
    Object result = word.get();
    openWords.remove(openWords.size() - 1);
    openCalls.remove(openCalls.size() - 1);
    boolean declares =
        call.standsAlone()
            || (result == null && !name.equals("param"))
            || DECLARING.contains(name)
            || STAGES.contains(name);
    if (declares) {
      noteClaims(call, spelled);
    }
    // Inside an edit of a missing step nothing acts, and a skip acts on the steps that are there.
    boolean idle =
        passedBefore > 0 || passedOver >= (name.equals("skip") ? call.texts().size() : 1);
    passedOver = passedBefore;
    Place place = call.place();
    Ruled.Mark mark =
        new Ruled.Mark(
            place.script().file().toString(), place.node().at().line(), change, reachesBuild);
    if (declares
        && !idle
        && (!call.hasBlock() || name.equals("replace") || STAGES.contains(name))) {
      draft.reading().ruling().mark(mark);
    } else if (declares && idle && stepless && passedBefore == 0 && !DECLARING.contains(name)) {
      draft.reading().ruling().passOver(mark);
    }
    return result;
  }

  private void noteClaims(Call call, String spelled) {
    String name = call.name();
    if (ASSIGNING.contains(name)) {
      call.pairs(name + " NAME: value")
          .forEach((key, value) -> claim(call.place(), key, spell(value.data())));
    } else if (name.equals("unsetenv")) {
      call.texts().forEach(variable -> claim(call.place(), variable, "unset"));
    } else if (SINGLE.contains(name)) {
      claim(call.place(), name, spelled);
    } else if (Set.of("skip", "before", "after", "replace").contains(name)) {
      for (String step : call.texts()) {
        claim(call.place(), "the step " + step, name.equals("skip") ? "skipped" : "kept");
        if (name.equals("replace")) {
          claim(call.place(), "what replaces the step " + step, rule.head().toString());
        }
      }
    }
  }

  /** Two rules may not give one thing two values. */
  void claim(Place place, String thing, String value) {
    String where =
        thing.startsWith("the step") || openCalls.isEmpty()
            ? ""
            : " in " + String.join(": ", openCalls);
    Claim earlier = claims.put(thing + where, new Claim(rule, value, place));
    if (earlier != null
        && !earlier.value().equals(value)
        && !earlier.by().code().equals(rule.code())) {
      throw Policy.contradiction(
          earlier.place().location(), place.location(), thing + " of " + target.name());
    }
  }

  private static String spell(Call call) {
    List<String> arguments = new ArrayList<>();
    for (int i = 0; i < call.size(); i++) {
      arguments.add(spell(call.get(i).data()));
    }
    call.allNamed().forEach((key, value) -> arguments.add(key + ": " + spell(value.data())));
    return (call.name() + " " + String.join(", ", arguments)).strip();
  }

  private static String spell(@Nullable Object data) {
    if (data instanceof Collection<?> items) {
      return items.stream().map(Amending::spell).toList().toString();
    } else if (data instanceof Map<?, ?> entries) {
      return entries.entrySet().stream()
          .map(entry -> entry.getKey() + ": " + spell(entry.getValue()))
          .toList()
          .toString();
    } else if (data instanceof Late late) {
      return Values.parts(late.value()).stream()
          .map(
              part ->
                  part instanceof Value.Text text ? text.text() : "${" + Values.spell(part) + "}")
          .collect(Collectors.joining("", "\"", "\""));
    } else if (data instanceof Handle || data instanceof Block) {
      return "…";
    }
    return data instanceof String text
        ? "'" + text.replace("\n", "\\n") + "'"
        : String.valueOf(data);
  }
}
