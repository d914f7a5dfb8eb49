package ladle.build;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import ladle.host.sandbox.View;
import ladle.model.Diagnosis;
import org.jspecify.annotations.Nullable;

/**
 * Finds the sandbox's part in a failure. Programs go on after many a refusal, so only a failed
 * command's last words count, and only if nothing else explains them.
 *
 * @param parent the folder that a stage stands for, if there is one
 */
record Inquest(
    Walls walls, Scope.Context build, View view, Set<Obstacle> obstacles, @Nullable Path parent) {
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

  private static final Pattern OF_A_COMPILER = Pattern.compile(":\\d+: (fatal )?error: ");
  private static final Pattern OF_A_GROUP = Pattern.compile("nvalid argument|nogroup|\\b65534\\b");

  /** {@code earlier} is an obstacle that the steps went on after, if a check has now failed. */
  SandboxVerdict on(
      String reason, @Nullable Diagnosis read, String lastWords, Optional<Obstacle.Met> earlier)
      throws IOException {
    boolean isOpen =
        read == null
            || (read.rule() == null
                ? !OF_A_COMPILER.matcher(read.error()).find()
                : VAGUE_RULES.contains(read.rule()));
    String error = read == null ? "" : read.error();
    String words = isOpen ? String.join("\n", lastWords, reason, error) : error;
    Refusal refusal = Refusal.in(words, walls, build, view).orElse(null);
    if (refusal != null) {
      return isBesidePrefix(refusal.path())
          ? verdict(new Obstacle.Met(Obstacle.STRAY, refusal.line()), read)
          : new SandboxVerdict(with(refusal.line(), refusal.cause(), refusal.fix(), read), null);
    }
    Optional<Obstacle.Met> met =
        Obstacle.in(words, obstacles).or(() -> earlier.filter(any -> isOpen));
    if (met.isPresent()) {
      return verdict(met.get(), read);
    }
    if (read != null
        && read.rule() == null
        && obstacles.contains(Obstacle.GROUP)
        && OF_A_GROUP.matcher(words).find()) {
      String hint = "if it builds with --sandbox off, the cause is that a sandbox knows one group";
      return new SandboxVerdict(
          new Diagnosis(error, read.line(), read.context(), null, null, hint), null);
    }
    return new SandboxVerdict(read, null);
  }

  private SandboxVerdict verdict(Obstacle.Met met, @Nullable Diagnosis read) {
    boolean hasWayRound = met.obstacle().wayRound(walls.level()).isPresent();
    String fix = met.obstacle().fix + ", or give --sandbox " + (walls.strict() ? "auto" : "off");
    return new SandboxVerdict(
        with(met.line(), "in the sandbox, " + met.obstacle().cause, fix, read),
        hasWayRound ? met : null);
  }

  /** Such as a folder of licences that all versions share, as opposed to one of those versions. */
  private boolean isBesidePrefix(@Nullable Path path) throws IOException {
    if (path == null || parent == null || !path.startsWith(view.real(parent))) {
      return false;
    }
    for (String guarded : walls.readOnly()) {
      Path place = view.real(view.getPath(guarded));
      if (path.startsWith(place) && place.startsWith(view.real(parent))) {
        return false;
      }
    }
    return true;
  }

  private static Diagnosis with(String line, String cause, String fix, @Nullable Diagnosis read) {
    return read == null
        ? new Diagnosis(line, 0, List.of(line), "sandbox", cause, fix)
        : new Diagnosis(line, read.line(), read.context(), "sandbox", cause, fix);
  }
}
