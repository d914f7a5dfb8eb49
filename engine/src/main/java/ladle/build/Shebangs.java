package ladle.build;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Mends installed scripts whose #! line is longer than the kernel reads. A short relay goes in
 * front of it, on the same line, so that every other line keeps its number. The kernel drops the
 * line's end, env takes what is left of it for a comment, and Perl and Ruby still find their
 * switches there.
 */
final class Shebangs {
  /** Linux before 5.1 reads this much, and shared trees are used from such nodes too. */
  private static final int LONGEST = 127;

  /** Dash would drop exported functions, such as module. With -p, bash reads no BASH_ENV. */
  private static final String RELAY =
      "#!/usr/bin/env -S /bin/bash --norc -pc 'read -r _l<\"$0\";_l=${_l#??*[#]!};exec ";

  private static final String ALONE = "\"$_l\"";
  private static final String WITH_ARGUMENT = "\"${_l%% *}\" \"${_l#* }\"";

  /** As the kernel reads it: all that follows the interpreter is one argument. */
  private static final Pattern LINE =
      Pattern.compile("#![ \t]*(/[^ \t\n]*)[ \t]*([^\n]*?)[ \t]*(?=\n|\\z)");

  private static final String MODE = "unix:mode";
  private static final int OWNER_MAY_WRITE = 0200;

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
      if (head.startsWith("#!") && head.indexOf('\n') < 0 && !head.startsWith(RELAY)) {
        relay(file, log);
      }
    }
  }

  private static void relay(Path file, BuildLog log) throws IOException {
    String script = Files.readString(file, ISO_8859_1);
    Matcher line = LINE.matcher(script);
    if (!line.lookingAt()) {
      return;
    }
    boolean alone = line.group(2).isEmpty();
    String first =
        RELAY
            + (alone ? ALONE : WITH_ARGUMENT)
            + " \"$0\" \"$@\"' #!"
            + line.group(1)
            + (alone ? "" : " " + line.group(2));
    int mode = (int) Files.getAttribute(file, MODE);
    // A hard link may be another installation's file. Else it stays, as its folder may be
    // read-only.
    if ((int) Files.getAttribute(file, "unix:nlink") > 1) {
      Files.delete(file);
    } else {
      Files.setAttribute(file, MODE, mode | OWNER_MAY_WRITE);
    }
    Files.writeString(file, first + script.substring(line.end()), ISO_8859_1);
    Files.setAttribute(file, MODE, mode);
    log.line("shortened the #! line of " + file);
  }
}
