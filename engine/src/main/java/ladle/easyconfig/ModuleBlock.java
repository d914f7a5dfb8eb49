package ladle.easyconfig;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ladle.easyconfig.python.Py;
import ladle.model.Action;
import ladle.model.Dependency;
import ladle.model.EnvChange;
import ladle.model.ModuleName;
import ladle.model.ModuleSpec;
import ladle.model.Value;
import org.jspecify.annotations.Nullable;

/** What a file says about its module. */
final class ModuleBlock {
  private static final Value PREFIX = new Value.Prefix();

  private final Translation whole;
  private final Part main;
  private final Parameters parameters;
  private final List<Action.Env> changes = new ArrayList<>();
  private final StringBuilder lua = new StringBuilder();
  private final StringBuilder tcl = new StringBuilder();

  ModuleBlock(Translation whole, Part main) {
    this.whole = whole;
    this.main = main;
    parameters = main.parameters();
  }

  static Action.Env prepend(String variable, Value folder) {
    return new Action.Env(EnvChange.Operation.PREPEND, variable, folder, ":");
  }

  /** What the module will do, for the steps that need what has been installed so far. */
  static List<Action> whileBuilding(List<Part> parts) {
    Part main = parts.get(0);
    List<Action> changes = new ArrayList<>();
    changes.add(Action.Env.set(Translation.rootVariable(main.name()), PREFIX));
    for (Map.Entry<String, String> path :
        List.of(
            Map.entry("PATH", "bin"),
            Map.entry("CPATH", "include"),
            Map.entry("LIBRARY_PATH", "lib"),
            Map.entry("PKG_CONFIG_PATH", "share/pkgconfig"),
            Map.entry("PKG_CONFIG_PATH", "lib/pkgconfig"),
            Map.entry("ACLOCAL_PATH", "share/aclocal"))) {
      changes.add(prepend(path.getKey(), PREFIX.resolve(path.getValue())));
    }
    changes.add(prepend("CMAKE_PREFIX_PATH", PREFIX));
    if (Interpreters.uses(parts, Easyblock::isPython)) {
      changes.add(prepend("PYTHONPATH", Interpreters.sitePackages(main, PREFIX)));
    }
    ModuleBlock module = new ModuleBlock(main.whole(), main);
    module.addEnvironment(parts);
    module.changes.stream()
        .filter(change -> !(change.value() instanceof Value.Join))
        .forEach(changes::add);
    return changes;
  }

  ModuleSpec specification(List<Part> parts) {
    addEnvironment(parts);
    addAlternativeIdentity();
    Templates templates = main.templates();
    Map<String, String> aliases = new LinkedHashMap<>();
    for (Map.Entry<Py, Py> alias : parameters.dict("modaliases").entries().entrySet()) {
      String command = templates.prose(parameters.text("modaliases", alias.getValue()));
      aliases.put(
          alias.getKey().str(),
          command.replace("%(installdir)s", "$" + Translation.rootVariable(main.name())));
    }
    List<String> extensions = new ArrayList<>();
    for (Py entry : parameters.list("exts_list")) {
      List<Py> fields = Parameters.items(entry);
      if (fields.size() > 1) {
        extensions.add(templates.prose(fields.get(0).str() + "/" + fields.get(1).str()));
      }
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
        extensions,
        aliasTarget(),
        lua + templates.prose(parameters.text("modluafooter")),
        tcl + templates.prose(parameters.text("modtclfooter")));
  }

  private void addEnvironment(List<Part> parts) {
    Easyblock block = main.block();
    if (block != null && block.takes("prepend_to_path")) {
      for (String folder :
          parameters.isGiven("prepend_to_path")
              ? parameters.texts("prepend_to_path")
              : List.of("")) {
        changes.add(prepend("PATH", main.path(PREFIX, folder)));
      }
    }
    if (Interpreters.uses(parts, Easyblock::isPerl)) {
      changes.add(
          prepend(
              "PERL5LIB", Value.concat(List.of(PREFIX, Value.of("/"), Interpreters.PERL_SITE))));
    }
    if (Interpreters.uses(parts, each -> each == Easyblock.R_PACKAGE)) {
      changes.add(prepend("R_LIBS_SITE", main.path(PREFIX, parameters.text("exts_subdir"))));
    }
    for (Part part : parts) {
      if (part.kind() != Part.Kind.EXTENSION) {
        addPaths(part, "modextrapaths", true);
        addPaths(part, "modextrapaths_append", false);
        addVariables(part);
      }
    }
  }

  private void addPaths(Part part, String parameter, boolean usuallyFirst) {
    for (Map.Entry<Py, Py> entry : part.parameters().dict(parameter).entries().entrySet()) {
      String name = part.templates().early(entry.getKey().str());
      Py.Dict details = entry.getValue() instanceof Py.Dict given ? given : new Py.Dict();
      boolean first =
          details.get("prepend") instanceof Py.Bool prepend ? prepend.truth() : usuallyFirst;
      String separator = details.get("delimiter").truth() ? details.get("delimiter").str() : ":";
      for (String written :
          part.parameters()
              .texts(parameter, details.truth() ? details.get("paths") : entry.getValue())) {
        Value path = part.path(PREFIX, written);
        changes.add(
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

  private void addVariables(Part part) {
    for (Map.Entry<Py, Py> entry : part.parameters().dict("modextravars").entries().entrySet()) {
      String name = part.templates().early(entry.getKey().str());
      Py.Dict details = entry.getValue() instanceof Py.Dict given ? given : new Py.Dict();
      String text = (details.truth() ? details.get("value") : entry.getValue()).str();
      boolean expands =
          !(details.get("resolve_env_vars") instanceof Py.Bool resolve) || resolve.truth();
      if (expands && text.matches("(?s).*\\$[A-Za-z_].*") && name.matches("\\w+")) {
        setWhenLoaded(name, part.templates().prose(text));
      } else {
        changes.add(Action.Env.set(name, part.late(text)));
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

  /** A bundle may pass a dependency off as itself, as GCC does with GCCcore. */
  private void addAlternativeIdentity() {
    String variable = Translation.rootVariable(main.name());
    String root = parameters.text("altroot");
    if (whole.has(root) || parameters.isSet("modaltsoftname")) {
      changes.add(
          Action.Env.set(variable, whole.has(root) ? new Value.DependencyRoot(root) : PREFIX));
    }
    String version = whole.versionOf(parameters.text("altversion"));
    if (!version.isEmpty() || parameters.isSet("modaltsoftname")) {
      changes.add(
          Action.Env.set(
              variable.replaceFirst("EBROOT", "EBVERSION"),
              Value.of(version.isEmpty() ? main.version() : version)));
    }
  }

  private @Nullable ModuleName aliasTarget() {
    if (main.block() != Easyblock.MODULE_RC) {
      return null;
    }
    List<Dependency> dependencies = whole.recipe().dependencies;
    if (dependencies.size() == 1 && dependencies.get(0) instanceof Dependency.OnModule target) {
      return target.module();
    }
    whole.refuse(
        parameters,
        "dependencies",
        "ModuleRC needs exactly one dependency, the module that it stands for");
    return null;
  }
}
