package ladle.settings;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Location;
import ladle.model.Platform;
import ladle.model.Suggestions;
import ladle.model.TextFiles;
import ladle.model.Wish;
import ladle.settings.SettingsFile.Entry;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/** What a site wants installed, for which targets and with which settings. */
@Internal
public final class StackFile {
  /** The one target of a file that names none. */
  public static final String ONLY_TARGET = "default";

  private static final int LARGEST = 8 << 20;

  /** The top of a file, or one target's table. */
  record Section(List<Wish> wishes, List<Entry> settings) {
    static final Section EMPTY = new Section(List.of(), List.of());
  }

  private final Path file;
  private final @Nullable String name;
  private final Section top;
  private final Map<String, Section> targets;

  StackFile(Path file, @Nullable String name, Section top, Map<String, Section> targets) {
    this.file = file;
    this.name = name;
    this.top = top;
    this.targets = targets.isEmpty() ? Map.of(ONLY_TARGET, Section.EMPTY) : targets;
  }

  /** Whether a spec is by its name a stack file or a lock. */
  public static boolean isNamedBy(String spec) {
    return List.of("toml", "yaml", "yml", "lock").contains(extensionOf(spec));
  }

  public static boolean isLock(Path file) {
    return extensionOf(file.toString()).equals("lock");
  }

  public static StackFile read(Path file) {
    return read(file, true);
  }

  /** For building from a lock, which has the specs. */
  public static StackFile readForSettings(Path file) {
    return read(file, false);
  }

  private static StackFile read(Path file, boolean needsSpecs) {
    if (!Files.isRegularFile(file)) {
      throw Failure.request("there is no stack file " + file)
          .withFix("name one, or write it: specs = [\"zlib\"]");
    }
    String text = TextFiles.read(file, LARGEST);
    return extensionOf(file.toString()).matches("ya?ml")
        ? new Easystack(file, text).read()
        : new StackToml(file, text).read(needsSpecs);
  }

  /**
   * For a lock whose stack file is not at hand: the one beside it, or else one that says nothing.
   */
  public static StackFile beside(Path lock) {
    List<Path> usual = Stream.of("toml", "yaml", "yml").map(end -> sibling(lock, end)).toList();
    return usual.stream()
        .filter(Files::isRegularFile)
        .findFirst()
        .map(StackFile::readForSettings)
        .orElseGet(() -> new StackFile(usual.get(0), null, Section.EMPTY, Map.of()));
  }

  public Path folder() {
    return file.resolveSibling(".").normalize();
  }

  public Path lock() {
    return sibling(file, "lock");
  }

  public Path path() {
    return file;
  }

  public @Nullable String name() {
    return name;
  }

  /** In the file's order. */
  public List<String> targets() {
    return List.copyOf(targets.keySet());
  }

  /** Those of {@code known} that are {@code typed}, or all. */
  public static List<String> choose(List<String> typed, List<String> known) {
    for (String target : typed) {
      if (known.stream().noneMatch(target::equalsIgnoreCase)) {
        throw Failure.request("no target is named '" + target + "'")
            .withFix(
                Suggestions.didYouMean(
                    target, known, "the targets are: " + String.join(", ", known)));
      }
    }
    return known.stream()
        .filter(target -> typed.isEmpty() || typed.stream().anyMatch(target::equalsIgnoreCase))
        .toList();
  }

  public List<Wish> wishes(String target) {
    return Stream.concat(top.wishes().stream(), section(target).wishes().stream()).toList();
  }

  public Settings settings(Settings typed, String target) {
    return settings(typed, target, entries(target));
  }

  /** Those for building from a lock, which needs no recipes and says what it is for. */
  public Settings frozen(Settings typed, String target, Platform platform, String optimize) {
    if (!targets.containsKey(target)
        && Files.exists(file)
        && !typed.origin(PlaceSettings.PREFIX).startsWith("-")) {
      throw Failure.request(
              "the lock has the target " + target + ", and " + file + " gives it no tree")
          .withFix("choose another with --target, or name its tree with --prefix");
    }
    List<Entry> entries = entries(target);
    entries.add(entry(PlaceSettings.RECIPES, List.of()));
    entries.add(entry(PlaceSettings.POLICY, List.of()));
    entries.add(entry(BuildSettings.CPU, List.of(platform.cpu())));
    entries.add(entry(BuildSettings.OPTIMIZE, List.of(optimize)));
    entries.add(entry(BuildSettings.NVIDIA_GPUS, orNone(platform.nvidiaGpus())));
    entries.add(entry(BuildSettings.AMD_GPUS, orNone(platform.amdGpus())));
    for (Entry locked : entries.subList(entries.size() - 4, entries.size())) {
      Setting<?> setting = locked.setting();
      if (typed.origin(setting).startsWith("-") && !typed.words(setting).equals(locked.words())) {
        throw Failure.request(
                "the lock is for " + setting.name() + " " + String.join(",", locked.words()))
            .withFix("leave out " + typed.origin(setting) + ", or --frozen");
      }
    }
    return settings(typed, target, entries);
  }

  /** Unless told otherwise, all targets keep their sources where the first does. */
  private Settings settings(Settings typed, String target, List<Entry> entries) {
    String first = targets().get(0);
    if (!target.equals(first) && !typed.under(entries, file).isGiven(PlaceSettings.SOURCES)) {
      Path sources = typed.under(entries(first), file).layout().sources();
      entries.add(entry(PlaceSettings.SOURCES, List.of(sources.toString())));
    }
    Settings settings = typed.under(entries, file);
    // A build's folder is named by its module alone, so targets cannot share a place for them.
    boolean sharesBuilds =
        !target.equals(ONLY_TARGET)
            && settings.isGiven(PlaceSettings.BUILD)
            && section(target).settings().stream()
                .noneMatch(entry -> entry.setting() == PlaceSettings.BUILD);
    return sharesBuilds
        ? settings.with(
            List.of(
                entry(
                    PlaceSettings.BUILD,
                    List.of(settings.layout().build().resolve(target).toString()))),
            file)
        : settings;
  }

  /** The GPUs come from the file, and never from the host or its settings. */
  private List<Entry> entries(String target) {
    List<Entry> entries = new ArrayList<>();
    entries.add(entry(BuildSettings.NVIDIA_GPUS, orNone(List.of())));
    entries.add(entry(BuildSettings.AMD_GPUS, orNone(List.of())));
    entries.addAll(top.settings());
    entries.addAll(section(target).settings());
    return entries;
  }

  private Section section(String target) {
    return targets.getOrDefault(target, Section.EMPTY);
  }

  private Entry entry(Setting<?> setting, List<String> words) {
    return new Entry(setting, words, Location.of(file));
  }

  private static List<String> orNone(List<String> gpus) {
    return gpus.isEmpty() ? List.of("none") : gpus;
  }

  private static Path sibling(Path file, String extension) {
    return Path.of(FilenameUtils.removeExtension(file.toString()) + "." + extension);
  }

  private static String extensionOf(String file) {
    return FilenameUtils.getExtension(file).toLowerCase(Locale.ROOT);
  }
}
