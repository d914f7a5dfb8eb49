package ladle.fetch;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import ladle.model.Internal;

/**
 * Where sources may come from, and how patiently.
 *
 * @param mirrors URLs or absolute paths
 * @param debianMirror empty for the one that the machine's apt uses
 * @param debianSuites empty when Debian is not to be asked
 * @param condaChannel empty for the one that the machine's conda client uses
 * @param pypiIndex empty for the one that the machine's pip uses
 * @param easyBuildSources EasyBuild's source server; empty for none
 */
public record FetchPolicy(
    List<String> mirrors,
    boolean upstream,
    String debianMirror,
    List<String> debianSuites,
    Path debianKeyring,
    String condaChannel,
    String pypiIndex,
    Duration timeout,
    int retries,
    @Internal String easyBuildSources) {
  public FetchPolicy(
      List<String> mirrors,
      boolean upstream,
      String debianMirror,
      List<String> debianSuites,
      Path debianKeyring,
      String condaChannel,
      String pypiIndex,
      Duration timeout,
      int retries) {
    this(
        mirrors,
        upstream,
        debianMirror,
        debianSuites,
        debianKeyring,
        condaChannel,
        pypiIndex,
        timeout,
        retries,
        "");
  }
}
