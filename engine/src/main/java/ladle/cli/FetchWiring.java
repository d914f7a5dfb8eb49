package ladle.cli;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import ladle.fetch.FetchPolicy;
import ladle.fetch.Fetcher;
import ladle.fetch.HttpClients;
import ladle.model.Names;
import ladle.settings.FetchSettings;
import ladle.settings.Settings;
import okhttp3.OkHttpClient;

/** Makes the fetcher from the settings. */
final class FetchWiring {
  /** The stable release first, since its files stay; sid's are soon replaced. */
  private static final List<String> USUAL_SUITES = List.of("trixie", "bookworm", "sid");

  private static final String USUAL_KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg";

  private FetchWiring() {}

  static Fetcher fetcher(Wiring wiring) {
    return fetcher(wiring, wiring.settings().get(FetchSettings.UPSTREAM));
  }

  static Fetcher fetcher(Wiring wiring, boolean upstream) {
    Settings settings = wiring.settings();
    String easyBuild = settings.get(FetchSettings.EASYBUILD_SOURCES);
    FetchPolicy policy =
        new FetchPolicy(
            settings.get(FetchSettings.MIRRORS).stream()
                .map(mirror -> mirror(mirror, wiring))
                .toList(),
            upstream,
            settings.get(FetchSettings.DEBIAN_MIRROR),
            settings.get(FetchSettings.DEBIAN) ? suites(settings) : List.of(),
            settings.get(FetchSettings.DEBIAN_KEYRING).orElse(Path.of(USUAL_KEYRING)),
            settings.get(FetchSettings.CONDA_CHANNEL),
            settings.get(FetchSettings.PYPI_INDEX),
            Duration.ofSeconds(Math.min(settings.get(FetchSettings.TIMEOUT), 86_400)),
            settings.get(FetchSettings.RETRIES),
            easyBuild.equalsIgnoreCase("none") || easyBuild.isEmpty()
                ? ""
                : mirror(easyBuild, wiring));
    return new Fetcher(
        wiring.layout().sources(),
        settings.cache(),
        policy,
        StoreWiring.sharing(wiring),
        wiring.environment(),
        wiring.events());
  }

  /** For other traffic, which must take the same way out as downloads. */
  static OkHttpClient httpClient(Wiring wiring) {
    return HttpClients.of(wiring.environment());
  }

  private static String mirror(String typed, Wiring wiring) {
    return typed.matches("\\w+:/.*") ? typed : wiring.workingFolder().resolve(typed).toString();
  }

  private static List<String> suites(Settings settings) {
    List<String> given = settings.get(FetchSettings.DEBIAN_SUITES);
    given.forEach(suite -> Names.requirePlain("a Debian suite", suite));
    return given.isEmpty() ? USUAL_SUITES : given;
  }
}
