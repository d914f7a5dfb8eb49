package ladle.build;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Mends installed scripts whose #! line is longer than the kernel reads. */
final class Shebangs {
  /** Linux before 5.1 reads this much, and shared trees are used from such nodes too. */
  private static final int LONGEST = 127;

  /** Runs the interpreter that the second line names, which the interpreter takes for a comment. */
  private static final String RELAY =
      "#!/usr/bin/env -S /bin/sh -c 'exec $(sed -n \"2s/^[^!]*!//p;2q\" \"$0\")%s \"$0\" \"$@\"'\n";

  private Shebangs() {}

  static void shorten(Path prefix, BuildLog log) throws IOException {
    List<Path> executables;
    try (Stream<Path> files =
        Files.find(
            prefix,
            Integer.MAX_VALUE,
            (file, attributes) ->
                attributes.isRegularFile()
                    && attributes.size() > LONGEST
                    && Files.isExecutable(file))) {
      executables = files.toList();
    }
    for (Path file : executables) {
      String head;
      try (InputStream in = Files.newInputStream(file)) {
        head = new String(in.readNBytes(LONGEST + 1), ISO_8859_1);
      }
      if (head.startsWith("#!") && head.indexOf('\n') < 0) {
        relay(file);
        log.line("shortened the #! line of " + file);
      }
    }
  }

  private static void relay(Path file) throws IOException {
    String script = Files.readString(file, ISO_8859_1).substring(2);
    String program = script.strip().split("\\s", 2)[0];
    String interpreter = program.substring(program.lastIndexOf('/') + 1);
    String comment =
        interpreter.startsWith("lua") ? "--" : interpreter.startsWith("node") ? "//" : "#";
    // Without -x, Perl and Ruby would obey the first line and start the relay again.
    String relay =
        RELAY.formatted(
            interpreter.startsWith("perl") || interpreter.startsWith("ruby") ? " -x" : "");
    Set<PosixFilePermission> mode = Files.getPosixFilePermissions(file);
    Files.delete(file);
    Files.writeString(file, relay + comment + "!" + script, ISO_8859_1);
    Files.setPosixFilePermissions(file, mode);
  }
}
