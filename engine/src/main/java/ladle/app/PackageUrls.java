package ladle.app;

import com.github.packageurl.MalformedPackageURLException;
import com.github.packageurl.PackageURL;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ladle.host.HostPackages;
import ladle.stack.Contents;
import ladle.stack.Contents.Part;
import ladle.store.Manifest;
import org.jspecify.annotations.Nullable;

/**
 * Names the packages of one installation as vulnerability databases do. What a package installed
 * tells its language more surely than where it came from.
 */
final class PackageUrls {
  private static final Pattern PYTHON =
      Pattern.compile("(?:.*/)?([^/-]+)-([^/-]+)(?:-py[^/]*)?\\.(?:dist|egg)-info");
  private static final Pattern R = Pattern.compile("(?:.*/)?([^/]+)/Meta/package\\.rds");
  private static final Pattern PERL =
      Pattern.compile(
          ".*/authors/id/\\w/\\w\\w/([\\w-]+)/(?:.*/)?([^/]+?)-v?(\\d[\\d._]*)\\.(?:tar\\..*|tgz|zip)");
  private static final Pattern GITHUB =
      Pattern.compile(
          "https://github\\.com/([\\w.-]+)/([\\w.-]+)/(?:releases/download/([^/]+)/.*|archive/(?:refs/tags/)?([^/]+?)\\.(?:tar\\.gz|zip))");

  private final Map<String, Part> python = new TreeMap<>();
  private final Set<String> ofR = new HashSet<>();

  PackageUrls(List<Manifest.Entry> installed) {
    for (Manifest.Entry entry : installed) {
      Matcher found = (entry.path().endsWith("-info") ? PYTHON : R).matcher(entry.path());
      if (entry.path().endsWith("-info") && found.matches()) {
        Part part = new Part(found.group(1), found.group(2), false, List.of());
        python.put(Contents.plain(part.toString()), part);
      } else if (entry.path().endsWith(".rds") && found.matches()) {
        ofR.add(found.group(1));
      }
    }
  }

  /** All that it installed, whether or not its recipe lists them. */
  List<Part> pythonPackages() {
    return List.copyOf(python.values());
  }

  /** {@code url} and {@code sha256} are its first source's, or empty. */
  String of(Part part, String url, String sha256) {
    Matcher perl = PERL.matcher(url);
    Matcher github = GITHUB.matcher(url);
    if (python.values().stream().anyMatch(each -> each.isCalled(part.name()))) {
      return text("pypi", null, Contents.plain(part.name()), part.version(), Map.of());
    } else if (ofR.contains(part.name())) {
      String type = url.contains("bioconductor") ? "bioconductor" : "cran";
      return text(type, null, part.name(), part.version(), Map.of());
    } else if (part.sources().size() == 1 && Contents.isCrate(part.sources().get(0))) {
      return text("cargo", null, part.name(), part.version(), Map.of());
    } else if (url.endsWith(".gem")) {
      return text("gem", null, part.name(), part.version(), Map.of());
    } else if (perl.matches()) {
      return text("cpan", perl.group(1), perl.group(2), perl.group(3), Map.of());
    } else if (github.matches()) {
      String tag = Optional.ofNullable(github.group(3)).orElse(github.group(4));
      return text("github", github.group(1), github.group(2), tag, Map.of());
    }
    String checksum = sha256.isEmpty() ? "" : "sha256:" + sha256;
    return text(
        "generic",
        null,
        part.name(),
        part.version(),
        Map.of("download_url", url, "checksum", checksum));
  }

  static String of(HostPackages.Owner owner) {
    String distro = owner.release().isEmpty() ? "" : owner.distribution() + "-" + owner.release();
    return text(
        owner.type(),
        owner.distribution(),
        owner.name(),
        owner.version(),
        Map.of("arch", owner.arch(), "distro", distro));
  }

  static String generic(String name, String version) {
    return text("generic", null, name, version, Map.of());
  }

  private static String text(
      String type,
      @Nullable String namespace,
      String name,
      String version,
      Map<String, String> facts) {
    TreeMap<String, String> qualifiers = new TreeMap<>(facts);
    qualifiers.values().removeIf(String::isEmpty);
    try {
      return new PackageURL(
              type,
              namespace,
              name,
              version.isEmpty() ? null : version,
              qualifiers.isEmpty() ? null : qualifiers,
              null)
          .canonicalize();
    } catch (MalformedPackageURLException noName) {
      return "pkg:generic/unnamed";
    }
  }
}
