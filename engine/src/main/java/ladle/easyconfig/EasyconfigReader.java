package ladle.easyconfig;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import ladle.catalog.Reading;
import ladle.catalog.RecipeReader;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.model.Location;
import ladle.model.ModuleName;
import ladle.model.Platform;
import ladle.model.Recipe;

/** Reads EasyBuild's {@code .eb} files into recipes. One reader serves one command. */
public final class EasyconfigReader implements RecipeReader {
  private final Map<String, String> environment;
  private final Predicate<ModuleName> isInstalled;
  private final Events events;
  private final Map<List<Object>, EasyconfigTree> trees = new ConcurrentHashMap<>();
  private final Set<String> warned = ConcurrentHashMap.newKeySet();

  /**
   * Makes a reader.
   *
   * @param environment what files see as {@code os.environ}
   * @param isInstalled settles the toolchain of a dependency that has no file; called from any
   *     thread
   */
  public EasyconfigReader(
      Map<String, String> environment, Predicate<ModuleName> isInstalled, Events events) {
    this.environment = environment;
    this.isInstalled = isInstalled;
    this.events = events;
  }

  @Override
  public Recipe read(Reading reading) {
    if (!reading.request().options().isEmpty()) {
      throw Failure.request("an easyconfig has no options")
          .at(Location.of(reading.file()))
          .withFix("edit a copy, or convert it with 'ladle import'");
    }
    Platform platform = reading.request().platform();
    EasyconfigTree tree =
        trees.computeIfAbsent(
            List.of(reading.index(), platform.arch(), platform.nvidiaGpus(), platform.amdGpus()),
            key -> new EasyconfigTree(reading.index(), platform, environment, isInstalled));
    EasyconfigTree.Read read = tree.read(reading.file(), reading.request().toolchain());
    for (Reading.Fact fact : read.facts()) {
      reading.fact(fact);
    }
    for (String warning : read.warnings()) {
      if (warned.add(warning)) {
        events.warn(warning);
      }
    }
    return read.recipe();
  }
}
