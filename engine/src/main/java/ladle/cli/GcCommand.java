package ladle.cli;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import ladle.app.Litter;
import ladle.app.Sweep;
import ladle.model.Failure;
import ladle.model.Units;
import ladle.settings.Setting;
import ladle.settings.StoreSettings;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "gc", description = "List what takes up space and is not needed, or remove it.")
final class GcCommand extends LadleCommand {
  private record Item(String sort, String name, String path, long bytes, boolean removed) {}

  private record Answer(List<Item> items, long bytes, long removedBytes) {}

  @Parameters(
      paramLabel = "SORT",
      description = "Only these: kept, modules, builds, sources, jobs, pulls.")
  private List<Litter.Sort> sorts = new ArrayList<>();

  @Option(names = "--remove", description = "Remove what is listed.")
  private boolean remove;

  @Option(
      names = "--older-than",
      paramLabel = "DAYS",
      description = "Only what has not changed for so long.")
  private int days;

  @Override
  List<Setting<?>> settingsInHelp() {
    return List.of(StoreSettings.PROTECT);
  }

  @Override
  int run(Wiring wiring, Console console) {
    if (days < 0) {
      throw Failure.request("--older-than takes a number of days, 0 or more");
    }
    Instant before = days == 0 ? Instant.MAX : Instant.now().minus(Duration.ofDays(days));
    Sweep.Result result = wiring.sweep().run(Set.copyOf(sorts), before, remove);
    if (console.isJson()) {
      Set<Litter> removed = Set.copyOf(result.removed());
      List<Item> items =
          result.found().stream()
              .map(
                  it ->
                      new Item(
                          wordFor(it.sort()),
                          it.name(),
                          it.path().toString(),
                          it.space().bytes(),
                          removed.contains(it)))
              .toList();
      console.json(new Answer(items, bytesOf(result.found()), bytesOf(result.removed())));
    } else {
      print(remove ? result.removed() : result.found(), console);
    }
    result.failures().forEach(console::error);
    return exitCode(result.failures().isEmpty());
  }

  private void print(List<Litter> all, Console console) {
    for (Litter.Sort sort : Litter.Sort.values()) {
      List<Litter> some = all.stream().filter(it -> it.sort() == sort).toList();
      if (!some.isEmpty()) {
        console.line(wordFor(sort) + ": " + sort.title + ", " + Units.size(bytesOf(some)));
        console.table(
            some.stream()
                .map(it -> List.of("", "%8s".formatted(Units.size(it.space().bytes())), it.name()))
                .toList());
      }
    }
    String size = Units.size(bytesOf(all));
    if (all.isEmpty()) {
      console.line(remove ? "nothing was removed" : "nothing to collect");
    } else {
      console.line(remove ? "removed " + size : size + " in all; --remove removes it");
    }
  }

  private static long bytesOf(List<Litter> litter) {
    return litter.stream().mapToLong(it -> it.space().bytes()).sum();
  }

  private static String wordFor(Litter.Sort sort) {
    return sort.name().toLowerCase(Locale.ROOT);
  }
}
