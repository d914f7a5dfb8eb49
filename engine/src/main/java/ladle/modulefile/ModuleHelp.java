package ladle.modulefile;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import ladle.model.ModuleNotes;
import ladle.model.ModuleNotes.Topic;
import ladle.model.ModuleSpec;
import ladle.model.Recipe;

/** What {@code module help} and {@code module whatis} say of a package. */
record ModuleHelp(Recipe recipe, String prefix) {
  String help() {
    ModuleNotes notes = recipe.moduleSpec().noted();
    List<String> facts = facts();
    notes.on(Topic.DOC_PATHS).forEach(path -> facts.add("Documentation: " + prefix + "/" + path));
    notes.on(Topic.DOC_URLS).forEach(url -> facts.add("Documentation: " + url));
    notes.on(Topic.UPSTREAM_CONTACTS).forEach(who -> facts.add("Upstream contact: " + who));
    notes.on(Topic.SITE_CONTACTS).forEach(who -> facts.add("Site contact: " + who));
    return description()
        + section("Usage", notes.on(Topic.USAGE))
        + section("Examples", notes.on(Topic.EXAMPLES))
        + section("Citing", notes.on(Topic.CITING))
        + "\n\n"
        + String.join("\n", facts);
  }

  /** A line of the recipe's own replaces the usual one with the same label. */
  List<String> whatis() {
    List<String> own = recipe.moduleSpec().noted().on(Topic.WHATIS);
    List<String> lines = facts();
    lines.add(0, "Description: " + description());
    lines.removeIf(
        usual ->
            own.stream().anyMatch(it -> it.startsWith(usual.substring(0, usual.indexOf(':') + 1))));
    lines.addAll(own);
    return lines;
  }

  private String description() {
    String description = recipe.about().description();
    return description.isEmpty() ? recipe.name() : description;
  }

  private List<String> facts() {
    ModuleSpec spec = recipe.moduleSpec();
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put("Version", recipe.version());
    facts.put("Category", requireNonNullElse(spec.noted().moduleClass(), ""));
    facts.put("Homepage", recipe.about().homepage());
    facts.put("License", recipe.about().license());
    facts.put("Extensions", String.join(", ", spec.extensions()));
    facts.values().removeIf(String::isEmpty);
    List<String> lines = new ArrayList<>();
    facts.forEach((label, text) -> lines.add(label + ": " + text));
    return lines;
  }

  private static String section(String heading, List<String> texts) {
    return texts.isEmpty() ? "" : "\n\n" + heading + ":\n" + String.join("\n", texts).strip();
  }
}
