package ladle.dsl;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import ladle.catalog.Definitions;
import ladle.catalog.KindReader;
import ladle.catalog.KindSummary;
import ladle.catalog.Reading;
import ladle.catalog.RecipeIndex;
import ladle.catalog.Subject;
import ladle.catalog.ToolchainFacts;
import ladle.catalog.Work;
import ladle.dsl.language.AllowList;
import ladle.dsl.language.Script;
import ladle.dsl.language.Watchdog;
import ladle.model.Internal;
import ladle.model.Platform;
import ladle.model.Recipe;
import ladle.model.RecipeFiles;
import ladle.model.RecipeRequest;
import ladle.model.Toolchain;
import org.jspecify.annotations.Nullable;

/** Reads Groovy recipes, kinds and toolchains. One reader parses each kind once. */
public final class GroovyReader implements KindReader {
  private final Map<Path, Script> scripts = new ConcurrentHashMap<>();
  private final Map<List<Object>, ToolchainFacts> toolchains = new ConcurrentHashMap<>();

  @Override
  public Recipe read(Reading reading) {
    return guarded(
        reading.file(),
        () -> {
          Evaluation evaluation = new Evaluation(reading, this, true);
          return RecipeFiles.isToolchain(reading.file().toString())
              ? evaluation.toolchainModule()
              : evaluation.recipe();
        });
  }

  @Internal
  @Override
  public <T> T guarded(Path file, Callable<T> work) {
    return Watchdog.run(file, work);
  }

  @Internal
  @Override
  public Work build(Whole whole, Subject subject, List<String> kinds) {
    return new Evaluation(whole.reading(), this, subject.role() == Subject.Role.PACKAGE)
        .work(whole, subject, kinds);
  }

  @Internal
  @Override
  public Optional<ToolchainFacts> toolchain(
      RecipeIndex index,
      Platform platform,
      Toolchain toolchain,
      Map<String, @Nullable Object> options) {
    Definitions.Text text =
        index.definitions(Definitions.Folder.TOOLCHAINS).find(toolchain.name()).orElse(null);
    if (text == null) {
      return Optional.empty();
    }
    List<Object> key =
        List.of(index, platform.arch(), platform.cpu(), toolchain.toString(), options.toString());
    ToolchainFacts facts = toolchains.get(key);
    if (facts == null) {
      Reading reading =
          new Reading(text.file(), new RecipeRequest(Map.of(), platform, toolchain), index);
      facts =
          guarded(
              text.file(),
              () -> new Evaluation(reading, this, false).toolchain(toolchain, options));
      toolchains.put(key, facts);
    }
    return Optional.of(facts);
  }

  @Internal
  @Override
  public KindSummary summary(Definitions.Text kind) {
    return KindSummaries.of(kind.name(), script(kind));
  }

  /** The parsed text, with nothing in it that a recipe may not contain. */
  Script script(Definitions.Text text) {
    Script script = scripts.get(text.file());
    if (script == null || !script.text().equals(text.text())) {
      script = Evaluation.parse(text.file(), text.text());
      AllowList.check(script, new AllowList.NamesSeen());
      scripts.put(text.file(), script);
    }
    return script;
  }
}
