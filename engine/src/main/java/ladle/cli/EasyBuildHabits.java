package ladle.cli;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.model.RecipeFiles;
import ladle.settings.PlaceSettings;
import ladle.settings.Setting;
import ladle.settings.Settings;
import org.jspecify.annotations.Nullable;

/** Lets a command line that was typed for {@code eb} work, or says what to type in its place. */
final class EasyBuildHabits {
  /** The flags that choose what to do, with the command that does it. */
  private static final Map<String, String> COMMANDS =
      Map.ofEntries(
          Map.entry("-D", "plan"),
          Map.entry("--dry-run-short", "plan"),
          Map.entry("-M", "plan"),
          Map.entry("--missing-modules", "plan"),
          Map.entry("--missing", "plan"),
          Map.entry("-S", "search"),
          Map.entry("--search", "search"),
          Map.entry("--search-short", "search"),
          Map.entry("--search-filename", "search"),
          Map.entry("--fetch", "fetch"),
          Map.entry("--sanity-check-only", "verify"),
          Map.entry("--show-ec", "show"),
          Map.entry("--show-config", "config"),
          Map.entry("--show-full-config", "config"));

  private static final Map<String, String> RENAMED =
      Map.ofEntries(
          Map.entry("-x", "--dry-run"),
          Map.entry("--extended-dry-run", "--dry-run"),
          Map.entry("-f", "--rebuild"),
          Map.entry("--force", "--rebuild"),
          Map.entry("--parallel", "--jobs"),
          Map.entry("--max-parallel", "--jobs"),
          Map.entry("--buildpath", "--build-dir"),
          Map.entry("--installpath-software", "--software-dir"));

  private static final Map<String, String> POINTERS =
      Map.ofEntries(
          Map.entry("--inject-checksums", "ladle checksum SPEC"),
          Map.entry("--check-contrib", "ladle lint SPEC"),
          Map.entry("--check-style", "ladle lint SPEC"),
          Map.entry("--last-log", "ladle log SPEC"),
          Map.entry("--list-installed-software", "ladle list"),
          Map.entry("--list-software", "ladle search WORD"),
          Map.entry("--show-system-info", "ladle doctor"),
          Map.entry("--dep-graph", "ladle plan SPEC --graph dot"),
          Map.entry("--dump-env-script", "ladle shell SPEC"),
          Map.entry("--dump-test-report", "--report FILE"),
          Map.entry("--upload-test-report", "--post URL"),
          Map.entry("--optarch", "--cpu NAME"),
          Map.entry("--module-naming-scheme", "--naming SCHEME"),
          Map.entry(
              "--try-software-version", "a copy of the file, with the new version and checksum"),
          Map.entry("--try-amend", "a copy of the file, or ladle import FILE.eb"));

  /** EasyBuild's variables for places, with the setting that does the same. */
  private static final List<Map.Entry<String, Setting<?>>> PLACES =
      List.of(
          Map.entry("EASYBUILD_PREFIX", PlaceSettings.PREFIX),
          Map.entry("EASYBUILD_INSTALLPATH", PlaceSettings.PREFIX),
          Map.entry("EASYBUILD_INSTALLPATH_SOFTWARE", PlaceSettings.SOFTWARE),
          Map.entry("EASYBUILD_INSTALLPATH_MODULES", PlaceSettings.MODULES),
          Map.entry("EASYBUILD_SOURCEPATH", PlaceSettings.SOURCES),
          Map.entry("EASYBUILD_BUILDPATH", PlaceSettings.BUILD),
          Map.entry("EASYBUILD_ROBOT_PATHS", PlaceSettings.RECIPES));

  private final Deque<String> typed;
  private final List<String> translated = new ArrayList<>();
  private @Nullable String command;
  private boolean onlyPlans;

  private EasyBuildHabits(List<String> arguments) {
    typed = new ArrayDeque<>(arguments);
  }

  static List<String> translate(
      List<String> arguments, Map<String, String> environment, Events events) {
    int position = commandPosition(arguments);
    String named = position >= 0 ? arguments.get(position) : null;
    List<String> result = arguments;
    if (named == null
        ? looksLikeEasyBuild(arguments)
        : List.of("install", "plan", "fetch", "show").contains(named)) {
      List<String> rest = new ArrayList<>(arguments);
      if (named != null) {
        rest.remove(position);
      }
      result = new EasyBuildHabits(rest).translate(named);
      named = result.get(0);
    }
    if (named != null && List.of("install", "plan", "config").contains(named)) {
      pointOutVariables(result, environment, events);
    }
    return result;
  }

  /** Negative if there is none: a word after a flag that takes a value is that value. */
  private static int commandPosition(List<String> arguments) {
    for (int i = 0; i < arguments.size(); i++) {
      if (Commands.NAMES.contains(arguments.get(i))
          && (i == 0 || !takesValue(arguments.get(i - 1)))) {
        return i;
      }
    }
    return -1;
  }

  private static boolean takesValue(String flag) {
    return "search".equals(COMMANDS.get(flag)) || Settings.takesValue(flag);
  }

  private static boolean looksLikeEasyBuild(List<String> arguments) {
    boolean found = false;
    for (String argument : arguments) {
      String flag = argument.split("=", 2)[0];
      found |=
          RecipeFiles.isEasyconfig(argument)
              || COMMANDS.containsKey(flag)
              || RENAMED.containsKey(flag)
              || POINTERS.containsKey(flag)
              || flag.equals("--robot")
              || isCluster(flag)
              || flag.equals("-r");
    }
    // Any other first word is a mistyped command.
    return found
        && (arguments.get(0).startsWith("-") || RecipeFiles.isEasyconfig(arguments.get(0)));
  }

  /** Such as -Dr. */
  private static boolean isCluster(String argument) {
    return argument.length() > 2
        && argument.charAt(0) == '-'
        && argument.chars().skip(1).allMatch(letter -> "DMfrx".indexOf(letter) >= 0);
  }

  private List<String> translate(@Nullable String named) {
    while (!typed.isEmpty()) {
      take(typed.removeFirst(), named == null);
    }
    String chosen =
        command != null ? command : onlyPlans ? "plan" : named != null ? named : "install";
    if (chosen.equals("plan") && !"plan".equals(named)) {
      translated.removeAll(List.of("--rebuild", "--dry-run"));
    }
    translated.add(0, chosen);
    return translated;
  }

  private void take(String argument, boolean withoutCommand) {
    String[] parts = argument.split("=", 2);
    String flag = parts[0];
    String value = parts.length > 1 ? parts[1] : null;
    if (isCluster(argument)) {
      argument.substring(1).chars().forEach(letter -> take("-" + (char) letter, withoutCommand));
    } else if (POINTERS.containsKey(flag)) {
      throw Failure.request(flag + " is EasyBuild's; with Ladle, use " + POINTERS.get(flag));
    } else if (COMMANDS.containsKey(flag)) {
      command = COMMANDS.get(flag);
      translated.addAll(value == null ? List.of() : List.of(value));
    } else if (RENAMED.containsKey(flag)) {
      translated.add(RENAMED.get(flag) + (value == null ? "" : "=" + value));
    } else if (flag.equals("--dry-run") && withoutCommand) {
      onlyPlans = true;
    } else {
      takeSetting(argument, flag, value);
    }
  }

  private void takeSetting(String argument, String flag, @Nullable String value) {
    switch (flag) {
      // Dependencies are always installed, so all that is left of --robot is where to look.
      case "-r", "--robot" ->
          addRecipeFolders(value != null ? value : isFolderNext() ? typed.removeFirst() : "");
      case "--robot-paths" -> addRecipeFolders(required(flag, value));
      case "--installpath" -> translated.add("--prefix=" + required(flag, value));
      case "--installpath-modules" ->
          translated.add("--modules-dir=" + required(flag, value) + "/all");
      case "--sourcepath" ->
          translated.add("--sources-dir=" + required(flag, value).split(":", 2)[0]);
      case "--try-toolchain" ->
          translated.add(
              "--toolchain="
                  + required(flag, value).replace("system,system", "system").replace(',', '/'));
      case "--cuda-compute-capabilities" -> addEach("--nvidia-gpus=", required(flag, value), ",");
      case "--amdgcn-capabilities" -> addEach("--amd-gpus=", required(flag, value), ",");
      default -> translated.add(argument);
    }
  }

  private boolean isFolderNext() {
    String next = typed.peekFirst();
    return next != null
        && !RecipeFiles.isEasyconfig(next)
        && (next.startsWith("/") || next.startsWith(".") || next.startsWith("~"));
  }

  private void addRecipeFolders(String paths) {
    addEach("--recipes=", paths, ":");
  }

  private void addEach(String flag, String values, String separator) {
    for (String value : values.split(separator)) {
      if (!value.isEmpty()) {
        translated.add(flag + value);
      }
    }
  }

  private String required(String flag, @Nullable String value) {
    if (value == null && typed.isEmpty()) {
      throw Failure.request(flag + " needs a value");
    }
    return value != null ? value : typed.removeFirst();
  }

  /** Following these in silence could put Ladle's builds into a tree that EasyBuild serves. */
  private static void pointOutVariables(
      List<String> arguments, Map<String, String> environment, Events events) {
    for (Map.Entry<String, Setting<?>> place : PLACES) {
      String flag = place.getValue().flags().get(0);
      if (!environment.getOrDefault(place.getKey(), "").isEmpty()
          && arguments.stream().noneMatch(argument -> argument.startsWith(flag))
          && !new Settings(Map.of(), environment, Path.of("/")).isGiven(place.getValue())) {
        events.warn(
            "Ladle does not read "
                + place.getKey()
                + "; give "
                + flag
                + " or set "
                + place.getValue().variable());
      }
    }
  }
}
