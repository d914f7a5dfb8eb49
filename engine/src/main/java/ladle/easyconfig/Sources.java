package ladle.easyconfig;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import ladle.easyconfig.python.Py;
import ladle.model.Action;
import ladle.model.Download;
import ladle.model.Sha256;
import ladle.model.Source;
import ladle.model.Value;
import org.jspecify.annotations.Nullable;

/** Adds a part's sources and patches to the recipe, and settles where its commands run. */
final class Sources {
  /** Where an archive waits that the file wants unpacked by a command. */
  private static final String WAITING = ".archives";

  private static final String FIND_ROOT =
      """
      while set -- * && [ $# = 1 ] && [ -d "$1" ]; do cd "$1"; done; pwd""";
  private static final String FIND_START =
      """
      if [ ! -e "$1/$2" ] && [[ $1 = *"${2%/}" ]]; then echo "$1"; else echo "$1/$2"; fi""";

  private final Part part;
  private final Parameters parameters;
  private final Templates templates;
  private final Checksums checksums;
  private final Value buildFolder;
  private final boolean main;

  private Sources(Part part) {
    this.part = part;
    parameters = part.parameters();
    templates = part.templates();
    checksums = new Checksums(part);
    buildFolder = part.root();
    main = part.kind() == Part.Kind.MAIN;
  }

  static void add(Part part) {
    new Sources(part).addAll();
  }

  private void addAll() {
    List<Py.Dict> listed = listed();
    boolean inPrefix = buildFolder instanceof Value.Prefix;
    // Where the first source lands is only known if nothing was unpacked before it.
    boolean byCommand =
        !listed.isEmpty()
            && !isCopied(listed.get(0))
            && (inPrefix || listed.get(0).get("extract_cmd").truth() || hasUnpackOptions());
    String stem = part.whole().uniqueName(part.name());
    String folder = part.kind() == Part.Kind.EXTENSION ? "extensions/" + stem : ".";
    Value root = buildFolder;
    for (int i = 0; i < listed.size(); i++) {
      String name = i == 0 ? stem : part.whole().uniqueName(stem);
      Value place = addSource(name, listed.get(i), i, folder, byCommand);
      root = i == 0 && part.kind() != Part.Kind.COMPONENT ? place : root;
    }
    if (listed.isEmpty() && part.kind() == Part.Kind.EXTENSION) {
      root = part.late("%(start_dir)s");
    }
    part.place(root, start(root, stem));
    new Patches(part, checksums, listed.size()).add();
  }

  /** Each source as a dictionary, whichever way it was written. */
  private List<Py.Dict> listed() {
    List<Py> entries = parameters.list(parameters.isSet("sources") ? "sources" : "data_sources");
    if (part.kind() == Part.Kind.EXTENSION && (entries.isEmpty() || parameters.isSet("nosource"))) {
      boolean none = parameters.isSet("nosource") || part.version().isEmpty();
      entries =
          none
              ? List.of()
              : List.of(Py.of(parameters.text("source_tmpl", "%(name)s-%(version)s.tar.gz")));
    }
    List<Py.Dict> listed = new ArrayList<>();
    for (Py entry : entries) {
      Py.Dict source = entry instanceof Py.Dict given ? given : new Py.Dict();
      List<Py> fields = entry instanceof Py.Dict ? List.of() : Parameters.items(entry);
      for (int i = 0; i < Math.min(2, fields.size()); i++) {
        source.entries().put(Py.of(i == 0 ? "filename" : "extract_cmd"), fields.get(i));
      }
      if (!(source.get("filename") instanceof Py.Str)) {
        throw parameters.wrong("sources", "a file name, or a dictionary with 'filename',", entry);
      }
      listed.add(source);
    }
    return listed;
  }

  /** Returns where the source's content will be. */
  private Value addSource(String name, Py.Dict entry, int index, String folder, boolean byCommand) {
    Download download = download(entry, index);
    boolean copied = isCopied(entry);
    boolean waits = !copied && (byCommand || entry.get("extract_cmd").truth());
    Source.Unpack unpack =
        copied || waits
            ? Source.Unpack.COPY
            : stripsTop() ? Source.Unpack.STRIP_TOP : Source.Unpack.KEEP_TOP;
    String into = waits ? WAITING : folder;
    if (download.git() != null && unpack == Source.Unpack.KEEP_TOP) {
      Py.Dict git = parameters.dict("sources", entry.get("git_config"));
      into =
          folder
              + "/"
              + templates.early(
                  git.get(git.get("clone_into").truth() ? "clone_into" : "repo_name").str());
      unpack = Source.Unpack.STRIP_TOP;
    }
    Source source = new Source(name, List.of(download), into, unpack, !main);
    part.sources().add(source);
    part.whole().recipe().sources.add(source);
    Value place = folder.equals(".") ? buildFolder : buildFolder.resolve(folder);
    if (copied && buildFolder instanceof Value.Prefix) {
      part.preparation()
          .add(
              new Action.Copy(
                  List.of(new Value.BuildDir().resolve(into + "/" + download.fileName())),
                  place.resolve("")));
    }
    if (!waits) {
      return copied ? place : new Value.SourceRoot(name);
    }
    templates.define("archive", new Value.BuildDir().resolve(WAITING + "/" + download.fileName()));
    for (Action action :
        part.run(extractCommand(entry, download.fileName()), parameters.text("unpack_options"))) {
      part.preparation().add(Shell.in(place, action));
    }
    return index > 0
        ? place
        : capture(name + "-root", place, Shell.helper("find-root", FIND_ROOT, List.of()));
  }

  private String extractCommand(Py.Dict entry, String fileName) {
    if (entry.get("extract_cmd").truth()) {
      return parameters.text("sources", entry.get("extract_cmd")).replace("%s", "%(archive)s");
    }
    if (fileName.matches("(?i).*\\.(tar(\\.\\w+)?|g?tgz|txz|tbz2?|tb2)")) {
      return "tar xf %(archive)s";
    }
    return fileName.endsWith(".zip") ? "unzip -qq %(archive)s" : "cp %(archive)s .";
  }

  private boolean isCopied(Py.Dict entry) {
    Easyblock block = part.block();
    if (block != null && block.isPython() && !block.isBundle()) {
      return !parameters.flag(
          "unpack_sources", !templates.early(entry.get("filename").str()).endsWith(".whl"));
    }
    return main
        && (block == Easyblock.BINARY || block == Easyblock.JAR)
        && !parameters.isSet("extract_sources");
  }

  private boolean stripsTop() {
    return parameters.text("unpack_options").strip().equals("--strip-components=1");
  }

  private boolean hasUnpackOptions() {
    return parameters.isSet("unpack_options") && !stripsTop();
  }

  private Download download(Py.Dict entry, int index) {
    String written = templates.early(entry.get("filename").str());
    boolean located = written.startsWith("/") || written.contains("://");
    String fileName = located || leadsUp(written) ? Checksums.baseName(written) : written;
    List<Sha256> digests = checksums.of(index, written);
    Py.Dict git = parameters.dict("sources", entry.get("git_config"));
    Download.Git commit = new Download.Git(templates.early(git.get("commit").str()));
    if (git.truth() && commit.isPinned()) {
      // The file's checksum is of an archive that EasyBuild packs; the commit pins as much.
      String url = templates.early(join(git.get("url").str(), git.get("repo_name").str() + ".git"));
      return new Download(fileName, List.of(url), List.of(), commit, null, List.of());
    }
    Py renamed = entry.get("download_filename");
    List<String> urls =
        located || git.truth()
            ? located ? List.of(written) : List.of()
            : urls(entry, renamed.truth() ? templates.early(renamed.str()) : written);
    String keptAt = located ? null : keptAt(entry, written);
    return new Download(
        fileName, urls, digests, null, null, List.of(), keptAt, instructions(entry));
  }

  private static boolean leadsUp(String path) {
    return ("/" + path).contains("/../");
  }

  private @Nullable String keptAt(Py.Dict entry, String written) {
    Py other = entry.get("alt_location");
    if (!other.truth()) {
      return leadsUp(written) ? written : null;
    }
    String name = templates.early(other.str());
    return "../../" + name.toLowerCase(Locale.ROOT).charAt(0) + "/" + name + "/" + written;
  }

  private @Nullable String instructions(Py.Dict entry) {
    Py own = entry.get("download_instructions");
    Py text = own.truth() ? own : parameters.get("download_instructions");
    return text.truth() ? templates.prose(text.str()) : null;
  }

  private List<String> urls(Py.Dict entry, String remoteName) {
    List<Py> bases = new ArrayList<>(Parameters.items(entry.get("source_urls")));
    bases.addAll(parameters.list("source_urls"));
    Parameters top = part.whole().file().parameters();
    bases.addAll(main ? List.of() : top.list("source_urls"));
    Easyblock block = part.block();
    if (bases.isEmpty() && block != null && block.isPython()) {
      bases.add(Py.of(Constants.PYPI));
    }
    List<String> urls = new ArrayList<>(bases.size());
    if (bases.isEmpty() || leadsUp(remoteName)) {
      // EasyBuild looks beside the file too, which is where sites keep sources of their own.
      urls.add(parameters.file().resolveSibling(remoteName).toString());
    }
    for (Py base : bases) {
      // A pair is what stands before and after the file's name.
      List<Py> around = base instanceof Py.Seq pair && pair.truth() ? pair.items() : List.of(base);
      String folder = throughIndex(templates.prose(around.get(0).str()));
      String url = join(folder, remoteName) + (around.size() > 1 ? "/" + around.get(1).str() : "");
      if (!urls.contains(url)) {
        urls.add(url);
      }
      if (folder.startsWith("pypi:")
          && remoteName.startsWith(part.name())
          && part.name().contains("-")) {
        urls.add(
            join(
                folder,
                part.name().replace('-', '_') + remoteName.substring(part.name().length())));
      }
    }
    return urls;
  }

  /** PyPI's folders by project, spelt out, go through the site's index as PYPI_SOURCE does. */
  private static String throughIndex(String folder) {
    if (!folder.contains("://pypi.") || !folder.contains("/packages/source/")) {
      return folder;
    }
    String[] names = folder.split("/");
    return "pypi:" + names[names.length - 1];
  }

  private static String join(String folder, String name) {
    return folder.endsWith("/") || folder.endsWith("=") ? folder + name : folder + "/" + name;
  }

  private Value start(Value root, String stem) {
    String written = parameters.text("start_dir");
    if (written.isEmpty()) {
      return root;
    }
    Value start = part.path(root, written);
    // EasyBuild also takes a start_dir that only repeats the name of the archive's top folder.
    if (main
        && !part.sources().isEmpty()
        && part.late(written) instanceof Value.Text folder
        && !folder.text().startsWith("/")) {
      String lower = folder.text().toLowerCase(Locale.ROOT);
      if (lower.contains(part.name().toLowerCase(Locale.ROOT)) || lower.contains(part.version())) {
        return capture(
            stem + "-start",
            buildFolder,
            Shell.helper("find-start", FIND_START, List.of(root, folder)));
      }
    }
    return start;
  }

  private Value capture(String name, Value directory, Action.Run command) {
    part.preparation().add(new Action.Run(command.argv(), directory, null, null, List.of(), name));
    return new Value.Captured(name);
  }
}
