package ladle.easyconfig;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import ladle.catalog.GeneralParameters;
import ladle.catalog.PackageTables;
import ladle.catalog.Subject;
import ladle.easyconfig.python.Py;
import ladle.easyconfig.python.Python;
import ladle.model.Json;
import ladle.model.Recipe;

/** What a file sets that Ladle does not act on. An obstacle stops its build, and a warning not. */
final class Objections {
  private static final Set<String> OF_ANY_EXTENSION =
      Set.of("modulename", "nosource", "options", "source_tmpl");

  private static final String REPEATS =
      "Ladle cannot repeat a build for several lists of builddependencies";

  final Set<String> obstacles = new LinkedHashSet<>();
  final List<String> warnings = new ArrayList<>();

  void refuse(Parameters where, String parameter, String why) {
    obstacles.add(where.location(parameter).shortly() + ": " + why);
  }

  void warn(Parameters where, String parameter, String why) {
    warnings.add(where.location(parameter).shortly() + ": " + why);
  }

  void toRefused(Parameters parameters) {
    for (Map.Entry<String, Python.Variable> variable : parameters.own().entrySet()) {
      String name = variable.getKey();
      if (GeneralParameters.isRefused(name) && variable.getValue().value().truth()) {
        refuse(parameters, name, "Ladle does not support the parameter " + name);
      } else if (GeneralParameters.isLeftOut(name) && variable.getValue().value().truth()) {
        warn(parameters, name, "Ladle leaves " + name + " out of the module");
      }
    }
  }

  /** Many files set what their general kind ignores, as EasyBuild does; other kinds are strict. */
  void toUnused(FilePart main, Set<String> actedOn) {
    Parameters parameters = main.parameters();
    List<String> strays = Typos.strays(parameters, actedOn);
    if (isGeneral(main)) {
      strays.forEach(name -> toStrayOfGeneralKind(main, name));
    } else {
      toIgnoredByItsKind(main, strays, actedOn, parameters::isSet);
    }
    if (repeatsTools(parameters)) {
      refuse(parameters, "builddependencies", REPEATS);
    }
  }

  /** Whether it has a list of builddependencies for each of several builds. */
  static boolean repeatsTools(Parameters parameters) {
    List<Py> tools = parameters.list("builddependencies");
    return !tools.isEmpty()
        && tools.get(0) instanceof Py.Seq first
        && first.truth()
        && first.items().get(0) instanceof Py.Seq;
  }

  /** What would go wrong in Ladle's prefix and module, although EasyBuild knows it. */
  static List<String> toHandingOver(Parameters parameters) {
    Objections found = new Objections();
    Stream.of("keeppreviousinstall", "modaltsoftname", "moddependpaths", "multi_deps")
        .filter(parameters::isSet)
        .forEach(
            name ->
                found.refuse(
                    parameters,
                    name,
                    "a file that sets " + name + " cannot be handed to EasyBuild"));
    if (repeatsTools(parameters)) {
      found.refuse(parameters, "builddependencies", REPEATS);
    }
    return List.copyOf(found.obstacles);
  }

  /** What a component or an extension inherits is for all of them, and need not suit each. */
  void toUnusedInside(FilePart part, Set<String> actedOn) {
    if (isGeneral(part)) {
      return;
    }
    Parameters parameters = part.parameters();
    List<String> strays = Typos.strays(parameters, actedOn);
    strays.removeAll(OF_ANY_EXTENSION);
    toIgnoredByItsKind(
        part,
        strays,
        actedOn,
        name ->
            parameters.isSet(name)
                && parameters.own().containsKey(name)
                && !parameters.own().get(name).scaffolding());
  }

  private static boolean isGeneral(FilePart part) {
    return PackageTables.list("generalKinds").contains(part.kind());
  }

  private void toStrayOfGeneralKind(FilePart main, String name) {
    if (Typos.belongsToAGeneralKind(name)) {
      warn(main.parameters(), name, name + " has no effect on the easyblock " + main.kind());
    } else {
      refuse(
          main.parameters(),
          name,
          "no parameter is named '" + name + "'; correct it, or rename it to local_" + name);
    }
  }

  private void toIgnoredByItsKind(
      FilePart part, List<String> strays, Set<String> actedOn, Predicate<String> isSet) {
    Stream<String> ofCommands =
        Stream.concat(
                GeneralParameters.AROUND_COMMANDS.values().stream().flatMap(List::stream),
                Stream.of("runtest"))
            .filter(name -> isSet.test(name) && !actedOn.contains(name))
            .sorted();
    String whose = part.role() == Subject.Role.PACKAGE ? "" : " of " + part.name();
    Stream.concat(strays.stream(), ofCommands)
        .forEach(
            name ->
                refuse(
                    part.parameters(),
                    name,
                    "the kind " + part.kind() + " does not act on the parameter " + name + whose));
  }

  /** A kind may read a parameter that it then does not use, so only what is left in counts. */
  void toUnknownTemplates(Set<String> unknown, Parameters parameters, Recipe made) {
    String all =
        unknown.isEmpty()
            ? ""
            : Json.write(
                List.of(
                    made.sources(),
                    made.patches(),
                    made.environment(),
                    made.steps(),
                    made.checks(),
                    made.moduleSpec().environment()));
    for (String key : unknown) {
      String template = "%(" + key + ")s";
      if (!all.contains(template)) {
        continue;
      }
      obstacles.add(
          key.startsWith("cuda_") || key.startsWith("amdgcn_")
              ? "it needs to know the GPUs to build for: give "
                  + (key.startsWith("cuda_") ? "--nvidia-gpus" : "--amd-gpus")
              : parameters.locationOf(template).shortly()
                  + ": the template "
                  + template
                  + " has no value");
    }
  }
}
