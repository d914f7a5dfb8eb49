package ladle.model;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** Finds the names that a mistyped one may have meant. */
public final class Suggestions {
  private static final int MOST = 3;

  private Suggestions() {}

  /** The closest few of {@code known}, best first. */
  public static List<String> near(String typed, Collection<String> known) {
    String wanted = typed.toLowerCase(Locale.ROOT);
    int limit = Math.max(1, (wanted.length() + 1) / 3);
    DamerauLevenshteinDistance distance = new DamerauLevenshteinDistance(limit);
    Map<String, Integer> close = new TreeMap<>();
    for (String name : known) {
      String candidate = name.toLowerCase(Locale.ROOT);
      int edits = distance.apply(wanted, candidate);
      if (edits >= 0) {
        close.put(name, edits);
      } else if (wanted.length() > 2 && candidate.contains(wanted)) {
        close.put(name, limit + candidate.length());
      }
    }
    return close.entrySet().stream()
        .sorted(Map.Entry.comparingByValue())
        .limit(MOST)
        .map(Map.Entry::getKey)
        .toList();
  }

  /** "did you mean 'a' or 'b'?", or {@code otherwise} when nothing is close. */
  public static String didYouMean(String typed, Collection<String> known, String otherwise) {
    List<String> near = near(typed, known);
    return near.isEmpty() ? otherwise : "did you mean '" + String.join("' or '", near) + "'?";
  }
}
