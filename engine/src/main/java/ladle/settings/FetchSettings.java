package ladle.settings;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import ladle.model.Internal;

/** Where sources may come from. */
public final class FetchSettings {
  public static final Setting<List<String>> MIRRORS =
      Setting.words("mirrors", "URL", "A mirror that serves URL/FILE-NAME, or a folder.")
          .withFlags("--mirror");
  public static final Setting<Boolean> UPSTREAM =
      Setting.toggle("upstream", true, "Whether the recipes' own URLs are tried.");
  public static final Setting<Boolean> DEBIAN =
      Setting.toggle("debian", true, "Whether Debian's source archive is tried.");
  public static final Setting<String> DEBIAN_MIRROR =
      Setting.text(
          "debian-mirror", "URL", "", "Debian's archive (default: the one that apt uses).");
  public static final Setting<List<String>> DEBIAN_SUITES =
      Setting.words(
          "debian-suites", "SUITE", "A suite to look in (default: trixie, bookworm, sid).");
  public static final Setting<Optional<Path>> DEBIAN_KEYRING =
      Setting.path(
          "debian-keyring", "FILE", "The keys that sign Debian's archive (default: the system's).");
  public static final Setting<String> CONDA_CHANNEL =
      Setting.text(
          "conda-channel", "URL", "", "The conda-forge channel (default: the conda client's).");
  public static final Setting<String> PYPI_INDEX =
      Setting.text("pypi-index", "URL", "", "The Python package index (default: pip's).");

  @Internal
  public static final Setting<String> EASYBUILD_SOURCES =
      Setting.text(
          "easybuild-sources",
          "URL",
          "https://sources.easybuild.io",
          "The server that is tried after a .eb file's own URLs, or none (default: EasyBuild's).");

  public static final Setting<Integer> TIMEOUT =
      Setting.number(
          "download-timeout",
          "SECONDS",
          30,
          1,
          "Give up on a server that is silent for this long (default: 30).");
  public static final Setting<Integer> RETRIES =
      Setting.number(
          "download-retries",
          "N",
          3,
          0,
          "Further attempts after a fault that may pass (default: 3).");

  public static final List<Setting<?>> ALL =
      List.of(
          MIRRORS,
          UPSTREAM,
          DEBIAN,
          DEBIAN_MIRROR,
          DEBIAN_SUITES,
          DEBIAN_KEYRING,
          CONDA_CHANNEL,
          PYPI_INDEX,
          EASYBUILD_SOURCES,
          TIMEOUT,
          RETRIES);

  private FetchSettings() {}
}
