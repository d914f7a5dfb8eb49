package ladle.build;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import ladle.model.Extension;

/** Reads from an extension's source which others it needs. A name too many only costs time. */
final class ExtensionNeeds {
  private static final Pattern NAME = Pattern.compile("\\w++(?:(?:[.-]|::)\\w++)*+");
  private static final Pattern SEPARATORS = Pattern.compile("[-_.:]+");

  private ExtensionNeeds() {}

  /** Each as its {@link #key}; absent if it has none of the files that would tell. */
  static Optional<Set<String>> of(Extension extension, Scope scope) throws IOException {
    Path source = scope.path(extension.source());
    Set<String> names = new HashSet<>();
    boolean told = false;
    for (String glob : extension.files()) {
      for (String match : Globs.matches(source, glob)) {
        Path file = source.resolve(match);
        if (Files.isRegularFile(file)) {
          told = true;
          passages(Files.readString(file, ISO_8859_1), extension)
              .flatMap(passage -> NAME.matcher(passage).results())
              .forEach(name -> names.add(key(name.group())));
        }
      }
    }
    extension.always().forEach(name -> names.add(key(name)));
    return told ? Optional.of(names) : Optional.empty();
  }

  /** The same for all spellings of a name. */
  static String key(String name) {
    return SEPARATORS.matcher(name.toLowerCase(Locale.ROOT)).replaceAll("-");
  }

  private static Stream<String> passages(String text, Extension extension) {
    return extension.within() == null
        ? Stream.of(text)
        : Pattern.compile(extension.within(), Pattern.MULTILINE)
            .matcher(text)
            .results()
            .map(MatchResult::group);
  }
}
