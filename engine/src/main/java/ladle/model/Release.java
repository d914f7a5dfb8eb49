package ladle.model;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;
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
    static final String CHECKSUM = checksumOf(CODE);
  }

  private static final class Whole {
    static final String CHECKSUM = Code.CHECKSUM + checksumOf(RECIPES);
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

  private static String checksumOf(Path top) {
    ByteArrayOutputStream content = new ByteArrayOutputStream();
    try (Stream<Path> files = Files.exists(top) ? Files.walk(top) : Stream.of()) {
      for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
        content.writeBytes(Files.readAllBytes(file));
      }
    } catch (IOException e) {
      throw Failure.io("read Ladle's own files in " + top, e);
    }
    return Digests.crcs(content.toByteArray());
  }
}
