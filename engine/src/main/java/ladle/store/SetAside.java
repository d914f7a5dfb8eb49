package ladle.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import ladle.host.Supervisor;
import ladle.model.Failure;
import ladle.model.ModuleName;
import ladle.model.Receipt;
import ladle.model.ShellWords;

/** Finds an installation's hidden copies on the disk, for when its journal cannot be trusted. */
final class SetAside {
  private final Store store;
  private final ModuleName module;
  private final Path prefix;

  SetAside(Store store, ModuleName module) {
    this.store = store;
    this.module = module;
    this.prefix = store.layout().prefixOf(module);
  }

  /** The copies that any transaction made of {@code path} in this role. */
  static List<Path> copiesOf(Path path, String role) {
    String start = "." + path.getFileName() + ".";
    String[] names = Trees.parent(path).toFile().list();
    List<Path> copies = new ArrayList<>();
    for (String name : names == null ? new String[0] : names) {
      if (name.startsWith(start)
          && name.matches(Pattern.quote(start) + "[0-9a-f]+\\." + role + "~")) {
        copies.add(path.resolveSibling(name));
      }
    }
    return copies;
  }

  /**
   * Loads an interrupted change and ends its processes, or returns false if there is none. Throws
   * if the disk holds what the journal does not account for.
   */
  boolean loadChecked(Journal journal) {
    try {
      if (store.isBeingChanged(module) && journal.load()) {
        requireOfThisTree(journal.intent());
        Supervisor.endOrphans(journal.intent().token());
        requireAccountedFor(journal);
        return true;
      }
    } catch (IOException e) {
      throw doubt("is damaged", find());
    }
    Optional<Failure> lost = lostJournal();
    if (lost.isPresent()) {
      throw lost.get();
    }
    return false;
  }

  /** A tree that was copied during a change has a journal that names the original's files. */
  private void requireOfThisTree(Intent intent) {
    List<String> named = new ArrayList<>(intent.setAside());
    named.addAll(intent.staged());
    if (intent.claim() != null) {
      named.add(intent.claim().prefix());
    }
    Path receipt = store.state().receipt(module);
    if (!named.isEmpty() && !isAmong(named, prefix) && !isAmong(named, receipt)) {
      throw doubt("was written for another tree, with " + named.get(named.size() - 1), find());
    }
  }

  private static boolean isAmong(List<String> named, Path place) {
    return named.stream().anyMatch(name -> Trees.isSamePlace(Path.of(name), place));
  }

  private void requireAccountedFor(Journal journal) {
    Intent intent = journal.intent();
    Map<Path, Path> copies = find();
    if (journal.isBlank()) {
      copiesOf(prefix, Intent.SNAPSHOT).forEach(copy -> copies.put(copy, prefix));
    } else {
      copies.entrySet().removeIf(copy -> !copy.getKey().equals(intent.oldOf(copy.getValue())));
    }
    boolean unlisted =
        copies.values().stream().anyMatch(place -> !isAmong(intent.setAside(), place));
    if (!intent.committed()
        && (copies.isEmpty() ? wouldRemoveWhole(intent) : unlisted || journal.hasPublished())) {
      throw doubt("is cut short", copies);
    }
  }

  /** Undoing a first install removes the prefix, which must not be one that was committed. */
  private boolean wouldRemoveWhole(Intent intent) {
    Intent.Claim claim = intent.claim();
    if (claim == null || claim.replacing() || claim.stage() != null || !Trees.exists(prefix)) {
      return false;
    }
    try {
      Optional<Manifest> manifest = store.manifest(module);
      if (manifest.isEmpty() || !store.isInstalled(module)) {
        return false;
      }
      Manifest.Differences differences =
          manifest
              .get()
              .compareWith(
                  Path.of(store.receipt(module).map(Receipt::prefix).orElse(prefix.toString())));
      return differences.missing().isEmpty() && differences.changed().isEmpty();
    } catch (IOException | Failure cannotTell) {
      return true;
    }
  }

  /**
   * For an installation with no journal. A hidden prefix alone is one that could not be deleted.
   */
  Optional<Failure> lostJournal() {
    if (copiesOf(prefix, Intent.OLD).isEmpty()) {
      return Optional.empty();
    }
    Map<Path, Path> copies = find();
    return copies.values().stream().allMatch(prefix::equals)
        ? Optional.empty()
        : Optional.of(doubt("is gone", copies));
  }

  /** Each copy, with the place that it was taken from. */
  private Map<Path, Path> find() {
    StateFolder state = store.state();
    Path ownership = state.ownership(module);
    List<Path> places = new ArrayList<>(List.of(prefix, state.receipt(module)));
    places.addAll(List.of(state.manifest(module), ownership));
    List<Path> lists = copiesOf(ownership, Intent.OLD);
    lists.add(ownership);
    lists.forEach(list -> places.addAll(moduleFilesIn(list)));
    Map<Path, Path> copies = new LinkedHashMap<>();
    for (Path place : places) {
      copiesOf(place, Intent.OLD).forEach(copy -> copies.put(copy, place));
    }
    // The other copies tell which change it was; older copies of the prefix are no part of it.
    List<String> tokens =
        copies.keySet().stream()
            .filter(copy -> !prefix.equals(copies.get(copy)))
            .map(SetAside::tokenOf)
            .toList();
    copies.keySet().removeIf(copy -> !tokens.isEmpty() && !tokens.contains(tokenOf(copy)));
    return copies;
  }

  private static String tokenOf(Path copy) {
    String[] parts = copy.toString().split("\\.", -1);
    return parts[parts.length - 2];
  }

  private static List<Path> moduleFilesIn(Path ownership) {
    try {
      return StateFolder.read(ownership, Ownership.class, "").stream()
          .flatMap(owned -> owned.moduleFiles().stream())
          .map(Path::of)
          .toList();
    } catch (Failure damagedToo) {
      return List.of();
    }
  }

  private Failure doubt(String damage, Map<Path, Path> copies) {
    Path journal = store.state().journal(module);
    List<String> lines = new ArrayList<>(List.of("the journal is " + journal));
    List<String> commands = new ArrayList<>();
    copies.forEach(
        (copy, place) -> {
          lines.add("the good copy of " + place + " is " + copy);
          if (Files.isDirectory(place)) {
            commands.add(ShellWords.join(List.of("mv", place.toString(), place + ".unfinished")));
          }
          commands.add(ShellWords.join(List.of("mv", copy.toString(), place.toString())));
        });
    commands.add(ShellWords.join(List.of("rm", "-f", journal.toString())));
    commands.add("ladle verify " + module);
    return Failure.work(
            "a change to "
                + module
                + " was interrupted, and its journal "
                + damage
                + ", so nothing was rolled back")
        .withDetails(lines)
        .withFix(String.join(" &&\n          ", commands));
  }
}
