package ladle.dsl;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import ladle.catalog.Templates;
import ladle.dsl.language.Argument;
import ladle.dsl.language.Call;
import ladle.dsl.language.Late;
import ladle.dsl.language.Library;
import ladle.dsl.language.Vocabulary;
import ladle.dsl.language.WordTable;
import ladle.model.Download;
import ladle.model.Names;
import ladle.model.Patch;
import ladle.model.Sha256;
import ladle.model.Source;
import ladle.model.Value;
import org.jspecify.annotations.Nullable;

/** A recipe's sources and patches. */
final class Sources {
  private static final String USAGE = "source 'https://…', or source('NAME', 'https://…')";

  private final Draft draft;
  private final List<Source> sources = new ArrayList<>();
  private final List<Supplier<Patch>> patches = new ArrayList<>();
  private final Set<String> patchesOfKinds = new HashSet<>();
  private boolean absenceRelied;

  Sources(Draft draft) {
    this.draft = draft;
  }

  /** Where steps run unless they say otherwise. */
  Value firstRoot() {
    KindRun kind = draft.kinds().current();
    if (kind != null) {
      return kind.subject.start();
    }
    relyOnOrder();
    return sources.isEmpty() ? new Value.BuildDir() : new Value.SourceRoot(sources.get(0).name());
  }

  /** Notes that steps count on there being no source, if there is none yet. */
  void relyOnOrder() {
    absenceRelied |= sources.isEmpty();
  }

  List<Source> all() {
    return sources;
  }

  Optional<Source> named(String name) {
    return sources.stream().filter(source -> source.name().equals(name)).findFirst();
  }

  Object declare(Call call) {
    call.allows("sha256", "saveAs", "into", "inner", "unpack", "name", "url");
    List<Argument> given = new ArrayList<>(call.from(0));
    call.named("url").ifPresent(urls -> given.addAll(urls.items()));
    String name = call.named("name").map(Argument::text).orElse(null);
    if (given.size() > 1 && given.get(0).data() instanceof String first && !first.contains("/")) {
      name = first;
      given.remove(0);
    }
    if (given.isEmpty()) {
      throw call.mistake("source lacks its URL", "write " + USAGE);
    }
    Origin origin = origin(given, call);
    return add(name, origin, call);
  }

  Object add(Origin origin, Call call) {
    return add(null, origin, call);
  }

  private Object add(@Nullable String stated, Origin origin, Call call) {
    refuseInKind(call);
    if (absenceRelied) {
      throw call.mistake("this source comes after the steps that would build it", "move it up");
    }
    String name = stated != null ? stated : nameFor(origin.download().fileName());
    List<Download> downloads = new ArrayList<>(List.of(origin.download()));
    call.block().ifPresent(block -> draft.run(blockWords(downloads, name), block));
    Source source = new Source(name, downloads, call.text("into", name), unpackOf(call, origin));
    for (Source other : sources) {
      if (other.name().equals(name)) {
        throw call.mistake(
            "two sources are named '" + name + "'", "name this one: source('NAME', …)");
      } else if (other.downloads().get(0).fileName().equals(origin.download().fileName())
          && !isSameFile(other.downloads().get(0), origin.download())) {
        throw call.mistake(
            "two sources have the file name " + origin.download().fileName(),
            "add saveAs: 'another-name.tar.gz'");
      }
    }
    sources.add(source);
    return new Late(new Value.SourceRoot(name));
  }

  private static boolean isSameFile(Download one, Download other) {
    return one.urls().equals(other.urls())
        || (!one.checksums().isEmpty() && one.checksums().equals(other.checksums()));
  }

  /** Unless it names a folder, it goes where a .eb file's would, under its own top folder. */
  Source placeAsExtension(Source source) {
    if (!source.into().equals(source.name())) {
      return source;
    }
    boolean keepsTop =
        source.unpack() == Source.Unpack.STRIP_TOP && source.downloads().get(0).git() == null;
    Source placed =
        new Source(
            source.name(),
            source.downloads(),
            "extensions/" + source.name(),
            keepsTop ? Source.Unpack.KEEP_TOP : source.unpack());
    sources.set(sources.indexOf(source), placed);
    return placed;
  }

  /**
   * One that a kind has written as a .eb file would. Its checksum is in the recipe's checksum file.
   */
  Source addForKind(Argument entry, String into, Templates templates) {
    Map<String, Argument> fields = entry.entries();
    String file = templates.early(requireNonNull(fields.get("filename")).text());
    String name = file.replaceAll("[^\\w.+-]", "_");
    if (named(name).isEmpty()) {
      sources.add(
          fields.containsKey("git_config")
              ? cloned(name, file, fields.get("git_config").entries(), into)
              : new Source(
                  name,
                  List.of(Download.of(file, urlsOf(fields, file, templates), List.of())),
                  into,
                  Source.Unpack.KEEP_TOP));
    }
    return named(name).orElseThrow();
  }

  private static List<String> urlsOf(
      Map<String, Argument> fields, String file, Templates templates) {
    String remote =
        fields.containsKey("download_filename") ? fields.get("download_filename").text() : file;
    return Stream.ofNullable(fields.get("source_urls"))
        .flatMap(urls -> urls.texts().stream())
        .map(base -> templates.early(base.replaceFirst("/?$", "/") + remote))
        .toList();
  }

  private static Source cloned(String name, String file, Map<String, Argument> git, String into) {
    UnaryOperator<String> field = key -> git.containsKey(key) ? git.get(key).text() : "";
    String url = field.apply("url") + "/" + field.apply("repo_name") + ".git";
    Download download =
        new Download(
            file,
            List.of(url),
            List.of(),
            new Download.Git(field.apply("commit")),
            null,
            List.of());
    return new Source(
        name, List.of(download), into + "/" + Names.withoutTar(file), Source.Unpack.STRIP_TOP);
  }

  void patchForKind(String name, String source) {
    if (patchesOfKinds.add(name)) {
      patches.add(() -> new Patch(name, source, ".", null, null));
    }
  }

  private void refuseInKind(Call call) {
    if (draft.kinds().current() != null) {
      throw call.mistake(
          "a kind has no sources or patches of its own",
          "list them in the file that uses it, take them from a parameter with addSources or addPatches, or edit files with substitute");
    }
  }

  private String nameFor(String fileName) {
    if (sources.isEmpty()) {
      return draft.recipe().name;
    }
    String stem = fileName.replaceFirst("([-_]v?\\d|\\.).*", "").replaceAll("[^\\w+-]|^-", "_");
    return stem.isEmpty() || named(stem).isPresent() ? "source-" + (sources.size() + 1) : stem;
  }

  private static Source.Unpack unpackOf(Call call, Origin origin) {
    Optional<Argument> unpack = call.named("unpack");
    if (unpack.isEmpty()) {
      return origin.unpack();
    } else if (unpack.get().data() instanceof Boolean wanted) {
      return wanted ? Source.Unpack.STRIP_TOP : Source.Unpack.COPY;
    }
    unpack.get().oneOf("a way to unpack", List.of("keepTop"));
    return Source.Unpack.KEEP_TOP;
  }

  /** One file at several addresses. */
  private Origin origin(List<Argument> addresses, Call call) {
    List<Origin> origins =
        addresses.stream().map(it -> it.placing(() -> origin(it, call))).toList();
    Download first = origins.get(0).download();
    List<String> urls = origins.stream().flatMap(it -> it.download().urls().stream()).toList();
    Download all =
        new Download(
            first.fileName(), urls, first.checksums(), first.git(), first.inner(), List.of());
    return new Origin(amended(all, call), origins.get(0).unpack());
  }

  private Origin origin(Argument address, Call call) {
    if (address.data() instanceof Origin ready) {
      return ready;
    }
    String text = address.text().strip();
    boolean isUrl = text.matches("(?s)\\w+://.*|(pypi|conda-forge):.*");
    String url =
        isUrl
            ? text
            : Library.guarded(() -> draft.reading().file().resolveSibling(text))
                .normalize()
                .toString();
    String fileName =
        call.named("saveAs")
            .map(Argument::text)
            .orElseGet(() -> isUrl ? Origin.fileNameOf(url) : url.replaceFirst(".*/", ""));
    if (fileName.isEmpty()) {
      throw address.mistake("this URL names no file", "add saveAs: 'NAME.tar.gz'");
    }
    return Origin.of(fileName, List.of(url));
  }

  /** The download with what a call's named arguments say of it. */
  static Download amended(Download download, Call call) {
    String fileName = call.text("saveAs", download.fileName());
    if (fileName.contains("/")) {
      throw call.mistake(
          "'" + fileName + "' cannot be a source's file name", "leave out the folders");
    }
    return new Download(
        fileName,
        download.urls(),
        call.named("sha256").map(Argument::checksums).orElse(download.checksums()),
        download.git(),
        call.named("inner")
            .map(it -> Names.requireInside("an inner archive", it.text()))
            .orElse(download.inner()),
        download.patches());
  }

  Vocabulary blockWords(List<Download> downloads, String source) {
    return new WordTable<Sources>()
        .does(
            "debian alternative",
            (sources, call) -> downloads.add(sources.alternative(call, source)))
        .does("patch", (sources, call) -> sources.patch(call, source))
        .on(this, "inside source(…) { }");
  }

  private Download alternative(Call call, String source) {
    call.allows("sha256", "inner", "patch", "patches", "saveAs")
        .takes(1, Call.MANY, call.name() + " 'NAME_VERSION.orig.tar.xz', patch: '…'");
    boolean isFileName = call.get(0).data() instanceof String text && !text.contains("/");
    Download it =
        isFileName
            ? amended(Download.of(call.get(0).text(), List.of(), List.of()), call)
            : origin(call.from(0), call).download();
    List<Patch> own =
        call.named("patch", "patches").map(Argument::texts).orElse(List.of()).stream()
            .map(name -> new Patch(name, source, ".", null, null))
            .toList();
    return new Download(it.fileName(), it.urls(), it.checksums(), it.git(), it.inner(), own);
  }

  /** The patch's source is looked up at the end, since it may be declared further down. */
  void patch(Call call, @Nullable String enclosingSource) {
    boolean forFile = draft.description() != null && draft.rules().amending() != null;
    if (!forFile) {
      refuseInKind(call);
    }
    call.allows("in", "dir", "level", "strip", "sha256", "byStep")
        .takes(1, Call.MANY, "patch 'what-it-fixes.patch'");
    Integer level = call.named("level", "strip").map(Argument::count).orElse(null);
    Sha256 digest =
        call.named("sha256").flatMap(it -> it.checksums().stream().findFirst()).orElse(null);
    boolean byStep = forFile || call.truth("byStep", false);
    String folder = Names.requireInside("a patch's folder", call.text("dir", "."));
    for (Argument file : call.from(0)) {
      String name = file.placing(() -> Names.requireInside("a patch's name", file.text()));
      patches.add(
          () ->
              new Patch(
                  name,
                  enclosingSource != null
                      ? enclosingSource
                      : byStep && sources.isEmpty() ? "" : target(call),
                  folder,
                  level,
                  digest,
                  byStep));
    }
  }

  private String target(Call patch) {
    Optional<Argument> stated = patch.named("in");
    if (sources.isEmpty()) {
      throw patch.mistake("there is no source to patch", "add " + USAGE);
    } else if (stated.isEmpty()) {
      return sources.get(0).name();
    }
    return find(stated.get()).name();
  }

  /** By what {@code source} returned, or by name. */
  Source find(Argument stated) {
    String name =
        stated.data() instanceof Late late && late.value() instanceof Value.SourceRoot root
            ? root.source()
            : stated.text();
    return named(name)
        .or(
            () ->
                named(
                    stated.oneOf(
                        "the name of a source", sources.stream().map(Source::name).toList())))
        .orElseThrow();
  }

  void finish() {
    draft.recipe().sources.addAll(sources);
    patches.forEach(patch -> draft.recipe().patches.add(patch.get()));
  }
}
