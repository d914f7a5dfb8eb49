package ladle.binary;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.spec.EdECPrivateKeySpec;
import java.security.spec.NamedParameterSpec;
import java.util.Arrays;
import java.util.Objects;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.TextFiles;

/** An Ed25519 private key in OpenSSH's form. */
@Internal
public final class SigningKey {
  private static final int LARGEST = 1 << 16;
  private static final int SEED_BYTES = 32;

  private final PrivateKey key;
  private final byte[] publicKey;

  public SigningKey(Path file) {
    try {
      ByteBuffer in =
          SshWire.unarmour(
              "OPENSSH PRIVATE KEY", "openssh-key-v1\0", TextFiles.read(file, LARGEST));
      if (!SshWire.text(in).equals("none")) {
        throw new IllegalArgumentException("it has a passphrase");
      }
      // The passphrase's derivation and its options, then the number of keys.
      SshWire.bytes(in);
      SshWire.bytes(in);
      in.getInt();
      publicKey = SshWire.bytes(in);
      ByteBuffer secret = ByteBuffer.wrap(SshWire.bytes(in));
      // Two numbers that would prove a passphrase right.
      secret.getLong();
      if (!SshWire.text(secret).equals(SshWire.ED25519)) {
        throw new IllegalArgumentException("it is no Ed25519 key");
      }
      SshWire.bytes(secret);
      byte[] seed = Arrays.copyOf(SshWire.bytes(secret), SEED_BYTES);
      key =
          KeyFactory.getInstance(SshSignature.ALGORITHM)
              .generatePrivate(new EdECPrivateKeySpec(NamedParameterSpec.ED25519, seed));
    } catch (IllegalArgumentException | BufferUnderflowException | GeneralSecurityException e) {
      throw Failure.request(
              "cannot sign with "
                  + file
                  + ": "
                  + Objects.toString(e.getMessage(), "it is cut short"))
          .withFix("name the private half of a key made by  ssh-keygen -t ed25519 -N '' -f FILE");
    }
  }

  String fingerprint() {
    return SshSignature.fingerprintOf(publicKey);
  }

  String sign(byte[] message) {
    try {
      return SshSignature.of(message, key, publicKey);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("Java made this key itself", e);
    }
  }
}
