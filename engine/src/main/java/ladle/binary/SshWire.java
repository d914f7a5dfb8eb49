package ladle.binary;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Base64;

/** OpenSSH's encoding: each string follows its length, and files are armoured Base64. */
final class SshWire {
  static final String ED25519 = "ssh-ed25519";

  private static final int LINE = 70;

  private SshWire() {}

  /** The parts, texts or bytes, each after its length. */
  static byte[] strings(Object... parts) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    for (Object part : parts) {
      byte[] bytes = part instanceof byte[] raw ? raw : part.toString().getBytes(UTF_8);
      out.writeBytes(ByteBuffer.allocate(Integer.BYTES).putInt(bytes.length).array());
      out.writeBytes(bytes);
    }
    return out.toByteArray();
  }

  static byte[] bytes(ByteBuffer in) {
    int length = in.remaining() < Integer.BYTES ? -1 : in.getInt();
    if (length < 0 || length > in.remaining()) {
      throw new IllegalArgumentException("it is cut short");
    }
    byte[] bytes = new byte[length];
    in.get(bytes);
    return bytes;
  }

  static String text(ByteBuffer in) {
    return new String(bytes(in), UTF_8);
  }

  static String armour(String label, byte[] bytes) {
    return "-----BEGIN %1$s-----\n%2$s\n-----END %1$s-----\n"
        .formatted(label, Base64.getMimeEncoder(LINE, new byte[] {'\n'}).encodeToString(bytes));
  }

  /** What follows the {@code magic} with which the content must begin. */
  static ByteBuffer unarmour(String label, String magic, String text) {
    String[] parts = text.split("-----(BEGIN|END) " + label + "-----", -1);
    ByteBuffer bytes =
        ByteBuffer.wrap(Base64.getMimeDecoder().decode(parts.length == 3 ? parts[1] : ""));
    ByteBuffer start = ByteBuffer.wrap(magic.getBytes(UTF_8));
    if (bytes.remaining() < start.remaining() || !bytes.slice(0, start.remaining()).equals(start)) {
      throw new IllegalArgumentException("it is no " + label);
    }
    return bytes.position(start.remaining());
  }
}
