package ladle.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import ladle.fs.Digests;

/** Facts about this copy of Ladle. */
public final class Release {
  private static final Path CODE =
      Path.of(
          URI.create(Release.class.getProtectionDomain().getCodeSource().getLocation().toString()));

  /** The code is in target/ or libexec/, beside the recipes. */
  private static final Path RECIPES = CODE.resolve("../../recipes").normalize();

  /** Each is worked out when it is first asked for. */
  private static final class Code {
    static final String CHECKSUM = Digests.crcs(contentOf(CODE));
  }

  private static final class Whole {
    static final String CHECKSUM =
        Code.CHECKSUM
            + Digests.crcs(
                stamps(RECIPES.toFile(), new StringBuilder()).toString().getBytes(UTF_8));
  }

  private Release() {}

  /** The folder of the shipped recipes, kinds and toolchains. */
  @Internal
  public static Path recipes() {
    return RECIPES;
  }

  public static String version() {
    return Objects.requireNonNullElse(
        Release.class.getPackage().getImplementationVersion(), "unpackaged");
  }

  /** Whether the file is one of Ladle's own recipes, kinds, toolchains or patches. */
  @Internal
  public static boolean ships(Path file) {
    return file.startsWith(RECIPES) || file.startsWith(RECIPES.resolveSibling("patches"));
  }

  /** Differs between any two builds of the engine. */
  @Internal
  public static String codeFingerprint() {
    return Code.CHECKSUM;
  }

  /** Differs too where the shipped recipes, kinds or toolchains do. */
  @Internal
  public static String fingerprint() {
    return Whole.CHECKSUM;
  }

  /** The code is a folder where it is not packaged. */
  private static byte[] contentOf(Path code) {
    try {
      return Files.isDirectory(code)
          ? stamps(code.toFile(), new StringBuilder()).toString().getBytes(UTF_8)
          : Files.readAllBytes(code);
    } catch (IOException e) {
      throw Failure.io("read Ladle's own code", e);
    }
  }

  /** Sizes and times, since reading hundreds of files would slow every plan. */
  private static StringBuilder stamps(File folder, StringBuilder text) {
    File[] entries = Objects.requireNonNullElse(folder.listFiles(), new File[0]);
    Arrays.sort(entries);
    for (File entry : entries) {
      if (entry.isDirectory()) {
        stamps(entry, text);
      } else {
        text.append(entry.getName())
            .append(entry.length())
            .append(' ')
            .append(entry.lastModified());
      }
    }
    return text;
  }
}
