package ladle.authoring;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import ladle.build.source.Unpacker;
import ladle.fetch.Fetched;
import ladle.fetch.Fetcher;
import ladle.fetch.Urls;
import ladle.fs.Deletion;
import ladle.model.Download;
import ladle.model.Failure;
import ladle.model.Names;
import ladle.model.Sha256;
import ladle.model.Source;

/** Writes a first recipe for a URL, from what its name and its content tell. */
public final class RecipeDrafter {
  /** A recipe's text, and what went into it. */
  public record Draft(
      String name, String version, Sha256 sha256, String buildSystem, String text) {}

  private static final Pattern DESCRIPTION =
      Pattern.compile(
          "(?is)\\bproject\\s*\\([^)]*?\\bDESCRIPTION\\s+\"([^\"\\n$]+)\"|\\ndescription = \"([^\"\\n]+)\"");

  private final Fetcher fetcher;
  private final Path scratch;

  /** Sources are unpacked for a look under {@code scratch}. */
  public RecipeDrafter(Fetcher fetcher, Path scratch) {
    this.fetcher = fetcher;
    this.scratch = scratch;
  }

  /** An empty name or version is guessed. */
  public Draft draft(String url, String name, String version) {
    List<String> segments = new ArrayList<>(Urls.segments(url));
    // SourceForge's links end in /download.
    if (segments.size() > 1 && segments.get(segments.size() - 1).equals("download")) {
      segments.remove(segments.size() - 1);
    }
    String fileName =
        segments.isEmpty() ? "download" : segments.get(segments.size() - 1).replace('/', '_');
    Fetched fetched =
        fetcher.fetchOnTrust(
            name.isEmpty() ? "new" : name, Download.of(fileName, List.of(url), List.of()));
    try {
      Path folder = Files.createTempDirectory(Files.createDirectories(scratch), ".new-");
      try {
        Source whole =
            new Source(
                "source",
                fetched.source().downloads(),
                ".",
                fileName.endsWith(".whl") ? Source.Unpack.COPY : Source.Unpack.KEEP_TOP);
        Path root =
            Unpacker.unpack(
                new Fetched(whole, fetched.download(), fetched.file(), fetched.used()), folder);
        NameAndVersion fromTop =
            NameAndVersion.of(root.equals(folder) ? "" : root.getFileName().toString());
        NameAndVersion fromFile = NameAndVersion.of(fileName);
        int archive = segments.indexOf("archive");
        NameAndVersion known =
            new NameAndVersion(name, version)
                .or(
                    fromFile.version().isEmpty() && !fromTop.version().isEmpty()
                        ? fromTop
                        : fromFile)
                .or(fromTop)
                .or(new NameAndVersion(archive > 0 ? segments.get(archive - 1) : "", ""));
        return write(requireComplete(known, fileName), url, fetched, root);
      } finally {
        Deletion.tree(folder);
      }
    } catch (IOException e) {
      throw Failure.io("look into " + fileName + " in " + scratch, e);
    }
  }

  private static NameAndVersion requireComplete(NameAndVersion known, String fileName) {
    if (known.name().isEmpty() || known.version().isEmpty()) {
      String lacking = known.name().isEmpty() ? "name" : "version";
      throw Failure.request("cannot tell the package's " + lacking + " from " + fileName)
          .withFix("give it with --" + lacking);
    }
    Names.requirePlain("a package's name; give one with --name", known.name());
    Names.requirePlain("a version; give one with --version", known.version());
    return known;
  }

  private static Draft write(NameAndVersion known, String url, Fetched fetched, Path root) {
    String fileName = fetched.download().fileName();
    String inside =
        Stream.of("", "src", "source")
            .filter(each -> Files.isDirectory(root.resolve(each), LinkOption.NOFOLLOW_LINKS))
            .filter(each -> BuildSystem.of(root.resolve(each)) != BuildSystem.NONE)
            .findFirst()
            .orElse("");
    Path folder = root.resolve(inside);
    boolean wheel = fileName.endsWith(".whl");
    BuildSystem system = wheel ? BuildSystem.PIP : BuildSystem.of(folder);
    Sha256 sha256 = fetched.used().sha256();
    String text =
        """
        recipe '%s', '%s'
        %s

        %ssource(%s,
            %ssha256: '%s')

        %s"""
            .formatted(
                known.name(),
                known.version(),
                about(folder),
                inside.isEmpty() ? "" : "def root = ",
                withVersion(Urls.withoutLogin(url), known.version()),
                (wheel ? "unpack: false, " : "")
                    + (url.replaceFirst("[?#].*", "").endsWith("/" + fileName)
                        ? ""
                        : "saveAs: " + withVersion(fileName, known.version()) + ", "),
                sha256,
                StageText.of(
                    system,
                    folder,
                    inside.isEmpty() ? "" : "from: root / '" + inside + "'",
                    known.name()));
    return new Draft(known.name(), known.version(), sha256, system.label(), text);
  }

  private static String about(Path folder) {
    Matcher stated =
        DESCRIPTION.matcher(
            BuildSystem.textOf(folder.resolve("CMakeLists.txt"))
                + BuildSystem.textOf(folder.resolve("pyproject.toml")));
    return stated.find()
        ? "about \"" + escaped(Objects.requireNonNullElse(stated.group(1), stated.group(2))) + "\""
        : "// about 'What it is', homepage: 'https://...', license: 'SPDX-ID'";
  }

  /** A Groovy string in which the version, outside the host's name, is a reference. */
  private static String withVersion(String text, String version) {
    String path = text.replaceFirst("^\\w+://[^/]*", "");
    return "\""
        + escaped(text.substring(0, text.length() - path.length()))
        + escaped(path)
            .replaceAll(
                "(?<=^|[-_/vV])" + Pattern.quote(version) + "(?!\\.?\\d)",
                Matcher.quoteReplacement("${version}"))
        + "\"";
  }

  private static String escaped(String text) {
    return text.replaceAll("[\\\\\"$]", "\\\\$0").replaceAll("\\p{Cntrl}", " ");
  }
}
