package ladle.diagnose;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import ladle.model.Diagnosis;
import ladle.model.Events;

/** Finds the first real error in any build's log, and its cause if a rule knows it. */
public final class Explainer {
  private static final int SHOWN_BEFORE = 4;
  private static final int SHOWN_AFTER = 6;
  private static final int LONGEST_MESSAGE_LINES = 2;

  private final RuleBook book;
  private final UnaryOperator<String> specOfPackage;
  private final Events events;

  /**
   * Throws a {@link Failure} for a mistake in one of the site's rule files.
   *
   * @param specOfPackage how a recipe would name a package as its dependency, as zlib/1.3.1
   */
  public Explainer(List<Path> siteRules, UnaryOperator<String> specOfPackage, Events events) {
    this.book = RuleBook.load(siteRules);
    this.specOfPackage = specOfPackage;
    this.events = events;
  }

  /**
   * Reads and closes the log, which may be compressed. A {@code fromByte} above 0 is where a
   * command that failed begins: errors before it are ignored.
   */
  public Optional<Diagnosis> explain(InputStream log, long fromByte) throws IOException {
    LineClassifier classifier = new LineClassifier(book);
    ErrorFinder finder = new ErrorFinder(classifier);
    if (!LogLines.read(log, fromByte, finder)) {
      events.warn("the compressed log is cut off; only its first part was read");
    }
    return (fromByte > 0 ? finder.resultOfFirstCommand() : finder.result())
        .map(excerpt -> diagnose(excerpt, classifier));
  }

  private Diagnosis diagnose(Excerpt excerpt, LineClassifier classifier) {
    LogLine message = wholeMessage(excerpt, classifier);
    String error = message.shown().strip();
    List<String> context =
        excerpt.around(SHOWN_BEFORE, SHOWN_AFTER).stream().map(LogLine::shown).toList();
    String plainError = classifier.plain(message.text());
    // As one line, since CMake and others wrap their messages.
    String surroundings =
        excerpt.all().stream()
            .map(line -> classifier.plain(line.text()))
            .collect(Collectors.joining(" "));
    for (Rule rule : book.rules()) {
      Optional<Map<String, String>> groups = rule.match(plainError, surroundings);
      if (groups.isPresent()) {
        String cause = Rule.fill(rule.cause(), groups.get());
        return new Diagnosis(
            error, message.number(), context, rule.id(), cause, fix(rule, groups.get()));
      }
    }
    return new Diagnosis(error, message.number(), context, null, null, null);
  }

  /** A line that ends in a colon, as CMake's do, only introduces its message. */
  private static LogLine wholeMessage(Excerpt excerpt, LineClassifier classifier) {
    LogLine line = excerpt.line();
    StringBuilder text = new StringBuilder(classifier.withoutMargin(line.text()).strip());
    if (text.toString().endsWith(":")) {
      List<LogLine> after = excerpt.after();
      for (int index = 0; index < Math.min(after.size(), LONGEST_MESSAGE_LINES); index++) {
        String next = classifier.withoutMargin(after.get(index).text());
        if (index > 0 && (!next.startsWith(" ") || text.toString().endsWith("."))) {
          break;
        }
        text.append(' ').append(next.strip());
      }
    }
    return new LogLine(line.number(), text.toString(), line.focus());
  }

  private String fix(Rule rule, Map<String, String> groups) {
    Optional<String> provider = book.providerOf(groups.getOrDefault("missing", ""));
    String fixWithPackage = rule.fixWithPackage();
    if (fixWithPackage == null || provider.isEmpty()) {
      return Rule.fill(rule.fix(), groups);
    }
    Map<String, String> withPackage = new HashMap<>(groups);
    withPackage.put("package", specOfPackage.apply(provider.get()));
    return Rule.fill(fixWithPackage, withPackage);
  }
}
