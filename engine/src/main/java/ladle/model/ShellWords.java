package ladle.model;

import java.util.List;
import java.util.stream.Collectors;

/** Writes words so that a POSIX shell reads them back unchanged. */
public final class ShellWords {
  private ShellWords() {}

  public static String quote(String word) {
    boolean plain = !word.isEmpty();
    for (int i = 0; plain && i < word.length(); i++) {
      char c = word.charAt(i);
      plain = Character.isLetterOrDigit(c) || "_@%+=:,./-".indexOf(c) >= 0;
    }
    return plain ? word : "'" + word.replace("'", "'\\''") + "'";
  }

  public static String join(List<String> words) {
    return words.stream().map(ShellWords::quote).collect(Collectors.joining(" "));
  }
}
