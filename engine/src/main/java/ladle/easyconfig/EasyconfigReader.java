package ladle.easyconfig;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import ladle.catalog.Catalog;
import ladle.catalog.Describer;
import ladle.catalog.Description;
import ladle.catalog.KindReader;
import ladle.catalog.Reading;
import ladle.dsl.GroovyReader;
import ladle.model.Dependency;
import ladle.model.Events;
import ladle.model.Internal;
import ladle.model.ModuleName;
import ladle.model.Platform;
import ladle.model.Recipe;
import ladle.model.Toolchain;

/** Reads EasyBuild's {@code .eb} files into descriptions. One reader serves one command. */
public final class EasyconfigReader implements Describer {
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

  /** Use {@link Catalog#load}, which keeps what it has read. */
  @Deprecated
  @Override
  public Recipe read(Reading reading) {
    return Catalog.assemble(reading, new GroovyReader(), this);
  }

  @Internal
  @Override
  public Description describe(Reading reading, KindReader kinds) {
    return treeOf(reading, kinds).describe(reading);
  }

  @Internal
  @Override
  public Dependency partOf(
      Toolchain toolchain, Dependency listed, Reading reading, KindReader kinds) {
    return treeOf(reading, kinds).partOf(toolchain, listed, reading);
  }

  @Internal
  @Override
  public Map<String, String> versionsIn(Path file, Platform platform) {
    Map<String, String> versions = new LinkedHashMap<>();
    for (Easyconfig.Need need : EasyconfigTree.plain(file, platform, environment).needs()) {
      if (need.role() == Dependency.Role.RUN && !need.version().isEmpty()) {
        versions.putIfAbsent(need.name(), need.version() + need.suffix());
      }
    }
    return versions;
  }

  @Internal
  @Override
  public List<String> extensionsIn(Path file, Platform platform) {
    return EasyconfigTree.plain(file, platform, environment).extensions();
  }

  private EasyconfigTree treeOf(Reading reading, KindReader kinds) {
    Platform platform = reading.request().platform();
    return trees.computeIfAbsent(
        List.of(reading.index(), platform.arch(), platform.nvidiaGpus(), platform.amdGpus()),
        key -> new EasyconfigTree(reading.index(), platform, kinds, environment, isInstalled));
  }

  @Internal
  @Override
  public void warn(List<String> warnings) {
    for (String warning : warnings) {
      if (warned.add(warning)) {
        events.warn(warning);
      }
    }
  }

  @Internal
  @Override
  public Describer quiet() {
    return new EasyconfigReader(environment, isInstalled, Events.IGNORED);
  }

  @Internal
  @Override
  public Map<String, String> environment() {
    return environment;
  }
}
