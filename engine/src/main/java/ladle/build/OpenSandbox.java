package ladle.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import ladle.host.sandbox.Sandboxes;
import ladle.host.sandbox.View;
import ladle.model.Diagnosis;
import ladle.model.Failure;
import org.jspecify.annotations.Nullable;

/** The sandbox of a running build, or of an installation's checks. */
final class OpenSandbox implements Sandbox {
  /** Programs go on after many a refusal, so only the last words count. */
  private static final int LAST_WORDS = 8 << 10;

  /** The rules that match what follows a refusal, or that cannot tell one from the host's own. */
  private static final Set<String> VAGUE_RULES =
      Set.of(
          "read-only-file-system",
          "download-in-build",
          "download-by-build-system",
          "hard-link-refused",
          "group-refused",
          "missing-source-file",
          "pip-requirement-missing",
          "tests-failed");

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
    if (stage == null) {
      return;
    }
    try (Stream<Path> entries = Files.list(stage.source())) {
      for (Path entry : entries.toList()) {
        if (!entry.endsWith(stage.folder().getFileName()) && !masonry.hasMade(entry)) {
          throw Failure.work(Obstacle.BESIDE_PREFIX + asSeen(entry.toString()));
        }
      }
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
      return judge(reason, read, output);
    } catch (IOException unreadableLog) {
      return new SandboxVerdict(read, null);
    }
  }

  private SandboxVerdict judge(String reason, @Nullable Diagnosis read, OptionalLong failedOutput)
      throws IOException {
    String error = read == null ? "" : read.error();
    Optional<Refusal> refusal = Refusal.in(error + "\n" + reason, walls, build, view);
    boolean isOpen = read == null || read.rule() == null || VAGUE_RULES.contains(read.rule());
    if (refusal.isEmpty() && isOpen && failedOutput.isPresent()) {
      refusal = Refusal.in(tail(failedOutput.getAsLong()), walls, build, view);
    }
    if (refusal.isPresent()) {
      Refusal found = refusal.get();
      return new SandboxVerdict(diagnosis(found.line(), found.cause(), found.fix(), read), null);
    }
    Obstacle.Met met =
        Obstacle.in(reason, obstacles)
            .orElse(Obstacle.inLog(log.file(), began, obstacles).orElse(null));
    if (met == null || !(isOpen || Obstacle.in(error, obstacles).isPresent())) {
      return new SandboxVerdict(read, met);
    }
    return new SandboxVerdict(
        diagnosis(
            met.line(),
            "in the sandbox, " + met.obstacle().cause,
            met.obstacle().fix + ", or give --sandbox auto",
            read),
        met);
  }

  private static Diagnosis diagnosis(
      String line, String cause, String fix, @Nullable Diagnosis read) {
    return read == null
        ? new Diagnosis(line, 0, List.of(line), "sandbox", cause, fix)
        : new Diagnosis(line, read.line(), read.context(), "sandbox", cause, fix);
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
