package ladle.model;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a build used that its recipe does not say.
 *
 * @param cpu what compilers tuned for, never {@code native}
 * @param optimize the -O level, as in {@code 2}
 * @param hostCompilers how each compiler that the host gave names its version
 * @param hostLibraries what the installed binaries load from the host, by name
 * @param variables the names of the caller's variables that the build got or its recipe read
 * @param ladle the {@link Release#fingerprint} of the Ladle that built it
 * @param asked the digest of what was {@link Asked}, with its dependencies as they were
 * @param borrowed absent if it took nothing from a base
 * @param binary the cache that it came from and who signed it; absent if it was built here
 */
@Internal
public record Circumstances(
    String cpu,
    String optimize,
    Map<Language, String> hostCompilers,
    List<HostLibrary> hostLibraries,
    List<String> variables,
    String ladle,
    Sha256 asked,
    @Nullable List<Borrowed> borrowed,
    @Nullable String binary) {

  /** Those of the same build, installed from a cache by this Ladle. */
  public Circumstances takenFrom(String origin, List<Borrowed> here) {
    return new Circumstances(
        cpu,
        optimize,
        hostCompilers,
        hostLibraries,
        variables,
        Release.fingerprint(),
        asked,
        here.isEmpty() ? null : here,
        origin);
  }

  /** A library as binaries name it, the file that served, and the symbol versions they need. */
  public record HostLibrary(String name, String file, List<String> versions) {}
}
