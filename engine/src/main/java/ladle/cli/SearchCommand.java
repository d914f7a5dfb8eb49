package ladle.cli;

import java.util.List;
import java.util.Map;
import ladle.catalog.Catalog;
import ladle.model.Suggestions;
import org.apache.commons.lang3.StringUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Find recipes by a word in their name or description.")
final class SearchCommand extends LadleCommand {
  private static final int LONGEST_DESCRIPTION = 80;

  private record Found(String name, String version, String description, String file) {}

  @Parameters(
      paramLabel = "WORD",
      arity = "0..1",
      description = "Without one, every recipe is listed.")
  private String word = "";

  @Override
  int run(Wiring wiring, Console console) {
    Catalog catalog = wiring.catalog();
    List<Catalog.Entry> entries = word.isEmpty() ? catalog.all() : catalog.search(word);
    if (console.isJson()) {
      console.json(
          Map.of(
              "recipes",
              entries.stream()
                  .map(
                      entry ->
                          new Found(
                              entry.name(),
                              entry.version(),
                              entry.description(),
                              entry.file().toString()))
                  .toList()));
    } else if (entries.isEmpty()) {
      console
          .events()
          .notice(
              "no recipe matches '"
                  + word
                  + "'; "
                  + Suggestions.didYouMean(
                      word, catalog.names(), "add folders of recipes with --recipes DIR"));
    } else {
      console.table(
          entries.stream()
              .map(
                  entry ->
                      List.of(
                          entry.name() + "/" + entry.version(),
                          StringUtils.abbreviate(
                              StringUtils.normalizeSpace(entry.description()),
                              LONGEST_DESCRIPTION)))
              .toList());
    }
    return 0;
  }
}
