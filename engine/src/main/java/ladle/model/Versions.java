package ladle.model;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The order of versions: 1.9, 1.10b1, 1.10rc1, 1.10, 1.10a, 1.10.1; 29Oct2020, 2Aug2023. */
public final class Versions {
  /** What may stand at one place in a version, oldest first. */
  private enum Kind {
    DEVELOPMENT,
    ALPHA,
    BETA,
    PREVIEW,
    CANDIDATE,
    END,
    /** A word after a dash, such as a toolchain's name, which belongs to no later release. */
    LABEL,
    WORD,
    NUMBER
  }

  private record Part(Kind kind, String text) {}

  private static final Part END = new Part(Kind.END, "");

  /** An a or b before a number counts, unless it is in a commit's hash, such as b804f. */
  private static final Pattern PART =
      Pattern.compile(
          "0*(?<number>\\d+)|(?<early>[ab](?=\\d++(?![a-f]))|(?<!\\d)[ab](?=\\.\\d))"
              + "|(?<label>(?<=-)\\p{L}++(?!\\d))|\\p{L}+");

  private static final List<String> MONTHS =
      List.of("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec");
  private static final String MONTH =
      "(?<![a-z])(?<month>"
          + String.join("|", MONTHS)
          + ")(?:r?uary|ch|il|e|y|ust|t|t?ember|ober)?(?![a-z])";

  /** 20201029 and 202010. */
  private static final Pattern DATE_IN_DIGITS =
      Pattern.compile("^(?<year>(?:19|20)\\d\\d)(?<month>0[1-9]|1[0-2])(?<day>\\d\\d)?(?!\\d)");

  /** Oct-29-2020; 2020Oct29; 29Oct2020, 29Oct20 and Oct2020. */
  private static final List<Pattern> DATES =
      List.of(
          Pattern.compile(MONTH + "[-_.]?(?<day>\\d\\d?)[-_.](?<year>\\d{4})(?!\\d)"),
          Pattern.compile(
              "(?<!\\d)(?<year>\\d{4})[-_.]?" + MONTH + "[-_.]?(?<day>\\d\\d?)?(?!\\d)"),
          Pattern.compile(
              "(?:(?<![\\d.])(?<day>\\d\\d?)[-_.]?)?"
                  + MONTH
                  + "[-_.]?(?<year>(?:\\d\\d){1,2})(?!\\d)"),
          DATE_IN_DIGITS);

  private Versions() {}

  /** A total order: 0 only for equal texts. */
  public static int compare(String left, String right) {
    int order = compareReleases(left, right);
    return order != 0 ? order : left.compareTo(right);
  }

  /** True also for another spelling of the same release, as 2024.01 and 2024.1.0 are of 2024.1. */
  @Internal
  public static boolean isAtLeast(String version, String oldest) {
    return compareReleases(version, oldest) >= 0;
  }

  private static int compareReleases(String left, String right) {
    List<Part> a = parts(left);
    List<Part> b = parts(right);
    int order = 0;
    for (int i = 0; order == 0 && i < Math.min(a.size(), b.size()); i++) {
      order = compareParts(a.get(i), b.get(i));
    }
    return order;
  }

  private static int compareParts(Part a, Part b) {
    int order = a.kind().compareTo(b.kind());
    if (order == 0 && a.kind() == Kind.NUMBER) {
      order = Integer.compare(a.text().length(), b.text().length());
    }
    return order != 0 ? order : a.text().compareTo(b.text());
  }

  private static List<Part> parts(String version) {
    List<Part> parts = new ArrayList<>();
    Matcher found = PART.matcher(withYearFirst(version.toLowerCase(Locale.ROOT)));
    while (found.find()) {
      add(partOf(found), parts);
    }
    add(END, parts);
    return parts;
  }

  /** Zeros at the end of a run of numbers say nothing: 3.13.0rc1 is 3.13rc1. */
  private static void add(Part part, List<Part> parts) {
    while (part.kind() != Kind.NUMBER
        && parts.size() > 1
        && parts.get(parts.size() - 1).text().equals("0")) {
      parts.remove(parts.size() - 1);
    }
    parts.add(part);
  }

  private static Part partOf(Matcher found) {
    if (found.group("number") != null) {
      return new Part(Kind.NUMBER, found.group("number"));
    }
    String word = found.group();
    if (found.group("early") != null) {
      word = word.equals("a") ? "alpha" : "beta";
    }
    return switch (word) {
      case "dev", "snapshot" -> new Part(Kind.DEVELOPMENT, "");
      case "alpha" -> new Part(Kind.ALPHA, "");
      case "beta" -> new Part(Kind.BETA, "");
      case "pre", "preview" -> new Part(Kind.PREVIEW, "");
      case "rc" -> new Part(Kind.CANDIDATE, "");
      default -> new Part(found.group("label") != null ? Kind.LABEL : Kind.WORD, word);
    };
  }

  /** The version with its date, if it has one, written as 2020.10.29. */
  private static String withYearFirst(String version) {
    // A search sorts thousands of versions, and few name a month.
    boolean namesMonth = MONTHS.stream().anyMatch(version::contains);
    for (Pattern form : namesMonth ? DATES : List.of(DATE_IN_DIGITS)) {
      Matcher date = form.matcher(version);
      if (date.find()) {
        String year = date.group("year");
        String month = date.group("month");
        return version.substring(0, date.start())
            // After a release's number it stays a word, so that 1.0-Oct2020 comes before 1.0.1.
            + (date.start() > 0 ? "of" : "")
            + (year.length() == 2 ? (year.charAt(0) == '9' ? "19" : "20") + year : year)
            + "."
            + (MONTHS.contains(month) ? Integer.toString(MONTHS.indexOf(month) + 1) : month)
            + "."
            + requireNonNullElse(date.group("day"), "0")
            + version.substring(date.end());
      }
    }
    return version;
  }
}
