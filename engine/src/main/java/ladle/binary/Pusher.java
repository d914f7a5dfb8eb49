package ladle.binary;

import static java.util.Objects.requireNonNull;

import com.github.luben.zstd.ZstdOutputStream;
import java.io.IOException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import ladle.binary.place.Place;
import ladle.model.Asked;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.ModuleName;
import ladle.model.Receipt;
import ladle.model.Recipe;
import ladle.model.Sha256;
import ladle.store.Layers;
import ladle.store.Manifest;

/** Puts installations into one cache, signed with one key. */
@Internal
public final class Pusher {
  /** The place does not answer, so the next push would only wait as long. */
  @Internal
  public static final class Unreachable extends Exception {
    private static final long serialVersionUID = 1;

    Unreachable(Failure failure) {
      super(failure.what());
    }
  }

  private final Cache cache;
  private final SigningKey key;
  private final Layers layers;
  private final Scratch scratch;

  public Pusher(Place place, SigningKey key, Layers layers, Scratch scratch) {
    this.cache = new Cache(place, TrustedKeys.only(key));
    this.key = key;
    this.layers = layers;
    this.scratch = scratch;
  }

  /** Why no install could take it from a cache. */
  public static Optional<String> obstacleOf(Receipt receipt) {
    if (receipt.circumstances() == null) {
      return Optional.of(
          receipt.adopted()
              ? "Ladle did not build it"
              : "its receipt does not say what was asked of it; rebuild it");
    }
    return receipt.recipe().allowances().writes().isEmpty()
        ? Optional.empty()
        : Optional.of("its build wrote outside its own folder");
  }

  /**
   * Returns the bytes that were sent: none if the cache has this build or a later, unless forced.
   */
  public long push(Receipt receipt, boolean forced) throws Unreachable {
    try (Scratch.Folder folder = scratch.open()) {
      Packer packer = new Packer(receipt, layers);
      cache.place().make();
      Optional<Sha256> there = forced ? Optional.empty() : find(receipt, packer.manifest());
      if (there.isPresent()) {
        cache.list(receipt.module(), there.get(), folder.path().resolve("draft"));
        return 0;
      }
      Path archive = folder.path().resolve("archive");
      packer.writeArchive(new ZstdOutputStream(Files.newOutputStream(archive)));
      Entry entry =
          new Entry(
              Entry.FORMAT,
              new Entry.Archive(Sha256.of(archive), Files.size(archive)),
              asked(receipt),
              published(receipt),
              packer.manifest(),
              packer.times());
      if (!layers
          .receipt(receipt.module())
          .map(Receipt::buildId)
          .equals(Optional.of(receipt.buildId()))) {
        throw Failure.work(receipt.module() + " changed while it was packed")
            .withFix("push it again");
      }
      cache.add(entry, archive, key);
      return entry.archive().bytes();
    } catch (SocketException | SocketTimeoutException | UnknownHostException e) {
      throw new Unreachable(Failure.io("reach " + cache.place(), e));
    } catch (IOException e) {
      throw Failure.io("push " + receipt.module() + " to " + cache.place(), e);
    }
  }

  private Optional<Sha256> find(Receipt receipt, Manifest files) throws IOException {
    Set<Sha256> names =
        new LinkedHashSet<>(
            cache.pointedTo(receipt.module(), Entry.keyOf(receipt)).stream().toList());
    // With no pointer, an earlier push was cut short.
    names.addAll(names.isEmpty() ? List.of() : cache.listed(receipt.module()));
    for (Sha256 name : names) {
      Optional<Entry> entry = read(receipt.module(), name);
      if (entry.isPresent()
          && serves(entry.get(), receipt, files)
          && cache.hasArchive(entry.get())) {
        return Optional.of(name);
      }
    }
    return Optional.empty();
  }

  private Optional<Entry> read(ModuleName module, Sha256 name) throws IOException {
    try {
      return cache.read(module, name).map(Cache.Signed::entry);
    } catch (Cache.Refused anothersOrDamaged) {
      return Optional.empty();
    }
  }

  /** A rebuild with other files may have mended the build before. */
  private static boolean serves(Entry entry, Receipt receipt, Manifest files) {
    return Entry.keyOf(entry.receipt()).equals(Entry.keyOf(receipt))
        && entry
            .seen()
            .hostLibraries()
            .equals(requireNonNull(receipt.circumstances()).hostLibraries())
        && Fit.revisedSince(entry, receipt.recipe()).isEmpty()
        && (contentOf(entry.manifest()).equals(contentOf(files))
            || entry.receipt().installedAt().compareTo(receipt.installedAt()) > 0);
  }

  private static List<String> contentOf(Manifest manifest) {
    return manifest.entries().stream().map(file -> file.path() + "\0" + file.content()).toList();
  }

  private static List<String> asked(Receipt receipt) {
    Map<String, Sha256> digests = new HashMap<>();
    receipt.dependencies().forEach(used -> digests.put(used.module(), used.asked()));
    String optimize = requireNonNull(receipt.circumstances()).optimize();
    return Asked.text(
            receipt.build(), optimize, need -> Optional.ofNullable(digests.get(need.toString())))
        .lines()
        .toList();
  }

  /** The texts of the site's files stay at home, and so do URLs, which may hold logins. */
  private static Receipt published(Receipt receipt) {
    Recipe.Builder recipe = receipt.recipe().withUrls(url -> Optional.empty()).toBuilder();
    recipe.provenance = receipt.recipe().origins().with(origins -> origins.texts = Map.of());
    return receipt.withModule(receipt.build().withRecipe(recipe.build()), receipt.environment());
  }
}
