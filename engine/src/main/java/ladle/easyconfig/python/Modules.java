package ladle.easyconfig.python;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ladle.easyconfig.python.Py.Dict;
import ladle.easyconfig.python.Py.Seq;
import org.jspecify.annotations.Nullable;

/** The few names that may be imported: they compute on text, or read the environment. */
final class Modules {
  private static final Set<String> NAMES =
      Set.of(
          ("os os.getenv os.path os.path.join os.path.basename os.path.dirname os.path.splitext"
                  + " os.path.expanduser os.path.expandvars platform platform.machine"
                  + " platform.system re re.search re.match re.fullmatch re.sub re.split re.findall"
                  + " copy copy.copy copy.deepcopy distutils distutils.version"
                  + " distutils.version.LooseVersion easybuild easybuild.tools"
                  + " easybuild.tools.LooseVersion easybuild.tools.systemtools"
                  + " easybuild.tools.systemtools.get_cpu_architecture"
                  + " easybuild.tools.systemtools.get_shared_lib_ext")
              .split(" "));
  private static final Pattern VERSION_PART = Pattern.compile("(\\d{1,18})|[^\\d.]+");
  private static final Pattern VARIABLE = Pattern.compile("\\$(?:(\\w+)|\\{(\\w+)})");

  private final Python.World world;
  private final Budget budget;

  Modules(Python.World world, Budget budget) {
    this.world = world;
    this.budget = budget;
  }

  Py member(String path) {
    return switch (path) {
      case "os.sep", "os.path.sep" -> Py.of("/");
      case "os.pathsep", "os.path.pathsep" -> Py.of(":");
      case "os.linesep" -> Py.of("\n");
      case "os.environ" -> environment();
      default -> {
        if (!NAMES.contains(path)) {
          throw PythonError.unsupported("'" + path + "'");
        }
        yield new Py.Builtin(path);
      }
    };
  }

  /** A copy: what a file writes there reaches no build. */
  private Py environment() {
    Dict variables = new Dict(new Variables());
    for (Map.Entry<String, String> variable : world.environment().entrySet()) {
      budget.allocateItems(1);
      variables.entries().put(Py.of(variable.getKey()), Py.of(variable.getValue()));
    }
    return variables;
  }

  private @Nullable String variable(String name) {
    world.asksFor(name);
    return world.environment().get(name);
  }

  /** Tells the world which names are looked up. */
  private final class Variables extends LinkedHashMap<Py, Py> {
    @Override
    public boolean containsKey(Object name) {
      world.asksFor(((Py) name).str());
      return super.containsKey(name);
    }

    @Override
    public @Nullable Py get(Object name) {
      return containsKey(name) ? super.get(name) : null;
    }

    @Override
    public Py getOrDefault(Object name, Py fallback) {
      return requireNonNullElse(get(name), fallback);
    }
  }

  Py call(Arguments arguments) {
    String function = arguments.function();
    arguments.positional().forEach(budget::weigh);
    if (function.startsWith("re.")) {
      return new Regexes(budget).call(arguments);
    }
    return switch (function.substring(function.lastIndexOf('.') + 1)) {
      case "getenv" -> {
        String value = variable(arguments.text(0));
        yield value == null ? arguments.get(1, "default", Py.none()) : Py.of(value);
      }
      case "machine", "get_cpu_architecture" -> Py.of(world.architecture());
      case "system" -> Py.of("Linux");
      case "get_shared_lib_ext" -> Py.of("so");
      case "LooseVersion" -> new Py.LooseVersion(arguments.text(0));
      case "copy" -> copy(arguments.get(0), false);
      case "deepcopy" -> copy(arguments.get(0), true);
      case "splitext" -> splitExtension(arguments.text(0));
      default -> budget.text(path(arguments));
    };
  }

  private String path(Arguments arguments) {
    String path = arguments.text(0);
    int slash = path.lastIndexOf('/');
    return switch (arguments.function()) {
      case "os.path.join" -> join(arguments);
      case "os.path.basename" -> path.substring(slash + 1);
      case "os.path.dirname" -> path.substring(0, slash == 0 ? 1 : Math.max(0, slash));
      case "os.path.expanduser" ->
          path.equals("~") || path.startsWith("~/")
              ? requireNonNullElse(variable("HOME"), "~") + path.substring(1)
              : path;
      case "os.path.expandvars" ->
          VARIABLE
              .matcher(path)
              .replaceAll(
                  found -> {
                    String name = found.group(found.group(1) == null ? 2 : 1);
                    return Matcher.quoteReplacement(
                        budget.text(requireNonNullElse(variable(name), found.group())).str());
                  });
      default -> throw PythonError.type("the module " + arguments.function() + " cannot be called");
    };
  }

  private static String join(Arguments arguments) {
    StringBuilder path = new StringBuilder();
    for (int i = 0; i < arguments.count(); i++) {
      String part = arguments.text(i);
      if (part.startsWith("/")) {
        path.setLength(0);
      } else if (!path.isEmpty() && path.charAt(path.length() - 1) != '/') {
        path.append('/');
      }
      path.append(part);
    }
    return path.toString();
  }

  private Py splitExtension(String path) {
    int dot = path.lastIndexOf('.');
    int at = dot > path.lastIndexOf('/') + 1 ? dot : path.length();
    return Py.tuple(budget.text(path.substring(0, at)), budget.text(path.substring(at)));
  }

  private Py copy(Py value, boolean deep) {
    if (value instanceof Seq sequence) {
      budget.allocateItems(sequence.items().size());
      List<Py> items = new ArrayList<>(sequence.items());
      items.replaceAll(item -> deep ? copy(item, true) : item);
      return new Seq(sequence.kind(), items);
    }
    if (value instanceof Dict dict) {
      budget.allocateItems(dict.entries().size());
      Dict copy = new Dict();
      dict.entries()
          .forEach((key, item) -> copy.entries().put(key, deep ? copy(item, true) : item));
      return copy;
    }
    return value;
  }

  /** A version as a tuple that orders correctly: words sort before numbers. */
  static Py versionParts(String version) {
    List<Py> parts = new ArrayList<>();
    Matcher part = VERSION_PART.matcher(version);
    while (part.find()) {
      boolean number = part.group(1) != null;
      parts.add(
          Py.tuple(
              Py.of(number), number ? Py.of(Long.parseLong(part.group())) : Py.of(part.group())));
    }
    return new Seq(Seq.Kind.TUPLE, parts);
  }
}
