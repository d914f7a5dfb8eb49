package ladle.authoring;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import ladle.catalog.Catalog;
import ladle.fs.Deletion;
import ladle.model.Attachment;
import ladle.model.Failure;
import ladle.model.Platform;
import ladle.model.Recipe;
import ladle.model.RecipeRequest;
import ladle.model.Step;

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
    List<Attachment> files = catalog.attachments(easyconfig);
    String text = GroovyWriter.write(easyconfig, true);
    List<String> differences = differences(easyconfig, text);
    if (!differences.isEmpty()) {
      text = GroovyWriter.write(easyconfig, false);
      differences = differences(easyconfig, text);
    }
    return new Imported(text, files, differences);
  }

  private List<String> differences(Recipe wanted, String text) {
    Recipe written;
    try {
      written = evaluate(wanted, text);
    } catch (Failure mistake) {
      int line = mistake.location() == null ? 0 : mistake.location().line();
      return List.of("line " + line + " needs mending: " + mistake.what());
    }
    List<String> differences = new ArrayList<>();
    if (!written.module().equals(wanted.module())) {
      differences.add("it installs as " + written.module() + ", not as " + wanted.module());
    }
    for (int i = 0; i < wanted.steps().size(); i++) {
      Step step = wanted.steps().get(i);
      if (i >= written.steps().size()
          || !essence(step, wanted).equals(essence(written.steps().get(i), written))) {
        differences.add("its step " + step.name() + " differs from the easyconfig's");
      }
    }
    if (written.steps().size() > wanted.steps().size()
        || !written.environment().equals(wanted.environment())) {
      differences.add("it builds in another environment, or with more steps, than the easyconfig");
    }
    return differences;
  }

  private static List<Object> essence(Step step, Recipe recipe) {
    return List.of(step.name(), GroovySteps.folderOf(step, recipe), step.actions());
  }

  private Recipe evaluate(Recipe wanted, String text) {
    Path folder = null;
    try {
      folder = Files.createTempDirectory("ladle-import");
      Path file =
          Files.writeString(
              folder.resolve(wanted.name() + "-" + wanted.version() + ".groovy"), text);
      return catalog.load(file, new RecipeRequest(Map.of(), platform, null));
    } catch (IOException e) {
      throw Failure.io("write a trial recipe", e);
    } finally {
      Deletion.quietly(folder);
    }
  }
}
