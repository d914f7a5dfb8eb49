package ladle.build;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import ladle.build.source.Patcher;
import ladle.build.source.Stripper;
import ladle.fetch.Fetched;
import ladle.model.Action;
import ladle.model.Download;
import ladle.model.Failure;
import ladle.model.Patch;
import ladle.model.Source;
import ladle.model.Value;

/** Unpacking and patching that a step asks for. */
final class SourceActions {
  private SourceActions() {}

  static void unpack(Action.Unpack unpack, Scope scope) {
    Path file = scope.path(new Value.SourceFile(unpack.source()));
    Checkpoint.Unpacked fetched =
        requireNonNull(requireNonNull(scope.context().sources()).get(unpack.source()));
    Source source =
        scope.context().recipe().sources().stream()
            .filter(each -> each.name().equals(unpack.source()))
            .findFirst()
            .orElseThrow();
    Download form = fetched.formOf(source).orElse(source.downloads().get(0));
    Stripper.unpack(
        new Fetched(source, form, file, fetched.used()), scope.path(unpack.into()), unpack.strip());
  }

  /** Returns lines for the log. */
  static String patch(Action.ApplyPatch patch, Scope scope) throws IOException {
    Path folder = scope.path(patch.directory());
    String refusal = "cannot apply " + patch.name() + " in " + folder;
    if (!Files.isDirectory(folder)) {
      throw Failure.work(refusal + ": there is no such folder");
    }
    for (Path root : List.of(scope.context().prefix(), scope.context().folders().root())) {
      if (FileActions.isInside(folder.toRealPath(), root)) {
        String below = root.toRealPath().relativize(folder.toRealPath()).toString();
        return Patcher.apply(
            new Patch(patch.name(), "", below, patch.level(), null),
            Files.readAllBytes(scope.path(new Value.RecipeFile(patch.name()))),
            root.toRealPath());
      }
    }
    throw Failure.work(refusal + ", which is outside the prefix and the build folder");
  }
}
