package ladle.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import ladle.cli.Caller;
import ladle.cli.Main;
import ladle.host.Invocation;
import ladle.model.Layout;
import ladle.model.Sha256;
import ladle.model.ShellWords;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;

/** A user with an empty home, a prefix, a folder of recipes and a mirror, all under one folder. */
public final class Site {
  /** The checkout, whose launcher and shipped recipes are under test. */
  public static final Path CHECKOUT = Path.of("").toAbsolutePath();

  /** Where .ci/setup puts the programs that Debian cannot install system-wide. */
  public static final Path TOOLS = Path.of(System.getenv("HOME"), ".cache/ladle-test-tools");

  private static final Duration PATIENCE = Duration.ofMinutes(5);

  private final Path root;
  private final Map<String, String> environment = new HashMap<>();

  public Site(Path root) {
    this.root = root;
    Stream.of(home(), recipes(), mirror()).forEach(Site::folder);
    environment.put("PATH", "/usr/local/bin:/usr/bin:/bin:/usr/sbin:/sbin");
    environment.put("JAVA_HOME", System.getProperty("java.home"));
    environment.put("HOME", home().toString());
    environment.put("USER", System.getProperty("user.name"));
    environment.put("LADLE_SITE_CONFIG", write("site.toml", "").toString());
    environment.put("LADLE_PREFIX", prefix().toString());
    environment.put("LADLE_RECIPES", recipes().toString());
    environment.put("LADLE_MIRRORS", "file://" + mirror().toUri().getRawPath());
    environment.put("LADLE_UPSTREAM", "false");
    environment.put("LADLE_DEBIAN", "false");
    environment.put("LADLE_CLASS_DATA", System.getenv().getOrDefault("LADLE_CLASS_DATA", "true"));
    environment.put("LADLE_TRACE", "1");
  }

  public Path root() {
    return root;
  }

  public Path home() {
    return root.resolve("home");
  }

  public Path prefix() {
    return root.resolve("prefix");
  }

  public Path recipes() {
    return root.resolve("recipes");
  }

  public Path mirror() {
    return root.resolve("mirror");
  }

  public Layout layout() {
    return Layout.under(prefix());
  }

  /** The folder of an installation, given as NAME/VERSION. */
  public Path software(String module) {
    return layout().software().resolve(module);
  }

  public Path moduleFile(String module) {
    return layout().modules().resolve(module + ".lua");
  }

  /** The user's environment, which a test may change. */
  public Map<String, String> environment() {
    return environment;
  }

  public Site with(String variable, String value) {
    environment.put(variable, value);
    return this;
  }

  /** Writes a file under the site's folder, where commands run. */
  public Path write(String path, String text) {
    Path file = root.resolve(path);
    try {
      return Files.writeString(folder(file.getParent()).resolve(file.getFileName()), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Writes a recipe, such as {@code toy-1.0}; the extension .groovy is the default. */
  public Path recipe(String name, String text) {
    return write(
        "recipes/" + (name.endsWith(".eb") || name.endsWith(".groovy") ? name : name + ".groovy"),
        text);
  }

  /** Puts NAME.tar.gz on the mirror, with the files under the top folder NAME. */
  public Sha256 publish(String name, Map<String, String> files) {
    Path archive = mirror().resolve(name + ".tar.gz");
    try (TarArchiveOutputStream tar =
        new TarArchiveOutputStream(new GZIPOutputStream(Files.newOutputStream(archive)))) {
      for (Map.Entry<String, String> file : new TreeMap<>(files).entrySet()) {
        byte[] content = file.getValue().getBytes(UTF_8);
        TarArchiveEntry entry = new TarArchiveEntry(name + "/" + file.getKey());
        entry.setSize(content.length);
        entry.setModTime(1_700_000_000_000L);
        entry.setMode(file.getValue().startsWith("#!") ? 0100755 : 0100644);
        tar.putArchiveEntry(entry);
        tar.write(content);
        tar.closeArchiveEntry();
      }
      tar.close();
      return Sha256.of(archive);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Writes a toy's source and recipe, and returns the recipe's path. */
  public Path add(Toy toy) {
    return toy.addTo(this);
  }

  public Result install(Toy toy, String... flags) {
    add(toy);
    return ladle(
        Stream.concat(Stream.of("install", toy.module()), Stream.of(flags)).toArray(String[]::new));
  }

  /** Runs a command inside the test's own JVM, which is quick. */
  public Result ladle(String... arguments) {
    return answering("", arguments);
  }

  public Result answering(String input, String... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Caller caller =
        new Caller(
            Map.copyOf(environment),
            root,
            new ByteArrayInputStream(input.getBytes(UTF_8)),
            new PrintStream(out, true, UTF_8),
            new PrintStream(err, true, UTF_8),
            false,
            CHECKOUT,
            CHECKOUT.resolve("ladle"));
    int exitCode = Main.run(List.of(arguments), caller);
    return new Result(exitCode, out.toString(UTF_8), err.toString(UTF_8));
  }

  /** Runs a command through the real launcher. */
  public Result process(String... arguments) {
    return start(arguments).finish();
  }

  /** Starts the real launcher, whose process becomes the JVM. */
  public Started start(String... arguments) {
    return launch(
        Stream.concat(Stream.of(CHECKOUT.resolve("ladle").toString()), Stream.of(arguments))
            .toList());
  }

  /** Runs a bash script with real Lmod using the site's modules; it stops at the first failure. */
  public Result shell(String script) {
    String start =
        "source /usr/share/lmod/lmod/init/bash; export MODULEPATH="
            + ShellWords.quote(layout().modules().toString())
            + "; set -e\n";
    return launch(List.of("/bin/bash", "-c", start + script)).finish();
  }

  /** Runs a script after loading a module. */
  public Result withModule(String module, String script) {
    return shell("module load " + module + "\n" + script);
  }

  /** Starts any program in the site's folder and environment. */
  public Started launch(List<String> argv) {
    try {
      Path folder = Files.createTempDirectory(folder(root.resolve("output")), "");
      ProcessBuilder builder =
          new Invocation(argv, root, environment)
              .toBuilder()
                  .redirectInput(new File("/dev/null"))
                  .redirectOutput(folder.resolve("out").toFile())
                  .redirectError(folder.resolve("err").toFile());
      return new Started(builder.start(), folder);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A running program. */
  public record Started(Process process, Path outputFolder) {
    public Result finish() {
      try {
        if (!process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
          process.destroyForcibly();
          throw new AssertionError("it did not end:\n" + read(outputFolder.resolve("err")));
        }
      } catch (InterruptedException e) {
        throw new AssertionError(e);
      }
      return new Result(
          process.exitValue(),
          read(outputFolder.resolve("out")),
          read(outputFolder.resolve("err")));
    }
  }

  /** Waits until something that another process does has happened. */
  public static void await(String what, BooleanSupplier happened) {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (!happened.getAsBoolean()) {
      if (System.nanoTime() > deadline) {
        throw new AssertionError("never happened: " + what);
      }
      LockSupport.parkNanos(10_000_000);
    }
  }

  public static String read(Path file) {
    try {
      return new String(Files.readAllBytes(file), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Path folder(Path folder) {
    try {
      return Files.createDirectories(folder);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
