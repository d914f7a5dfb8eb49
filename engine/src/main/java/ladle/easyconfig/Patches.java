package ladle.easyconfig;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import ladle.catalog.Description;
import ladle.catalog.Shell;
import ladle.catalog.Subject;
import ladle.easyconfig.python.Py;
import ladle.model.Action;
import ladle.model.Download;
import ladle.model.Names;
import ladle.model.Patch;
import ladle.model.Requirement;
import ladle.model.Sha256;
import ladle.model.Source;
import ladle.model.Value;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Adds a part's patches, which EasyBuild also uses to copy files in and to mend installations. */
final class Patches {
  /**
   * A patch as the file lists it; {@code copy} means that it is no diff but a file to put there.
   */
  private record Listed(
      String name,
      String directory,
      @Nullable Integer level,
      boolean copy,
      String options,
      @Nullable String keptWith,
      List<String> urls) {
    /** Ladle's own patcher has no options, and reads only the recipe's files. */
    boolean needsGnuPatch() {
      return !copy && (!options.isEmpty() || !urls.isEmpty());
    }
  }

  private static final Pattern ARCHIVE = Pattern.compile("\\.(t?gz|bz2|xz|zip|tar)$");
  private static final String GNU_PATCH =
      """
 file=$1 levels=$2; shift 2
 diff() { case $file in *.gz) gzip -dc;; *.bz2) bzip2 -dc;; *.xz) xz -dc;; *) cat;; esac < "$file"; }
 for level in $levels; do
   if diff | patch -p$level --force --dry-run "$@" > /dev/null; then levels=$level; break; fi
 done
 diff | patch -p${levels%% *} --force "$@"\s""";

  private final FilePart part;
  private final Parameters parameters;
  private final Checksums checksums;
  private final Description.Inputs inputs;
  private int nextChecksum;

  Patches(FilePart part, Checksums checksums, int sources, Description.Inputs inputs) {
    this.part = part;
    this.parameters = part.parameters();
    this.checksums = checksums;
    this.inputs = inputs;
    this.nextChecksum = sources;
  }

  /** Returns the patches for the installation, applied after its post-install commands. */
  List<Action> add() {
    List<Listed> patches = listed("patches");
    // The engine patches before any step, so to keep the order, one patch by a step means all.
    boolean byStep =
        !(part.root() instanceof Value.SourceRoot)
            || inputs.preparation().size() > (part.start() instanceof Value.Captured ? 1 : 0);
    for (Listed patch : patches.stream().filter(each -> part.wantsPatch(each.name())).toList()) {
      byStep |=
          patch.copy()
              || !patch.options().isEmpty()
              || !patch.urls().isEmpty()
              || patch.directory().contains("..")
              || patch.directory().contains("%(")
              || patch.directory().startsWith("/");
    }
    for (Listed patch : patches) {
      if (!part.wantsPatch(patch.name())) {
        nextChecksum++;
        continue;
      }
      Value file = declare(patch, byStep);
      if (byStep) {
        inputs
            .preparation()
            .add(
                action(
                    patch,
                    file,
                    part.role() == Subject.Role.COMPONENT ? part.start() : part.root()));
      }
    }
    List<Action> late = new ArrayList<>();
    for (Listed patch : listed("postinstallpatches")) {
      late.add(action(patch, declare(patch, true), new Value.Prefix()));
    }
    return late;
  }

  /** Returns its file. */
  private Value declare(Listed patch, boolean byStep) {
    List<Sha256> digests = checksums.of(nextChecksum++, patch.name());
    if (patch.needsGnuPatch()) {
      inputs
          .requirements()
          .add(new Requirement.Os(Requirement.Kind.COMMAND, List.of("patch"), "patch", "patch"));
    }
    if (!patch.urls().isEmpty()) {
      String name = part.whole().uniqueName(patch.name());
      Download download = Download.of(patch.name(), patch.urls(), digests);
      inputs
          .sources()
          .add(new Source(name, List.of(download), ".patches", Source.Unpack.COPY, true));
      return new Value.SourceFile(name);
    }
    String source = inputs.sources().isEmpty() ? "" : inputs.sources().get(0).name();
    String directory = byStep || patch.directory().isEmpty() ? "." : patch.directory();
    inputs
        .patches()
        .add(
            new Patch(
                patch.name(),
                source,
                directory,
                patch.level(),
                pick(digests, patch.name()),
                byStep,
                patch.keptWith()));
    return new Value.RecipeFile(patch.name());
  }

  /** A patch has one checksum; of several, the one that the patch beside the file has. */
  private @Nullable Sha256 pick(List<Sha256> digests, String name) {
    if (digests.size() < 2) {
      return digests.isEmpty() ? null : digests.get(0);
    }
    try {
      Sha256 actual =
          Sha256.of(parameters.file().resolveSibling(Names.requireInside("a patch's name", name)));
      return digests.contains(actual) ? actual : digests.get(0);
    } catch (IOException e) {
      return digests.get(0); // The catalog looks further, and reports a patch that is missing.
    }
  }

  private Action action(Listed patch, Value file, Value base) {
    Value directory = part.templates().path(base, patch.directory());
    if (patch.needsGnuPatch()) {
      List<Value> words =
          new ArrayList<>(List.of(file, Value.of(Objects.toString(patch.level(), "1 0 2 3 4"))));
      words.addAll(Value.words(StringUtils.split(patch.options())));
      return Shell.in(directory, Shell.helper("gnu-patch", GNU_PATCH, words));
    }
    // For a copy it is the new name unless it is a folder, as it is for the action.
    return patch.copy()
        ? new Action.Copy(List.of(file), directory)
        : new Action.ApplyPatch(patch.name(), directory, patch.level());
  }

  private List<Listed> listed(String parameter) {
    List<Listed> patches = new ArrayList<>();
    for (Py entry : parameters.list(parameter)) {
      List<Py> fields = Parameters.items(entry);
      if (entry instanceof Py.Dict dict) {
        boolean copy = !(dict.get("copy") instanceof Py.None);
        // The patcher keeps line ends as it finds them, which is all that --binary asks.
        String options = text(dict.get("opts")).strip().replaceFirst("^--binary$", "");
        patches.add(
            new Listed(
                name(parameter, dict.get("name")),
                text(dict.get(copy ? "copy" : "sourcepath")),
                level(dict.get("level")),
                copy,
                options,
                dict.get("alt_location").truth() ? text(dict.get("alt_location")) : null,
                urls(parameter, dict.get("name"))));
      } else if (fields.isEmpty() || fields.size() > 2) {
        throw parameters.wrong(parameter, "a file name, alone or with a level or a folder,", entry);
      } else {
        String name = name(parameter, fields.get(0));
        Py detail = fields.size() > 1 ? fields.get(1) : Py.none();
        patches.add(
            new Listed(
                name,
                text(detail),
                level(detail),
                detail instanceof Py.Str && !name.matches("(?s).*\\.patch(\\.(gz|bz2|xz))?"),
                "",
                null,
                urls(parameter, fields.get(0))));
      }
    }
    return patches;
  }

  /** A patch that is given by URL or lies elsewhere is looked for under its last name. */
  private String name(String parameter, Py value) {
    String name = part.templates().early(parameters.text(parameter, value));
    boolean elsewhere = name.contains("://") || name.startsWith("/") || name.startsWith("../");
    return elsewhere ? name.substring(name.lastIndexOf('/') + 1) : name;
  }

  /** Where to fetch one that is given by URL or is an archive, unless the recipes have a copy. */
  private List<String> urls(String parameter, Py value) {
    String written = part.templates().early(parameters.text(parameter, value));
    boolean located = written.contains("://");
    if (!(located || (ARCHIVE.matcher(written).find() && parameters.isSet("source_urls")))
        || part.whole().hasPatch(name(parameter, value))) {
      return List.of();
    }
    return located ? List.of(written) : part.urlsOf(written);
  }

  private String text(Py value) {
    return value instanceof Py.Str ? part.templates().prose(value.str()) : "";
  }

  private static @Nullable Integer level(Py value) {
    return value instanceof Py.Int number ? (int) number.value() : null;
  }
}
