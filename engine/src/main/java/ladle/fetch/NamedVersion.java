package ladle.fetch;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ladle.model.Versions;

/**
 * The version that a file's name holds.
 *
 * @param stem what stands before it
 * @param numbers as in 1.1.1
 * @param tail as in w or rc1
 * @param snapshot whether Debian made the version up, for a state between releases
 */
record NamedVersion(String stem, List<String> numbers, String tail, boolean snapshot) {
  /** How one version stands to another. Two that are not written alike are in doubt. */
  enum Likeness {
    SAME,
    IN_DOUBT,
    OTHER
  }

  private static final String MONTHS = "janfebmaraprmayjunjulaugsepoctnovdec";
  private static final String DAY = "20\\d\\d[01]\\d[0-3]\\d";
  private static final Pattern ENDING =
      Pattern.compile("(\\.(tar|t[gbx]z2?|gz|bz2|xz|lz|zst|z|7z|zip))+$");
  private static final Pattern DEBIAN = Pattern.compile("([^_]+)_(\\d[^_]*)\\.orig(-.+)?");
  private static final Pattern REPACKED = Pattern.compile("(\\+~|[+~.-]?(dfsg|ds|repack)).*");
  private static final Pattern SNAPSHOT = Pattern.compile("^0[.0]*[~+]|git|svn|hg|cvs|bzr|darcs");
  private static final Pattern COMMIT =
      Pattern.compile("(?<![a-z0-9])(?=\\d*[a-f])[0-9a-f]{7,}(?![a-z0-9])|\\d{20,}");
  private static final Pattern DATE =
      Pattern.compile("(\\d\\d?)(" + MONTHS.replaceAll("(...)(?!$)", "$1|") + ")(\\d{4})");

  /** A word such as 4ti2 or 64bit, with the version still to come. */
  private static final String WORD = "\\d+[a-z][a-z0-9]*(?:[-_][a-z]+)*[-_]v?\\d+\\.\\d";

  /** As in zlib-1.3, v1.3, tcl8.6 and unzip60, but not in hdf5 or x86_64. */
  private static final Pattern START =
      Pattern.compile("(?:^|[-_. ])[vr]?(?=\\d)(?!" + WORD + ")|(?<=[a-z])(?=\\d+\\.\\d|\\d\\d+$)");

  private static final Pattern NUMBERS = Pattern.compile("\\d+(?:[._-]\\d+)*");
  private static final Pattern TAIL =
      Pattern.compile(
          "(?:[-._~]?(?:(?:rc|alpha|beta|pre|dev|post)\\.?\\d*|(?:patch|pl|p|update)\\d+)|[a-z]\\d*)(?![a-z])");

  static Optional<NamedVersion> in(String fileName) {
    String name = fileName.substring(fileName.lastIndexOf('/') + 1).toLowerCase(Locale.ROOT);
    name = ENDING.matcher(name).replaceFirst("");
    Matcher debian = DEBIAN.matcher(name);
    if (debian.matches()) {
      // A component's archive has the version of the whole package, not its own.
      return debian.group(3) == null
          ? ofDebian(debian.group(1), debian.group(2))
          : Optional.empty();
    }
    name = COMMIT.matcher(name).replaceAll("").replaceAll("[-_.]?(x86[-_]64|a(md|rm|arch)64)", "");
    Matcher start = START.matcher(name);
    return start.find()
        ? read(name.substring(0, start.start()), name.substring(start.end()), false)
        : Optional.empty();
  }

  private static Optional<NamedVersion> ofDebian(String stem, String written) {
    String version = REPACKED.matcher(written.replaceFirst(".*really\\D?", "")).replaceFirst("");
    return read(stem, version, SNAPSHOT.matcher(version).find());
  }

  private static Optional<NamedVersion> read(String stem, String text, boolean snapshot) {
    Matcher date = DATE.matcher(text);
    if (date.lookingAt()) {
      String month = String.valueOf(MONTHS.indexOf(date.group(2)) / 3 + 1);
      List<String> day = List.of(date.group(3), month, date.group(1));
      return Optional.of(new NamedVersion(stem, day, tailOf(text.substring(date.end())), snapshot));
    }
    Matcher numbers = NUMBERS.matcher(text);
    if (!numbers.lookingAt()) {
      return Optional.empty();
    }
    String tail = tailOf(text.substring(numbers.end()));
    return Optional.of(
        new NamedVersion(stem, List.of(numbers.group().split("[._-]")), tail, snapshot));
  }

  private static String tailOf(String rest) {
    Matcher tail = TAIL.matcher(rest);
    String written = tail.lookingAt() ? tail.group().replaceAll("[-._~]", "") : "";
    return written.replace("alpha", "a").replace("beta", "b").replaceFirst("patch|pl", "p");
  }

  Likeness likeness(NamedVersion other) {
    if (numbers.size() > other.numbers.size()) {
      return other.likeness(this);
    }
    boolean sameDigits = digits().equals(other.digits());
    boolean sameNumbers =
        values().equals(other.values())
            || (sameDigits && numbers.size() == 1)
            || isPaddedFrom(other)
            || other.isPaddedFrom(this);
    if (sameNumbers && tail.equals(other.tail)) {
      return Likeness.SAME;
    }
    return !snapshot && !other.snapshot && (sameNumbers || isWrittenLike(other, sameDigits))
        ? Likeness.OTHER
        : Likeness.IN_DOUBT;
  }

  /** Debian pads the decimal versions of Perl modules with zeros, so that they sort. */
  private boolean isPaddedFrom(NamedVersion other) {
    return stem.endsWith("-perl") && toString().matches(Pattern.quote(other.toString()) + "0+");
  }

  private String digits() {
    return String.join("", numbers);
  }

  private boolean isWrittenLike(NamedVersion longer, boolean sameDigits) {
    if (digits().matches(DAY) && longer.digits().matches(DAY)) {
      return true;
    }
    int size = numbers.size();
    int more = longer.numbers.size() - size;
    if (Math.abs(numbers.get(0).length() - longer.numbers.get(0).length()) > 1) {
      return false;
    }
    // 1.3 and 1.3.1 are two releases; 0.16 and 0.16-20220414 are one, as are 1.2 and 0.1.2.
    return more == 0
        || (more == 1
            && size > 1
            && !sameDigits
            && longer.numbers.get(size).length() < 4
            && (longer.numbers.subList(0, size).equals(numbers)
                || !longer.numbers.subList(1, size + 1).equals(numbers)));
  }

  boolean isBefore(NamedVersion other) {
    return Versions.compare(toString(), other.toString()) < 0;
  }

  @Override
  public String toString() {
    return String.join(".", numbers) + tail;
  }

  /** Less the zeros at the end, since 2.0 and 2.0.0 are one release. */
  private List<BigInteger> values() {
    List<BigInteger> values = new ArrayList<>(numbers.stream().map(BigInteger::new).toList());
    while (values.size() > 1 && values.get(values.size() - 1).signum() == 0) {
      values.remove(values.size() - 1);
    }
    return values;
  }
}
