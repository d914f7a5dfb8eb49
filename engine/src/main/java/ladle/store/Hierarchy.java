package ladle.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import ladle.model.ModuleMark;
import ladle.model.Spot;
import ladle.model.Toolchain;
import org.jspecify.annotations.Nullable;

/** A hierarchy of modules as its files tell it, whoever wrote them. No file is run. */
final class Hierarchy {
  private static final Pattern LOADS =
      Pattern.compile(
          "(?m)^[ \\t]*(?:if\\b.*\\bthen[ \\t]+)?(?:depends[-_]on|(?:always[-_]|module[ \\t]+)?load|prereq)\\b(.*)");
  private static final Pattern OPENS =
      Pattern.compile(
          "(?m)^[ \\t]*(?:prepend[-_]path[ \\t(\"']+MODULEPATH|module[ \\t]+use)\\b(.*)");
  private static final Pattern USUAL_LEVEL =
      Pattern.compile(".*/((?:" + String.join("|", Spot.BRANCHES) + ")/.+)");

  private final Path top;
  private final Map<String, List<String>> names = new ConcurrentHashMap<>();
  private final Map<String, List<List<Spot>>> ways = new ConcurrentHashMap<>();
  private final Map<String, Descent> descents = new ConcurrentHashMap<>();
  private final Map<String, List<Spot>> openers = new ConcurrentHashMap<>();

  Hierarchy(Path top) {
    this.top = top;
  }

  Path top() {
    return top;
  }

  boolean hasBelowCore(Path folder) {
    return Spot.BRANCHES.stream().map(top::resolve).anyMatch(folder::startsWith);
  }

  /** The toolchains of this tree that a flat version, such as 2.3-foss-2025a-CUDA, may name. */
  List<Toolchain> toolchainsNamedIn(String version) {
    Set<Toolchain> named = new LinkedHashSet<>();
    for (String branch : List.of(Spot.CORE, Spot.COMPILER)) {
      for (String name : namesIn(branch)) {
        for (String file :
            version.contains("-" + name + "-") ? namesIn(branch + "/" + name) : List.<String>of()) {
          String its = file.replaceFirst("^\\.", "").replaceFirst("\\.lua$", "");
          if (version.matches(
              ".*" + Pattern.quote("-" + name + "-" + its) + "([^.\\p{Alnum}].*)?")) {
            named.add(new Toolchain(name, its));
          }
        }
      }
    }
    return List.copyOf(named);
  }

  /** The ways to the levels that may hold what the toolchain built, the likeliest first. */
  List<List<Spot>> waysThrough(Toolchain toolchain) {
    return ways.computeIfAbsent(
        toolchain.toString(),
        name -> {
          Spot module =
              find(Spot.CORE, name)
                  .or(() -> find(Spot.CORE, name.replace("/", "/.")))
                  .orElse(Spot.outside(name));
          List<Spot> own = List.of(module.opening(Spot.levelOf(toolchain)));
          List<Spot> way = new Descent(installed -> List.of()).wayThrough(module, List.of());
          return way.isEmpty()
                  || (module.opens() == null
                      && Files.isDirectory(top.resolve(Spot.levelOf(toolchain)))
                      && way.size() < 2)
              ? List.of(own)
              : List.of(way, own);
        });
  }

  /** The flat names of Ladle's modules that open the file's level, or that it loads. */
  List<String> installationsUnder(Path file) {
    Path path = top.relativize(file);
    int depth = path.startsWith(Spot.MPI) ? 5 : 3;
    if (path.getNameCount() <= depth) {
      return List.of();
    }
    String level = path.subpath(0, depth).toString();
    List<Spot> used = new ArrayList<>();
    List<String> levels = new ArrayList<>(List.of(level));
    if (path.startsWith(Spot.MPI)) {
      levels.add(0, Spot.COMPILER + "/" + path.subpath(1, 3));
    }
    String above = Spot.CORE;
    for (String next : levels) {
      openersIn(above).stream().filter(it -> next.equals(it.opens())).forEach(used::add);
      above = next;
    }
    Descent descent = descents.computeIfAbsent(level, key -> new Descent(installed -> List.of()));
    used.forEach(descent::load);
    String name = path.subpath(depth, path.getNameCount()).toString().replaceFirst("\\.lua$", "");
    find(level, name).ifPresent(module -> used.addAll(descent.load(module)));
    return used.stream()
        .flatMap(module -> module.tree() == null ? Stream.empty() : fileOf(module.path()).stream())
        .flatMap(each -> ModuleMark.ownerOf(each).stream())
        .toList();
  }

  private List<Spot> openersIn(String level) {
    return openers.computeIfAbsent(
        level,
        key ->
            namesIn(level).stream()
                .flatMap(
                    name -> namesIn(level + "/" + name).stream().map(file -> name + "/" + file))
                .flatMap(name -> find(level, name.replaceFirst("\\.lua$", "")).stream())
                .filter(module -> module.opens() != null)
                .toList());
  }

  private List<String> namesIn(String folder) {
    return names.computeIfAbsent(folder, key -> ModulePath.namesIn(top.resolve(folder)));
  }

  /** The words of each statement by which the file loads other modules. */
  static List<List<String>> loadsIn(Path file) {
    return LOADS.matcher(textOf(file)).results().map(load -> words(load.group(1))).toList();
  }

  List<String> namesLoadedBy(Spot module) {
    return fileOf(module.path()).stream()
        .flatMap(file -> loadsIn(file).stream())
        .flatMap(words -> words.stream().limit(1))
        .toList();
  }

  Optional<Spot> find(String level, String name) {
    return fileOf(level + "/" + name)
        .map(file -> new Spot(null, top.toString(), level, name, levelOpenedBy(file)));
  }

  private Optional<Path> fileOf(String path) {
    return Stream.of(path + ".lua", path)
        .map(top::resolve)
        .filter(Files::isRegularFile)
        .findFirst();
  }

  private @Nullable String levelOpenedBy(Path file) {
    Matcher statement = OPENS.matcher(textOf(file));
    while (statement.find()) {
      String folder =
          String.join("/", words(statement.group(1).replaceAll("pathJoin|file join", "")));
      // The file may reach the tree by another path than the settings do.
      Matcher usual = USUAL_LEVEL.matcher(folder);
      if (folder.startsWith(top + "/")) {
        return folder.substring(top.toString().length() + 1);
      } else if (usual.matches()) {
        return usual.group(1);
      }
    }
    return null;
  }

  private static List<String> words(String arguments) {
    return Stream.of(arguments.split("[^\\w./+~-]+")).filter(word -> !word.isEmpty()).toList();
  }

  private static String textOf(Path file) {
    try {
      return Files.readString(file, ISO_8859_1);
    } catch (IOException unreadable) {
      return "";
    }
  }
}
