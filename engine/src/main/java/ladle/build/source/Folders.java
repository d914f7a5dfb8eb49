package ladle.build.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/** File operations on trees whose links are not to be trusted. */
final class Folders {
  /** Added to a byte that is no text, it gives a lone surrogate, which no text holds. */
  private static final int RAW_BYTE = 0xdc00;

  private Folders() {}

  /** A name that {@link #pathOf} turns back into these bytes, whether or not they are UTF-8. */
  static String nameOf(byte[] bytes) {
    String text = new String(bytes, UTF_8);
    if (Arrays.equals(text.getBytes(UTF_8), bytes)) {
      return text;
    }
    StringBuilder name = new StringBuilder();
    for (byte each : bytes) {
      name.append((char) (each >= 0 ? each : RAW_BYTE + Byte.toUnsignedInt(each)));
    }
    return name.toString();
  }

  /** The path of {@code name}, in UTF-8 whatever the locale, which Java would otherwise apply. */
  static Path pathOf(String name) {
    if (isAscii(name)) {
      return Path.of(name);
    }
    StringBuilder escaped = new StringBuilder("file:///");
    for (int each : name.replaceFirst("^/+", "").replaceAll("/+", "/").codePoints().toArray()) {
      byte[] bytes =
          (each & ~0xff) == RAW_BYTE
              ? new byte[] {(byte) each}
              : Character.toString(each).getBytes(UTF_8);
      escaped.append(each == '/' ? "/" : HexFormat.of().withPrefix("%").formatHex(bytes));
    }
    Path absolute = Path.of(URI.create(escaped.toString()));
    return name.startsWith("/") ? absolute : absolute.subpath(0, absolute.getNameCount());
  }

  private static boolean isAscii(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) > 127) {
        return false;
      }
    }
    return true;
  }

  /** Whether {@code path}, which need not exist, is in {@code root} once links are followed. */
  static boolean staysInside(Path root, Path path) throws IOException {
    Path existing = path.normalize();
    while (!Files.exists(existing, LinkOption.NOFOLLOW_LINKS)) {
      existing = requireNonNull(existing.getParent());
    }
    return Files.exists(existing) && existing.toRealPath().startsWith(root.toRealPath());
  }

  static List<Path> list(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.toList();
    }
  }

  /** Moves {@code from} to {@code to}; where both are folders, their entries are merged. */
  static void merge(Path from, Path to) throws IOException {
    if (Files.isDirectory(from, LinkOption.NOFOLLOW_LINKS)
        && Files.isDirectory(to, LinkOption.NOFOLLOW_LINKS)) {
      for (Path entry : list(from)) {
        merge(entry, to.resolve(entry.getFileName()));
      }
    } else {
      Files.createDirectories(to.getParent());
      Files.move(from, to, StandardCopyOption.REPLACE_EXISTING);
    }
  }

  static void setMode(Path path, int mode) throws IOException {
    Files.setAttribute(path, "unix:mode", mode);
  }

  static void setTime(Path path, FileTime time) throws IOException {
    Files.getFileAttributeView(path, BasicFileAttributeView.class).setTimes(time, time, null);
  }

  static int modeOf(Path path) throws IOException {
    return (Integer) Files.getAttribute(path, "unix:mode") & 07777;
  }
}
