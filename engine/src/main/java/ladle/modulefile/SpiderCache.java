package ladle.modulefile;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ladle.host.Invocation;
import ladle.host.Processes;
import ladle.model.Events;
import ladle.model.Failure;

/** Keeps Lmod's caches from hiding a change to the modules. Trouble here only ever warns. */
public final class SpiderCache {
  private static final String UPDATER = "update_lmod_system_cache_files";
  private static final Duration LIMIT = Duration.ofMinutes(30);
  private static final String CACHE_FILE = "spiderT";

  /** A system cache: its folder, and the file whose time says whether it is current. */
  public record Place(Path folder, Path timestamp) {}

  private final Optional<Place> configured;
  private final Map<String, String> environment;
  private final Events events;

  public SpiderCache(Optional<Place> configured, Map<String, String> environment, Events events) {
    this.configured = configured;
    this.environment = environment;
    this.events = events;
  }

  void refresh(ModuleTree tree) {
    try {
      dropUsersCaches(tree);
      if (configured.isPresent()) {
        rebuild(configured.get(), tree);
        return;
      }
      // Only the site knows which trees its cache covers, so this one is just marked as stale.
      for (Place place : placesKnownToLmod()) {
        if (covers(place.folder().resolve(CACHE_FILE + ".lua"), tree)) {
          Files.setLastModifiedTime(place.timestamp(), FileTime.from(Instant.now().plusSeconds(1)));
          events.notice(
              "Lmod's cache in "
                  + place.folder()
                  + " is now stale; set spider-cache to have it rebuilt");
        }
      }
    } catch (IOException e) {
      warn(Failure.reason(e));
    } catch (Failure failure) {
      warn(failure.what());
    }
  }

  private void warn(String reason) {
    events.warn(
        "Lmod's cache was not refreshed, so users may need module --ignore_cache: " + reason);
  }

  private void rebuild(Place place, ModuleTree tree) {
    Path updater =
        Path.of(environment.getOrDefault("LMOD_DIR", "/usr/share/lmod/lmod/libexec"), UPDATER);
    // Levels that loaded compilers have opened must be found through them, not as starting points.
    String modulePath =
        Stream.concat(
                Stream.of(tree.entrance().toString()),
                Stream.of(environment.getOrDefault("MODULEPATH", "").split(":")))
            .filter(
                folder ->
                    folder.startsWith("/")
                        && !Path.of(folder).startsWith(tree.folder().resolve(ModuleTree.COMPILER)))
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

  private List<Place> placesKnownToLmod() throws IOException {
    List<Path> files =
        new ArrayList<>(
            List.of(
                Path.of("/etc/lmodrc.lua"),
                Path.of("/etc/lmod/lmodrc.lua"),
                home().resolve(".lmodrc.lua")));
    Stream.of(environment.getOrDefault("LMOD_RC", "").split(":")).map(Path::of).forEach(files::add);
    List<Place> places = new ArrayList<>();
    for (Path file : files) {
      if (file.toFile().isFile()) {
        Matcher table = Pattern.compile("\\{[^{}]*}").matcher(Files.readString(file, ISO_8859_1));
        while (table.find()) {
          Optional<Path> timestamp = field(table.group(), "timestamp");
          field(table.group(), "dir")
              .ifPresent(
                  folder -> timestamp.ifPresent(stamp -> places.add(new Place(folder, stamp))));
        }
      }
    }
    return places;
  }

  private static Optional<Path> field(String table, String name) {
    Matcher field =
        Pattern.compile("\\b" + name + "[\"'\\]\\s]*=\\s*[\"']([^\"']+)").matcher(table);
    return field.find() ? Optional.of(Path.of(field.group(1))) : Optional.empty();
  }

  private static boolean covers(Path cacheFile, ModuleTree tree) throws IOException {
    return Files.isRegularFile(cacheFile)
        && new String(Files.readAllBytes(cacheFile), UTF_8).contains(tree.folder().toString());
  }

  private Path home() {
    return Path.of(environment.getOrDefault("HOME", "/"));
  }
}
