package ladle.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import ladle.fs.Atomic;
import ladle.fs.Digests;
import ladle.model.Json;
import ladle.model.Platform;
import ladle.model.Recipe;
import ladle.model.RecipeRequest;
import ladle.model.Release;
import ladle.model.Toolchain;

/**
 * Evaluated recipes on disk. An entry carries all that its result depends on and is compared with
 * the present, so one that is stale, damaged or cannot be written costs only an evaluation.
 */
final class EvaluationCache {
  private static final int MOST_PLATFORMS = 8;

  /**
   * The results of one recipe text for one request, on the platforms that it tells apart. The
   * engine's fingerprint also stands for the version of this format.
   */
  private record Entry(String engine, String request, String text, List<Result> results) {}

  private record Result(
      Map<String, List<String>> facts, List<Reading.Include> includes, Recipe recipe) {}

  private final Path folder;

  EvaluationCache(Path folder) {
    this.folder = folder;
  }

  Optional<Recipe> find(Reading reading) {
    for (Result result : results(reading)) {
      if (holdsFor(result, reading)) {
        reading.factsRead().putAll(result.facts);
        reading.includesRead().addAll(result.includes);
        return Optional.of(result.recipe);
      }
    }
    return Optional.empty();
  }

  void keep(Reading reading, Recipe recipe) {
    List<Result> results = new ArrayList<>();
    results.add(new Result(reading.factsRead(), reading.includesRead(), recipe));
    results(reading).stream().limit(MOST_PLATFORMS - 1).forEach(results::add);
    String request = describe(reading);
    Path file = fileOf(request);
    String json = Json.write(new Entry(engineOf(reading), request, reading.text(), results));
    try {
      Files.createDirectories(folder);
      // A recipe may be a restricted package's, or become one.
      Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
      Atomic.replace(
          file,
          draft -> Files.writeString(draft, Digests.crcs(json.getBytes(UTF_8)) + "\n" + json));
    } catch (IOException unwritable) {
      // The recipe is evaluated again the next time.
    }
  }

  private List<Result> results(Reading reading) {
    String request = describe(reading);
    try {
      String stored = Files.readString(fileOf(request));
      int lineEnd = stored.indexOf('\n');
      String json = stored.substring(lineEnd + 1);
      if (!stored.startsWith(Digests.crcs(json.getBytes(UTF_8)))) {
        return List.of();
      }
      Entry entry = Json.read(json, Entry.class);
      boolean current =
          entry.engine.equals(engineOf(reading))
              && entry.request.equals(request)
              && entry.text.equals(reading.text());
      return current ? entry.results : List.of();
    } catch (IOException missingOrDamaged) {
      return List.of();
    }
  }

  private static boolean holdsFor(Result result, Reading reading) {
    for (Map.Entry<String, List<String>> fact : result.facts.entrySet()) {
      Platform platform = reading.request().platform();
      if (!Reading.Fact.valueOf(fact.getKey()).of(platform).equals(fact.getValue())) {
        return false;
      }
    }
    for (Reading.Include then : result.includes) {
      if (!reading.stillFinds(then)) {
        return false;
      }
    }
    return true;
  }

  private static String describe(Reading reading) {
    RecipeRequest request = reading.request();
    Toolchain toolchain = Objects.requireNonNullElse(request.toolchain(), Toolchain.SYSTEM);
    StringBuilder text = new StringBuilder(reading.file() + "\0" + toolchain);
    new TreeMap<>(request.options())
        .forEach((name, value) -> text.append('\0').append(name).append('=').append(value));
    return text.toString();
  }

  private Path fileOf(String request) {
    return folder.resolve(Digests.crcs(request.getBytes(UTF_8)));
  }

  private static String engineOf(Reading reading) {
    return Release.codeFingerprint() + reading.index().policy().fingerprint();
  }
}
