package ladle.fetch;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import ladle.fetch.VersionGuard.Objection;
import ladle.host.Sharing;
import ladle.model.Download;
import ladle.model.Event;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.model.Sha256;
import ladle.model.Units;
import ladle.model.UsedSource;
import org.jspecify.annotations.Nullable;

/** One search for one source: for bytes with its checksum that are not another version's. */
final class Search {
  private final Wanted wanted;
  private final List<SourceCache> caches;
  private final Places places;
  private final Events events;
  private final Misses misses;

  Search(Wanted wanted, List<SourceCache> caches, Places places, Events events) {
    this.wanted = wanted;
    this.caches = caches;
    this.places = places;
    this.events = events;
    this.misses = new Misses(wanted);
  }

  /** Writes nothing. */
  Optional<Fetched> inCaches() {
    for (Download download : wanted.source().downloads()) {
      for (SourceCache cache : caches) {
        List<Sha256> accepted = cache.accepted(download);
        for (Path file :
            accepted.isEmpty() ? List.<Path>of() : cache.candidates(wanted, download)) {
          Sha256 digest = SourceCache.digestIfReadable(file).orElse(null);
          if (digest == null) {
            continue;
          }
          if (accepted.contains(digest)) {
            Optional<Fetched> found = takeCached(cache, download, file, digest);
            if (found.isPresent()) {
              return found;
            }
          } else if (accepted.stream().anyMatch(it -> file.equals(cache.fileOf(download, it)))) {
            events.warn("the cached " + file + " is corrupt, and has to be fetched again");
          } else {
            String reason = "wrong checksum: expected " + accepted.get(0) + ", got " + digest;
            misses.addMismatch("cache " + file, download, reason, digest);
          }
        }
      }
    }
    return Optional.empty();
  }

  private Optional<Fetched> takeCached(
      SourceCache cache, Download download, Path file, Sha256 digest) {
    VersionGuard guard = new VersionGuard(wanted, download);
    boolean byHand = !file.equals(cache.fileOf(download, digest));
    Optional<String> realName =
        byHand ? Optional.of(Transfers.realName(file)) : CacheNotes.of(file).realName();
    List<Objection> objections = new ArrayList<>();
    guard.toOwnName().ifPresent(objections::add);
    realName.flatMap(name -> guard.toRealName("the cache", name)).ifPresent(objections::add);
    // A file with notes was judged when it came. Release 0.1 stored any bytes under any name.
    boolean settled =
        !byHand
            && (realName.filter(guard::isConfirmedBy).isPresent()
                || CacheNotes.of(file).versions().contains(wanted.version()));
    for (Objection objection : settled ? List.<Objection>of() : remembered(guard, digest)) {
      // Putting the file there by hand is how a user overrules the names.
      objections.add(byHand ? objection.asDoubt() : objection);
    }
    if (refuses(download, objections)) {
      return Optional.empty();
    }
    Fetched fetched = found(download, file, digest, "cache", realName.orElse(null));
    if (!otherName(fetched).isEmpty()) {
      events.notice("took " + wanted.first().fileName() + " from the cache" + otherName(fetched));
    }
    return Optional.of(fetched);
  }

  /** Every form of the source is asked for at one place before the next place is tried. */
  Fetched atEachPlace(SourceCache cache, Sharing sharing) throws IOException {
    Path resumable = cache.takeOverPartial(wanted.first());
    List<Download> forms = new ArrayList<>(wanted.source().downloads());
    forms.removeIf(
        form -> refuses(form, new VersionGuard(wanted, form).toOwnName().stream().toList()));
    String origin = null;
    try {
      for (Places.Place place : places.inOrder(wanted, caches.get(0).root())) {
        for (Download download : forms) {
          boolean absent = false;
          for (Offer offer : place.offers(wanted, download)) {
            if (offer.secondGuess() && !absent) {
              continue;
            }
            try {
              Fetched fetched = take(download, offer, cache, resumable, sharing);
              origin = offer.origin() + otherName(fetched);
              return fetched;
            } catch (Unavailable fault) {
              Partial.requireUninterrupted();
              misses.add(placeOf(offer), download, fault.reason());
              absent = fault.kind() == Unavailable.Kind.ABSENT;
            }
          }
        }
      }
    } finally {
      events.emit(new Event.DownloadFinished(wanted.first().fileName(), origin));
    }
    if (!misses.hasOtherVersion()) {
      lookForOtherVersion(wanted.first());
    }
    throw failure();
  }

  private Fetched take(
      Download download, Offer offer, SourceCache cache, Path resumable, Sharing sharing)
      throws Unavailable, IOException {
    Download first = wanted.first();
    boolean mayResume = download.equals(first) && !first.checksums().isEmpty();
    Partial partial =
        new Partial(mayResume ? resumable : cache.newPartial(first), first.fileName(), events);
    partial.noteName(download.fileName());
    try {
      Sha256 digest = receive(download, offer, partial);
      VersionGuard guard = new VersionGuard(wanted, download);
      if (refuses(download, objectionsTo(offer, partial.realName(), digest, guard))) {
        partial.discard();
        throw Unavailable.absent("its file is another version's");
      }
      // The notes come first: a file without them passes for one of release 0.1.
      CacheNotes.of(cache.fileOf(download, digest))
          .add(partial.realName(), guard.versionToNote(), sharing);
      Path file = cache.store(download, partial.path(), digest, sharing);
      Files.deleteIfExists(resumable);
      return found(download, file, digest, offer.origin(), partial.realName());
    } finally {
      if (!mayResume) {
        partial.discard();
      }
    }
  }

  private Sha256 receive(Download download, Offer offer, Partial partial)
      throws Unavailable, IOException {
    boolean resumed = partial.size() > 0;
    offer.transfer().into(partial);
    Sha256 digest = Sha256.of(partial.path());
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
      throw Unavailable.absent(webPage ? "it sent a web page, not the file" : "the file is empty");
    }
    String reason =
        "%s: expected %s, got %s (%s)"
            .formatted(
                partial.mayBeCutShort() ? "incomplete, or a wrong checksum" : "wrong checksum",
                download.checksums().get(0),
                digest,
                Units.size(size));
    misses.addMismatch(placeOf(offer), download, reason, digest);
    throw Unavailable.absent(reason);
  }

  private List<Objection> objectionsTo(
      Offer offer, String realName, Sha256 digest, VersionGuard guard) {
    List<Objection> objections = new ArrayList<>();
    guard.toRealName(Urls.mask(placeOf(offer)), realName).ifPresent(objections::add);
    // Upstream may publish the same bytes twice. A mirror's names are only somebody's copies.
    boolean vouched =
        offer.origin().equals(Offer.UPSTREAM)
            ? guard.isAskedForBy(offer.address())
            : offer.origin().equals(Offer.DEBIAN) && guard.isConfirmedBy(realName);
    List<Objection> elsewhere = remembered(guard, digest);
    if (offer.origin().equals(Offer.MIRROR) && offer.address().startsWith("/")) {
      Path folder = requireNonNull(Path.of(offer.address()).getParent());
      guard.toEarlierFileIn(folder, digest).ifPresent(elsewhere::add);
    }
    elsewhere.forEach(objection -> objections.add(vouched ? objection.asDoubt() : objection));
    return objections;
  }

  /** What the caches, mirrors that are caches, and Debian's indexes here know of a digest. */
  private List<Objection> remembered(VersionGuard guard, Sha256 digest) {
    List<Objection> objections = new ArrayList<>();
    if (wanted.isMain()) {
      inDebiansIndex(guard, digest).filter(Objection::plain).ifPresent(objections::add);
    }
    folders().forEach(folder -> objections.addAll(guard.toMemory(folder, digest)));
    return objections;
  }

  private Optional<Objection> inDebiansIndex(VersionGuard guard, Sha256 digest) {
    return places.debianName(digest, guard).flatMap(name -> guard.toRealName(Offer.DEBIAN, name));
  }

  private List<SourceCache> folders() {
    List<SourceCache> folders = new ArrayList<>(caches);
    folders.addAll(places.mirrorFolders());
    return folders;
  }

  /** Whether this machine knows the form's checksum as another version's. Downloads nothing. */
  boolean lookForOtherVersion(Download download) {
    VersionGuard guard = new VersionGuard(wanted, download);
    List<Objection> objections = new ArrayList<>();
    guard.toOwnName().ifPresent(objections::add);
    for (Sha256 digest : download.checksums()) {
      inDebiansIndex(guard, digest).ifPresent(objections::add);
      objections.addAll(remembered(guard, digest));
      for (SourceCache folder : folders()) {
        for (Path file : folder.placesByHand(wanted, download)) {
          guard
              .toEarlierFileIn(requireNonNull(file.getParent()), digest)
              .ifPresent(objections::add);
        }
      }
    }
    return refuses(download, objections);
  }

  Failure failure() {
    return misses.failure(caches.get(0).root());
  }

  /** Notes a plain objection, or else warns of a doubt. */
  private boolean refuses(Download download, List<Objection> objections) {
    Objection gravest = VersionGuard.gravest(objections).orElse(null);
    if (gravest == null) {
      return false;
    }
    if (gravest.plain()) {
      misses.addOtherVersion(download, gravest);
    } else {
      events.warn(download.fileName() + " may be another version: " + gravest.text());
    }
    return gravest.plain();
  }

  private Fetched found(
      Download download, Path file, Sha256 digest, String origin, @Nullable String realName) {
    misses.mismatches().forEach(events::warn);
    return new Fetched(
        wanted.source(),
        download,
        file,
        new UsedSource(wanted.source().name(), download.fileName(), digest, origin, realName));
  }

  private String otherName(Fetched fetched) {
    String name = fetched.used().knownAs();
    return ("/" + wanted.first().fileName()).endsWith("/" + name) ? "" : ", as " + name;
  }

  private static String placeOf(Offer offer) {
    return (offer.origin() + " " + offer.address()).strip();
  }
}
