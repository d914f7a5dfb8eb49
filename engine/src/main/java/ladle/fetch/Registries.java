package ladle.fetch;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ladle.model.Events;
import ladle.model.TextFiles;
import org.apache.commons.text.StringEscapeUtils;

/** Finds {@code conda-forge:SUBDIR/FILE} and {@code pypi:PROJECT/FILE} at the site's registries. */
final class Registries {
  private static final int LARGEST_PAGE = 64 << 20;
  private static final Pattern LINK =
      Pattern.compile(
          "(?i)<(a|base)\\s[^<]*?\\bhref\\s*=\\s*(?:\"([^\"]*)\"|'([^']*)'|([^\\s>]+))");

  private final FetchPolicy policy;
  private final Map<String, String> environment;
  private final Transfers transfers;
  private final ClientSettings clients;

  Registries(FetchPolicy policy, Map<String, String> environment, Transfers transfers) {
    this.policy = policy;
    this.environment = environment;
    this.transfers = transfers;
    this.clients = new ClientSettings(environment);
  }

  static boolean serves(String url) {
    return url.startsWith("conda-forge:") || url.startsWith("pypi:");
  }

  void get(String url, Partial file) throws Unavailable {
    boolean pypi = url.startsWith("pypi:");
    String path = url.substring(url.indexOf(':') + 1);
    List<String> places = pypi ? pagesFor(path) : channels();
    if (places.isEmpty()) {
      throw new Unavailable(
          "no %s here tells where to look; give the URL with --%s, or the setting %2$s"
              .formatted(pypi ? "pip" : "conda client", pypi ? "pypi-index" : "conda-channel"));
    }
    List<String> reasons = new ArrayList<>();
    for (String place : places) {
      try {
        String address =
            pypi
                ? linkOn(Netrc.withLogin(place, environment), Urls.lastSegment(path), file)
                : Urls.below(place, path);
        transfers.get(Netrc.withLogin(address, environment), file);
        return;
      } catch (Unavailable fault) {
        reasons.add(place + ": " + fault.reason());
      }
    }
    throw new Unavailable(String.join("; ", reasons));
  }

  private List<String> channels() {
    return policy.condaChannel().isEmpty()
        ? clients.condaChannels()
        : List.of(policy.condaChannel());
  }

  /** Those of pip's find-links, then the project's page of each simple repository (PEP 503). */
  private List<String> pagesFor(String path) throws Unavailable {
    List<String> segments = Urls.segments(path);
    if (segments.size() != 2) {
      throw new Unavailable("the form is pypi:PROJECT/FILE");
    }
    String project = segments.get(0).replaceAll("[-_.]+", "-").toLowerCase(Locale.ROOT);
    ClientSettings.Pip pip =
        policy.pypiIndex().isEmpty()
            ? clients.pip()
            : new ClientSettings.Pip(List.of(), List.of(policy.pypiIndex()));
    List<String> pages = new ArrayList<>(pip.findLinks());
    pip.indexes().forEach(index -> pages.add(Urls.below(index, project + "/")));
    return pages;
  }

  /** A folder holds the file itself, or an index.html that leads to it. */
  private String linkOn(String pageUrl, String fileName, Partial file) throws Unavailable {
    if (!Urls.scheme(pageUrl).equals("file")) {
      // A link back to the index gets its login, wherever the page came from.
      return HttpTransfer.resolve(pageUrl, findLink(pageUrl, fileName, file));
    }
    Path local = Urls.localPath(pageUrl);
    if (Files.isRegularFile(local.resolve(fileName))) {
      return local.resolve(fileName).toString();
    }
    Path page = Files.isDirectory(local) ? local.resolve("index.html") : local;
    return findLink(page.toString(), fileName, file);
  }

  private String findLink(String pageUrl, String fileName, Partial file) throws Unavailable {
    Partial page = new Partial(Path.of(file.path() + "-page"), fileName, Events.IGNORED);
    try {
      String base = transfers.get(pageUrl, page);
      Matcher link = LINK.matcher(TextFiles.read(page.path(), LARGEST_PAGE));
      while (link.find()) {
        int quoted = link.group(2) != null ? 2 : link.group(3) != null ? 3 : 4;
        String target = StringEscapeUtils.unescapeHtml4(link.group(quoted));
        if (link.group(1).equalsIgnoreCase("base")) {
          base = resolve(base, target);
        } else if (Urls.lastSegment(target).equals(fileName)) {
          return resolve(base, target);
        }
      }
      throw new Unavailable("it does not list the file");
    } finally {
      page.discard();
    }
  }

  private static String resolve(String base, String link) throws Unavailable {
    if (!base.startsWith("/")) {
      return HttpTransfer.resolve(base, link);
    }
    String path = Urls.decode(link.replaceFirst("[?#].*", ""));
    return link.contains("://") ? link : Path.of(base).resolveSibling(path).toString();
  }
}
