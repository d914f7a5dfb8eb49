package ladle.modulefile;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ladle.host.Aside;
import ladle.host.Invocation;
import ladle.host.ModuleProgram;
import ladle.host.Processes;
import ladle.host.Sharing;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Json;
import ladle.model.ShellWords;
import ladle.model.Spot;
import org.jspecify.annotations.Nullable;

/** Keeps Lmod's caches from hiding a change to the modules. Trouble here only ever warns. */
public final class SpiderCache {
  private static final String UPDATER = "update_lmod_system_cache_files";
  private static final Duration LIMIT = Duration.ofMinutes(30);
  private static final Duration PATIENCE = Duration.ofMinutes(1);
  private static final String CACHE_FILE = "spiderT";

  /** A system cache: its folder, and the file whose time says whether it is current. */
  public record Place(Path folder, Path timestamp) {}

  private record Configuration(@Nullable List<List<String>> cache) {}

  private final Optional<Place> configured;
  private final Optional<Path> moduleTool;
  private final Map<String, String> environment;
  private final Events events;
  private @Nullable Aside<List<List<String>>> known;

  public SpiderCache(Optional<Place> configured, Map<String, String> environment, Events events) {
    this(configured, Optional.empty(), environment, events);
  }

  @Internal
  public SpiderCache(
      Optional<Place> configured,
      Optional<Path> moduleTool,
      Map<String, String> environment,
      Events events) {
    this.configured = configured;
    this.moduleTool = moduleTool;
    this.environment = environment;
    this.events = events;
  }

  void askAhead() {
    if (configured.isEmpty()) {
      known();
    }
  }

  private synchronized Aside<List<List<String>>> known() {
    if (known == null) {
      known = new Aside<>(this::cachesKnownToLmod);
    }
    return known;
  }

  void refresh(ModuleTree tree) {
    try {
      dropUsersCaches(tree);
      if (configured.isPresent()) {
        rebuild(configured.get(), tree);
        return;
      }
      // Only the site knows which trees its cache covers, so this one is just marked as stale.
      for (List<String> cache : known().get()) {
        if (!cache.isEmpty() && covers(Path.of(cache.get(0), CACHE_FILE + ".lua"), tree)) {
          markStale(cache.get(0), cache.stream().skip(1).findFirst().map(Path::of));
        }
      }
    } catch (IOException e) {
      warn(Failure.reason(e));
    } catch (Failure failure) {
      warn(failure.what());
    }
  }

  /** Code that ends a module early when Lmod reads it for a cache, which all users can read. */
  static String exitFromModule(boolean tcl) {
    // Tcl has no such mode. Lmod, and no other tool, sets this variable when it only looks.
    return tcl
        ? "if {[info exists g_help] && $g_help} {return}"
        : "if mode() == \"spider\" then return end";
  }

  private void markStale(String folder, Optional<Path> timestamp) {
    String advice = "; set spider-cache to have it rebuilt";
    if (timestamp.isEmpty()) {
      warn("lmodrc.lua gives " + folder + " no timestamp file" + advice);
      return;
    }
    try {
      // Without the file, Lmod trusts a cache for a day.
      if (!Files.exists(timestamp.get())) {
        Sharing.usual().makeFile(timestamp.get());
      }
      touch(timestamp.get());
      events.notice("Lmod's cache in " + folder + " is now stale" + advice);
    } catch (IOException e) {
      warn(timestamp.get() + ": " + Failure.reason(e));
    }
  }

  private static void touch(Path file) throws IOException {
    try {
      Files.setLastModifiedTime(file, FileTime.from(Instant.now().plusSeconds(1)));
    } catch (IOException notTheOwner) {
      // Only its owner may choose a file's time. Writing it sets the present one.
      Files.write(file, Files.readAllBytes(file));
    }
  }

  private void warn(String reason) {
    events.warn(
        "Lmod's cache was not refreshed, so users may need module --ignore_cache: " + reason);
  }

  private void rebuild(Place place, ModuleTree tree) {
    Path updater =
        lmod().orElseThrow(() -> Failure.work("Lmod was not found")).resolveSibling(UPDATER);
    // Levels that loaded compilers have opened must be found through them, not as starting points.
    String modulePath =
        Stream.concat(
                Stream.of(tree.entrance().toString()),
                Stream.of(environment.getOrDefault("MODULEPATH", "").split(":")))
            .filter(folder -> folder.startsWith("/") && !isLevelOf(tree, Path.of(folder)))
            .distinct()
            .collect(Collectors.joining(":"));
    List<String> argv =
        List.of(
            updater.toString(),
            "-d",
            place.folder().toString(),
            "-t",
            place.timestamp().toString(),
            modulePath);
    Processes.Output output =
        Processes.capture(new Invocation(argv, Path.of("/"), environment), LIMIT);
    if (!output.succeeded()) {
      warn(
          UPDATER
              + " said: "
              + (output.stderr() + output.stdout()).strip().lines().findFirst().orElse("nothing"));
    }
  }

  /** Lmod keeps a user's own cache for a day, and makes it again when it is gone. */
  private void dropUsersCaches(ModuleTree tree) throws IOException {
    for (String place : List.of(".lmod.d/.cache", ".cache/lmod")) {
      for (Path file : Folders.entries(home().resolve(place))) {
        if (String.valueOf(file.getFileName()).startsWith(CACHE_FILE) && covers(file, tree)) {
          Files.deleteIfExists(file);
        }
      }
    }
  }

  /**
   * Each cache's folder and, if it has one, timestamp file. Lmod is asked, since where it looks for
   * lmodrc.lua depends on its release and how it was configured, and those files are programs.
   */
  private List<List<String>> cachesKnownToLmod() {
    Optional<Path> lmod = lmod();
    if (lmod.isEmpty()) {
      return List.of();
    }
    List<String> argv = List.of(lmod.get().toString(), "sh", "--config-json");
    Processes.Output output =
        Processes.capture(new Invocation(argv, Path.of("/"), environment), PATIENCE);
    String json =
        output
            .stderr()
            .lines()
            .filter(line -> line.startsWith("{"))
            .findFirst()
            .orElseThrow(() -> Failure.work(ShellWords.join(argv) + " failed"));
    try {
      return Objects.requireNonNullElse(Json.read(json, Configuration.class).cache(), List.of());
    } catch (IOException e) {
      throw Failure.work(Failure.reason(e));
    }
  }

  private Optional<Path> lmod() {
    return ModuleProgram.candidates(moduleTool, environment)
        .filter(program -> Files.exists(program.resolveSibling(UPDATER)))
        .findFirst();
  }

  private static boolean covers(Path cacheFile, ModuleTree tree) throws IOException {
    return Files.isRegularFile(cacheFile)
        && new String(Files.readAllBytes(cacheFile), UTF_8).contains(tree.folder().toString());
  }

  private Path home() {
    return Path.of(environment.getOrDefault("HOME", "/"));
  }

  private static boolean isLevelOf(ModuleTree tree, Path folder) {
    return folder.startsWith(tree.folder())
        && !folder.equals(tree.entrance())
        && (tree.hierarchical()
            || Spot.BRANCHES.stream().map(tree.folder()::resolve).anyMatch(folder::startsWith));
  }
}
