package ladle.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import ladle.model.ModuleMark;
import ladle.model.ModuleName;

/** The folders in which others' modules are looked for: the site's own tree, then MODULEPATH. */
final class ModulePath {
  private static final int DEEPEST_MODULE = 6;
  private static final long LARGEST_MODULE = 1 << 20;
  private static final Pattern LOADS =
      Pattern.compile(
          "(?m)^[ \\t]*(?:if\\b.*\\bthen[ \\t]+)?(?:depends[-_]on|(?:always[-_]|module[ \\t]+)?load|prereq)\\b(.*)");

  /**
   * Where a module was found.
   *
   * @param name what users load: in a hierarchy it lacks the toolchain, and it may be hidden
   * @param toolchain the module that opens {@code folder}, if it is a level of a hierarchy
   */
  record Found(Path folder, String name, Optional<String> toolchain) {}

  private final List<Path> folders;
  private final List<Path> compilerFolders = new ArrayList<>();

  private final Predicate<Path> counts;

  /** {@code counts} tells the files to find from the rest. */
  ModulePath(Path ownTree, String variable, Predicate<Path> counts) {
    this.counts = counts;
    Set<Path> all = new LinkedHashSet<>(List.of(ownTree, ownTree.resolve("Core")));
    for (String folder : variable.split(":", -1)) {
      if (folder.startsWith("/")) {
        all.add(Path.of(folder));
      }
    }
    all.removeIf(folder -> !folder.equals(ownTree) && !Files.isDirectory(folder));
    for (Path folder : all) {
      if (folder.endsWith("Core")) {
        compilerFolders.add(folder.resolveSibling("Compiler"));
      }
    }
    this.folders = List.copyOf(all);
  }

  List<Path> folders() {
    return folders;
  }

  Optional<Found> find(ModuleName module) {
    for (Path folder : folders) {
      // A level that the caller happens to have open holds other builds than its names suggest.
      Optional<String> name =
          compilerFolders.stream().anyMatch(folder::startsWith)
              ? Optional.empty()
              : nameIn(folder, module.name(), module.version());
      if (name.isPresent()) {
        return Optional.of(new Found(folder, name.get(), Optional.empty()));
      }
    }
    return compilerFolders.stream()
        .flatMap(compilers -> findUnder(compilers, module).stream())
        .findFirst();
  }

  private Optional<Found> findUnder(Path compilers, ModuleName module) {
    for (String compiler : namesIn(compilers)) {
      if (module.version().contains("-" + compiler + "-")) {
        for (String version : namesIn(compilers.resolve(compiler))) {
          Path level = compilers.resolve(compiler).resolve(version);
          String plain = module.version().replace("-" + compiler + "-" + version, "");
          Optional<String> name =
              plain.equals(module.version())
                  ? Optional.empty()
                  : nameIn(level, module.name(), plain);
          if (name.isPresent()) {
            return Optional.of(new Found(level, name.get(), Optional.of(compiler + "/" + version)));
          }
        }
      }
    }
    return Optional.empty();
  }

  /** EasyBuild hides a module by putting a dot before its version. */
  private Optional<String> nameIn(Path folder, String name, String version) {
    for (String candidate : List.of(name + "/" + version, name + "/." + version)) {
      if (counts.test(folder.resolve(candidate + ".lua"))
          || counts.test(folder.resolve(candidate))) {
        return Optional.of(candidate);
      }
    }
    return Optional.empty();
  }

  /** Others' module files that load any of {@code modules}. It reads every one of them. */
  Map<ModuleName, Set<Path>> usersOf(Collection<ModuleName> modules) {
    Map<String, ModuleName> wanted = new HashMap<>();
    modules.forEach(module -> wanted.put(module.toString(), module));
    Map<ModuleName, Set<Path>> users = new TreeMap<>();
    for (Path folder : folders) {
      for (Path file : foreignFilesIn(folder, DEEPEST_MODULE)) {
        for (String name : namesLoadedBy(file)) {
          ModuleName module = wanted.get(name);
          // A tree that has its own module of that name does not need Ladle's.
          if (module != null && nameIn(folder, module.name(), module.version()).isEmpty()) {
            users.computeIfAbsent(module, key -> new TreeSet<>()).add(file);
          }
        }
      }
    }
    return users;
  }

  private static List<Path> foreignFilesIn(Path folder, int depth) {
    List<Path> files = new ArrayList<>();
    for (String name : depth == 0 ? List.<String>of() : namesIn(folder)) {
      Path entry = folder.resolve(name);
      if (Files.isDirectory(entry)) {
        files.addAll(foreignFilesIn(entry, depth - 1));
      } else if (isForeign(entry) && entry.toFile().length() < LARGEST_MODULE) {
        files.add(entry);
      }
    }
    return files;
  }

  private static List<String> namesLoadedBy(Path file) {
    try {
      return LOADS
          .matcher(Files.readString(file, ISO_8859_1))
          .results()
          .flatMap(statement -> Stream.of(statement.group(1).split("[^\\w./+~-]+")))
          .toList();
    } catch (IOException unreadable) {
      return List.of();
    }
  }

  static boolean isForeign(Path file) {
    return file.toFile().isFile() && !ModuleMark.isOn(file);
  }

  private static List<String> namesIn(Path folder) {
    String[] names = folder.toFile().list();
    return names == null ? List.of() : Stream.of(names).sorted().toList();
  }
}
