package ladle.app;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import ladle.model.Internal;

/**
 * How this run of Ladle was started.
 *
 * @param arguments the command line as it was typed, less the program's name
 * @param home the folder that holds the shipped recipes
 * @param launcher the script that starts this copy of Ladle
 */
@Internal
public record Launch(
    List<String> arguments,
    Map<String, String> environment,
    Path workingFolder,
    Path home,
    Path launcher) {
  String user() {
    return environment.getOrDefault("USER", System.getProperty("user.name"));
  }
}
