package ladle.build.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits a patch into changes to files. Text between them, such as its reason, is passed over. */
final class PatchParser {
  private static final String GIT_HEADER = "diff --git ";
  private static final Pattern GIT_NAMES =
      Pattern.compile(
          "([^/ ]*/(.*)) ([^/ ]*/\\2)|(\".*?\"|\\S+) (\".*\"|\\S+)|(.*) (b/.*)", Pattern.DOTALL);
  private static final Pattern GIT_FACT =
      Pattern.compile(
          "(new file mode|deleted file mode|new mode|old mode|rename from|rename to|copy from"
              + "|copy to|index|(?:dis)?similarity index) (.*)",
          Pattern.DOTALL);

  private final PatchLines in;
  private final HunkParser hunks;
  private final List<FileChange> changes = new ArrayList<>();
  private final List<String> remarks = new ArrayList<>();

  PatchParser(byte[] content) {
    in = new PatchLines(content);
    hunks = new HunkParser(in);
  }

  /** What the patch mentions but does not carry. */
  List<String> remarks() {
    return remarks;
  }

  List<FileChange> parse() throws Rejected {
    FileChange change = new FileChange(1);
    boolean namesFiles = false;
    boolean isBlank = true;
    while (!in.atEnd()) {
      String line = in.peek(0);
      namesFiles |= line.startsWith(GIT_HEADER) || line.startsWith("+++ ");
      isBlank &= line.isBlank();
      if (hunks.isAtHunk(change.oldName.isEmpty())) {
        addHunk(change);
      } else if (line.startsWith(GIT_HEADER)) {
        change = gitSection();
      } else if (line.matches("(?s)(---|\\+\\+\\+|\\*\\*\\*|Index:|diff)\\s.*")) {
        change = change.hunks.isEmpty() && !isLast(change) ? change : new FileChange(in.number());
        header(change, in.takeHeader());
        if (line.startsWith("+++") && !in.peek(0).startsWith("@@ -")) {
          remarks.add(
              "line "
                  + in.number()
                  + " is no hunk header, so "
                  + change.newName
                  + " may not be changed");
        }
      } else {
        if (line.matches("Binary files .* differ")) {
          remarks.add("not in the patch: " + line);
        }
        in.skip();
      }
    }
    if (changes.isEmpty()) {
      if (!(namesFiles || isBlank) || !in.whyUnreadable().isEmpty()) {
        throw new Rejected(0, "it holds no diff" + in.whyUnreadable());
      }
      remarks.add("it holds no hunk, and changes nothing");
    }
    return changes;
  }

  private boolean isLast(FileChange change) {
    return !changes.isEmpty() && changes.get(changes.size() - 1).equals(change);
  }

  private void addHunk(FileChange change) throws Rejected {
    if (change.names().isEmpty()) {
      throw new Rejected(in.number(), "the hunk has no --- and +++ lines that name its file");
    }
    if (!isLast(change)) {
      changes.add(change);
    }
    change.hunks.add(hunks.hunk());
    if (in.peek(0).matches("(?s)\\+(?!\\+\\+ ).*|-(?!-).*")) {
      remarks.add(
          "line "
              + in.number()
              + " is past the length that its hunk's header states, and is left out");
    }
  }

  private void header(FileChange change, String line) {
    String rest = line.replaceFirst("^\\S+\\s+", "");
    if (line.startsWith("diff")) {
      // A diff in the normal format names its files nowhere else.
      change.newName = decode(rest.replaceFirst(".*\\s", ""));
      change.oldName = "";
    } else if (line.startsWith("Index:")) {
      change.indexName = nameIn(rest);
    } else {
      boolean isOld =
          line.startsWith("***") || (line.startsWith("---") && !in.peek(0).startsWith("********"));
      boolean absent =
          rest.startsWith("/dev/null") || rest.matches("(?s).*\\s(1970-01-01|1969-12-31) .*");
      String name = rest.startsWith("/dev/null") ? "" : nameIn(rest);
      if (isOld) {
        change.oldName = name;
        change.kind = absent ? FileChange.Kind.CREATE : FileChange.Kind.EDIT;
      } else {
        change.newName = name;
        change.kind =
            absent && change.kind != FileChange.Kind.CREATE ? FileChange.Kind.DELETE : change.kind;
      }
    }
  }

  private FileChange gitSection() throws Rejected {
    FileChange change = new FileChange(in.number());
    Matcher names = GIT_NAMES.matcher(in.takeHeader().substring(GIT_HEADER.length()));
    if (names.matches()) {
      int group = names.group(1) != null ? 1 : names.group(4) != null ? 4 : 6;
      change.oldName = decode(names.group(group));
      change.newName = decode(names.group(group == 1 ? 3 : group + 1));
    }
    for (Matcher fact = GIT_FACT.matcher(""); fact.reset(in.peek(0)).matches(); in.skip()) {
      gitFact(change, fact.group(1), fact.group(2).strip());
    }
    if (in.peek(0).startsWith("GIT binary patch")) {
      throw new Rejected(
          in.number(),
          "it changes the binary file " + change.newName + ", which has to be a source of its own");
    }
    if (change.kind != FileChange.Kind.EDIT || change.mode != 0) {
      changes.add(change);
    }
    if (in.peek(0).startsWith("--- ") && in.peek(1).startsWith("+++ ")) {
      FileChange.Kind stated = change.kind;
      header(change, in.takeHeader());
      header(change, in.takeHeader());
      change.kind = stated == FileChange.Kind.EDIT ? change.kind : stated;
    }
    return change;
  }

  private void gitFact(FileChange change, String fact, String value) throws Rejected {
    switch (fact) {
      case "new file mode" -> change.kind = FileChange.Kind.CREATE;
      case "deleted file mode" -> change.kind = FileChange.Kind.DELETE;
      case "rename to" -> change.kind = FileChange.Kind.RENAME;
      case "copy to" -> change.kind = FileChange.Kind.COPY;
      default -> {}
    }
    if (fact.startsWith("new") || value.endsWith("120000") || value.endsWith(" 160000")) {
      String mode = value.replaceFirst(".* ", "");
      if (!mode.matches("100[0-7]{3}|120000")) {
        throw new Rejected(in.number(), "the mode " + mode + " is not that of a file or a link");
      }
      change.mode = Integer.parseInt(mode, 8);
    }
  }

  /** A tab ends the name; where an editor made spaces of it, the first space does. */
  private static String nameIn(String rest) {
    boolean mayHoldSpaces = rest.contains("\t") || rest.startsWith("\"");
    return decode(
        rest.replaceFirst(mayHoldSpaces ? "(?s)(?<=.\")\\s.*|\t.*" : "(?s) .*", "").strip());
  }

  /** Git and diff quote an unusual name as C does. */
  private static String decode(String written) {
    String name = written;
    if (name.length() > 1 && name.startsWith("\"") && name.endsWith("\"")) {
      try {
        name = name.substring(1, name.length() - 1).translateEscapes();
      } catch (IllegalArgumentException notEscapes) {
        name = name.substring(1, name.length() - 1);
      }
    }
    return new String(name.getBytes(ISO_8859_1), UTF_8);
  }
}
