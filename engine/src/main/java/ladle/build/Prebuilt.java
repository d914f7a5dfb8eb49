package ladle.build;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import ladle.build.source.Unpacker;
import ladle.model.Dependency;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Receipt;
import ladle.model.UsedDependency;
import ladle.store.Manifest;

/**
 * An installation from a binary cache, whose signature and digest have held.
 *
 * @param receipt that of the tree that built it
 * @param times of the manifest's entries, in seconds
 * @param origin where it is from, and who signed it
 * @param discard deletes the archive
 */
@Internal
public record Prebuilt(
    Receipt receipt,
    Manifest manifest,
    List<Long> times,
    Path archive,
    String origin,
    Runnable discard) {
  /** Returns the files whose digests need not be taken again, as long as they keep these times. */
  Map<String, Manifest.Known> unpackInto(Path folder) throws IOException {
    Path root = folder.toRealPath();
    try {
      Unpacker.unpackWithin(archive, root, manifest.entries().size(), manifest.totalBytes());
    } catch (IOException e) {
      throw Failure.work("its archive from " + origin + " is refused: " + Failure.reason(e));
    }
    Map<String, Manifest.Known> known = new HashMap<>();
    Map<String, Integer> listed = new HashMap<>();
    for (int i = 0; i < times.size(); i++) {
      listed.put(manifest.entries().get(i).path(), i);
    }
    // The walk follows no link, as a path from the manifest might.
    try (Stream<Path> files =
        Files.find(root, Integer.MAX_VALUE, (path, facts) -> facts.isRegularFile())) {
      for (Path file : files.toList()) {
        String name = root.relativize(file).toString();
        Integer index = listed.get(name);
        if (index == null) {
          throw Failure.work(
              "its archive from " + origin + " is refused: its record does not list " + name);
        }
        FileTime time = FileTime.from(times.get(index), TimeUnit.SECONDS);
        Files.setLastModifiedTime(file, time);
        known.put(name, new Manifest.Known(manifest.entries().get(index), time));
      }
    }
    return known;
  }

  /**
   * What it runs on is this tree's, and must lie where its binaries look. Its tools stay as they
   * were.
   */
  List<UsedDependency> dependencies(List<UsedDependency> here) {
    List<UsedDependency> used = new ArrayList<>(here);
    for (UsedDependency there : receipt.dependencies()) {
      if (there.role() == Dependency.Role.BUILD) {
        used.add(there);
      } else if (here.stream()
          .noneMatch(own -> own.name().equals(there.name()) && own.root().equals(there.root()))) {
        throw Failure.work("the binary needs " + there.module() + " in " + there.root())
            .withFix("build it here: --binary-cache none");
      }
    }
    return used;
  }
}
