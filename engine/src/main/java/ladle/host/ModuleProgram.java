package ladle.host;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import ladle.model.Internal;
import org.jspecify.annotations.Nullable;

/** Finds the program behind the shell's module command, without running it. */
@Internal
public final class ModuleProgram {
  private ModuleProgram() {}

  /** The chosen one, whether or not it exists; else the shell's, then those in the usual places. */
  public static Stream<Path> candidates(Optional<Path> chosen, Map<String, String> environment) {
    Stream<Path> found =
        Stream.of(
                environment.getOrDefault("LMOD_CMD", ""),
                environment.getOrDefault("MODULES_CMD", ""),
                inFolder(environment.get("LMOD_DIR"), "lmod"),
                inFolder(environment.get("MODULESHOME"), "libexec/modulecmd.tcl"),
                inFolder(environment.get("MODULESHOME"), "bin/modulecmd"),
                "/usr/share/lmod/lmod/libexec/lmod",
                "/usr/local/lmod/lmod/libexec/lmod",
                "/opt/apps/lmod/lmod/libexec/lmod",
                "/opt/ohpc/admin/lmod/lmod/libexec/lmod",
                "/usr/bin/modulecmd")
            .filter(file -> file.startsWith("/"))
            .map(Path::of)
            .filter(Files::isExecutable);
    return Stream.concat(chosen.stream(), found);
  }

  /** Anything else is taken for Lmod, to which some sites link modulecmd. */
  public static boolean isEnvironmentModules(Path program) {
    try {
      return String.valueOf(program.toRealPath().getFileName()).startsWith("modulecmd");
    } catch (IOException missing) {
      return false;
    }
  }

  private static String inFolder(@Nullable String folder, String file) {
    return folder == null || folder.isEmpty() ? "" : folder + "/" + file;
  }
}
