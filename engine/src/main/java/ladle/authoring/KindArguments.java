package ladle.authoring;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ladle.catalog.Anatomy;
import ladle.catalog.Description.Part;
import ladle.catalog.GeneralParameters;
import ladle.catalog.Subject;
import ladle.catalog.Work;
import ladle.model.Check;
import ladle.model.Step;
import ladle.model.Value;
import org.jspecify.annotations.Nullable;

/**
 * Writes the parameters that an easyconfig gives one of its parts as arguments of {@code build}.
 */
final class KindArguments {
  private static final Pattern TEMPLATE = Pattern.compile("(?<!%)%\\((\\w+)\\)s");

  /** Those that a recipe fills too. Templates for late values stay in any case. */
  private static final Pattern KEPT =
      Pattern.compile(
          "version(_m.*|_patch)?|arch|python|pyshortver|cuda_(cc|sm|int|compute)_.*|amdgcn_.*");

  /** The recipe's own lines take the place of these. */
  private static final Set<String> OF_BUNDLES =
      GeneralParameters.words(
          "components default_component_specs default_easyblock sanity_check_all_components sanity_check_components");

  private final Anatomy file;
  private final GroovyValues values;
  private final Map<Part, List<String>> known = new HashMap<>();

  KindArguments(Anatomy file, GroovyValues values) {
    this.file = file;
    this.values = values;
  }

  List<String> of(Part part) {
    return known.computeIfAbsent(part, this::write);
  }

  /** Those that the part's kind gives it, or that prove that it loads. */
  List<Check> checksOfKind(Part part) {
    Work work = requireNonNull(file.work().get(part));
    List<Check> checks = new ArrayList<>(keepsAll(part, work) ? work.usualChecks() : List.of());
    checks.addAll(work.recipe().checks());
    for (Check check : part.checks(work.loading())) {
      if (check instanceof Check.Script script && script.name().startsWith("load ")) {
        checks.add(check);
      }
    }
    return checks;
  }

  /** A recipe keeps its kind's checks or replaces them whole, so any others are written out. */
  static boolean keepsAll(Part part, Work work) {
    return part.keptOf(work.usualChecks()).size() == work.usualChecks().size();
  }

  private List<String> write(Part part) {
    Work work = file.work().get(part);
    Map<String, @Nullable Object> given = new LinkedHashMap<>();
    for (String name : part.written()) {
      if (counts(name, part, work)) {
        given.put(name, everyPass(name, part));
      }
    }
    if (work != null) {
      addHabits(given, part, work);
    }
    List<String> arguments = new ArrayList<>();
    if (part.start() instanceof Value.Captured && !part.start().equals(part.root())) {
      given.remove("start_dir");
      arguments.add("start_dir: " + values.of(part.start()));
    }
    given.forEach(
        (name, value) ->
            arguments.add(
                GroovyValues.key(name)
                    + ": "
                    + GroovyValues.data(value, text -> filled(text, part), GroovyActions.INDENT)));
    return arguments;
  }

  private boolean counts(String name, Part part, @Nullable Work work) {
    boolean main = part.role() == Subject.Role.PACKAGE;
    boolean loads =
        part.role() == Subject.Role.EXTENSION || (work != null && work.loading() != null);
    Object value = part.parameter(name);
    return switch (name) {
      case "start_dir", "buildininstalldir" -> isSet(value);
      case "dontcreateinstalldir" -> main && isSet(value);
      case "modulename", "options" -> loads || (work != null && work.parameters().contains(name));
      case "exts_filter" -> loads && isSet(value);
      case "cuda_compute_capabilities", "amdgcn_capabilities" -> isSet(value);
      // With toolchainVariables, the kinds see the options there.
      case "toolchainopts" ->
          isSet(value)
              && file.recipe().origins().toolchains().isEmpty()
              && (work == null || !work.recipe().steps().isEmpty());
      default ->
          work == null
              ? !GeneralParameters.isCommon(name) || name.endsWith("opts") || name.equals("runtest")
              : work.parameters().contains(name) && !OF_BUNDLES.contains(name);
    };
  }

  private static boolean isSet(@Nullable Object value) {
    return value != null && !List.of(false, "", 0, List.of(), Map.of()).contains(value);
  }

  private static @Nullable Object everyPass(String name, Part part) {
    List<@Nullable Object> each = new ArrayList<>();
    for (int pass = 0; pass < part.passes(); pass++) {
      part.startPass(pass);
      each.add(part.parameter(name));
    }
    part.startPass(0);
    boolean varies = each.stream().anyMatch(value -> !Objects.equals(value, each.get(0)));
    return varies ? each : each.get(0);
  }

  private void addHabits(Map<String, @Nullable Object> given, Part part, Work work) {
    Part main = file.parts().get(0);
    List<String> skipped = new ArrayList<>();
    for (Step step : work.recipe().steps()) {
      if (part.skips(step.name()) || main.has(Part.Habit.ONLY_A_MODULE)) {
        skipped.add(step.name());
      }
    }
    if (part == main && part.skips("postproc")) {
      skipped.add("postproc");
    }
    if (!(main.isChecked() && part.isChecked()) && !checksOfKind(part).isEmpty()) {
      skipped.add("sanitycheck");
    }
    if (!skipped.isEmpty()) {
      given.put("skipsteps", skipped);
    }
    if (part.maxJobs() != main.maxJobs()) {
      given.put("maxparallel", part.maxJobs());
    }
  }

  private String filled(String text, Part part) {
    // Under modaltsoftname, the recipe has the module's name and not the package's.
    boolean keepsName =
        part.role() != Subject.Role.PACKAGE || part.name().equals(file.recipe().name());
    return TEMPLATE
        .matcher(text)
        .replaceAll(
            template ->
                Matcher.quoteReplacement(
                    KEPT.matcher(template.group(1)).matches()
                            || (keepsName && template.group(1).startsWith("name"))
                        ? template.group()
                        : part.templates().prose(template.group())));
  }
}
