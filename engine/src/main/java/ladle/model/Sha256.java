package ladle.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Locale;

/** A SHA-256 digest, as 64 lower-case hexadecimal digits. */
public record Sha256(String hex) {
  public Sha256 {
    hex = hex.toLowerCase(Locale.ROOT);
    boolean valid = hex.length() == 64;
    for (int i = 0; valid && i < hex.length(); i++) {
      valid = HexFormat.isHexDigit(hex.charAt(i));
    }
    if (!valid) {
      throw Failure.request("'" + hex + "' is not a SHA-256 checksum")
          .withFix("give the 64 hexadecimal digits that sha256sum prints");
    }
  }

  public static Sha256 of(byte[] bytes) {
    return from(newDigest().digest(bytes));
  }

  public static Sha256 of(String text) {
    return of(text.getBytes(UTF_8));
  }

  public static Sha256 of(Path file) throws IOException {
    MessageDigest digest = newDigest();
    try (InputStream in = Files.newInputStream(file)) {
      byte[] buffer = new byte[1 << 16];
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        digest.update(buffer, 0, count);
      }
    }
    return from(digest.digest());
  }

  public static Sha256 from(byte[] digest) {
    return new Sha256(HexFormat.of().formatHex(digest));
  }

  public static MessageDigest newDigest() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java platform has SHA-256", e);
    }
  }

  @Override
  public String toString() {
    return hex;
  }
}
