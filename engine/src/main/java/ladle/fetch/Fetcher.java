package ladle.fetch;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import ladle.host.Groups;
import ladle.host.Locks;
import ladle.host.Sharing;
import ladle.model.Download;
import ladle.model.Event;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Provenance;
import ladle.model.Recipe;
import ladle.model.Sha256;
import ladle.model.Source;

/** Gets a source's verified bytes from the cache, a mirror, upstream or Debian. */
public final class Fetcher {
  private final SourceCache shared;
  private final SourceCache own;
  private final List<SourceCache> ofBases;
  private final Places places;
  private final Events events;
  private final Sharing sharing;
  private final Set<Event> warnings = ConcurrentHashMap.newKeySet();

  /** {@code userCache} holds Debian's indexes, and sources when {@code sources} is read-only. */
  public Fetcher(
      Path sources,
      Path userCache,
      FetchPolicy policy,
      Sharing sharing,
      Map<String, String> environment,
      Events events) {
    this(sources, List.of(), userCache, policy, sharing, environment, events);
  }

  /** The caches of bases are only read, even if {@code sources} is one of them. */
  @Internal
  public Fetcher(
      Path sources,
      List<Path> ofBases,
      Path userCache,
      FetchPolicy policy,
      Sharing sharing,
      Map<String, String> environment,
      Events events) {
    this.ofBases = ofBases.stream().map(SourceCache::new).toList();
    this.sharing = sharing;
    this.shared = new SourceCache(sources);
    this.own = new SourceCache(userCache.resolve("sources"));
    this.places = new Places(policy, userCache, environment, events);
    this.events =
        event -> {
          if (!(event instanceof Event.Warning) || warnings.add(event)) {
            events.emit(event);
          }
        };
  }

  /** The source if the cache has it whole. Writes nothing. */
  public Optional<Fetched> cached(String packageName, Source source) {
    return search(Wanted.of(packageName, source)).inCaches();
  }

  /** Knows the wanted version only from the file's name; prefer {@link #fetch(Recipe, Source)}. */
  public Fetched fetch(String packageName, Source source) {
    return fetchVerified(Wanted.of(packageName, source));
  }

  @Internal
  public Fetched fetch(Recipe recipe, Source source) {
    try {
      return fetchVerified(allowed(recipe, source));
    } catch (Failure lacking) {
      throw "false".equals(recipe.optionValues().get(Provenance.STAND_IN))
          ? lacking.withDetails(
              List.of(
                  "Ladle's own recipe can build this version from other sources: add --option "
                      + recipe.name()
                      + ":"
                      + Provenance.STAND_IN
                      + "=true"))
          : lacking;
    }
  }

  /** Takes this form of the source, and no alternative. */
  @Internal
  public Fetched fetch(Recipe recipe, Source source, Download download) {
    return fetchVerified(allowed(recipe, source).only(download));
  }

  /** Takes the first file that a download with no checksum yields, so that one can be recorded. */
  public Fetched fetchOnTrust(String packageName, Download download) {
    Source source = new Source("source", List.of(download), "source", Source.Unpack.STRIP_TOP);
    return obtain(Wanted.of(packageName, source));
  }

  /** The same for one form of a recipe's source, whose checksums are ignored. */
  @Internal
  public Fetched fetchOnTrust(Recipe recipe, Source source, Download download) {
    return obtain(allowed(recipe, source).only(download.withChecksums(List.of())));
  }

  /** Fails if this machine knows the form's checksum as another version's. Downloads nothing. */
  @Internal
  public void requireRightVersion(Recipe recipe, Source source, Download download) {
    Wanted wanted = Wanted.of(recipe, source);
    Search search = search(wanted);
    // A cache that gives the file has heard from upstream or the user that the names mislead.
    if (search.lookForOtherVersion(download)
        && search(wanted).inCaches().map(Fetched::download).filter(download::equals).isEmpty()) {
      throw search.failure();
    }
  }

  /** Gives the cached sources of a package that is no longer restricted the site's modes. */
  @Internal
  public void reopen(Recipe recipe, Set<Sha256> stillRestricted) {
    try {
      for (Source source : recipe.sources()) {
        copiesOf(Wanted.of(recipe, source)).open(sharing, stillRestricted);
      }
    } catch (IOException e) {
      events.warn(
          "the cached sources of " + recipe.module() + " stay closed: " + Failure.reason(e));
    }
  }

  private static Wanted allowed(Recipe recipe, Source source) {
    Groups.require(recipe);
    return Wanted.of(recipe, source);
  }

  private CachedCopies copiesOf(Wanted wanted) {
    return new CachedCopies(ofBases.contains(shared) ? List.of(own) : List.of(shared, own), wanted);
  }

  /** A form with no checksum is never asked for. */
  private Fetched fetchVerified(Wanted wanted) {
    List<Download> forms =
        wanted.source().downloads().stream().filter(Download::isVerifiable).toList();
    if (forms.isEmpty()) {
      String name = wanted.packageName();
      throw Failure.request(name + "'s source " + wanted.first().fileName() + " has no checksum")
          .withFix("run: ladle checksum " + name);
    }
    return obtain(wanted.only(forms));
  }

  private Fetched obtain(Wanted wanted) {
    Search search = search(wanted);
    Sharing readers = sharing.restrictedTo(wanted.group());
    if (readers.isRestricted()) {
      wanted.source().downloads().forEach(form -> copiesOf(wanted).close(readers, form));
    }
    Fetched fetched = search.inCaches().orElseGet(() -> download(wanted, search, readers));
    if (readers.isRestricted()) {
      copiesOf(wanted).close(readers, fetched);
    }
    return fetched;
  }

  private Search search(Wanted wanted) {
    List<SourceCache> caches =
        Stream.concat(Stream.of(shared, own), ofBases.stream()).distinct().toList();
    return new Search(wanted, caches, places, events);
  }

  private Fetched download(Wanted wanted, Search search, Sharing readers) {
    Download first = wanted.first();
    SourceCache usual = new SourceCache(shared.root(), wanted.group());
    boolean isShared = usual.canStore(first) && !ofBases.contains(shared);
    SourceCache cache = isShared ? usual : new SourceCache(own.root(), wanted.group());
    Path folder = cache.workFolderOf(first);
    try (Locks.Held lock =
        new Locks(cache.locks(), sharing)
            .take(
                folder.getFileName().toString(),
                List.of(),
                busy -> events.notice("waiting for another download of " + first.fileName()))) {
      Optional<Fetched> meanwhile = search.inCaches();
      if (meanwhile.isPresent()) {
        return meanwhile.get();
      }
      if (!isShared) {
        events.warn(
            "%s cannot be written, so %s goes to %s"
                .formatted(shared.root(), first.fileName(), own.root()));
      }
      readers.makeFolders(folder);
      readers.close(folder);
      try {
        return search.atEachPlace(cache, readers);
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
}
