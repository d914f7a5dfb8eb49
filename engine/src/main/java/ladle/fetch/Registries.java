package ladle.fetch;

import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ladle.host.Invocation;
import ladle.host.Processes;
import ladle.model.Events;
import ladle.model.TextFiles;

/** Finds {@code conda-forge:SUBDIR/FILE} and {@code pypi:PROJECT/FILE} at the site's registries. */
final class Registries {
  private static final int LARGEST_PAGE = 64 << 20;

  private final FetchPolicy policy;
  private final Map<String, String> environment;
  private final Transfers transfers;

  Registries(FetchPolicy policy, Map<String, String> environment, Transfers transfers) {
    this.policy = policy;
    this.environment = environment;
    this.transfers = transfers;
  }

  static boolean serves(String url) {
    return url.startsWith("conda-forge:") || url.startsWith("pypi:");
  }

  void get(String url, Partial file) throws Unavailable {
    String path = url.substring(url.indexOf(':') + 1);
    transfers.get(
        url.startsWith("pypi:") ? linkOnIndex(path, file) : Urls.below(condaChannel(), path), file);
  }

  private String condaChannel() throws Unavailable {
    if (!policy.condaChannel().isEmpty()) {
      return policy.condaChannel();
    }
    for (String client : List.of("micromamba", "mamba", "conda")) {
      Optional<String> channel =
          ask("(\\w+://[^\"\\s]+/conda-forge)/noarch", client, "info", "--json");
      if (channel.isPresent()) {
        return channel.get();
      }
    }
    throw new Unavailable(
        "no conda client here knows conda-forge; give its URL with --conda-channel");
  }

  private String pypiIndex() throws Unavailable {
    if (!policy.pypiIndex().isEmpty()) {
      return policy.pypiIndex();
    }
    // Only its help shows the index that pip would use, whether configured or built in.
    return ask("Package Index \\(default:? ([^)\\s]+)\\)", "python3", "-m", "pip", "download", "-h")
        .orElseThrow(
            () ->
                new Unavailable(
                    "no pip here knows a Python index; give its URL with --pypi-index"));
  }

  private Optional<String> ask(String pattern, String... argv) {
    if (Processes.which(argv[0], environment).isEmpty()) {
      return Optional.empty();
    }
    Map<String, String> wide = new HashMap<>(environment);
    wide.put("COLUMNS", "1000");
    Processes.Output answer =
        Processes.capture(new Invocation(List.of(argv), Path.of("/"), wide), Duration.ofMinutes(1));
    return Pattern.compile(pattern)
        .matcher(answer.stdout())
        .results()
        .findFirst()
        .map(found -> found.group(1));
  }

  /** Looks the file up on the project's page of a simple repository (PEP 503). */
  private String linkOnIndex(String path, Partial file) throws Unavailable {
    List<String> segments = Urls.segments(path);
    if (segments.size() != 2) {
      throw new Unavailable("the form is pypi:PROJECT/FILE");
    }
    String project = segments.get(0).replaceAll("[-_.]+", "-").toLowerCase(Locale.ROOT);
    String pageUrl = Urls.below(pypiIndex(), project + "/");
    Partial page = new Partial(Path.of(file.path() + "-page"), project, Events.IGNORED);
    try {
      transfers.get(pageUrl, page);
      Matcher link =
          Pattern.compile("href=\"([^\"]+)\"").matcher(TextFiles.read(page.path(), LARGEST_PAGE));
      while (link.find()) {
        String target = link.group(1).replace("&amp;", "&");
        if (("/" + String.join("/", Urls.segments(target))).endsWith("/" + segments.get(1))) {
          return HttpTransfer.resolve(pageUrl, target);
        }
      }
      throw new Unavailable(pageUrl + " does not list the file");
    } finally {
      page.discard();
    }
  }
}
