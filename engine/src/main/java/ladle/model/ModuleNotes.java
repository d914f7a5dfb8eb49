package ladle.model;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a module says of its package, and where it is filed.
 *
 * @param name the site's own name for the module
 * @param opens the level of a hierarchy that it opens, if not the usual one; empty for none
 */
@Internal
public record ModuleNotes(
    @Nullable String moduleClass,
    @Nullable String name,
    @Nullable String opens,
    Map<Topic, List<String>> texts) {

  public static final ModuleNotes NONE = new ModuleNotes(null, null, null, Map.of());

  /** A sort of text, with its word in a recipe and its parameter in a .eb file. */
  public enum Topic {
    WHATIS("whatis", "whatis"),
    USAGE("usage", "usage"),
    EXAMPLES("examples", "examples"),
    CITING("citing", "citing"),
    DOC_PATHS("docPaths", "docpaths"),
    DOC_URLS("docUrls", "docurls"),
    UPSTREAM_CONTACTS("upstreamContacts", "upstream_contacts"),
    SITE_CONTACTS("siteContacts", "site_contacts"),
    UNLOAD_MESSAGE("unloadMessage", "modunloadmsg");

    public final String word;
    public final String parameter;

    Topic(String word, String parameter) {
      this.word = word;
      this.parameter = parameter;
    }
  }

  public static ModuleNotes of(Topic topic, List<String> texts) {
    List<String> said = texts.stream().filter(text -> !text.isBlank()).toList();
    return said.isEmpty() ? NONE : new ModuleNotes(null, null, null, Map.of(topic, said));
  }

  public static ModuleNotes classed(String moduleClass) {
    return new ModuleNotes(
        Names.requirePlain("a module's class", moduleClass), null, null, Map.of());
  }

  public static ModuleNotes named(String name) {
    if (!name.contains("/")) {
      throw Failure.request("'" + name + "' cannot be a module's name, since it has no version")
          .withFix("write NAME/VERSION, or FOLDER/NAME/VERSION");
    }
    int slash = name.lastIndexOf('/');
    requireFolders("a part of the module's name " + name, name.substring(0, slash));
    Names.requireVersion(name.substring(slash + 1));
    return new ModuleNotes(null, name, null, Map.of());
  }

  public static ModuleNotes opening(String level) {
    if (!level.isEmpty()) {
      requireFolders("a part of the level " + level, level);
    }
    return new ModuleNotes(null, null, level, Map.of());
  }

  private static void requireFolders(String what, String path) {
    for (String part : path.split("/", -1)) {
      Names.requirePlain(what, part);
    }
  }

  /** EasyBuild's class for a file that names none. */
  public String classOrBase() {
    return moduleClass == null ? "base" : moduleClass;
  }

  public boolean isOfClass(String wanted) {
    return wanted.equalsIgnoreCase(moduleClass);
  }

  public List<String> on(Topic topic) {
    return texts.getOrDefault(topic, List.of());
  }

  /** With {@code later}'s class, name and level in place of these, and its texts after these. */
  public ModuleNotes and(ModuleNotes later) {
    Map<Topic, List<String>> all = new TreeMap<>(texts);
    later.texts.forEach(
        (topic, more) -> {
          Set<String> both = new LinkedHashSet<>(on(topic));
          both.addAll(more);
          all.put(topic, List.copyOf(both));
        });
    return new ModuleNotes(
        later.moduleClass == null ? moduleClass : later.moduleClass,
        later.name == null ? name : later.name,
        later.opens == null ? opens : later.opens,
        all);
  }

  boolean isEmpty() {
    return moduleClass == null && name == null && opens == null && texts.isEmpty();
  }
}
