package ladle.modulefile;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Something that a module wants said in the modulerc file that all of a package's versions share.
 *
 * @param module the name that users load
 * @param target what an alias stands for; otherwise empty
 */
record Claim(Kind kind, String module, String target) {
  private static final String LEAD = "modulerc:";

  enum Kind {
    DEFAULT,
    HIDDEN,
    ALIAS
  }

  /** The comment by which a module file carries this claim. */
  String text() {
    return String.join(" ", LEAD, kind.name().toLowerCase(Locale.ROOT), module, target).strip();
  }

  /** The claim in a comment line, if it holds one. */
  static Optional<Claim> in(String line) {
    String[] words = line.split(" ", -1);
    if (words.length < 4 || !words[1].equals(LEAD)) {
      return Optional.empty();
    }
    return Stream.of(Kind.values())
        .filter(kind -> kind.name().equalsIgnoreCase(words[2]))
        .findFirst()
        .map(kind -> new Claim(kind, words[3], words.length > 4 ? words[4] : ""));
  }

  boolean isOtherVersionOfTarget() {
    return target.startsWith(module.substring(0, module.lastIndexOf('/') + 1));
  }

  String version() {
    return module.substring(module.lastIndexOf('/') + 1);
  }
}
