package ladle.fetch;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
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
    List<String> reasons = new ArrayList<>();
    List<String> registries =
        pypi
            ? orClients("pypi-index", policy.pypiIndex(), "pip", clients::pipIndexes)
            : orClients(
                "conda-channel", policy.condaChannel(), "conda client", clients::condaChannels);
    for (String registry : registries) {
      String base = Netrc.withLogin(registry, environment);
      try {
        transfers.get(pypi ? linkOnIndex(base, path, file) : Urls.below(base, path), file);
        return;
      } catch (Unavailable fault) {
        reasons.add(registry + ": " + fault.reason());
      }
    }
    throw new Unavailable(String.join("; ", reasons));
  }

  private static List<String> orClients(
      String setting, String value, String client, Supplier<List<String>> clients)
      throws Unavailable {
    List<String> urls = value.isEmpty() ? clients.get() : List.of(value);
    if (urls.isEmpty()) {
      throw new Unavailable(
          "no %s here tells where to look; give the URL with --%s, or the setting %2$s"
              .formatted(client, setting));
    }
    return urls;
  }

  /** Looks the file up on the project's page of a simple repository (PEP 503). */
  private String linkOnIndex(String index, String path, Partial file) throws Unavailable {
    List<String> segments = Urls.segments(path);
    if (segments.size() != 2) {
      throw new Unavailable("the form is pypi:PROJECT/FILE");
    }
    String project = segments.get(0).replaceAll("[-_.]+", "-").toLowerCase(Locale.ROOT);
    String pageUrl = Urls.below(index, project + "/");
    Partial page = new Partial(Path.of(file.path() + "-page"), project, Events.IGNORED);
    try {
      String base = transfers.get(pageUrl, page);
      Matcher link = LINK.matcher(TextFiles.read(page.path(), LARGEST_PAGE));
      while (link.find()) {
        int quoted = link.group(2) != null ? 2 : link.group(3) != null ? 3 : 4;
        String target = StringEscapeUtils.unescapeHtml4(link.group(quoted));
        if (link.group(1).equalsIgnoreCase("base")) {
          base = HttpTransfer.resolve(base, target);
        } else if (("/" + String.join("/", Urls.segments(target)))
            .endsWith("/" + segments.get(1))) {
          // A link back to the index gets its login, wherever the page came from.
          return HttpTransfer.resolve(pageUrl, HttpTransfer.resolve(base, target));
        }
      }
      throw new Unavailable(pageUrl + " does not list the file");
    } finally {
      page.discard();
    }
  }
}
