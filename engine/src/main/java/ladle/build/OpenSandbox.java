package ladle.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import ladle.host.sandbox.Sandboxes;
import ladle.host.sandbox.View;
import ladle.model.Diagnosis;
import ladle.model.Failure;
import org.jspecify.annotations.Nullable;

/** The sandbox of a running build, or of an installation's checks. */
final class OpenSandbox implements Sandbox {
  private static final int LAST_WORDS = 8 << 10;

  private final Walls walls;
  private final Scope.Context build;
  private final @Nullable Stage stage;
  private final BuildLog log;
  private final long began;
  private final Set<Obstacle> obstacles;
  private final Masonry masonry;
  private final View view;

  OpenSandbox(
      Walls walls, Scope.Context build, @Nullable Stage stage, BuildLog log, Sandboxes sandboxes)
      throws IOException {
    this.walls = walls;
    this.build = build;
    this.stage = stage;
    this.log = log;
    began = log.size();
    obstacles = Obstacle.possible(sandboxes.needsUserNamespace());
    masonry = new Masonry(walls, build.folders());
    if (stage != null) {
      masonry.stage(stage.source(), stage.folder());
    }
    view =
        sandboxes.open(masonry.finish(), stage == null ? build.folders().root() : stage.source());
  }

  @Override
  public Path root() {
    return view.root();
  }

  @Override
  public String asSeen(String text) {
    return stage == null ? text : text.replace("/" + stage.source().getFileName() + "/", "/");
  }

  @Override
  public void requireNothingBesidePrefix() throws IOException {
    Optional<Path> stray = masonry.changeBesidePrefix();
    if (stray.isPresent()) {
      throw Failure.work(Obstacle.BESIDE_PREFIX + stray.get());
    }
  }

  @Override
  public Optional<String> passedOver() throws IOException {
    return Obstacle.inLog(log.file(), began, obstacles)
        .map(
            met ->
                "a command failed and the build went on: in the sandbox, %s\n  %s\n  if that matters, rebuild with --sandbox off"
                    .formatted(met.obstacle().cause, met.line()));
  }

  @Override
  public SandboxVerdict verdictOn(String reason, @Nullable Diagnosis read, OptionalLong output) {
    try {
      Path parent = stage == null ? null : stage.folder().getParent();
      return new Inquest(walls, build, view, obstacles, parent)
          .on(
              reason,
              read,
              output.isPresent() ? tail(output.getAsLong()) : "",
              reason.startsWith(Checker.FAILED)
                  ? Obstacle.inLog(log.file(), began, obstacles)
                  : Optional.empty());
    } catch (IOException unreadableLog) {
      return new SandboxVerdict(read, null);
    }
  }

  private String tail(long fromByte) throws IOException {
    try (InputStream in = new FileInputStream(log.file().toFile())) {
      in.skipNBytes(Math.max(fromByte, Files.size(log.file()) - LAST_WORDS));
      return new String(in.readNBytes(LAST_WORDS), UTF_8);
    }
  }

  @Override
  public void close() {
    view.close();
  }
}
