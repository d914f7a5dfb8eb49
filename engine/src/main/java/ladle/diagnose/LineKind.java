package ladle.diagnose;

import java.util.Locale;

/** What a line of a log means for the search for its first real error. In order of precedence. */
enum LineKind {
  /** A new step or command begins, so earlier errors did not stop the build. */
  STEP,
  /** What came before has succeeded. */
  SUCCESS,
  /** A probe has its answer, so the error before it was only a question. */
  PROBE,
  /** Harmless, and so are the more deeply indented lines below it. */
  ASIDE,
  /** Looks like an error but is none. */
  HARMLESS,
  /** A build tool says that something failed, and goes on to show what. */
  HEADING,
  /** A build tool says that what came just before has failed. */
  VERDICT,
  ERROR,
  /** Often harmless: it counts only if the build fails right after it. */
  SUSPECT;

  /** Its key in a rule file. */
  String key() {
    return name().toLowerCase(Locale.ROOT);
  }
}
