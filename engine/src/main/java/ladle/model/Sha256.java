package ladle.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Locale;
import ladle.fs.Digests;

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
    return new Sha256(Digests.sha256(bytes));
  }

  public static Sha256 of(String text) {
    return of(text.getBytes(UTF_8));
  }

  public static Sha256 of(Path file) throws IOException {
    return new Sha256(Digests.sha256(file));
  }

  public static Sha256 from(byte[] digest) {
    return new Sha256(HexFormat.of().formatHex(digest));
  }

  public static MessageDigest newDigest() {
    return Digests.newSha256();
  }

  @Override
  public String toString() {
    return hex;
  }
}
