package ladle.fetch;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import ladle.model.Download;
import ladle.model.Events;

/** The places that may have a file, in the order in which they are tried. */
final class Places {
  /** Says how a file could be had, without asking anybody yet. */
  interface Place {
    List<Offer> offers(String packageName, Download download);
  }

  private final FetchPolicy policy;
  private final Map<String, String> environment;
  private final Transfers transfers;
  private final Registries registries;
  private final List<Place> inOrder = new ArrayList<>();

  Places(FetchPolicy policy, Path userCache, Map<String, String> environment, Events events) {
    this.policy = policy;
    this.environment = environment;
    this.transfers = new Transfers(policy, environment, events);
    this.registries = new Registries(policy, environment, transfers);
    for (String mirror : policy.mirrors()) {
      inOrder.add((packageName, download) -> atMirror("mirror", mirror, packageName, download));
    }
    inOrder.add((packageName, download) -> atOwnUrls(download));
    for (String suite : policy.debianSuites()) {
      Apt apt = new Apt(policy, suite, userCache.resolve("debian-v1"), environment);
      DebianSuite debian = new DebianSuite(apt, events);
      inOrder.add((packageName, download) -> debian.offers(download));
    }
    if (policy.debianSuites().isEmpty()) {
      inOrder.add(
          (packageName, download) ->
              List.of(Offer.refused("Debian", "", "skipped, because 'debian' is off")));
    }
  }

  /** With no checksum to tell files of one name apart, upstream is the one to believe. */
  List<Place> inOrder(Download download, Path sources) {
    if (download.isVerifiable()) {
      return inOrder;
    }
    List<Place> places = new ArrayList<>(List.of((packageName, each) -> atOwnUrls(each)));
    places.addAll(inOrder.subList(0, policy.mirrors().size()));
    places.add((packageName, each) -> atMirror("cache", sources.toString(), packageName, each));
    return places;
  }

  private List<Offer> atMirror(
      String origin, String mirror, String packageName, Download download) {
    if (download.git() != null && download.checksums().isEmpty()) {
      return List.of(
          Offer.refused(origin, mirror, "a git source needs a checksum to be taken from here"));
    }
    List<String> urls = List.of();
    if (Urls.scheme(mirror).equals("file")) {
      // A folder may be another site's cache, Ladle's or EasyBuild's.
      urls =
          new SourceCache(Urls.localPath(mirror))
              .candidates(packageName, download).stream()
                  .filter(Files::isRegularFile)
                  .map(Path::toString)
                  .toList();
    }
    return (urls.isEmpty() ? List.of(Urls.below(mirror, download.fileName())) : urls)
        .stream().map(url -> plain(origin, url)).toList();
  }

  private List<Offer> atOwnUrls(Download download) {
    return download.urls().stream().map(url -> atOwnUrl(download, url)).toList();
  }

  private Offer atOwnUrl(Download download, String url) {
    if (Registries.serves(url)) {
      return new Offer("upstream", url, file -> registries.get(url, file));
    }
    if (!policy.upstream() && !url.startsWith("/")) {
      return Offer.refused("upstream", url, "skipped, because 'upstream' is off");
    }
    if (download.git() != null) {
      GitArchive archive = new GitArchive(url, download.git(), environment, policy.timeout());
      return new Offer("upstream", url, file -> archive.write(download.fileName(), file));
    }
    return plain("upstream", url);
  }

  private Offer plain(String origin, String url) {
    return new Offer(origin, url, file -> transfers.get(url, file));
  }
}
