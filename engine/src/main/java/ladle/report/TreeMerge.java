package ladle.report;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import ladle.fs.Deletion;
import ladle.host.Invocation;
import ladle.host.Processes;
import ladle.host.Sharing;

/** Carries what changed between the trees {@code base} and {@code head} over to {@code target}. */
record TreeMerge(Path base, Path head, Path target, Sharing sharing) {
  private static final Map<String, String> SYSTEM = Map.of("PATH", "/usr/local/bin:/usr/bin:/bin");
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  /** Returns the files whose two changes could not be joined; they are left as head has them. */
  List<String> intoTarget() throws IOException {
    Set<Path> files = new TreeSet<>();
    for (Path tree : List.of(base, head)) {
      try (Stream<Path> all = Files.walk(tree)) {
        all.filter(Files::isRegularFile).map(tree::relativize).forEach(files::add);
      }
    }
    List<String> conflicts = new ArrayList<>();
    for (Path file : files) {
      if (agree(base, head, file) || agree(head, target, file)) {
        continue;
      }
      if (agree(base, target, file)) {
        takeFromHead(file);
      } else if (!joinLines(file)) {
        takeFromHead(file);
        conflicts.add(file.toString());
      }
    }
    return conflicts;
  }

  private static boolean agree(Path one, Path other, Path file) throws IOException {
    boolean exists = Files.isRegularFile(one.resolve(file));
    return exists == Files.isRegularFile(other.resolve(file))
        && (!exists || Files.mismatch(one.resolve(file), other.resolve(file)) < 0);
  }

  private void takeFromHead(Path file) throws IOException {
    Path copy = target.resolve(file);
    if (Files.isRegularFile(head.resolve(file))) {
      Deletion.quietly(copy);
      sharing.makeFolders(requireNonNull(copy.getParent()));
      Files.move(head.resolve(file), copy);
    } else {
      Files.delete(copy);
    }
  }

  /** Each line of a checksum file stands alone, so both sides may have added theirs at its end. */
  private boolean joinLines(Path file) {
    if (Processes.which("git", SYSTEM).isEmpty()) {
      return false;
    }
    List<String> argv = new ArrayList<>(List.of("git", "merge-file"));
    if (file.toString().endsWith(".sha256")) {
      argv.add("--union");
    }
    argv.add(target.resolve(file).toString());
    argv.add(Files.exists(base.resolve(file)) ? base.resolve(file).toString() : "/dev/null");
    argv.add(head.resolve(file).toString());
    return Processes.capture(new Invocation(argv, Path.of("/"), SYSTEM), PATIENCE).succeeded();
  }
}
