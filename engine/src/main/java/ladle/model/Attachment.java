package ladle.model;

import java.util.Base64;

/** A patch or a recipe's own file, carried whole so that plans and receipts need no recipe tree. */
public record Attachment(String name, Sha256 sha256, String base64) {
  public static Attachment of(String name, byte[] content) {
    return new Attachment(name, Sha256.of(content), Base64.getEncoder().encodeToString(content));
  }

  public byte[] content() {
    return Base64.getDecoder().decode(base64);
  }
}
