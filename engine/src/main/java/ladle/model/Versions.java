package ladle.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The order of versions: 1.9, 1.10rc1, 1.10, 1.10a, 1.10.1. */
public final class Versions {
  private static final List<String> PRE_RELEASES = List.of("dev", "alpha", "beta", "pre", "rc");

  private Versions() {}

  /** A total order: 0 only for equal texts. */
  public static int compare(String left, String right) {
    List<String> a = parts(left);
    List<String> b = parts(right);
    for (int i = 0; i < Math.max(a.size(), b.size()); i++) {
      int order = compareParts(i < a.size() ? a.get(i) : "", i < b.size() ? b.get(i) : "");
      if (order != 0) {
        return order;
      }
    }
    return left.compareTo(right);
  }

  private static int compareParts(String a, String b) {
    int order = Integer.compare(rank(a), rank(b));
    if (order == 0 && isNumber(a)) {
      order = Integer.compare(a.length(), b.length());
    }
    return order != 0 ? order : a.compareTo(b);
  }

  /** Pre-release words come before the version's end, which comes before words, then numbers. */
  private static int rank(String part) {
    int preRelease = PRE_RELEASES.indexOf(part);
    if (preRelease >= 0) {
      return preRelease - PRE_RELEASES.size();
    }
    if (part.isEmpty()) {
      return 0;
    }
    return isNumber(part) ? 2 : 1;
  }

  private static boolean isNumber(String part) {
    return !part.isEmpty() && Character.isDigit(part.charAt(0));
  }

  /** Runs of letters in lower case, and runs of digits without leading zeros. */
  private static List<String> parts(String version) {
    List<String> parts = new ArrayList<>();
    int end = 0;
    while (end < version.length()) {
      int start = end++;
      if (!Character.isLetterOrDigit(version.charAt(start))) {
        continue;
      }
      boolean digits = Character.isDigit(version.charAt(start));
      while (end < version.length()
          && (digits
              ? Character.isDigit(version.charAt(end))
              : Character.isLetter(version.charAt(end)))) {
        end++;
      }
      while (start < end - 1 && version.charAt(start) == '0') {
        start++;
      }
      parts.add(version.substring(start, end).toLowerCase(Locale.ROOT));
    }
    return parts;
  }
}
