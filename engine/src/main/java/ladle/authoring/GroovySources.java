package ladle.authoring;

import static java.util.Objects.requireNonNull;
import static ladle.authoring.GroovyValues.oneOrList;
import static ladle.authoring.GroovyValues.quote;
import static ladle.authoring.GroovyValues.statement;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import ladle.catalog.Anatomy;
import ladle.catalog.Description.Part;
import ladle.catalog.Subject;
import ladle.model.Download;
import ladle.model.Patch;
import ladle.model.Recipe;
import ladle.model.Sha256;
import ladle.model.Source;

/** Writes an easyconfig's sources and patches, each laid out as the file's commands expect. */
final class GroovySources {
  private final Recipe recipe;
  private final GroovyValues values;
  private final Map<String, Source> byName = new HashMap<>();

  private final Set<String> ofBuiltParts = new HashSet<>();
  private final boolean renames;

  GroovySources(Anatomy file, GroovyValues values) {
    this.recipe = file.recipe();
    this.values = values;
    recipe.sources().forEach(source -> byName.put(source.name(), source));
    GroovyBuilds.builtParts(file)
        .forEach(part -> part.archives().forEach(it -> ofBuiltParts.add(it.source())));
    renames = !byName.containsKey(recipe.name()) && file.preparation().isEmpty();
  }

  /** A bundle with no source of its own can leave its name to the part that is called the same. */
  String nameOf(String source) {
    return renames && source.equals(recipe.name() + "-2") ? recipe.name() : source;
  }

  List<Source> of(Part part) {
    return part.archives().stream().map(it -> requireNonNull(byName.get(it.source()))).toList();
  }

  /** A line for each of the part's sources, which names a variable if one is needed. */
  String statements(Part part) {
    StringBuilder text = new StringBuilder();
    for (Source source : of(part)) {
      String instructions = source.downloads().get(0).instructions();
      if (instructions != null && text.isEmpty()) {
        text.append(GroovyValues.comment(instructions.strip()));
      }
      UnaryOperator<String> spell = source.bundled() ? GroovyValues::quote : values::withVersion;
      text.append(
          statement(
              "",
              values.declaration("source", source.name()) + "source",
              arguments(source, spell, addresses(source, spell), checksums(source))));
    }
    return text.toString();
  }

  /** {@code addresses} and {@code checksums} are Groovy; the latter is empty if there are none. */
  List<String> arguments(
      Source source, UnaryOperator<String> spell, List<String> addresses, String checksums) {
    List<String> arguments = new ArrayList<>();
    if (source.bundled() || !source.name().equals(recipe.name())) {
      arguments.add(spell.apply(nameOf(source.name())));
    }
    arguments.addAll(addresses);
    Download download = source.downloads().get(0);
    String fileName = baseName(download.fileName());
    if (!isUnlocated(download)
        && (fileName.contains("%") || !download.urls().get(0).endsWith("/" + fileName))) {
      arguments.add("saveAs: " + spell.apply(fileName));
    }
    boolean asExtension =
        source.into().equals("extensions/" + source.name())
            && source.unpack() != Source.Unpack.STRIP_TOP
            && ofBuiltParts.contains(source.name());
    if (!asExtension && !source.into().equals(source.name())) {
      arguments.add("into: " + spell.apply(source.into()));
    }
    if (source.unpack() != (asExtension ? Source.Unpack.KEEP_TOP : Source.Unpack.STRIP_TOP)) {
      arguments.add("unpack: " + (source.unpack() == Source.Unpack.COPY ? "false" : "'keepTop'"));
    }
    if (!checksums.isEmpty()) {
      arguments.add("sha256: " + checksums);
    }
    return arguments;
  }

  List<String> addresses(Source source, UnaryOperator<String> spell) {
    Download download = source.downloads().get(0);
    if (isUnlocated(download)) {
      return List.of(spell.apply(baseName(download.fileName())));
    }
    List<String> urls = download.urls().stream().map(spell).toList();
    return download.git() == null
        ? urls
        : List.of("git(" + urls.get(0) + ", commit: " + quote(download.git().revision()) + ")");
  }

  /** Whether the user is to get the file by hand. */
  private boolean isUnlocated(Download download) {
    Path beside = Path.of(recipe.file()).resolveSibling(download.fileName());
    return download.urls().isEmpty()
        || download.packing() != null
        || (download.urls().equals(List.of(beside.toString())) && !Files.exists(beside));
  }

  static String baseName(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  static String checksums(Source source) {
    List<Sha256> digests = source.downloads().get(0).checksums();
    return digests.isEmpty() ? "" : oneOrList(digests.stream().map(it -> quote(it.hex())).toList());
  }

  /** The package also lists the patches of parts that have no source. */
  String patches(Part part) {
    String owner = part.archives().isEmpty() ? null : part.archives().get(0).source();
    StringBuilder text = new StringBuilder();
    for (Patch patch : recipe.patches()) {
      if (patch.source().isEmpty()
          ? part.role() != Subject.Role.PACKAGE
          : !patch.source().equals(owner)) {
        continue;
      }
      List<String> arguments = new ArrayList<>(List.of(quote(patch.name())));
      if (patch.byStep()) {
        arguments.add("byStep: true");
      } else {
        if (part.role() != Subject.Role.PACKAGE) {
          arguments.add("in: " + quote(nameOf(patch.source())));
        }
        if (!patch.directory().equals(".")) {
          arguments.add("dir: " + quote(patch.directory()));
        }
        if (patch.level() != null) {
          arguments.add("level: " + patch.level());
        }
      }
      // A patch beside its recipe needs no checksum, and the import has verified the file's.
      text.append(statement("", "patch", arguments));
    }
    return text.toString();
  }
}
