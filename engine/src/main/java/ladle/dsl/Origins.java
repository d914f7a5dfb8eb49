package ladle.dsl;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import ladle.dsl.language.Argument;
import ladle.dsl.language.Call;
import ladle.dsl.language.WordTable;
import ladle.model.Download;
import ladle.model.Names;
import ladle.model.Source;

/** The helpers that know where the big hosts keep their files. */
final class Origins {
  static final WordTable<Origins> WORDS =
      new WordTable<Origins>()
          .gives("gnu", (it, call) -> it.offer(call, it.gnu(call)))
          .gives("github", (it, call) -> it.offer(call, it.github(call)))
          .gives("pypi", (it, call) -> it.offer(call, it.pypi(call)))
          .gives("git", (it, call) -> it.offer(call, git(call)))
          .gives("conda", (it, call) -> it.offer(call, conda(call)));

  private final Draft draft;

  Origins(Draft draft) {
    this.draft = draft;
  }

  /** On a line of its own, a helper declares the source. */
  private Object offer(Call call, Origin plain) {
    Origin origin = new Origin(Sources.amended(plain.download(), call), plain.unpack());
    return call.standsAlone() ? draft.sources().add(origin, call) : origin;
  }

  private String version(Call call, int index) {
    return call.at(index, "version").map(Argument::text).orElse(draft.recipe().version);
  }

  private static String ending(Call call) {
    String ending = call.text("ext", "tar.gz");
    return ending.startsWith(".") ? ending : "." + ending;
  }

  private Origin gnu(Call call) {
    call.allows("version", "ext", "sha256", "saveAs")
        .takes(0, 2, "gnu('m4', \"m4-${version}.tar.xz\")");
    String first =
        call.size() == 0 ? draft.recipe().name.toLowerCase(Locale.ROOT) : call.get(0).text();
    String second = version(call, 1);
    String path;
    if (call.size() == 1 && first.contains(".t")) {
      path = first.contains("/") ? first : first.replaceFirst("-\\d.*", "") + "/" + first;
    } else if (second.contains(".t")) {
      path = first + "/" + second;
    } else {
      path = first + "/" + first + "-" + second + ending(call);
    }
    // GCC alone keeps each release in a folder of its own.
    path = path.replaceFirst("^gcc/(gcc-[\\d.]+)(\\.tar\\.\\w+)$", "gcc/$1/$1$2");
    return Origin.of(
        Origin.fileNameOf(path),
        List.of("https://ftp.gnu.org/gnu/" + path, "https://ftpmirror.gnu.org/gnu/" + path));
  }

  private Origin github(Call call) {
    String usage = "github('OWNER/PROJECT', tag: \"v${version}\")";
    call.allows("tag", "commit", "asset", "sha256", "saveAs").takes(1, 3, usage);
    boolean joined = call.get(0).text().contains("/");
    String repository =
        joined
            ? call.get(0).text()
            : call.get(0).text() + "/" + call.require(1, usage, "project").text();
    String project = repository.substring(repository.indexOf('/') + 1);
    String site = "https://github.com/" + repository;
    Optional<String> commit = call.named("commit").map(Argument::text);
    if (commit.isPresent()) {
      return Origin.of(
          project + "-" + shortened(commit.get()) + ".tar.gz",
          List.of(site + "/archive/" + commit.get() + ".tar.gz"));
    }
    String tag =
        call.at(joined ? 1 : 2, "tag").map(Argument::text).orElse("v" + draft.recipe().version);
    Optional<String> asset = call.named("asset").map(Argument::text);
    if (asset.isPresent()) {
      return Origin.of(
          asset.get(), List.of(site + "/releases/download/" + tag + "/" + asset.get()));
    }
    String label = tag.replaceFirst("^v(?=\\d)", "").replace('/', '-');
    String stem = label.startsWith(project + "-") ? label : project + "-" + label;
    return Origin.of(stem + ".tar.gz", List.of(site + "/archive/refs/tags/" + tag + ".tar.gz"));
  }

  private Origin pypi(Call call) {
    call.allows("version", "ext", "file", "sha256", "saveAs")
        .takes(0, 2, "pypi('NAME', 'VERSION')");
    String project =
        call.size() == 0 ? draft.recipe().name.toLowerCase(Locale.ROOT) : call.get(0).text();
    Names.requirePlain("a project's name", project);
    String file = call.text("file", project + "-" + version(call, 1) + ending(call));

    return Origin.of(file, List.of("pypi:" + project + "/" + file));
  }

  private static Origin git(Call call) {
    String usage = "git('https://example.org/tool.git', commit: '…')";
    call.allows("commit", "tag", "sha256", "saveAs").takes(1, 2, usage);
    String url = call.get(0).text();
    String revision = call.require(1, usage, "commit", "tag").text();
    String project = url.replaceFirst("(/?\\.git)?/*$", "").replaceFirst(".*[/:]", "");
    String file = project + "-" + shortened(revision).replace('/', '-') + ".tar";
    return new Origin(
        new Download(file, List.of(url), List.of(), new Download.Git(revision), null, List.of()),
        Source.Unpack.STRIP_TOP);
  }

  private static Origin conda(Call call) {
    String usage = "conda('linux-64/NAME-VERSION-BUILD.conda')";
    String path = call.allows("sha256", "saveAs").takes(1, 1, usage).get(0).text();
    if (!path.matches("[\\w-]+/[^/]+\\.(conda|tar\\.bz2)")) {
      throw call.get(0)
          .mistake("'" + path + "' is not a conda package's folder and file", "write " + usage);
    }
    String file = path.substring(path.indexOf('/') + 1);

    List<String> urls = List.of("conda-forge:" + path);
    return new Origin(Download.of(file, urls, List.of()), Source.Unpack.KEEP_TOP);
  }

  private static String shortened(String revision) {
    return revision.matches("\\p{XDigit}{40,}") ? revision.substring(0, 12) : revision;
  }
}
