package ladle.fetch;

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
import ladle.host.Locks;
import ladle.host.Sharing;
import ladle.model.Download;
import ladle.model.Event;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.model.Recipe;
import ladle.model.Sha256;
import ladle.model.Source;
import ladle.model.Units;
import ladle.model.UsedSource;

/** Gets a source's verified bytes from the cache, a mirror, upstream or Debian. */
public final class Fetcher {
  private record Attempt(Download download, Offer offer) {}

  private final SourceCache shared;
  private final SourceCache own;
  private final Places places;
  private final Events events;
  private final Sharing sharing;
  private final Set<Path> reportedDamaged = ConcurrentHashMap.newKeySet();

  /** {@code userCache} holds Debian's indexes, and sources when {@code sources} is read-only. */
  public Fetcher(
      Path sources,
      Path userCache,
      FetchPolicy policy,
      Sharing sharing,
      Map<String, String> environment,
      Events events) {
    this.sharing = sharing;
    this.shared = new SourceCache(sources);
    this.own = new SourceCache(userCache.resolve("sources"));
    this.places = new Places(policy, userCache, environment, events);
    this.events = events;
  }

  /** The source if the cache has it whole. Writes nothing. */
  public Optional<Fetched> cached(String packageName, Source source) {
    for (Download download : source.downloads()) {
      for (SourceCache cache : List.of(shared, own)) {
        List<Sha256> accepted = cache.accepted(download);
        for (Path file : cache.candidates(packageName, download)) {
          Optional<Sha256> digest = accepted.isEmpty() ? Optional.empty() : digestOf(file);
          if (digest.isPresent() && accepted.contains(digest.get())) {
            return Optional.of(fetched(source, download, file, digest.get(), "cache"));
          }
          if (digest.isPresent()
              && file.startsWith(cache.workFolderOf(download))
              && reportedDamaged.add(file)) {
            events.warn("the cached " + file + " is corrupt, and has to be fetched again");
          }
        }
      }
    }
    return Optional.empty();
  }

  public Fetched fetch(String packageName, Source source) {
    for (Download download : source.downloads()) {
      if (!download.isVerifiable()) {
        throw Failure.request(packageName + "'s source " + download.fileName() + " has no checksum")
            .withFix("run: ladle checksum " + packageName);
      }
    }
    return cached(packageName, source).orElseGet(() -> download(packageName, source));
  }

  public Fetched fetch(Recipe recipe, Source source) {
    return fetch(recipe.name(), source);
  }

  /** Takes the first file that a download with no checksum yields, so that one can be recorded. */
  public Fetched fetchOnTrust(String packageName, Download download) {
    Source source = new Source("source", List.of(download), "source", Source.Unpack.STRIP_TOP);
    return cached(packageName, source).orElseGet(() -> download(packageName, source));
  }

  private Fetched download(String packageName, Source source) {
    Download first = source.downloads().get(0);
    SourceCache cache = shared.canStore(first) ? shared : own;
    Path folder = cache.workFolderOf(first);
    try (Locks.Held lock =
        new Locks(cache.locks(), sharing)
            .take(
                folder.getFileName().toString(),
                List.of(),
                busy -> events.notice("waiting for another download of " + first.fileName()))) {
      Optional<Fetched> meanwhile = cached(packageName, source);
      if (meanwhile.isPresent()) {
        return meanwhile.get();
      }
      if (cache.equals(own)) {
        events.warn(
            "%s cannot be written, so %s goes to %s"
                .formatted(shared.root(), first.fileName(), own.root()));
      }
      sharing.makeFolders(folder);
      try {
        return tryEachPlace(packageName, source, cache, cache.takeOverPartial(first));
      } finally {
        // This succeeds only if the folder is empty.
        folder.toFile().delete();
      }
    } catch (IOException e) {
      Partial.requireUninterrupted();
      throw Failure.io("store " + first.fileName() + " in " + shared.root(), e)
          .withFix("name a source cache that has room and can be written with --sources-dir");
    }
  }

  private Fetched tryEachPlace(String packageName, Source source, SourceCache cache, Path resumable)
      throws IOException {
    Download first = source.downloads().get(0);
    Set<String> reasons = new LinkedHashSet<>();
    String origin = null;
    try {
      for (Attempt attempt : attempts(packageName, source)) {
        Download download = attempt.download();
        Offer offer = attempt.offer();
        boolean mayResume = download.equals(first) && !first.checksums().isEmpty();
        Partial partial =
            new Partial(mayResume ? resumable : cache.newPartial(first), first.fileName(), events);
        try {
          Sha256 digest = receive(download, offer, partial);
          Path file = cache.store(download, partial.path(), digest, sharing);
          Files.deleteIfExists(resumable);
          origin = offer.origin() + (download.equals(first) ? "" : ", as " + download.fileName());
          return fetched(source, download, file, digest, offer.origin());
        } catch (Unavailable unavailable) {
          Partial.requireUninterrupted();
          String place = (offer.origin() + " " + offer.address()).strip();
          boolean ambiguous = !download.equals(first) && !place.contains(download.fileName());
          reasons.add(
              Urls.mask(place)
                  + (ambiguous ? " (" + download.fileName() + ")" : "")
                  + ": "
                  + Urls.mask(unavailable.reason()));
        } finally {
          if (!mayResume) {
            partial.discard();
          }
        }
      }
    } finally {
      events.emit(new Event.DownloadFinished(first.fileName(), origin));
    }
    throw Failure.work("cannot fetch " + first.fileName() + " for " + packageName)
        .withDetails(List.copyOf(reasons))
        .withFix(
            first.checksums().isEmpty()
                ? "check the URL and the network"
                : "name a mirror that has it with --mirror, or put the file in " + shared.root());
  }

  /** Every form of the source is asked for at one place before the next place is tried. */
  private List<Attempt> attempts(String packageName, Source source) {
    List<Attempt> attempts = new ArrayList<>();
    for (Places.Place place : places.inOrder(source.downloads().get(0), shared.root())) {
      for (Download download : source.downloads()) {
        place
            .offers(packageName, download)
            .forEach(offer -> attempts.add(new Attempt(download, offer)));
      }
    }
    return attempts;
  }

  private static Sha256 receive(Download download, Offer offer, Partial partial)
      throws Unavailable, IOException {
    boolean resumed = partial.size() > 0;
    offer.transfer().into(partial);
    Sha256 digest = Digests.of(partial.path());
    if (download.checksums().contains(digest)) {
      return digest;
    }
    boolean webPage = partial.isWebPage();
    long size = partial.size();
    if (download.checksums().isEmpty() && !webPage && size > 0) {
      return digest;
    }
    Files.delete(partial.path());
    if (resumed) {
      // The earlier bytes came from another place or run, and may be the wrong ones.
      return receive(download, offer, partial);
    }
    if (webPage || size == 0) {
      throw new Unavailable(webPage ? "it sent a web page, not the file" : "the file is empty");
    }
    throw new Unavailable(
        "%s: expected %s, got %s (%s)"
            .formatted(
                partial.mayBeCutShort() ? "incomplete, or a wrong checksum" : "wrong checksum",
                download.checksums().get(0),
                digest,
                Units.size(size)));
  }

  private static Optional<Sha256> digestOf(Path file) {
    try {
      return Files.isRegularFile(file) ? Optional.of(Digests.of(file)) : Optional.empty();
    } catch (IOException unreadable) {
      return Optional.empty();
    }
  }

  private static Fetched fetched(
      Source source, Download download, Path file, Sha256 digest, String origin) {
    return new Fetched(
        source, download, file, new UsedSource(source.name(), download.fileName(), digest, origin));
  }
}
