package ladle.build;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import ladle.model.Internal;

/**
 * The site's rules for every build.
 *
 * @param systemPath where system tools are found
 * @param inherited the caller's variables that builds may see
 * @param optimize the compilers' -O level
 * @param silenceLimit how long a command may print nothing; zero for ever
 */
public record BuildPolicy(
    List<Path> systemPath,
    Map<String, String> inherited,
    String optimize,
    Duration silenceLimit,
    boolean keepBuildFolder,
    @Internal SandboxPolicy sandbox) {
  private static final List<String> USUAL_PATH =
      List.of("/usr/local/bin", "/usr/bin", "/bin", "/usr/local/sbin", "/usr/sbin", "/sbin");

  /**
   * Who the user is; which GPUs a batch system granted, since checks may use them; and the way to
   * the network, for tools such as Bazel that download by themselves.
   */
  private static final List<String> ALWAYS_INHERITED =
      List.of(
          "USER",
          "LOGNAME",
          "TZ",
          "CUDA_VISIBLE_DEVICES",
          "ROCR_VISIBLE_DEVICES",
          "HIP_VISIBLE_DEVICES",
          "http_proxy",
          "HTTP_PROXY",
          "https_proxy",
          "HTTPS_PROXY",
          "ftp_proxy",
          "FTP_PROXY",
          "all_proxy",
          "ALL_PROXY",
          "no_proxy",
          "NO_PROXY",
          "SSL_CERT_FILE",
          "SSL_CERT_DIR");

  /** With no sandbox. */
  public BuildPolicy(
      List<Path> systemPath,
      Map<String, String> inherited,
      String optimize,
      Duration silenceLimit,
      boolean keepBuildFolder) {
    this(systemPath, inherited, optimize, silenceLimit, keepBuildFolder, SandboxPolicy.OFF);
  }

  /** The values that the site passes on by name, and a proxy's login. */
  Secrets secrets() {
    return new Secrets(inherited, name -> !ALWAYS_INHERITED.contains(name));
  }

  public static List<Path> systemPathWith(List<Path> first) {
    return Stream.concat(first.stream(), USUAL_PATH.stream().map(Path::of)).toList();
  }

  public static Map<String, String> inherit(Map<String, String> callers, List<String> allowed) {
    Map<String, String> inherited = new TreeMap<>(callers);
    inherited
        .keySet()
        .removeIf(name -> !ALWAYS_INHERITED.contains(name) && !allowed.contains(name));
    return inherited;
  }
}
