package ladle.authoring;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import ladle.build.source.Patcher;
import ladle.build.source.Unpacker;
import ladle.catalog.Catalog;
import ladle.fetch.Fetched;
import ladle.fetch.Fetcher;
import ladle.fs.Deletion;
import ladle.model.Download;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Patch;
import ladle.model.Recipe;
import ladle.model.Source;

/** Tries a recipe's patches on its unpacked sources. */
@Internal
public final class PatchTrial {
  /** {@code status} is applies, fails or not tried. */
  public record Result(String patch, String status, String reason) {}

  private final Catalog catalog;
  private final Fetcher fetcher;
  private final Recipe recipe;
  private final Map<String, Result> results = new LinkedHashMap<>();

  private PatchTrial(Catalog catalog, Fetcher fetcher, Recipe recipe) {
    this.catalog = catalog;
    this.fetcher = fetcher;
    this.recipe = recipe;
  }

  static List<Result> of(Recipe recipe, Catalog catalog, Fetcher fetcher, Path scratch)
      throws IOException {
    PatchTrial trial = new PatchTrial(catalog, fetcher, recipe);
    for (Patch patch : recipe.patches()) {
      trial.note(
          patch,
          "not tried",
          patch.byStep() ? "a step of the build applies it" : "its source cannot be had");
    }
    for (Source source : recipe.sources()) {
      if (recipe.allPatches().stream().anyMatch(patch -> isFor(patch, source))) {
        Path folder = Files.createTempDirectory(Files.createDirectories(scratch), ".bump-");
        try {
          trial.tryOn(source, folder);
        } finally {
          Deletion.largeTree(folder);
        }
      }
    }
    return List.copyOf(trial.results.values());
  }

  private static boolean isFor(Patch patch, Source source) {
    return !patch.byStep() && patch.source().equals(source.name());
  }

  private void tryOn(Source source, Path folder) throws IOException {
    if (source.downloads().stream().noneMatch(Download::isVerifiable)) {
      return;
    }
    Fetched fetched;
    Path root;
    try {
      fetched = fetcher.fetch(recipe, source);
      root = Unpacker.unpack(fetched, folder);
    } catch (Failure unusable) {
      recipe.patches().stream()
          .filter(patch -> isFor(patch, source))
          .forEach(patch -> note(patch, "fails", unusable.getMessage()));
      return;
    }
    List<Patch> patches = new ArrayList<>(fetched.download().patches());
    recipe.patches().stream().filter(patch -> isFor(patch, source)).forEach(patches::add);
    for (Patch patch : patches) {
      try {
        Patcher.apply(patch, Files.readAllBytes(catalog.patchFile(recipe, patch.name())), root);
        note(patch, "applies", "");
      } catch (Failure rejected) {
        note(patch, "fails", rejected.getMessage());
      }
    }
  }

  private void note(Patch patch, String status, String reason) {
    results.put(patch.source() + "/" + patch.name(), new Result(patch.name(), status, reason));
  }
}
