package ladle.diagnose;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import ladle.testing.Site;

/**
 * A failure, and what its explanation must say. The files in resources/failures give the format.
 *
 * @param body the script that causes it, or in quoted.cases the log itself
 */
record FailureCase(String rule, String name, String error, String says, String body) {
  static final Path FOLDER = Site.CHECKOUT.resolve("engine/src/test/resources/failures");

  static List<FailureCase> in(String file) {
    return Stream.of(Site.read(FOLDER.resolve(file)).split("(?m)^=== "))
        .skip(1)
        .map(FailureCase::parse)
        .toList();
  }

  private static FailureCase parse(String text) {
    List<String> lines = text.lines().toList();
    String[] heading = lines.get(0).split(" ");
    boolean says = lines.get(2).startsWith("says: ");
    return new FailureCase(
        heading[0],
        heading[heading.length - 1],
        lines.get(1).substring("error: ".length()),
        says ? lines.get(2).substring("says: ".length()) : "",
        String.join("\n", lines.subList(says ? 3 : 2, lines.size())));
  }

  @Override
  public String toString() {
    return name + ": " + error;
  }
}
