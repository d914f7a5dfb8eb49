package ladle.model;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A place in a file that a user wrote. Lines and columns count from 1; 0 means unknown. */
public record Location(String file, int line, int column, String lineText) {
  private static final int LONGEST_EXCERPT = 240;

  public static Location of(Path file) {
    return new Location(file.toString(), 0, 0, "");
  }

  /** The place {@code line}:{@code column} in a file whose whole content is {@code text}. */
  public static Location in(Path file, String text, int line, int column) {
    String lineText = line < 1 ? "" : text.lines().skip(line - 1L).findFirst().orElse("");
    return new Location(file.toString(), line, column, lineText);
  }

  String excerpt(@Nullable String remark) {
    if (line < 1) {
      return "";
    }
    String shown = lineText.substring(0, Math.min(lineText.length(), LONGEST_EXCERPT));
    String gutter = "    " + line;
    String excerpt = "\n" + gutter + " | " + shown.replace('\t', ' ');
    if (column < 1) {
      return excerpt;
    }
    String caret = " ".repeat(Math.min(column - 1, shown.length())) + "^";
    return excerpt
        + "\n"
        + " ".repeat(gutter.length())
        + " | "
        + caret
        + (remark == null ? "" : " " + remark);
  }

  /** The file's own name and the line, for a sentence. */
  @Internal
  public String shortly() {
    return file.substring(file.lastIndexOf('/') + 1) + (line > 0 ? ":" + line : "");
  }

  @Override
  public String toString() {
    return line > 0 ? file + ":" + line : file;
  }
}
