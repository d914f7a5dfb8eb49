package ladle.authoring;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ladle.host.Sharing;
import ladle.model.Failure;
import ladle.model.Sha256;
import ladle.model.TextFiles;

/** Edits a file in sha256sum's format, and keeps its comments and other lines. */
final class ChecksumFile {
  private static final int LARGEST = 8 << 20;

  private final Path path;

  ChecksumFile(Path path) {
    this.path = path;
  }

  List<Sha256> listed(String name) {
    Pattern form = lineFor(name);
    return lines().stream()
        .map(form::matcher)
        .filter(Matcher::matches)
        .map(line -> new Sha256(line.group(1)))
        .toList();
  }

  /** Makes {@code digest} the only one for the name. */
  void put(String name, Sha256 digest) {
    List<String> lines = new ArrayList<>(lines());
    Predicate<String> isFor = lineFor(name).asMatchPredicate();
    int place = (int) lines.stream().takeWhile(isFor.negate()).count();
    lines.removeIf(isFor);
    lines.add(place, digest + "  " + Path.of(name).getFileName());
    try {
      Sharing.usual()
          .write(Files.exists(path) ? path.toRealPath() : path, String.join("\n", lines) + "\n");
    } catch (IOException e) {
      throw Failure.io("write " + path, e)
          .withFix("copy the recipe to a folder of your own, or give it sha256: '" + digest + "'");
    }
  }

  private List<String> lines() {
    return Files.exists(path) ? TextFiles.read(path, LARGEST).lines().toList() : List.of();
  }

  private static Pattern lineFor(String name) {
    return Pattern.compile(
        "\\h*(\\p{XDigit}{64})\\h+\\*?(?:.*/)?"
            + Pattern.quote(Path.of(name).getFileName().toString())
            + "\\h*");
  }
}
