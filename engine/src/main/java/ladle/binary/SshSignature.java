package ladle.binary;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.spec.X509EncodedKeySpec;
import java.util.Base64;
import java.util.HexFormat;
import ladle.fs.Digests;
import org.apache.commons.lang3.ArrayUtils;

/** A signature as {@code ssh-keygen -Y} makes and reads it. Java's own Ed25519 does the work. */
final class SshSignature {
  static final String NAMESPACE = "ladle";
  static final String ALGORITHM = "Ed25519";

  private static final String LABEL = "SSH SIGNATURE";
  private static final String MAGIC = "SSHSIG";
  private static final String VERSION = "\0\0\0\1";

  /** What stands before the key's own bytes in the form that Java reads. */
  private static final byte[] X509_PREFIX = HexFormat.of().parseHex("302a300506032b6570032100");

  private final byte[] publicKey;
  private final String namespace;
  private final String hash;
  private final byte[] signature;

  /** Throws IllegalArgumentException if the text is none. */
  SshSignature(String text) {
    ByteBuffer in = SshWire.unarmour(LABEL, MAGIC + VERSION, text);
    publicKey = SshWire.bytes(in);
    namespace = SshWire.text(in);
    SshWire.bytes(in);
    hash = SshWire.text(in);
    signature = ofEd25519(SshWire.bytes(in));
  }

  static String of(byte[] message, PrivateKey key, byte[] publicKey)
      throws GeneralSecurityException {
    Signature signer = Signature.getInstance(ALGORITHM);
    signer.initSign(key);
    signer.update(signed(message, "sha256"));
    byte[] fields =
        SshWire.strings(
            publicKey, NAMESPACE, "", "sha256", SshWire.strings(SshWire.ED25519, signer.sign()));
    return SshWire.armour(LABEL, ArrayUtils.addAll((MAGIC + VERSION).getBytes(UTF_8), fields));
  }

  /** As {@code ssh-keygen -l} shows it. */
  static String fingerprintOf(byte[] publicKey) {
    return "SHA256:"
        + Base64.getEncoder()
            .withoutPadding()
            .encodeToString(Digests.newSha256().digest(publicKey));
  }

  String fingerprint() {
    return fingerprintOf(publicKey);
  }

  boolean holdsFor(byte[] message) {
    try {
      Signature verifier = Signature.getInstance(ALGORITHM);
      verifier.initVerify(
          KeyFactory.getInstance(ALGORITHM)
              .generatePublic(
                  new X509EncodedKeySpec(ArrayUtils.addAll(X509_PREFIX, ofEd25519(publicKey)))));
      verifier.update(signed(message, hash));
      return namespace.equals(NAMESPACE) && verifier.verify(signature);
    } catch (GeneralSecurityException | IllegalArgumentException malformed) {
      return false;
    }
  }

  private static byte[] signed(byte[] message, String hash) {
    byte[] digest =
        (hash.equals("sha256") ? Digests.newSha256() : Digests.newSha512()).digest(message);
    return ArrayUtils.addAll(MAGIC.getBytes(UTF_8), SshWire.strings(NAMESPACE, "", hash, digest));
  }

  private static byte[] ofEd25519(byte[] typed) {
    ByteBuffer in = ByteBuffer.wrap(typed);
    if (!SshWire.text(in).equals(SshWire.ED25519)) {
      throw new IllegalArgumentException("it is not of an Ed25519 key");
    }
    return SshWire.bytes(in);
  }
}
