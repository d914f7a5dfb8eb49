package ladle.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Map;

/**
 * All that a command takes from the process that runs it.
 *
 * @param terminal whether {@code err} is a terminal
 * @param home the folder that holds the shipped recipes
 * @param launcher the script that starts this copy of Ladle
 */
public record Caller(
    Map<String, String> environment,
    Path workingFolder,
    InputStream in,
    PrintStream out,
    PrintStream err,
    boolean terminal,
    Path home,
    Path launcher) {
  static Caller ofThisProcess() {
    Path here = Path.of("").toAbsolutePath();
    Path home = here.resolve(System.getProperty("ladle.home", ""));
    return new Caller(
        System.getenv(),
        here,
        System.in,
        stream(FileDescriptor.out),
        stream(FileDescriptor.err),
        Boolean.getBoolean("ladle.terminal"),
        home,
        home.resolve(System.getProperty("ladle.launcher", "ladle")));
  }

  private static PrintStream stream(FileDescriptor descriptor) {
    return new PrintStream(new BufferedOutputStream(new FileOutputStream(descriptor)), true, UTF_8);
  }
}
