package ladle.easyconfig;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ladle.catalog.Description;
import ladle.catalog.Shell;
import ladle.catalog.Subject;
import ladle.catalog.Templates;
import ladle.easyconfig.python.Py;
import ladle.model.Action;
import ladle.model.Download;
import ladle.model.Names;
import ladle.model.Sha256;
import ladle.model.Source;
import ladle.model.Value;
import org.jspecify.annotations.Nullable;

/** A part's sources and patches, and where its commands run. */
final class Sources {
  /** Where an archive waits that the file wants unpacked by a command. */
  private static final String WAITING = ".archives";

  private static final String FIND_ROOT =
      """
      while set -- * && [ $# = 1 ] && [ -d "$1" ]; do cd "$1"; done; pwd""";
  private static final String FIND_START =
      """
      if [ ! -e "$1/$2" ] && [[ $1 = *"${2%/}" ]]; then echo "$1"; else echo "$1/$2"; fi""";

  private static final Pattern STRIP = Pattern.compile("--strip(?:-components)?[= ](\\d{1,2})");

  private final FilePart part;
  private final Parameters parameters;
  private final Templates templates;
  private final Checksums checksums;
  private final Value buildFolder;
  private final boolean main;
  private final List<Py.Dict> listed;
  private final String stem;
  private final String folder;

  /** The folders of those that a kind added, by their sources' names. */
  private final Map<String, String> added = new HashMap<>();

  /** Of each file name, the first. */
  private final Map<String, Subject.Archive> byFile = new HashMap<>();

  private final Set<String> additions = new HashSet<>();

  /** Where the first source lands is then only known once a step has unpacked it. */
  private boolean byStep;

  final List<Subject.Archive> archives = new ArrayList<>();
  Value root;
  Value start;

  Sources(FilePart part) {
    this.part = part;
    parameters = part.parameters();
    templates = part.templates();
    checksums = new Checksums(part);
    buildFolder = templates.late("%(builddir)s");
    main = part.role() == Subject.Role.PACKAGE;
    listed = listed();
    stem = part.whole().uniqueName(part.name());
    folder = part.role() == Subject.Role.EXTENSION ? "extensions/" + stem : ".";
    for (Py.Dict entry : listed) {
      name(entry, archives.isEmpty() ? stem : part.whole().uniqueName(stem));
    }
    findStart();
  }

  private Subject.Archive name(Py.Dict entry, String name) {
    int index = archives.size();
    String written = templates.early(entry.get("filename").str());
    Subject.Archive archive =
        new Subject.Archive(
            name, fileName(written), place(name), () -> checksums.of(index, written));
    archives.add(archive);
    byFile.putIfAbsent(archive.fileName(), archive);
    return archive;
  }

  void findStart() {
    byStep =
        !listed.isEmpty()
            && (buildFolder instanceof Value.Prefix
                || listed.get(0).get("extract_cmd").truth()
                || !List.of(0, 1).contains(stripped()));
    if (listed.isEmpty() || part.role() == Subject.Role.COMPONENT) {
      root = part.role() == Subject.Role.EXTENSION ? templates.late("%(start_dir)s") : buildFolder;
    } else {
      root = byStep ? new Value.Captured(stem + "-root") : new Value.SourceRoot(stem);
    }
    start =
        startMayRepeatRoot()
            ? new Value.Captured(stem + "-start")
            : templates.path(root, parameters.text("start_dir"));
    templates.define("start_dir", start);
  }

  /** A kind runs once for each pass, and only its first run adds anything. */
  List<Subject.Archive> add(List<Map<?, ?>> entries, String into) {
    boolean isNew = additions.add(into + entries);
    boolean hadNone = listed.isEmpty();
    List<Subject.Archive> result = new ArrayList<>();
    for (Map<?, ?> each : entries) {
      Py.Dict entry = (Py.Dict) PlainData.toPython(each);
      String file = fileName(templates.early(entry.get("filename").str()));
      Subject.Archive known = byFile.get(file);
      if (isNew) {
        // One that is listed twice still takes two places among the checksums.
        String name =
            known != null
                ? known.source()
                : listed.isEmpty() ? stem : part.whole().uniqueName(file);
        if (known == null && !into.equals(".")) {
          added.put(name, into);
        }
        listed.add(entry);
        name(entry, name);
      }
      result.add(byFile.get(file));
    }
    if (hadNone && !listed.isEmpty()) {
      findStart();
    }
    return result;
  }

  /** Adds the sources and patches, and returns the patches for the installation. */
  List<Action> addTo(Description.Inputs inputs, Set<String> packed) {
    Set<String> seen = new HashSet<>();
    for (int i = 0; i < listed.size(); i++) {
      if (seen.add(archives.get(i).source())) {
        addSource(inputs, i, packed.contains(archives.get(i).source()));
      }
      if (i == 0 && byStep && root instanceof Value.Captured captured) {
        inputs
            .preparation()
            .add(
                capture(
                    captured.name(), place(stem), Shell.helper("find-root", FIND_ROOT, List.of())));
      }
    }
    if (startMayRepeatRoot()) {
      List<Value> arguments = List.of(root, templates.late(parameters.text("start_dir")));
      inputs
          .preparation()
          .add(
              capture(
                  stem + "-start", buildFolder, Shell.helper("find-start", FIND_START, arguments)));
    }
    return new Patches(part, checksums, listed.size(), inputs).add();
  }

  boolean haveChecksums() {
    for (int i = 0; i < listed.size(); i++) {
      if (checksums.of(i, archives.get(i).fileName()).isEmpty()) {
        return false;
      }
    }
    return true;
  }

  private String folderOf(String source) {
    return added.getOrDefault(source, folder);
  }

  private Value place(String source) {
    return folderOf(source).equals(".") ? buildFolder : buildFolder.resolve(folderOf(source));
  }

  /** Each source as a dictionary, whichever way it was written. */
  private List<Py.Dict> listed() {
    List<Py> entries = parameters.list(parameters.isSet("sources") ? "sources" : "data_sources");
    if (part.role() == Subject.Role.EXTENSION
        && (entries.isEmpty() || parameters.isSet("nosource"))) {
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

  private void addSource(Description.Inputs inputs, int index, boolean copied) {
    Py.Dict entry = listed.get(index);
    String name = archives.get(index).source();
    Download download = download(entry, index);
    boolean waits = !copied && (byStep || entry.get("extract_cmd").truth());
    Source.Unpack unpack =
        copied || waits
            ? Source.Unpack.COPY
            : stripped() == 1 ? Source.Unpack.STRIP_TOP : Source.Unpack.KEEP_TOP;
    String into = waits ? WAITING : folderOf(name);
    boolean cloned =
        download.git() != null || (added.containsKey(name) && entry.get("git_config").truth());
    if (cloned && unpack == Source.Unpack.KEEP_TOP) {
      Py.Dict git = parameters.dict("sources", entry.get("git_config"));
      into =
          folderOf(name)
              + "/"
              + (added.containsKey(name) ? Names.withoutTar(download.fileName()) : topOf(git));
      unpack = Source.Unpack.STRIP_TOP;
    }
    inputs.sources().add(new Source(name, List.of(download), into, unpack, !main));
    Value archive = new Value.BuildDir().resolve(into + "/" + download.fileName());
    if (copied && buildFolder instanceof Value.Prefix) {
      inputs.preparation().add(new Action.Copy(List.of(archive), place(name).resolve("")));
    } else if (waits && !entry.get("extract_cmd").truth() && stripped() >= 0) {
      inputs.preparation().add(new Action.Unpack(name, place(name), stripped()));
    } else if (waits) {
      templates.define("archive", archive);
      for (Action action :
          part.run(
              extractCommand(entry, download.fileName())
                  + " "
                  + parameters.text("unpack_options"))) {
        inputs.preparation().add(Shell.in(place(name), action));
      }
    }
  }

  /** The file's own command, or the one that its unpack_options are written for. */
  private String extractCommand(Py.Dict entry, String fileName) {
    if (entry.get("extract_cmd").truth()) {
      return parameters.text("sources", entry.get("extract_cmd")).replace("%s", "%(archive)s");
    }
    if (fileName.matches("(?i).*\\.(tar(\\.\\w+)?|g?tgz|txz|tbz2?|tb2)")) {
      return "tar xf %(archive)s";
    }
    return fileName.endsWith(".zip") ? "unzip -qq %(archive)s" : "cp %(archive)s .";
  }

  /** How many leading folders unpack_options strips; negative if it says anything else. */
  private int stripped() {
    if (!parameters.isSet("unpack_options")) {
      return 0;
    }
    Matcher strip = STRIP.matcher(parameters.text("unpack_options").strip());
    return strip.matches() ? Integer.parseInt(strip.group(1)) : -1;
  }

  private static String fileName(String written) {
    return isLocated(written) || leadsUp(written) ? Checksums.baseName(written) : written;
  }

  private static boolean isLocated(String written) {
    return written.startsWith("/") || written.contains("://");
  }

  private Download download(Py.Dict entry, int index) {
    String written = templates.early(entry.get("filename").str());
    boolean located = isLocated(written);
    String fileName = fileName(written);
    List<Sha256> digests = checksums.of(index, written);
    Py.Dict git = parameters.dict("sources", entry.get("git_config"));
    Download.Git commit = new Download.Git(templates.early(git.get("commit").str()));
    if (git.truth() && commit.isPinned()) {
      if (git.get("keep_git_dir").truth()) {
        part.whole().objections().warn(parameters, "sources", "Ladle keeps no .git folder");
      }
      // The file's checksum is of an archive that EasyBuild packs; the commit pins as much.
      return new Download(fileName, List.of(urlOf(git)), List.of(), commit, null, List.of());
    }
    Py renamed = entry.get("download_filename");
    Download.Packing packing = located ? null : packing(git, fileName);
    List<String> urls;
    if (located) {
      urls = List.of(written);
    } else if (git.truth()) {
      urls = packing == null ? List.of() : List.of(urlOf(git));
    } else {
      urls = urls(entry, renamed.truth() ? templates.early(renamed.str()) : written);
    }
    String keptAt = located ? null : keptAt(entry, written);
    return new Download(
        fileName, urls, digests, null, null, List.of(), keptAt, instructions(entry), packing);
  }

  private String urlOf(Py.Dict git) {
    return templates.early(join(git.get("url").str(), git.get("repo_name").str() + ".git"));
  }

  private String topOf(Py.Dict git) {
    return templates.early(
        git.get(git.get("clone_into").truth() ? "clone_into" : "repo_name").str());
  }

  /** Null where EasyBuild's archive differs each time, so that only a copy of it can serve. */
  private Download.@Nullable Packing packing(Py.Dict git, String fileName) {
    if (!git.truth()
        || git.get("keep_git_dir").truth()
        || git.get("extra_config_params").truth()
        || !fileName.matches(".*\\.(tar|tar\\.xz|txz)")) {
      return null;
    }
    String revision =
        git.get("commit").truth() ? git.get("commit").str() : "refs/tags/" + git.get("tag").str();
    Py submodules = git.get("recurse_submodules");
    return new Download.Packing(
        templates.early(revision),
        Checksums.baseName(topOf(git)),
        git.get("recursive").truth(),
        submodules.truth() ? parameters.texts("sources", submodules) : List.of());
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

  List<String> urls(Py.Dict entry, String remoteName) {
    List<Py> bases = new ArrayList<>(Parameters.items(entry.get("source_urls")));
    bases.addAll(Parameters.items(parameters.written("source_urls")));
    bases.addAll(
        main
            ? List.of()
            : Parameters.items(part.whole().file().parameters().written("source_urls")));
    if (bases.isEmpty()) {
      bases.addAll(Parameters.items(parameters.presumed("source_urls")));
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

  /** EasyBuild also takes a start_dir that only repeats the name of the archive's top folder. */
  private boolean startMayRepeatRoot() {
    if (!main
        || listed.isEmpty()
        || !(templates.late(parameters.text("start_dir")) instanceof Value.Text written)) {
      return false;
    }
    String lower = written.text().toLowerCase(Locale.ROOT);
    return !lower.isEmpty()
        && !lower.startsWith("/")
        && (lower.contains(part.name().toLowerCase(Locale.ROOT)) || lower.contains(part.version()));
  }

  private static Action capture(String name, Value directory, Action.Run command) {
    return new Action.Run(command.argv(), directory, null, null, List.of(), name);
  }
}
