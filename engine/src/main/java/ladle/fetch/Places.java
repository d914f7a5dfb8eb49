package ladle.fetch;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import ladle.model.Download;
import ladle.model.Events;
import ladle.model.Sha256;

/** The places that may have a file, in the order in which they are tried. */
final class Places {
  /** Says how a file could be had, without asking anybody yet. */
  interface Place {
    List<Offer> offers(Wanted wanted, Download download);
  }

  private final FetchPolicy policy;
  private final Map<String, String> environment;
  private final Transfers transfers;
  private final Registries registries;
  private final List<DebianSuite> suites = new ArrayList<>();

  Places(FetchPolicy policy, Path userCache, Map<String, String> environment, Events events) {
    this.policy = policy;
    this.environment = environment;
    this.transfers = new Transfers(policy, environment, events);
    this.registries = new Registries(policy, environment, transfers);
    for (String suite : policy.debianSuites()) {
      Apt apt = new Apt(policy, suite, userCache.resolve("debian-v1"), environment);
      suites.add(new DebianSuite(apt, events));
    }
  }

  List<Place> inOrder(Wanted source, Path cache) {
    List<Place> mirrors = new ArrayList<>();
    for (String mirror : policy.mirrors()) {
      mirrors.add((wanted, download) -> atMirror(Offer.MIRROR, mirror, wanted, download));
    }
    List<Place> upstream = List.of((wanted, download) -> atOwnUrls(download));
    List<Place> easyBuild = List.of(this::atEasyBuildsServer);
    List<Place> debian = new ArrayList<>();
    suites.forEach(suite -> debian.add(suite::offers));
    if (suites.isEmpty()) {
      Offer skipped = Offer.refused(Offer.DEBIAN, "", "skipped, because 'debian' is off");
      debian.add((wanted, it) -> DebianSuite.mayHave(it) ? List.of(skipped) : List.of());
    }
    // With no checksum to tell files of one name apart, their publisher is the one to believe.
    List<Place> byHand =
        List.of((wanted, download) -> atMirror("cache", cache.toString(), wanted, download));
    return (source.first().isVerifiable()
            ? Stream.of(mirrors, upstream, easyBuild, debian)
            : Stream.of(upstream, debian, mirrors, byHand, easyBuild))
        .flatMap(List::stream)
        .toList();
  }

  /** A folder may be another site's cache, Ladle's or EasyBuild's. */
  List<SourceCache> mirrorFolders() {
    return policy.mirrors().stream()
        .filter(mirror -> Urls.scheme(mirror).equals("file"))
        .map(mirror -> new SourceCache(Urls.localPath(mirror)))
        .toList();
  }

  /** Debian's name for a digest, by the indexes that are here already. */
  Optional<String> debianName(Sha256 digest, VersionGuard guard) {
    return suites.stream().flatMap(suite -> suite.nameOf(digest, guard).stream()).findFirst();
  }

  private List<Offer> atMirror(String origin, String mirror, Wanted wanted, Download download) {
    if (download.git() != null && download.checksums().isEmpty()) {
      return List.of(
          Offer.refused(origin, mirror, "a git source needs a checksum to be taken from here"));
    }
    if (!Urls.scheme(mirror).equals("file")) {
      List<String> paths = new ArrayList<>(List.of(download.fileName()));
      paths.addAll(wanted.pathsByLetter(download));
      return guesses(origin, mirror, paths);
    }
    List<Offer> present =
        new SourceCache(Urls.localPath(mirror))
            .candidates(wanted, download).stream()
                .filter(Files::isRegularFile)
                .map(file -> plain(origin, file.toString()))
                .toList();
    return present.isEmpty() ? guesses(origin, mirror, List.of(download.fileName())) : present;
  }

  private List<Offer> atEasyBuildsServer(Wanted wanted, Download download) {
    String server = policy.easyBuildSources();
    return policy.upstream() && !server.isEmpty() && wanted.isEasyconfig() && download.git() == null
        ? guesses("EasyBuild's server", server, wanted.pathsByLetter(download))
        : List.of();
  }

  private List<Offer> guesses(String origin, String server, List<String> paths) {
    List<Offer> offers = new ArrayList<>();
    for (String path : paths) {
      String url = Urls.below(server, path);
      offers.add(new Offer(origin, url, file -> transfers.get(url, file), !offers.isEmpty()));
    }
    return offers;
  }

  private List<Offer> atOwnUrls(Download download) {
    return download.urls().stream().map(url -> atOwnUrl(download, url)).toList();
  }

  private Offer atOwnUrl(Download download, String url) {
    if (Registries.serves(url)) {
      return new Offer(Offer.UPSTREAM, url, file -> registries.get(url, file));
    }
    if (!policy.upstream() && !url.startsWith("/")) {
      return Offer.refused(Offer.UPSTREAM, url, "skipped, because 'upstream' is off");
    }
    GitArchive archive = new GitArchive(url, environment, policy.timeout());
    Download.Git git = download.git();
    Download.Packing packing = download.packing();
    if (git != null) {
      return new Offer(Offer.UPSTREAM, url, file -> archive.write(git, download.fileName(), file));
    } else if (packing != null) {
      return new Offer(
          Offer.UPSTREAM, url, file -> archive.write(packing, download.fileName(), file));
    }
    return plain(Offer.UPSTREAM, url);
  }

  private Offer plain(String origin, String url) {
    return new Offer(origin, url, file -> transfers.get(url, file));
  }
}
