package ladle.dsl;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import ladle.catalog.Choices;
import ladle.catalog.Description;
import ladle.catalog.Rule;
import ladle.catalog.Ruling;
import ladle.catalog.Subject;
import ladle.dsl.language.Block;
import ladle.model.Failure;
import ladle.model.ModuleSpec;
import org.jspecify.annotations.Nullable;

/** Applies a site's policy to what one evaluation makes. */
final class Rules {
  private final Draft draft;
  private final Set<String> lastSteps = new HashSet<>();
  private final List<ModuleWords> moduleEdits = new ArrayList<>();
  private final Map<Subject, Choices> ofParts = new HashMap<>();
  private @Nullable Choices ofPackage;
  private @Nullable Amending amending;

  Rules(Draft draft) {
    this.draft = draft;
  }

  /** Null unless a rule's block is running. */
  @Nullable Amending amending() {
    return amending;
  }

  Ruling.Target wholePackage() {
    Description file = draft.description();
    return file == null
        ? Ruling.Target.of(draft.recipe())
        : Ruling.Target.of(
            file.outline().module(), file.outline().version(), file.outline().toolchain());
  }

  private Ruling.Target targetOf(Subject subject) {
    return subject.role() == Subject.Role.PACKAGE
        ? wholePackage()
        : wholePackage().inner(subject.name(), subject.version());
  }

  Choices ofOptions() {
    if (ofPackage == null) {
      ofPackage = new Choices(ruling(), wholePackage());
    }
    return ofPackage;
  }

  /** Gives what a recipe builds by a kind the rules' parameters; false if a rule drops it. */
  boolean admit(RecipeSubject subject) {
    Choices choices = ofOptions();
    if (subject.role() != Subject.Role.PACKAGE) {
      if (ruling().drops(targetOf(subject))) {
        return false;
      }
      draft.recipe().obstacles.addAll(ruling().admit(targetOf(subject)));
      choices = new Choices(ruling(), targetOf(subject));
      ofParts.put(subject, choices);
    }
    for (String name : choices.names()) {
      subject.presume(name, choices.valueOf(name, subject.parameter(name)), true);
    }
    return true;
  }

  void actedOn(RecipeSubject subject, Set<String> parameters) {
    Choices choices = ofParts.getOrDefault(subject, ofOptions());
    choices.names().stream().filter(parameters::contains).forEach(choices::take);
    if (ofParts.containsKey(subject)) {
      draft.recipe().obstacles.addAll(choices.unmet(parameters));
    }
  }

  void amendPackage() {
    draft.requireName();
    amend(wholePackage(), false);
  }

  void amend(Subject subject, boolean stepless) {
    int earlier = moduleEdits.size();
    amend(targetOf(subject), stepless);
    if (subject.role() != Subject.Role.PACKAGE) {
      moduleEdits.subList(earlier, moduleEdits.size()).forEach(ModuleWords::leaveFilingAlone);
    }
  }

  private void amend(Ruling.Target target, boolean stepless) {
    for (Rule.Amend rule : ruling().rulesFor(Rule.Amend.class, target)) {
      // An alias has neither software nor a module of its own.
      if (rule.head().target().isPattern() && draft.ownModule().isAlias()) {
        continue;
      }
      amending = amending == null ? new Amending(draft, target, rule, stepless) : amending;
      amending.begin(rule);
      moduleEdits.add(new ModuleWords());
      try {
        draft.evaluation().runRule((Block) rule.code());
      } catch (Failure failure) {
        throw failure.withDetails(List.of("the rule is applied to " + draft.reading().file()));
      }
    }
    amending = null;
  }

  /** For a recipe, whose dependencies are all known by now. */
  void settleToolchain() {
    ruling().settleToolchain(draft.recipe(), wholePackage(), List.of(), UnaryOperator.identity());
  }

  void objectToUnknownOptions() {
    draft.recipe().obstacles.addAll(ofOptions().unmet(draft.options().names()));
  }

  Set<String> lastSteps() {
    return lastSteps;
  }

  ModuleWords moduleWords() {
    return moduleEdits.get(moduleEdits.size() - 1);
  }

  ModuleSpec module(ModuleSpec written) {
    ModuleSpec module = written;
    for (ModuleWords edit : moduleEdits) {
      module = edit.over(module);
    }
    return module;
  }

  private Ruling ruling() {
    return draft.reading().ruling();
  }
}
