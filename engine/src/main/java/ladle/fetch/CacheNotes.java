package ladle.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import ladle.host.Sharing;

/**
 * What is known of a cached file. Each fact is the name of an empty file in {@code .about-FILE/}
 * beside it, so that hosts add facts with no lock, and none is ever half written.
 */
record CacheNotes(Path folder) {
  private static final String REAL_NAME = "name=";
  private static final String VERSION = "version=";
  private static final int LONGEST_NAME = 240;

  static CacheNotes of(Path file) {
    return new CacheNotes(file.resolveSibling(".about-" + file.getFileName()));
  }

  /** Its name at the place that served it; absent for a file that release 0.1 stored. */
  Optional<String> realName() {
    return values(REAL_NAME).stream().findFirst();
  }

  /** The versions that it was fetched for, if its own name holds none. */
  List<String> versions() {
    return values(VERSION);
  }

  /** An empty version is not noted. */
  void add(String realName, String version, Sharing sharing) throws IOException {
    if (!fits(String.valueOf(folder.getFileName()))) {
      return;
    }
    if (sharing.isRestricted()) {
      sharing.makeFolders(requireNonNull(folder.getParent()));
      sharing.makeFolders(folder);
    }
    if (realName().isEmpty() && fits(realName)) {
      sharing.makeFile(folder.resolve(REAL_NAME + realName));
    }
    if (!version.isEmpty() && fits(version)) {
      sharing.makeFile(folder.resolve(VERSION + version));
    }
  }

  private static boolean fits(String name) {
    return name.getBytes(UTF_8).length <= LONGEST_NAME && !name.contains("/");
  }

  private List<String> values(String key) {
    String[] names = folder.toFile().list();
    return (names == null ? Stream.<String>empty() : Stream.of(names))
        .filter(name -> name.startsWith(key))
        .map(name -> name.substring(key.length()))
        .sorted()
        .toList();
  }
}
