package ladle.host;

import static java.util.Map.entry;

import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import ladle.model.Requirement;
import ladle.model.ShellWords;
import org.jspecify.annotations.Nullable;

/** The host's Linux distribution, and how packages are installed on it. */
public record Distribution(String name, Family family) {
  /** Distributions that share package names and a package manager. */
  public enum Family {
    DEBIAN,
    RED_HAT,
    SUSE,
    OTHER
  }

  /** By Red Hat's name, which is what a recipe gives. Others may differ too, so they go unnamed. */
  private static final Map<String, String> ON_SUSE =
      Map.ofEntries(
          entry("gcc", "gcc"),
          entry("gcc-c++", "gcc-c++"),
          entry("gcc-gfortran", "gcc-fortran"),
          entry("make", "make"),
          entry("Lmod", "lua-lmod"),
          entry("perl", "perl"),
          entry("perl-core", "perl"),
          entry("python3", "python3"),
          entry("zip", "zip"),
          entry("unzip", "unzip"),
          entry("openssl-devel", "libopenssl-devel"),
          entry("libffi-devel", "libffi-devel"),
          entry("libibverbs-devel", "rdma-core-devel"),
          entry("ncurses-devel", "ncurses-devel"),
          entry("pam-devel", "pam-devel"),
          entry("readline-devel", "readline-devel"),
          entry("sqlite-devel", "sqlite3-devel"));

  static Distribution read(KernelFiles files) {
    Map<String, String> release = files.fields("/etc/os-release", '=');
    String kin = release.get("ID") + " " + release.get("ID_LIKE");
    Family family = Family.OTHER;
    if (kin.contains("debian") || kin.contains("ubuntu")) {
      family = Family.DEBIAN;
    } else if (kin.contains("rhel") || kin.contains("fedora")) {
      family = Family.RED_HAT;
    } else if (kin.contains("suse")) {
      family = Family.SUSE;
    }
    return new Distribution(release.getOrDefault("PRETTY_NAME", "Linux").replace("\"", ""), family);
  }

  /** The one command that installs all that is missing, then whatever has no package named. */
  public String adviceFor(Collection<Requirement.Os> missing) {
    Set<String> packages = new LinkedHashSet<>();
    Set<String> unnamed = new LinkedHashSet<>();
    for (Requirement.Os requirement : missing) {
      String named = packagesFor(requirement);
      if (named == null) {
        unnamed.add(requirement.anyOf().get(0));
      } else {
        packages.addAll(List.of(named.strip().split("\\s+")));
      }
    }
    String others = "install what provides " + String.join(", ", unnamed);
    if (packages.isEmpty()) {
      return others;
    }
    String manager =
        switch (family) {
          case DEBIAN -> "apt-get";
          case SUSE -> "zypper";
          default -> "dnf";
        };
    String command = "sudo " + manager + " install " + ShellWords.join(List.copyOf(packages));
    return unnamed.isEmpty() ? command : command + "   # and " + others;
  }

  private @Nullable String packagesFor(Requirement.Os requirement) {
    if (family == Family.OTHER) {
      return null;
    }
    String named = family == Family.DEBIAN ? requirement.deb() : requirement.rpm();
    if (named == null && requirement.kind() == Requirement.Kind.PACKAGE) {
      named = likeliestPackage(requirement.anyOf());
    }
    return named != null && family == Family.SUSE ? ON_SUSE.get(named) : named;
  }

  /** An easyconfig lists every distribution's name for a package, without saying whose is which. */
  private String likeliestPackage(List<String> names) {
    String suffix = family == Family.DEBIAN ? "-dev" : "-devel";
    return names.stream().filter(each -> each.endsWith(suffix)).findFirst().orElse(names.get(0));
  }
}
