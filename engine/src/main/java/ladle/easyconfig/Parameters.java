package ladle.easyconfig;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import ladle.catalog.Choices;
import ladle.catalog.GeneralParameters;
import ladle.easyconfig.python.Py;
import ladle.easyconfig.python.Python;
import ladle.model.Failure;
import ladle.model.Location;
import org.jspecify.annotations.Nullable;

/**
 * The parameters of a file, or of one of its components or extensions, which also see the file's.
 * Text comes back with its templates still in it. A value of the wrong type fails at its line.
 */
final class Parameters {
  private final Path file;
  private final String content;
  private final Map<String, Python.Variable> own;
  private final @Nullable Parameters parent;
  private final Set<String> notInherited;
  private final Map<String, Python.Variable> presumed = new HashMap<>();
  private final Map<String, Supplier<Location>> placedByRule = new HashMap<>();

  private Parameters(
      Path file,
      String content,
      Map<String, Python.Variable> own,
      @Nullable Parameters parent,
      Set<String> notInherited) {
    this.file = file;
    this.content = content;
    this.own = own;
    this.parent = parent;
    this.notInherited = notInherited;
  }

  static Parameters evaluate(Path file, String content, Python.World world) {
    Map<String, Python.Variable> own = new LinkedHashMap<>();
    for (Map.Entry<String, Python.Variable> variable :
        Python.run(file, content, world).entrySet()) {
      if (!GeneralParameters.isLocal(variable.getKey())) {
        own.put(GeneralParameters.usualName(variable.getKey()), variable.getValue());
      }
    }
    return new Parameters(file, content, own, null, Set.of());
  }

  /** The parameters of an item of {@code list}: its own, then the list's defaults, then these. */
  Parameters item(String list, Py.Dict defaults, Py.Dict settings, Set<String> hidden) {
    Map<String, Python.Variable> merged = new LinkedHashMap<>();
    int line = line(list);
    for (Py.Dict layer : List.of(defaults, settings)) {
      for (Map.Entry<Py, Py> entry : layer.entries().entrySet()) {
        merged.put(
            GeneralParameters.usualName(entry.getKey().str()),
            new Python.Variable(
                entry.getValue(), line, !settings.entries().containsKey(entry.getKey())));
      }
    }
    return new Parameters(file, content, merged, this, hidden);
  }

  /**
   * Takes the values that a site's rules give, and marks those of the parameters that every file
   * has.
   */
  void follow(Choices choices) {
    for (String name : choices.names()) {
      Py value = PlainData.toPython(choices.valueOf(name, PlainData.of(get(name))));
      own.put(name, new Python.Variable(value, 0, true));
      placedByRule.put(name, () -> choices.placeOf(name));
      if (GeneralParameters.isCommon(name)) {
        choices.take(name);
      }
    }
  }

  Path file() {
    return file;
  }

  /** What was set here, as opposed to inherited. */
  Map<String, Python.Variable> own() {
    return own;
  }

  /** A kind's default, which its components and extensions do not inherit. */
  void presume(String name, Py value) {
    presumed.putIfAbsent(name, new Python.Variable(value, 0, true));
  }

  Py presumed(String name) {
    return presumed.containsKey(name) ? presumed.get(name).value() : Py.none();
  }

  /** The value without a kind's default. */
  Py written(String name) {
    Python.Variable variable = findWritten(name);
    return variable == null ? Py.none() : variable.value();
  }

  /** What the file set, here or for all its parts, in the file's order. A kind's has no line. */
  Set<String> writtenNames() {
    Set<String> names = new LinkedHashSet<>(parent == null ? Set.of() : parent.writtenNames());
    names.removeAll(notInherited);
    names.addAll(own.keySet());
    names.removeIf(name -> line(name) == 0);
    return names;
  }

  private Python.@Nullable Variable find(String name) {
    Python.Variable variable = findWritten(name);
    return variable != null ? variable : presumed.get(name);
  }

  private Python.@Nullable Variable findWritten(String name) {
    Python.Variable variable = own.get(name);
    return variable != null || parent == null || notInherited.contains(name)
        ? variable
        : parent.findWritten(name);
  }

  /** The value, or {@code None}. */
  Py get(String name) {
    Python.Variable variable = find(name);
    return variable == null ? Py.none() : variable.value();
  }

  /** Whether it was given at all, if only as {@code None}. */
  boolean isGiven(String name) {
    return find(name) != null;
  }

  boolean isSet(String name) {
    return get(name).truth();
  }

  boolean flag(String name, boolean fallback) {
    Py value = get(name);
    return value instanceof Py.None ? fallback : value.truth();
  }

  String text(String name) {
    return text(name, "");
  }

  /** An empty or false value counts as not set. */
  String text(String name, String fallback) {
    Py value = get(name);
    return value.truth() ? text(name, value) : fallback;
  }

  /** Some part of the named parameter, which must be text or a number. */
  String text(String name, Py part) {
    if (part instanceof Py.Str || part instanceof Py.Int || part instanceof Py.Real) {
      return part.str();
    }
    throw wrong(name, "a string", part);
  }

  /** The items of a list; a lone value stands for a list of one. */
  List<Py> list(String name) {
    return items(get(name));
  }

  static List<Py> items(Py value) {
    if (value instanceof Py.Seq sequence) {
      return sequence.items();
    }
    return value.truth() ? List.of(value) : List.of();
  }

  List<String> texts(String name) {
    return texts(name, get(name));
  }

  List<String> texts(String name, Py part) {
    List<String> texts = new ArrayList<>();
    for (Py item : part instanceof Py.Str ? List.of(part) : items(part)) {
      texts.add(text(name, item));
    }
    return texts;
  }

  Py.Dict dict(String name) {
    return dict(name, get(name));
  }

  Py.Dict dict(String name, Py part) {
    if (part instanceof Py.Dict dict) {
      return dict;
    }
    if (part.truth()) {
      throw wrong(name, "a dictionary", part);
    }
    return new Py.Dict();
  }

  /** The most jobs that the build can stand; 0 for any number. */
  int maxJobs() {
    String name = get("maxparallel") instanceof Py.None ? "parallel" : "maxparallel";
    Py limit = get(name);
    if (limit instanceof Py.None || limit instanceof Py.Bool) {
      return limit instanceof Py.Bool && !limit.truth() ? 1 : 0;
    }
    if (!limit.str().matches("[0-9]{1,6}")) {
      throw wrong(name, "a whole number", limit);
    }
    return Math.max(1, Integer.parseInt(limit.str()));
  }

  Failure wrong(String name, String wanted, Py found) {
    String shown = found instanceof Py.Str ? "'" + found.str() + "'" : found.str();
    return failure(
        name,
        name
            + " needs "
            + wanted
            + " where it has "
            + (shown.length() > 60 ? found.typeInWords() : shown));
  }

  Failure failure(String name, String what) {
    return Failure.request(what).at(location(name));
  }

  Location location(String name) {
    Supplier<Location> rule = placedByRule.get(name);
    return rule != null ? rule.get() : Location.in(file, content, line(name), 0);
  }

  boolean mentions(String text) {
    return content.contains(text)
        || placedByRule.keySet().stream().anyMatch(name -> get(name).str().contains(text));
  }

  /** The first line that holds {@code text}, or the file alone. */
  Location locationOf(String text) {
    int at = content.indexOf(text);
    return Location.in(
        file, content, at < 0 ? 0 : (int) content.substring(0, at + 1).lines().count(), 0);
  }

  int line(String name) {
    Python.Variable variable = find(name);
    return variable == null ? 0 : variable.line();
  }
}
