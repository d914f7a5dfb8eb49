package ladle.app;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import ladle.build.BuildPolicy;
import ladle.build.Checkpoint;
import ladle.build.Secrets;
import ladle.build.ShellSandbox;
import ladle.build.TemporaryLink;
import ladle.host.Invocation;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Layout;
import ladle.model.ModuleName;
import ladle.store.Store;
import org.jspecify.annotations.Nullable;

/** A shell in the folder and environment of a build's failed step. */
@Internal
public final class DebugShell {
  @Internal
  public record Halted(ModuleName module, Checkpoint checkpoint) {}

  private final BuiltModules built;
  private final Store store;
  private final Layout layout;
  private final Map<String, String> callers;
  private final List<String> passed;
  private final Events events;

  public DebugShell(
      BuiltModules built,
      Store store,
      Map<String, String> callers,
      List<String> passed,
      Events events) {
    this.built = built;
    this.store = store;
    this.layout = store.layout();
    this.callers = callers;
    this.passed = passed;
    this.events = events;
  }

  public Halted find(String spec) {
    ModuleName module = built.find(spec, candidate -> Checkpoint.of(layout, candidate).isPresent());
    Path folder = layout.buildFolderOf(module);
    if (Files.isDirectory(folder) && !Files.isReadable(folder)) {
      throw Failure.request("you may not read the unfinished build of " + module + " in " + folder)
          .withFix("ask whoever built it");
    }
    Checkpoint checkpoint =
        Checkpoint.of(layout, module)
            .orElseThrow(
                () ->
                    Failure.request(module + " has no unfinished build under " + layout.build())
                        .withFix("give the --prefix and --toolchain of the install that failed"));
    return new Halted(module, checkpoint);
  }

  /**
   * Runs {@code command}, or else the user's own, on this process's terminal. Returns its exit
   * code.
   */
  public int open(Halted halted, @Nullable String command) {
    ModuleName module = halted.module();
    Checkpoint checkpoint = halted.checkpoint();
    Map<String, String> environment =
        new HashMap<>(
            BuildPolicy.inherit(
                callers, Stream.concat(Stream.of("TERM"), passed.stream()).toList()));
    environment.putAll(Secrets.reveal(checkpoint.environment(), callers));
    environment.put("PS1", "(" + module + ") \\W \\$ ");
    List<String> argv = new ArrayList<>(List.of("bash", "--noprofile", "--norc"));
    if (command == null) {
      events.notice(
          "step "
              + checkpoint.step()
              + " of "
              + module
              + ", in "
              + checkpoint.directory()
              + "; leave with exit");
    } else {
      argv.addAll(List.of("-c", command));
    }
    try (TemporaryLink link = TemporaryLink.forShell(layout, module);
        ShellSandbox sandbox = new ShellSandbox(store, module, link.path(), events)) {
      environment.replace("TMPDIR", link.folder().toString(), link.path().toString());
      return new Invocation(argv, sandbox.root().resolve(checkpoint.directory()), environment)
          .toBuilder().inheritIO().start().waitFor();
    } catch (IOException e) {
      throw Failure.io("start a shell in " + checkpoint.directory(), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Failure.work("interrupted");
    }
  }
}
