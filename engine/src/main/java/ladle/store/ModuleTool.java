package ladle.store;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import ladle.host.Invocation;
import ladle.host.ModuleProgram;
import ladle.host.Processes;
import ladle.model.EnvChange;
import ladle.model.Failure;

/** Asks the site's Lmod or Environment Modules what loading a module does. */
final class ModuleTool {
  private static final Duration LIMIT = Duration.ofMinutes(2);
  private static final String SYSTEM_PATH = "/usr/local/bin:/usr/bin:/bin";
  private static final Set<String> INHERITED =
      Set.of(
          "HOME",
          "USER",
          "LOGNAME",
          "LMOD_RC",
          "LMOD_PACKAGE_PATH",
          "LMOD_CONFIG_DIR",
          "LMOD_MODULERCFILE",
          "LMOD_SYSTEM_NAME",
          "MODULERCFILE",
          "MODULESHOME",
          "MODULEPATH_ROOT");
  private static final String SEARCH_PATHS =
      "(.*[^_])?PATH|(.*_)?(LIBRARY|INCLUDE|CONFIG|PREFIX|MODULE|ACLOCAL|TYPELIB|RUN)_PATH"
          + "|XDG_.*_DIRS|PERL5LIB|R_LIBS.*";
  private static final List<String> BOOKKEEPING =
      List.of("_", "LMOD_", "MODULES_", "MODULEPATH", "LOADEDMODULES", "PWD", "OLDPWD", "SHLVL");

  // What a module prints must not mix with the environment, and a failed load must not pass.
  private static final String LOAD_AND_PRINT =
      """
      tool=$1; shift
      for module; do
        earlier=$LOADEDMODULES
        code=$("$tool" sh load "$module") && eval "$code" >&2 || exit 1
        case :$earlier: in *:"$module"[:/]*) continue; esac
        [ "$LOADEDMODULES" != "$earlier" ] || exit 1
      done
      /usr/bin/env -0
      """;

  private final Optional<Path> chosen;
  private final Map<String, String> callers;

  ModuleTool(Optional<Path> chosen, Map<String, String> callers) {
    this.chosen = chosen;
    this.callers = callers;
  }

  /** What loading {@code modules} in turn in a clean shell changes, with their dependencies. */
  List<EnvChange> load(List<String> modules, List<Path> modulePath) {
    String module = modules.get(modules.size() - 1);
    Map<String, String> before = new HashMap<>(callers);
    before.keySet().retainAll(INHERITED);
    before.put("PATH", SYSTEM_PATH);
    before.put(
        "MODULEPATH", modulePath.stream().map(Path::toString).collect(Collectors.joining(":")));
    before.put("LMOD_IGNORE_CACHE", "yes");
    // Or asking for CUDA/12 could load CUDA/12.6.0 today and CUDA/12.8.0 tomorrow.
    before.put("LMOD_EXTENDED_DEFAULT", "no");
    before.put("MODULES_EXTENDED_DEFAULT", "0");
    Path program =
        program()
            .orElseThrow(
                () ->
                    Failure.work(
                            "reading the module " + module + " needs Lmod or Environment Modules")
                        .withFix("install one of them, or name its program with --module-tool"));
    List<String> argv =
        new ArrayList<>(List.of("/bin/sh", "-c", LOAD_AND_PRINT, "sh", program.toString()));
    argv.addAll(modules);
    Processes.Output output = Processes.capture(new Invocation(argv, Path.of("/"), before), LIMIT);
    if (!output.succeeded()) {
      throw Failure.work("the module " + module + " does not load")
          .withDetails(output.stderr().lines().filter(line -> !line.isBlank()).limit(4).toList())
          .withDetails(List.of("MODULEPATH: " + before.get("MODULEPATH")))
          .withFix(
              "run  module use DIR  for the folder that holds it, and try  module load " + module);
    }
    Map<String, String> after = new TreeMap<>();
    for (String entry : output.stdout().split("\0", -1)) {
      int equals = entry.indexOf('=');
      if (equals > 0) {
        after.put(entry.substring(0, equals), entry.substring(equals + 1));
      }
    }
    return changes(before, after);
  }

  private static List<EnvChange> changes(Map<String, String> before, Map<String, String> after) {
    List<EnvChange> changes = new ArrayList<>();
    after.forEach(
        (name, value) -> {
          if (value.equals(before.get(name)) || BOOKKEEPING.stream().anyMatch(name::startsWith)) {
            return;
          }
          if (!isSearchPath(name, after)) {
            changes.add(EnvChange.set(name, value));
            return;
          }
          List<String> folders = new ArrayList<>(List.of(value.split(":", -1)));
          folders.removeAll(List.of(before.getOrDefault(name, "").split(":", -1)));
          Collections.reverse(folders);
          folders.forEach(folder -> changes.add(EnvChange.prependPath(name, folder)));
        });
    return changes;
  }

  /**
   * CUDA_PATH is one folder and CPATH a list. Lmod counts a list's entries; else the name tells.
   */
  private static boolean isSearchPath(String name, Map<String, String> environment) {
    boolean counted = environment.containsKey("__LMOD_REF_COUNT_" + name);
    return (counted && environment.getOrDefault(name, "").startsWith("/"))
        || name.matches(SEARCH_PATHS);
  }

  Optional<Path> program() {
    return ModuleProgram.candidates(chosen, callers).findFirst();
  }
}
