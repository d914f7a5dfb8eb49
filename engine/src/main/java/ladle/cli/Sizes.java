package ladle.cli;

import java.util.Locale;

/** Numbers of bytes, as people read them. */
final class Sizes {
  private static final String[] UNITS = {"kB", "MB", "GB", "TB"};

  private Sizes() {}

  static String of(long bytes) {
    String text = bytes + " B";
    double size = bytes;
    for (int unit = 0; unit < UNITS.length && size >= 999.5; unit++) {
      size /= 1000;
      text = String.format(Locale.ROOT, size < 9.95 ? "%.1f %s" : "%.0f %s", size, UNITS[unit]);
    }
    return text;
  }
}
