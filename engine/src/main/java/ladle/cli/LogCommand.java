package ladle.cli;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
import ladle.app.Planning;
import ladle.build.LongLog;
import ladle.model.Failure;
import ladle.model.ModuleName;
import ladle.store.Store;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Print the log of a package's last build.")
final class LogCommand extends LadleCommand {
  private record Log(ModuleName module, String log, long bytes, @Nullable String whole) {}

  @Parameters(paramLabel = "SPEC", description = "NAME, a module's name or a recipe file.")
  private String spec;

  @Mixin private SpecOptions options;

  @Option(names = "--path", description = "Print only where the log is.")
  private boolean pathOnly;

  @Override
  int run(Wiring wiring, Console console) {
    Planning planning = wiring.planning().withOptions(options.typed());
    Store store = wiring.store();
    // A failed attempt at a copy of a base's module has its log in the own tree.
    Function<ModuleName, Path> logOf =
        name ->
            Files.exists(store.logOf(name))
                ? store.logOf(name)
                : store.layers().treeOf(name).logOf(name);
    ModuleName module =
        wiring.builtModules(planning).find(spec, candidate -> Files.exists(logOf.apply(candidate)));
    Path log = logOf.apply(module);
    if (!Files.exists(log)) {
      throw Failure.request(module + " has no log under " + store.layout().state())
          .withFix("give the --prefix and --toolchain that it was built with");
    }
    if (!Files.isReadable(log) && !pathOnly) {
      throw store.layers().barrier(module).orElse(Failure.request("you may not read " + log));
    }
    try {
      if (console.isJson()) {
        console.json(
            new Log(
                module,
                log.toString(),
                Files.size(log),
                LongLog.wholeOf(log).map(Path::toString).orElse(null)));
      } else if (pathOnly) {
        console.line(log.toString());
      } else {
        try (InputStream in = LongLog.open(log)) {
          in.transferTo(console.out());
        }
      }
    } catch (IOException e) {
      throw Failure.io("read " + log, e);
    }
    return 0;
  }
}
