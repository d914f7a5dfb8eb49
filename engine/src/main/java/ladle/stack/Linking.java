package ladle.stack;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import ladle.host.LinkedLibraries;
import ladle.host.LinkedLibraries.Link;
import ladle.model.Dependency;
import ladle.model.Events;
import ladle.model.Internal;
import ladle.model.ModuleName;
import ladle.model.Receipt;
import ladle.model.UsedDependency;
import org.jspecify.annotations.Nullable;

/** Which installations link a library. It reads the binaries, so it needs nothing of a receipt. */
@Internal
public final class Linking {
  /**
   * One copy of a library, and those that link it.
   *
   * @param file absent if their binaries find none
   * @param module the one that has it; absent for the host's
   */
  @Internal
  public record Copy(
      String name, @Nullable String file, @Nullable String module, List<User> linkedBy) {}

  /** {@code through} is the host's library that needs it, unless the binaries themselves do. */
  @Internal
  public record User(ModuleName module, List<String> binaries, @Nullable String through) {}

  private final Installations installations;
  private final Events events;
  private final LinkedLibraries libraries = new LinkedLibraries();
  private @Nullable Map<Path, String> modulesByFolder;

  public Linking(Installations installations, Events events) {
    this.installations = installations;
    this.events = events;
  }

  /** Such as libz.so, libz.so.1 or /usr/lib64/libz.so.1.2.11. */
  public static boolean namesALibrary(String word) {
    return word.matches("(/.*/)?[^/]+\\.so(\\.[^/]*)?");
  }

  /** Also the copies that an installation has and nothing links. */
  public List<Copy> copiesOf(String word) {
    Path named = word.startsWith("/") ? LinkedLibraries.real(Path.of(word)) : null;
    Predicate<String> isMeant = name -> (name + ".").startsWith(word + ".");
    Map<String, Copy> copies = new TreeMap<>();
    for (Receipt receipt : readable()) {
      LinkedLibraries.Found found = of(receipt);
      Map<Copy, List<Link>> links = new LinkedHashMap<>();
      for (Link link : found.links()) {
        Path file = link.file();
        if (named != null
            ? named.equals(file)
            : isMeant.test(link.library()) || (file != null && isMeant.test(nameOf(file)))) {
          links.computeIfAbsent(copyOf(link.library(), file), first -> new ArrayList<>()).add(link);
        }
      }
      links.forEach((copy, its) -> among(copies, copy).linkedBy().add(userOf(receipt, its)));
      found.copies().values().stream()
          .flatMap(List::stream)
          .filter(file -> named != null ? named.equals(file) : isMeant.test(nameOf(file)))
          .map(LinkedLibraries::real)
          .filter(file -> moduleWith(file).isPresent())
          .forEach(file -> among(copies, copyOf(nameOf(file), file)));
    }
    return List.copyOf(copies.values());
  }

  /** The real files, by the names under which its binaries load them from no module. */
  public Map<String, Path> hostLibrariesOf(Receipt receipt) {
    Map<String, Path> found = new TreeMap<>();
    if (receipt.circumstances() != null) {
      receipt
          .circumstances()
          .hostLibraries()
          .forEach(it -> found.put(it.name(), LinkedLibraries.real(Path.of(it.file()))));
      return found;
    }
    for (Link link : of(receipt).links()) {
      Path file = link.file();
      if (file != null && link.through() == null && moduleWith(file).isEmpty()) {
        found.put(link.library(), file);
      }
    }
    return found;
  }

  private static Copy among(Map<String, Copy> copies, Copy copy) {
    return copies.computeIfAbsent(
        copy.file() == null ? copy.name() : copy.file(),
        key -> new Copy(copy.name(), copy.file(), copy.module(), new ArrayList<>()));
  }

  private Copy copyOf(String name, @Nullable Path file) {
    return file == null
        ? new Copy(name, null, null, List.of())
        : new Copy(nameOf(file), file.toString(), moduleWith(file).orElse(null), List.of());
  }

  private static User userOf(Receipt receipt, List<Link> links) {
    List<Link> direct = links.stream().filter(link -> link.through() == null).toList();
    List<Link> told = direct.isEmpty() ? links : direct;
    return new User(
        receipt.module(),
        told.stream().map(Link::binary).distinct().toList(),
        told.get(0).through());
  }

  private List<Receipt> readable() {
    List<Receipt> receipts = new ArrayList<>();
    for (Receipt receipt : installations.withBases()) {
      installations
          .layers()
          .barrier(receipt.module())
          .or(() -> installations.layers().fault(receipt))
          .ifPresentOrElse(
              why -> events.warn(why.what() + ", so its binaries are not read"),
              () -> receipts.add(receipt));
    }
    return receipts;
  }

  private LinkedLibraries.Found of(Receipt receipt) {
    Map<String, String> environment = new HashMap<>();
    for (Receipt loaded :
        installations.withDependencies(List.of(receipt.module()), Set.of(Dependency.Role.RUN))) {
      loaded.environment().stream()
          .filter(change -> change.name().equals("LD_LIBRARY_PATH"))
          .forEach(change -> change.applyTo(environment));
    }
    return libraries.in(Path.of(receipt.prefix()), environment);
  }

  private Optional<String> moduleWith(Path file) {
    if (modulesByFolder == null) {
      modulesByFolder = modulesByFolder();
    }
    for (Path folder = file; folder != null; folder = folder.getParent()) {
      if (modulesByFolder.containsKey(folder)) {
        return Optional.of(modulesByFolder.get(folder));
      }
    }
    return Optional.empty();
  }

  private Map<Path, String> modulesByFolder() {
    Map<Path, String> modules = new HashMap<>();
    for (Receipt receipt : installations.withBases()) {
      modules.put(LinkedLibraries.real(Path.of(receipt.prefix())), receipt.module().toString());
      for (UsedDependency used : receipt.dependencies()) {
        // The root of an external module may be /usr, which is the host's.
        if (used.origin() != UsedDependency.Origin.LADLE
            && Path.of(used.root()).getNameCount() > 1) {
          modules.putIfAbsent(LinkedLibraries.real(Path.of(used.root())), used.module());
        }
      }
    }
    return modules;
  }

  private static String nameOf(Path file) {
    return String.valueOf(file.getFileName());
  }
}
