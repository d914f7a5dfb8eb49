package ladle.host;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import ladle.model.Internal;

/** Asks dpkg or rpm which of the distribution's packages hold some files. */
@Internal
public final class HostPackages {
  /** {@code type} is deb or rpm, and {@code distribution} and its release are as in os-release. */
  @Internal
  public record Owner(
      String type, String distribution, String release, String name, String version, String arch) {}

  private final Map<String, String> environment;
  private final Map<String, String> release =
      new KernelFiles(Path.of("/")).fields("/etc/os-release", '=');

  public HostPackages(Map<String, String> environment) {
    this.environment = Map.of("PATH", environment.getOrDefault("PATH", ""), "LC_ALL", "C");
  }

  /** A file that no package holds is left out. */
  public Map<Path, Owner> ownersOf(Collection<Path> files) {
    Map<Path, Owner> owners = new HashMap<>();
    if (!files.isEmpty()) {
      askDpkg(files, owners);
    }
    for (Path file : files) {
      if (!owners.containsKey(file)) {
        String format = "%{NAME}\\t%{VERSION}-%{RELEASE}\\t%{ARCH}\\n";
        ask("rpm", List.of("-qf", "--queryformat", format, InstalledFiles.real(file).toString()))
            .flatMap(line -> ownerIn("rpm", line).stream())
            .findFirst()
            .ifPresent(owner -> owners.put(file, owner));
      }
    }
    return owners;
  }

  /**
   * It reads its whole database for each question, and may know a file by its name without /usr.
   */
  private void askDpkg(Collection<Path> files, Map<Path, Owner> owners) {
    Map<String, List<Path>> byName = new HashMap<>();
    for (Path file : files) {
      String real = InstalledFiles.real(file).toString();
      Stream.of(real, real.replaceFirst("^/usr/", "/"))
          .forEach(name -> byName.computeIfAbsent(name, first -> new ArrayList<>()).add(file));
    }
    List<String> question = Stream.concat(Stream.of("--search"), byName.keySet().stream()).toList();
    Map<String, Optional<Owner>> packages = new HashMap<>();
    for (String[] answer : ask("dpkg-query", question).map(line -> line.split(": ", 2)).toList()) {
      if (answer.length == 2 && answer[0].matches("[\\w.+:-]+")) {
        packages
            .computeIfAbsent(answer[0], this::debianPackage)
            .ifPresent(
                owner ->
                    byName
                        .getOrDefault(answer[1], List.of())
                        .forEach(file -> owners.put(file, owner)));
      }
    }
  }

  private Optional<Owner> debianPackage(String name) {
    String format = "${Package}\\t${Version}\\t${Architecture}\\n";
    return ask("dpkg-query", List.of("--show", "--showformat", format, name))
        .flatMap(line -> ownerIn("deb", line).stream())
        .findFirst();
  }

  private Optional<Owner> ownerIn(String type, String line) {
    String[] fields = line.split("\t", -1);
    return fields.length == 3
        ? Optional.of(
            new Owner(type, fact("ID"), fact("VERSION_ID"), fields[0], fields[1], fields[2]))
        : Optional.empty();
  }

  private String fact(String name) {
    return release.getOrDefault(name, "").replace("\"", "");
  }

  private Stream<String> ask(String program, List<String> arguments) {
    return Processes.which(program, environment).stream()
        .map(path -> Stream.concat(Stream.of(path.toString()), arguments.stream()).toList())
        .map(argv -> new Invocation(argv, Path.of("/"), environment))
        .flatMap(question -> Processes.capture(question, Duration.ofMinutes(2)).stdout().lines());
  }
}
