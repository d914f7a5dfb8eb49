package ladle.fs;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;
import ladle.model.Internal;

/** Digests of bytes and files, as hexadecimal digits. {@code Sha256} is the value to pass on. */
@Internal
public final class Digests {
  /** From here on a program pays: without its optimising compiler, Java takes ten times as long. */
  public static final long LARGE = 4 << 20;

  private static final List<List<String>> PROGRAMS =
      List.of(List.of("/usr/bin/openssl", "dgst", "-sha256", "-r"), List.of("/usr/bin/sha256sum"));

  private Digests() {}

  public static String sha256(byte[] bytes) {
    return HexFormat.of().formatHex(newSha256().digest(bytes));
  }

  public static String sha256(Path file) throws IOException {
    for (List<String> program : Files.size(file) < LARGE ? List.<List<String>>of() : PROGRAMS) {
      Optional<String> printed = printedBy(program, file);
      if (printed.isPresent()) {
        return printed.get();
      }
    }
    MessageDigest digest = newSha256();
    try (InputStream in = Files.newInputStream(file)) {
      byte[] buffer = new byte[1 << 16];
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        digest.update(buffer, 0, count);
      }
    }
    return HexFormat.of().formatHex(digest.digest());
  }

  public static MessageDigest newSha256() {
    return named("SHA-256");
  }

  public static MessageDigest newSha512() {
    return named("SHA-512");
  }

  private static MessageDigest named(String algorithm) {
    try {
      return MessageDigest.getInstance(algorithm);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java has " + algorithm, e);
    }
  }

  /** Two CRCs guard against accidents only, and cost a fresh JVM far less than SHA-256 does. */
  public static String crcs(byte[] bytes) {
    long both = 0;
    for (Checksum checksum : List.of(new CRC32(), new CRC32C())) {
      checksum.update(bytes);
      both = both << 32 | checksum.getValue();
    }
    return HexFormat.of().toHexDigits(both);
  }

  private static Optional<String> printedBy(List<String> program, Path file) {
    try (InputStream output = new ProgramOutput(program, file)) {
      String printed = new String(output.readAllBytes(), US_ASCII);
      return printed.matches("(?s)\\p{XDigit}{64} .*")
          ? Optional.of(printed.substring(0, 64))
          : Optional.empty();
    } catch (IOException missingOrFailed) {
      return Optional.empty();
    }
  }
}
