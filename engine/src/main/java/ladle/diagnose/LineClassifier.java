package ladle.diagnose;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/** Says what kind of line each one is, by a rule book's patterns. */
final class LineClassifier {
  /** {@code focus} is where the pattern matched. */
  record Match(LineKind kind, int focus) {}

  private final List<LinePattern> patterns = new ArrayList<>();
  private final List<LineKind> kinds = new ArrayList<>();
  private final List<LinePattern> margins = new ArrayList<>();
  private final BitSet harmless = new BitSet();
  private final BitSet boundaries = new BitSet();
  private final Sieve sieve;

  LineClassifier(RuleBook book) {
    for (List<RuleFile> files : List.of(book.siteFiles(), book.shippedFiles())) {
      for (LineKind kind : LineKind.values()) {
        for (RuleFile file : files) {
          add(kind, file.lines().getOrDefault(kind, List.of()));
          file.rules().stream()
              .filter(rule -> rule.kind() == kind)
              .forEach(rule -> add(kind, rule.errors()));
        }
      }
    }
    book.files().forEach(file -> margins.addAll(file.margins()));
    sieve = new Sieve(patterns);
  }

  /**
   * Absent for an ordinary line.
   *
   * @param settled whether the error has been found, so that only a new step could change anything
   */
  @Nullable Match classify(String line, byte[] bytes, int length, boolean settled) {
    BitSet candidates = sieve.candidates(bytes, length);
    if (settled) {
      candidates.and(boundaries);
    }
    String text = null;
    for (int index = candidates.nextSetBit(0);
        index >= 0;
        index = candidates.nextSetBit(index + 1)) {
      if (harmless.get(index) || patterns.get(index).isRuledOutFor(line)) {
        continue;
      }
      text = text == null ? plain(line) : text;
      Matcher matcher = patterns.get(index).matcher(text);
      if (matcher.find()) {
        int toEnd = text.length() - matcher.start() + line.length() - line.stripTrailing().length();
        return LogLines.recursInNextPiece(length, toEnd) || isExcused(text, candidates, index)
            ? null
            : new Match(kinds.get(index), matcher.start());
      }
    }
    return null;
  }

  /** The line as patterns see it: with no margin or indentation, and one kind of single quote. */
  String plain(String line) {
    return withoutMargin(line).strip().replace('‘', '\'').replace('’', '\'').replace('`', '\'');
  }

  String withoutMargin(String line) {
    String text = line;
    for (LinePattern margin : margins) {
      Matcher matcher = margin.matcher(text);
      if (matcher.lookingAt()) {
        text = text.substring(matcher.end());
      }
    }
    return text;
  }

  /** Tried last, since it matters only for the few lines that look like something. */
  private boolean isExcused(String text, BitSet candidates, int matched) {
    return candidates.stream()
        .anyMatch(
            index ->
                index < matched && harmless.get(index) && patterns.get(index).matcher(text).find());
  }

  private void add(LineKind kind, List<LinePattern> more) {
    for (LinePattern pattern : more) {
      harmless.set(patterns.size(), kind == LineKind.HARMLESS);
      boundaries.set(patterns.size(), kind == LineKind.STEP || kind == LineKind.SUCCESS);
      patterns.add(pattern);
      kinds.add(kind);
    }
  }
}
