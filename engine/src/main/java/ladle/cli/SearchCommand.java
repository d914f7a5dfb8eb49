package ladle.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import ladle.catalog.Catalog;
import ladle.catalog.Definitions;
import ladle.catalog.Extensions;
import ladle.catalog.Kinds;
import ladle.model.Suggestions;
import org.apache.commons.lang3.StringUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Find recipes, extensions, kinds and toolchains by name or description.")
final class SearchCommand extends LadleCommand {
  private static final int LONGEST_DESCRIPTION = 80;

  private record Found(String name, String version, String description, String file) {}

  private record Bundled(String name, String version, String bundle, String file) {}

  @Parameters(
      paramLabel = "WORD",
      arity = "0..1",
      description = "Without one, every recipe is listed.")
  private String word = "";

  @Override
  int run(Wiring wiring, Console console) {
    Catalog catalog = wiring.catalog();
    List<Catalog.Entry> entries = word.isEmpty() ? catalog.all() : catalog.search(word);
    List<Found> kinds = search(catalog.defined(Definitions.Folder.KINDS));
    List<Found> toolchains = search(catalog.defined(Definitions.Folder.TOOLCHAINS));
    List<Extensions.Found> extensions =
        word.isEmpty() ? List.of() : catalog.extensions().named(word);
    if (console.isJson()) {
      console.json(
          Map.of(
              "extensions",
              extensions.stream()
                  .map(
                      it -> new Bundled(it.name(), it.version(), it.bundle(), it.file().toString()))
                  .toList(),
              "kinds",
              kinds,
              "toolchains",
              toolchains,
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
    } else if (entries.isEmpty()
        && extensions.isEmpty()
        && kinds.isEmpty()
        && toolchains.isEmpty()) {
      console
          .events()
          .notice(
              "no recipe matches '"
                  + word
                  + "'; "
                  + Suggestions.didYouMean(
                      word, catalog.names(), "add folders of recipes with --recipes DIR"));
    } else {
      List<List<String>> rows = new ArrayList<>();
      entries.forEach(
          entry -> rows.add(row(entry.name() + "/" + entry.version(), entry.description())));
      extensions.forEach(
          it ->
              rows.add(List.of(it.name() + "/" + it.version(), "an extension of " + it.bundle())));
      if (!word.isEmpty()) {
        kinds.forEach(kind -> rows.add(row("kinds/" + kind.name(), kind.description())));
        toolchains.forEach(each -> rows.add(row("toolchains/" + each.name(), each.description())));
      }
      console.table(rows);
    }
    return 0;
  }

  private List<Found> search(Kinds among) {
    return among.search(word).stream()
        .map(
            it ->
                new Found(it.name(), String.join(", ", it.versions()), it.description(), it.file()))
        .toList();
  }

  private static List<String> row(String name, String description) {
    return List.of(
        name, StringUtils.abbreviate(StringUtils.normalizeSpace(description), LONGEST_DESCRIPTION));
  }
}
