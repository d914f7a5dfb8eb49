package ladle.authoring;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import ladle.model.Failure;

/** The build systems that a source is recognised by, the preferred one first. */
enum BuildSystem {
  // A shipped configure script needs no other tool.
  AUTOTOOLS("configure"),
  CMAKE("CMakeLists.txt"),
  MESON("meson.build"),
  AUTORECONF("configure.ac", "configure.in"),
  PIP("pyproject.toml", "setup.py"),
  MAKE("GNUmakefile", "makefile", "Makefile"),
  NONE();

  @SuppressWarnings("ImmutableEnumChecker")
  private final List<String> marks;

  BuildSystem(String... marks) {
    this.marks = List.of(marks);
  }

  static BuildSystem of(Path folder) {
    // A Python package may drive CMake or Meson itself, and then says so.
    if (textOf(folder.resolve("pyproject.toml")).contains("build-backend")
        && AUTOTOOLS.markIn(folder).isEmpty()) {
      return PIP;
    }
    return Stream.of(values())
        .filter(system -> system.markIn(folder).isPresent())
        .findFirst()
        .orElse(NONE);
  }

  Optional<Path> markIn(Path folder) {
    return marks.stream().map(folder::resolve).filter(Files::isRegularFile).findFirst();
  }

  String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** A build file's start, which is enough to guess from; empty if there is none. */
  static String textOf(Path file) {
    if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
      return "";
    }
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(1 << 20), UTF_8);
    } catch (IOException e) {
      throw Failure.io("read " + file, e);
    }
  }
}
