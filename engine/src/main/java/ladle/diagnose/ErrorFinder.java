package ladle.diagnose;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Follows a log and keeps the few lines that could be its first real error. Builds print errors
 * that they survive, so an error is settled only once a build tool says that something failed.
 */
final class ErrorFinder implements LogLines.Listener {
  /** A suspect line counts if the build fails within this many lines. */
  private static final int REACH_OF_SUSPECT = 8;

  /** Suspect lines this close together are one event, of which the first is the cause. */
  private static final int CLUSTER = 2;

  /** A build that prints this many more lines has survived an error, if another one follows. */
  private static final int SURVIVED = 60;

  private static final Pattern SOURCE_STEM = Pattern.compile("([\\w+-]+\\.)\\w+[:(]\\d");
  private static final Pattern NOT_A_MESSAGE =
      Pattern.compile(
          "^(\\S*make\\b|\\[|\\$ |==|--|[A-Z]+ +\\S+$|checking |INFO|WARNING)| -\\w|^\\W*$|^\\S+$");

  /** As sed and its kin complain: their name, a colon, and what is wrong. */
  private static final Pattern COMPLAINT =
      Pattern.compile("^(?!\\S*make\\b|(?i:usage|info|.*warning)\\b)[\\w./+-]+: +\\S");

  /** How Ladle's own logs end a failed build. */
  private static final String LADLES_VERDICT = "failed: ";

  private final LineClassifier classifier;
  private final Deque<LogLine> recent = new ArrayDeque<>();

  /** Counts lines, but not those that continue a compiler's message. */
  private long clock;

  private @Nullable Excerpt error;
  private long errorAt;
  private boolean settled;
  private @Nullable Excerpt suspect;
  private long suspectAt;

  /**
   * The error that a probe's answer seemed to cancel. In a parallel build they may be unrelated.
   */
  private @Nullable Excerpt excused;

  /** The best that there is when no line is known as an error. */
  private @Nullable Excerpt lastResort;

  /** The indentation of the aside that is being passed over, or -1. */
  private int asideDepth = -1;

  /** Whether the last resort is a bare heading, which any message improves on. */
  private boolean onlyHeading;

  private boolean verdictSeen;
  private long headingAt = -SURVIVED;
  private @Nullable Excerpt fromEarlierStep;
  private boolean earlierStepFailed;
  private @Nullable Excerpt ofFirstStep;

  ErrorFinder(LineClassifier classifier) {
    this.classifier = classifier;
  }

  @Override
  public void line(long number, byte[] bytes, int length) {
    String text = new String(bytes, 0, length, UTF_8);
    LineClassifier.Match match = classifier.classify(text, bytes, length, settled);
    LogLine line = new LogLine(number, text, match == null ? 0 : match.focus());
    follow(error, line);
    follow(suspect, line);
    follow(excused, line);
    follow(lastResort, line);
    follow(fromEarlierStep, line);
    if (error == null || settled || !continuesMessage(text)) {
      clock++;
    }
    if (asideDepth >= 0 && depthOf(text) <= asideDepth) {
      asideDepth = -1;
    }
    if (match != null && asideDepth < 0) {
      hear(match.kind(), line);
    }
    if (recent.size() == Excerpt.LINES_BEFORE) {
      recent.removeFirst();
    }
    recent.addLast(line);
  }

  Optional<Excerpt> result() {
    if (!settled && !verdictSeen && isSuspectInReach() && (error == null || wasSurvived())) {
      return Optional.ofNullable(suspect);
    }
    if (error != null) {
      return Optional.of(error);
    }
    boolean earlierIsBetter = lastResort == null || (earlierStepFailed && !verdictSeen);
    return Optional.ofNullable(earlierIsBetter ? fromEarlierStep : lastResort);
  }

  /** For a log that begins with a command that failed. Further checks run after a failed one. */
  Optional<Excerpt> resultOfFirstCommand() {
    boolean onlyNamesACheck = error != null && error.line().text().startsWith("check FAILED: ");
    return onlyNamesACheck && ofFirstStep != null
        ? Optional.of(ofFirstStep)
        : result().or(this::partingWords);
  }

  /** For a command that is known to have failed: its last complaint, or else its last line. */
  private Optional<Excerpt> partingWords() {
    List<LogLine> lines = new ArrayList<>(recent);
    int chosen = -1;
    boolean complains = false;
    for (int index = lines.size() - 1; index >= 0 && !complains; index--) {
      String text = classifier.plain(lines.get(index).text());
      if (text.startsWith("$ ") || text.startsWith("==> ")) {
        break;
      }
      complains = COMPLAINT.matcher(text).find();
      chosen = complains || (chosen < 0 && !text.isEmpty()) ? index : chosen;
    }
    if (chosen < 0) {
      return Optional.empty();
    }
    Excerpt words = new Excerpt(lines.subList(0, chosen), lines.get(chosen));
    lines.subList(chosen + 1, lines.size()).forEach(words::follow);
    return Optional.of(words);
  }

  private void hear(LineKind kind, LogLine line) {
    switch (kind) {
      case STEP -> beginStep();
      case SUCCESS -> {
        // In a log of several packages, a later one's success does not undo a failure.
        error = null;
        lastResort = null;
        beginStep();
        fromEarlierStep = earlierStepFailed ? fromEarlierStep : null;
      }
      case PROBE -> {
        excused = error == null ? excused : error;
        error = null;
        suspect = null;
      }
      case ASIDE -> asideDepth = depthOf(line.text());
      case HEADING -> {
        headingAt = clock;
        if (lastResort == null) {
          lastResort = suspect != null && clock - suspectAt <= CLUSTER ? suspect : excerpt(line);
          onlyHeading = lastResort != suspect;
        }
      }
      case VERDICT -> hearVerdict(line);
      case ERROR -> {
        if (error == null || wasSurvived()) {
          error = excerpt(line);
          settled = clock - headingAt <= REACH_OF_SUSPECT;
        }
        errorAt = clock;
      }
      case SUSPECT -> {
        if (suspect == null || clock - suspectAt > CLUSTER) {
          suspect = excerpt(line);
        }
        suspectAt = clock;
        if (onlyHeading && !verdictSeen) {
          lastResort = suspect;
          onlyHeading = false;
        }
      }
      case HARMLESS -> {}
    }
  }

  private void hearVerdict(LogLine verdict) {
    if ((error == null || wasSurvived()) && isSuspectInReach()) {
      error = suspect;
    } else if (error == null && excused != null && isAbout(verdict, excused)) {
      error = excused;
    }
    settled = error != null;
    if (!settled && !verdictSeen && (lastResort == null || onlyHeading)) {
      lastResort = lastWords(verdict);
    }
    verdictSeen = true;
  }

  /** The line before the verdict if it reads like a message, else the first sign of failure. */
  private Excerpt lastWords(LogLine verdict) {
    if (lastResort == null && verdict.text().startsWith(LADLES_VERDICT)) {
      Optional<Excerpt> words = partingWords();
      words.ifPresent(found -> found.follow(verdict));
      return words.orElseGet(() -> excerpt(verdict));
    }
    List<LogLine> before = new ArrayList<>(recent);
    if (!before.isEmpty()) {
      LogLine last = before.remove(before.size() - 1);
      String text = classifier.plain(last.text());
      if (COMPLAINT.matcher(text).find() || !NOT_A_MESSAGE.matcher(text).find()) {
        Excerpt words = new Excerpt(before, last);
        words.follow(verdict);
        return words;
      }
    }
    return lastResort == null ? excerpt(verdict) : lastResort;
  }

  private void beginStep() {
    ofFirstStep = ofFirstStep == null ? error : ofFirstStep;
    Excerpt found = error != null ? error : lastResort;
    if (found != null) {
      fromEarlierStep = found;
      earlierStepFailed = settled;
    }
    error = null;
    suspect = null;
    excused = null;
    lastResort = null;
    settled = false;
    verdictSeen = false;
    onlyHeading = false;
    headingAt = -SURVIVED;
    recent.clear();
  }

  private boolean isSuspectInReach() {
    return suspect != null && clock - suspectAt <= REACH_OF_SUSPECT;
  }

  private boolean wasSurvived() {
    return clock - errorAt > SURVIVED;
  }

  private int depthOf(String line) {
    String text = classifier.withoutMargin(line);
    return text.isBlank() ? Integer.MAX_VALUE : text.length() - text.stripLeading().length();
  }

  private Excerpt excerpt(LogLine line) {
    return new Excerpt(List.copyOf(recent), line);
  }

  private static boolean isAbout(LogLine verdict, Excerpt compilation) {
    Matcher stem = SOURCE_STEM.matcher(compilation.line().text());
    return stem.find() && verdict.text().contains(stem.group(1));
  }

  private static boolean continuesMessage(String text) {
    return text.startsWith(" ")
        || text.contains(": note: ")
        || text.contains(": warning: ")
        || text.contains(" from ")
        || text.contains(": In ");
  }

  private static void follow(@Nullable Excerpt excerpt, LogLine line) {
    if (excerpt != null) {
      excerpt.follow(line);
    }
  }
}
