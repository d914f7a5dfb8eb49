package ladle.store;

import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import ladle.model.ModuleMark;
import ladle.model.ModuleName;
import ladle.model.Spot;
import ladle.model.Toolchain;

/** The folders in which others' modules are looked for: the site's own tree, then MODULEPATH. */
final class ModulePath {
  private static final int DEEPEST_MODULE = 6;
  private static final long LARGEST_MODULE = 1 << 20;

  /** A module in its folder, with the modules that open that. Its name may be a hidden one. */
  record Found(Path folder, Spot spot, List<Spot> way) {
    String name() {
      return spot.name();
    }
  }

  private final List<Path> folders;
  private final List<Hierarchy> hierarchies = new ArrayList<>();

  private final Predicate<Path> counts;

  /** {@code counts} tells the files to find from the rest. */
  ModulePath(Path ownTree, String variable, Predicate<Path> counts) {
    this.counts = counts;
    Set<Path> all = new LinkedHashSet<>(List.of(ownTree, ownTree.resolve(Spot.CORE)));
    for (String folder : variable.split(":", -1)) {
      if (folder.startsWith("/")) {
        all.add(Path.of(folder));
      }
    }
    all.removeIf(folder -> !folder.equals(ownTree) && !Files.isDirectory(folder));
    for (Path folder : all) {
      if (folder.endsWith(Spot.CORE)) {
        hierarchies.add(new Hierarchy(Trees.parent(folder)));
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
          hierarchies.stream().anyMatch(tree -> tree.hasBelowCore(folder))
              ? Optional.empty()
              : nameIn(folder, module.toString());
      if (name.isPresent()) {
        Optional<Spot> inCore =
            folder.endsWith(Spot.CORE)
                ? new Hierarchy(Trees.parent(folder)).find(Spot.CORE, name.get())
                : Optional.empty();
        return Optional.of(new Found(folder, inCore.orElse(Spot.outside(name.get())), List.of()));
      }
    }
    for (Hierarchy tree : hierarchies) {
      for (Toolchain toolchain : tree.toolchainsNamedIn(module.version())) {
        for (List<Spot> way : tree.waysThrough(toolchain)) {
          String level = requireNonNull(way.get(way.size() - 1).opens());
          Path folder = tree.top().resolve(level);
          Optional<Spot> found =
              nameIn(folder, Spot.nameOf(module, toolchain))
                  .flatMap(name -> tree.find(level, name));
          if (found.isPresent()) {
            return Optional.of(new Found(folder, found.get(), way));
          }
        }
      }
    }
    return Optional.empty();
  }

  /** EasyBuild hides a module by putting a dot before its version. */
  private Optional<String> nameIn(Path folder, String name) {
    for (String candidate : List.of(name, name.replace("/", "/."))) {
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
        for (String name : Hierarchy.loadsIn(file).stream().flatMap(List::stream).toList()) {
          ModuleName module = wanted.get(name);
          // A tree that has its own module of that name does not need Ladle's.
          if (module != null && nameIn(folder, name).isEmpty()) {
            users.computeIfAbsent(module, key -> new TreeSet<>()).add(file);
          }
        }
      }
    }
    for (Hierarchy tree : hierarchies) {
      for (String branch : Spot.BRANCHES) {
        for (Path file : foreignFilesIn(tree.top().resolve(branch), DEEPEST_MODULE)) {
          tree.installationsUnder(file).stream()
              .map(wanted::get)
              .filter(Objects::nonNull)
              .forEach(module -> users.computeIfAbsent(module, key -> new TreeSet<>()).add(file));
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

  /** One that this user cannot read is of no use, and may be Ladle's for a restricted package. */
  static boolean isForeign(Path file) {
    return file.toFile().isFile() && file.toFile().canRead() && !ModuleMark.isOn(file);
  }

  static List<String> namesIn(Path folder) {
    String[] names = folder.toFile().list();
    return names == null ? List.of() : Stream.of(names).sorted().toList();
  }
}
