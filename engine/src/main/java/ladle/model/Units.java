package ladle.model;

/** Times and sizes as people read them. */
public final class Units {
  private Units() {}

  /** Such as 0.4 s, 41 s, 3 min 5 s or 2 h 10 min. */
  public static String duration(long millis) {
    long seconds = millis / 1000;
    if (seconds < 10) {
      return seconds + "." + millis % 1000 / 100 + " s";
    }
    if (seconds < 60) {
      return seconds + " s";
    }
    return seconds < 3600
        ? seconds / 60 + " min " + seconds % 60 + " s"
        : seconds / 3600 + " h " + seconds % 3600 / 60 + " min";
  }

  /** Such as 512 B, 1.5 MB or 12.0 GB, in powers of 1,000. */
  public static String size(long bytes) {
    if (bytes < 1000) {
      return bytes + " B";
    }
    int power = 0;
    long tenths = bytes / 100;
    while (tenths >= 10_000) {
      tenths /= 1000;
      power++;
    }
    return tenths / 10 + "." + tenths % 10 + " " + "kMGTPE".charAt(power) + "B";
  }

  /** Such as 1 module or 2 modules. */
  public static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }
}
