package ladle.authoring;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import ladle.catalog.Anatomy;
import ladle.catalog.Catalog;
import ladle.fs.Deletion;
import ladle.model.Attachment;
import ladle.model.Failure;
import ladle.model.Patch;
import ladle.model.Platform;
import ladle.model.Recipe;
import ladle.model.RecipeRequest;

/** Converts an easyconfig to a Groovy recipe, and evaluates that to see that it means the same. */
public final class Importer {
  /**
   * A recipe's text.
   *
   * @param files the patches that must lie beside it
   * @param differences how it falls short of the easyconfig, each a sentence
   */
  public record Imported(String text, List<Attachment> files, List<String> differences) {}

  private final Catalog catalog;
  private final Platform platform;

  public Importer(Catalog catalog, Platform platform) {
    this.catalog = catalog;
    this.platform = platform;
  }

  public Imported convert(Recipe easyconfig) {
    Path path = Path.of(easyconfig.file());
    boolean isListed =
        catalog.index().locate(path.getFileName().toString()).equals(Optional.of(path));
    Catalog around = isListed ? catalog : catalog.withFolder(requireNonNull(path.getParent()));
    Anatomy file = anatomy(around, easyconfig);
    Recipe wanted = file.recipe();
    List<String> differences = new ArrayList<>();
    List<Attachment> files = patchesOf(around, wanted, differences);
    String text = GroovyWriter.write(file, wanted.obstacles());
    try {
      Recipe written = evaluate(around, wanted, GroovyWriter.write(file, List.of()));
      text = GroovyWriter.write(file, Differences.obstaclesOnlyOf(wanted, written));
      differences.addAll(new Differences(file, written).all());
    } catch (Failure mistake) {
      String line = mistake.location() == null ? "" : mistake.location().lineText().strip();
      differences.add(
          "it needs mending: " + mistake.what() + (line.isEmpty() ? "" : ", at: " + line));
    }
    if (easyconfig.origins().standIn() != null) {
      differences.add(
          "Ladle builds the file by " + easyconfig.origins().standIn() + "; start from that");
    }
    return new Imported(text, files, differences);
  }

  /** Those that can be found, verified. EasyBuild downloads some, which a recipe does not. */
  private static List<Attachment> patchesOf(
      Catalog around, Recipe wanted, List<String> differences) {
    Recipe.Builder present = wanted.toBuilder();
    present.files.clear();
    for (Patch patch : wanted.patches()) {
      try {
        around.patchFile(wanted, patch.name());
      } catch (Failure missing) {
        present.patches.remove(patch);
        differences.add(
            "put the patch "
                + patch.name()
                + " beside it"
                + (patch.sha256() == null ? "" : "; its checksum is " + patch.sha256().hex()));
      }
    }
    return around.attachments(present.build());
  }

  /** A recipe does not tell whether its toolchain was asked for, which may change its needs. */
  private Anatomy anatomy(Catalog around, Recipe easyconfig) {
    Path path = Path.of(easyconfig.file());
    Anatomy plain = around.anatomy(path, new RecipeRequest(Map.of(), platform, null));
    boolean same =
        plain.recipe().toolchain().equals(easyconfig.toolchain())
            && plain.recipe().dependencies().equals(easyconfig.dependencies());
    return same
        ? plain
        : around.anatomy(path, new RecipeRequest(Map.of(), platform, easyconfig.toolchain()));
  }

  private Recipe evaluate(Catalog around, Recipe wanted, String text) {
    Path folder = null;
    try {
      folder = Files.createTempDirectory("ladle-import");
      Path file =
          Files.writeString(
              folder.resolve(wanted.name() + "-" + wanted.version() + ".groovy"), text);
      return around.load(file, new RecipeRequest(Map.of(), platform, null));
    } catch (IOException e) {
      throw Failure.io("write a trial recipe", e);
    } finally {
      Deletion.quietly(folder);
    }
  }
}
