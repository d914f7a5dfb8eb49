package ladle.fetch;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import ladle.fs.Deletion;
import ladle.host.Locks;
import ladle.host.Sharing;
import ladle.model.Download;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Json;
import ladle.model.Receipt;
import ladle.model.Sha256;
import ladle.model.UsedSource;

/** The folders that Ladle made in a source cache. What was put there by hand is none of them. */
@Internal
public final class CachedSources {
  private record User(int format, String state) {}

  private final SourceCache cache;
  private final Sharing sharing;

  public CachedSources(Path root, Sharing sharing) {
    this.cache = new SourceCache(root);
    this.sharing = sharing;
  }

  /** Those that none of these builds was made from. */
  public List<Path> unusedBy(List<Receipt> receipts, List<UsedSource> unfinished) {
    Set<String> used = new HashSet<>();
    unfinished.forEach(source -> used.add(source.sha256().hex()));
    for (Receipt receipt : receipts) {
      receipt.sources().forEach(source -> used.add(source.sha256().hex()));
      receipt.recipe().sources().stream()
          .flatMap(source -> source.downloads().stream())
          .filter(Download::isVerifiable)
          .forEach(form -> used.add(String.valueOf(cache.workFolderOf(form).getFileName())));
    }
    Path parent = requireNonNull(cache.locks().getParent());
    return namesIn(parent)
        .filter(name -> name.matches("\\p{XDigit}{64}|git-\\p{XDigit}+|unverified(-.+)?"))
        .filter(name -> !used.contains(name))
        .map(parent::resolve)
        .toList();
  }

  /** Lets the collection in another tree see that this one, by its state folder, is a user too. */
  public void noteUser(Path state) {
    Path note = noteOf(state);
    try {
      if (!Files.exists(note)) {
        sharing.write(note, Json.write(new User(1, state.toString())));
      }
    } catch (IOException onlyRead) {
      // Whoever may only read the cache has no claim on what it holds.
    }
  }

  /** The state folders of the trees that have said so. */
  public List<Path> knownUsers() {
    List<Path> states = new ArrayList<>();
    for (Path note :
        namesIn(users()).filter(name -> !name.startsWith(".")).map(users()::resolve).toList()) {
      try {
        states.add(Path.of(Json.read(Files.readString(note), User.class).state()));
      } catch (IOException e) {
        throw Failure.io("read " + note, e).withFix("remove that file");
      }
    }
    return states;
  }

  public Path noteOf(Path state) {
    return users().resolve(Sha256.of(state.toString()).hex());
  }

  private Path users() {
    return cache.locks().resolveSibling("trees");
  }

  public static String nameOf(Path folder) {
    return namesIn(folder)
        .filter(name -> !name.startsWith("."))
        .findFirst()
        .orElse("an unfinished download");
  }

  /** Returns false if something is being downloaded into it. */
  public boolean remove(Path folder) throws IOException {
    Optional<Locks.Held> held =
        new Locks(cache.locks(), sharing).tryTake(String.valueOf(folder.getFileName()));
    if (held.isPresent()) {
      try (Locks.Held lock = held.get()) {
        Deletion.tree(folder);
      }
    }
    return held.isPresent();
  }

  private static Stream<String> namesIn(Path folder) {
    return Stream.ofNullable(folder.toFile().list()).flatMap(Stream::of).sorted();
  }
}
