package ladle.fetch;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import ladle.fs.Atomic;
import ladle.host.Invocation;
import ladle.host.Processes;
import ladle.model.Sha256;

/** Runs apt-get for one suite's sources, with state of its own, so that it needs no root. */
final class Apt {
  private static final Duration LONGEST_RUN = Duration.ofHours(1);

  /** The machine's hooks would act on its own apt state, and most of them need root. */
  private static final String CONFIGURATION =
      """
      #clear APT::Update::Pre-Invoke;
      #clear APT::Update::Post-Invoke;
      #clear APT::Update::Post-Invoke-Success;
      APT::Update::Error-Mode "any";
      APT::Default-Release "";
      Acquire::GzipIndexes "false";
      Acquire::IndexTargets::deb-src::Sources::KeepCompressed "false";
      Acquire::PDiffs "false";
      Acquire::Source-Symlinks "false";
      Dir::Cache::pkgcache "";
      Dir::Cache::srcpkgcache "";
      Dir::State::status "/dev/null";
      """;

  private final FetchPolicy policy;
  private final String suite;
  private final Path folder;
  private final Map<String, String> environment;

  Apt(FetchPolicy policy, String suite, Path stateRoot, Map<String, String> environment) {
    this.policy = policy;
    this.suite = suite;
    String mirror = policy.debianMirror();
    this.folder =
        stateRoot.resolve(
            mirror.isEmpty() ? suite : suite + "-" + Sha256.of(mirror).hex().substring(0, 12));
    this.environment = new HashMap<>(environment);
    this.environment.put("LC_ALL", "C");
  }

  String suite() {
    return suite;
  }

  Path folder() {
    return folder;
  }

  void requireInstalled() throws Unavailable {
    if (Processes.which("apt-get", environment).isEmpty()) {
      throw new Unavailable("apt-get is not installed");
    }
    if (!Files.exists(policy.debianKeyring())) {
      throw new Unavailable(policy.debianKeyring() + " is missing; install debian-archive-keyring");
    }
  }

  /** Brings the signed index up to date and returns its file. */
  Path update() throws Unavailable, IOException {
    Files.createDirectories(folder.resolve("lists/partial"));
    Files.createDirectories(folder.resolve("empty"));
    Files.writeString(folder.resolve("apt.conf"), CONFIGURATION);
    String mirror = policy.debianMirror().isEmpty() ? machinesMirror() : policy.debianMirror();
    String list =
        "deb-src [signed-by=%s] %s %s main\n".formatted(policy.debianKeyring(), mirror, suite);
    // The mirror's URL may hold a password.
    var secret = PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"));
    Atomic.replace(
        folder.resolve("sources.list"),
        draft -> Files.writeString(Files.createFile(draft, secret), list));
    withOwnLists(folder, "update");
    try (Stream<Path> lists = Files.list(folder.resolve("lists"))) {
      return lists
          .filter(file -> file.toString().endsWith("_Sources"))
          .findFirst()
          .orElseThrow(() -> new Unavailable(mirror + " has no index of sources"));
    }
  }

  /** Downloads the archives of {@code sourcePackage}, which is NAME=VERSION. */
  void download(String sourcePackage, Path into) throws Unavailable {
    withOwnLists(into, "source", "--download-only", "--tar-only", "--only-source", sourcePackage);
  }

  /** Only a distribution's own archive has an -updates suite; third parties name theirs alike. */
  private String machinesMirror() throws Unavailable {
    List<String> targets =
        run(
                folder,
                List.of(
                    "-oDir::State::Lists=" + folder.resolve("empty"),
                    "indextargets",
                    "--no-release-info",
                    "--format=$(REPO_URI) $(RELEASE) $(COMPONENT)"))
            .lines()
            .toList();
    return Stream.of(
            "\\S+ \\w+-updates main",
            "\\S+/debian/? \\w+ main",
            "\\S+ (sid|unstable|testing|stable|trixie|bookworm) main")
        .flatMap(form -> targets.stream().filter(target -> target.matches(form)))
        .map(target -> target.substring(0, target.indexOf(' ')))
        .filter(uri -> !uri.contains("ubuntu"))
        .findFirst()
        .orElseThrow(
            () -> new Unavailable("apt uses no Debian mirror; name one with --debian-mirror"));
  }

  private void withOwnLists(Path directory, String... command) throws Unavailable {
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "-oDir::Etc::SourceList=" + folder.resolve("sources.list"),
                "-oDir::Etc::SourceParts=" + folder.resolve("empty"),
                "-oDir::State::Lists=" + folder.resolve("lists"),
                "-oAcquire::Retries=" + Math.min(policy.retries(), 1),
                "-oAcquire::http::Timeout=" + policy.timeout().toSeconds()));
    arguments.addAll(List.of(command));
    run(directory, arguments);
  }

  private String run(Path directory, List<String> arguments) throws Unavailable {
    List<String> argv =
        new ArrayList<>(List.of("apt-get", "-q", "-c", folder.resolve("apt.conf").toString()));
    argv.addAll(arguments);
    Processes.Output output =
        Processes.capture(new Invocation(argv, directory, environment), LONGEST_RUN);
    if (!output.succeeded()) {
      throw new Unavailable(
          "apt-get: "
              + output
                  .stderr()
                  .lines()
                  .filter(line -> line.startsWith("E: "))
                  .map(line -> line.substring(3))
                  .findFirst()
                  .orElse(output.stderr().strip()));
    }
    return output.stdout();
  }
}
