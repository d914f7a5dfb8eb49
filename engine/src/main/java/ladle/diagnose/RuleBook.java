package ladle.diagnose;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import ladle.model.Failure;
import ladle.model.TextFiles;

/** The site's rule files, then Ladle's own. Earlier ones take precedence. */
record RuleBook(List<RuleFile> siteFiles, List<RuleFile> shippedFiles) {
  private static final List<String> SHIPPED =
      List.of("lines", "gpu", "host", "compilers", "libraries", "tools");
  private static final int LARGEST_FILE = 1 << 20;

  /** Each of the places is a rule file, or a folder whose .rules files are. */
  static RuleBook load(List<Path> places) {
    List<RuleFile> site = new ArrayList<>();
    for (Path place : places) {
      for (Path file : Files.isDirectory(place) ? filesIn(place) : List.of(place)) {
        site.add(RuleFileReader.checked(file, TextFiles.read(file, LARGEST_FILE)));
      }
    }
    return new RuleBook(site, SHIPPED.stream().map(RuleBook::shipped).toList());
  }

  List<RuleFile> files() {
    return Stream.concat(siteFiles.stream(), shippedFiles.stream()).toList();
  }

  List<Rule> rules() {
    return files().stream().flatMap(file -> file.rules().stream()).toList();
  }

  Optional<String> providerOf(String thing) {
    String key = thing.toLowerCase(Locale.ROOT);
    return files().stream()
        .flatMap(file -> Stream.ofNullable(file.providers().get(key)))
        .findFirst();
  }

  private static List<Path> filesIn(Path folder) {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(file -> String.valueOf(file.getFileName()).matches("(?i)[^.].*\\.rules"))
          .sorted()
          .toList();
    } catch (IOException e) {
      throw Failure.io("list " + folder, e);
    }
  }

  private static RuleFile shipped(String topic) {
    String name = topic + ".rules";
    try (InputStream in = requireNonNull(RuleBook.class.getResourceAsStream(name), name)) {
      return RuleFileReader.trusted(Path.of(name), new String(in.readAllBytes(), UTF_8));
    } catch (IOException e) {
      throw Failure.io("read Ladle's own " + name, e);
    }
  }
}
