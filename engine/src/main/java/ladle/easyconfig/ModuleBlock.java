package ladle.easyconfig;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ladle.catalog.PackageTables;
import ladle.catalog.Shell;
import ladle.catalog.Templates;
import ladle.easyconfig.python.Py;
import ladle.model.Action;
import ladle.model.EnvChange;
import ladle.model.Failure;
import ladle.model.ModuleLimits;
import ladle.model.ModuleNotes;
import ladle.model.ModuleSpec;
import ladle.model.Names;
import ladle.model.Recipe;
import ladle.model.Spot;
import ladle.model.Toolchain;
import ladle.model.Value;
import org.jspecify.annotations.Nullable;

/** What a file says about its module. */
final class ModuleBlock {
  private static final Value PREFIX = new Value.Prefix();
  private static final Pattern CLASS = Pattern.compile("\\w[\\w.+-]{0,99}");

  private final Recipe outline;
  private final FilePart main;
  private final Parameters parameters;
  private final List<Action.Env> changes = new ArrayList<>();
  private final StringBuilder lua = new StringBuilder();
  private final StringBuilder tcl = new StringBuilder();

  ModuleBlock(Recipe outline, FilePart main) {
    this.outline = outline;
    this.main = main;
    parameters = main.parameters();
  }

  /** What the package or one of its components changes. It may add to the footers. */
  List<Action.Env> changesOf(FilePart part) {
    changes.clear();
    addPaths(part, "modextrapaths", true);
    addPaths(part, "modextrapaths_append", false);
    addVariables(part);
    return List.copyOf(changes);
  }

  private void add(FilePart part, String parameter, Action.Env change) {
    withinLimits(part, parameter, () -> ModuleLimits.check(change));
    changes.add(change);
  }

  private static void withinLimits(FilePart part, String parameter, Runnable check) {
    try {
      check.run();
    } catch (Failure beyond) {
      throw beyond.at(part.location(parameter));
    }
  }

  ModuleSpec specification() {
    changes.clear();
    String variable = Names.asVariable(main.name());
    if (parameters.isSet("modaltsoftname")) {
      changes.add(Action.Env.set("EBROOT" + variable, PREFIX));
      changes.add(Action.Env.set("EBVERSION" + variable, Value.of(main.version())));
    }
    Templates templates = main.templates();
    Map<String, String> aliases = new LinkedHashMap<>();
    for (Map.Entry<Py, Py> alias : parameters.dict("modaliases").entries().entrySet()) {
      String command = templates.prose(parameters.text("modaliases", alias.getValue()));
      aliases.put(
          alias.getKey().str(),
          command.replace("%(installdir)s", "$" + Shell.rootVariable(main.name())));
    }
    withinLimits(main, "modaliases", () -> aliases.forEach(ModuleLimits::checkAlias));
    List<String> listed = new ArrayList<>();
    for (Py entry : parameters.list("exts_list")) {
      List<Py> fields = Parameters.items(entry);
      listed.add(fields.get(0).str() + (fields.size() > 1 ? "-" + fields.get(1).str() : ""));
    }
    if (!listed.isEmpty()) {
      changes.add(
          Action.Env.set(
              "EBEXTSLIST" + variable, Value.of(templates.prose(String.join(",", listed)))));
    }
    String message = templates.prose(parameters.text("modloadmsg"));
    return new ModuleSpec(
            List.copyOf(changes),
            true,
            null,
            message.isEmpty() ? null : message,
            parameters.isSet("hidden"),
            false,
            List.of(),
            aliases,
            main.whole().file().extensions(),
            null,
            lua + templates.prose(parameters.text("modluafooter")),
            tcl + templates.prose(parameters.text("modtclfooter")))
        .withNotes(notes());
  }

  /** A note of an odd shape is left out, since it is no reason to refuse a file. */
  private ModuleNotes notes() {
    ModuleNotes notes = ModuleNotes.NONE;
    for (ModuleNotes.Topic topic : ModuleNotes.Topic.values()) {
      Py value = parameters.get(topic.parameter);
      if (value.truth()) {
        List<String> texts = new ArrayList<>();
        for (Py item : value instanceof Py.Seq ? Parameters.items(value) : List.of(value)) {
          texts.add(item instanceof Py.Str ? main.templates().prose(item.str()) : "");
        }
        notes = notes.and(ModuleNotes.of(topic, texts));
      }
    }
    if (parameters.get("moduleclass") instanceof Py.Str named
        && CLASS.matcher(named.str()).matches()) {
      notes = notes.and(ModuleNotes.classed(named.str()));
    }
    String level = unusualLevel(notes);
    return level == null ? notes : notes.and(ModuleNotes.opening(level));
  }

  /** The level that the module opens, where that does not follow from its class. */
  private @Nullable String unusualLevel(ModuleNotes notes) {
    if (!parameters.flag("include_modpath_extensions", true)) {
      return "";
    }
    Toolchain toolchain = outline.toolchain();
    String level =
        PackageTables.entry(
            "level." + notes.classOrBase().toLowerCase(Locale.ROOT), outline.name());
    if (level == null && !toolchain.isSystem()) {
      level = PackageTables.entry("levelOn." + toolchain.name(), outline.name());
    }
    if (level == null && notes.isOfClass("toolchain")) {
      level = PackageTables.ownLevelOf(outline.name(), outline.version());
    }
    String name = Spot.nameOf(outline.module(), toolchain);
    return level == null
        ? null
        : level
            .replace("%(version)s", name.substring(name.indexOf('/') + 1))
            .replace("%(toolchain_version)s", toolchain.version());
  }

  private void addPaths(FilePart part, String parameter, boolean usuallyFirst) {
    for (Map.Entry<Py, Py> entry : part.parameters().dict(parameter).entries().entrySet()) {
      String name = part.templates().early(entry.getKey().str());
      Py.Dict details = entry.getValue() instanceof Py.Dict given ? given : new Py.Dict();
      boolean first =
          details.get("prepend") instanceof Py.Bool prepend ? prepend.truth() : usuallyFirst;
      String separator = details.get("delimiter").truth() ? details.get("delimiter").str() : ":";
      for (String written :
          part.parameters()
              .texts(parameter, details.truth() ? details.get("paths") : entry.getValue())) {
        Value path = part.templates().path(PREFIX, written);
        add(
            part,
            parameter,
            new Action.Env(
                first ? EnvChange.Operation.PREPEND : EnvChange.Operation.APPEND,
                name.equals(Constants.HEADER_PATHS) ? "CPATH" : name,
                written.contains("*")
                    ? new Value.Join(separator, List.of(new Value.Glob(path)))
                    : path,
                separator));
      }
    }
  }

  private void addVariables(FilePart part) {
    for (Map.Entry<Py, Py> entry : part.parameters().dict("modextravars").entries().entrySet()) {
      String name = part.templates().early(entry.getKey().str());
      Py.Dict details = entry.getValue() instanceof Py.Dict given ? given : new Py.Dict();
      String text = (details.truth() ? details.get("value") : entry.getValue()).str();
      boolean expands =
          !(details.get("resolve_env_vars") instanceof Py.Bool resolve) || resolve.truth();
      if (expands && text.matches("(?s).*\\$[A-Za-z_].*") && name.matches("\\w+")) {
        setWhenLoaded(name, part.templates().prose(text));
      } else {
        add(part, "modextravars", Action.Env.set(name, part.templates().late(text)));
      }
    }
  }

  /** A value such as $HOME/.license differs by user, so the module itself must work it out. */
  private void setWhenLoaded(String name, String text) {
    List<String> luaParts = new ArrayList<>();
    List<String> tclParts = new ArrayList<>();
    Matcher piece = Pattern.compile("\\$([A-Za-z_]\\w*)|\\$?[^$]*").matcher(text);
    while (piece.find() && piece.start() < text.length()) {
      String variable = piece.group(1);
      String quoted =
          piece.group().replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n");
      luaParts.add(
          variable == null ? '"' + quoted + '"' : "(os.getenv(\"" + variable + "\") or \"\")");
      tclParts.add(
          variable == null
              ? quoted.replace("[", "\\[").replace("$", "\\$")
              : "[expr {[info exists ::env(" + variable + ")] ? $::env(" + variable + ") : {}}]");
    }
    lua.append("setenv(\"" + name + "\", " + String.join(" .. ", luaParts) + ")\n");
    tcl.append("setenv " + name + " \"" + String.join("", tclParts) + "\"\n");
  }
}
