package ladle.fetch;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import ladle.fs.Atomic;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Sha256;

/** A folder that serves as a mirror, as it is or through a web server. */
@Internal
public record MirrorFolder(Path folder) {
  /** The file goes below its package's name, since many are called v1.0.tar.gz. */
  public void add(String packageName, Fetched fetched) {
    String name = fetched.download().fileName();
    Path own =
        folder.resolve(packageName.substring(0, 1).toLowerCase(Locale.ROOT)).resolve(packageName);
    try {
      for (Path place : List.of(own, folder)) {
        Path file = place.resolve(name);
        if (Files.notExists(file)) {
          Files.createDirectories(file.getParent());
          Atomic.replace(file, draft -> Files.copy(fetched.file(), draft));
          return;
        } else if (Sha256.of(file).equals(fetched.used().sha256())) {
          return;
        }
      }
    } catch (IOException e) {
      throw Failure.io("put " + name + " in the mirror " + folder, e);
    }
    throw Failure.work("the mirror " + folder + " has other files named " + name)
        .withFix("remove " + own.resolve(name) + " if nothing needs it");
  }
}
