package ladle.build.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.List;

/** A cursor over a patch's lines. */
final class PatchLines {
  private final List<String> lines;
  private int next;

  /** Set when a header ends in CRLF: an editor converted the patch, whatever its files have. */
  private boolean converted;

  PatchLines(byte[] content) {
    this.lines = split(new String(content, ISO_8859_1).replaceFirst("^\u00ef\u00bb\u00bf", ""));
  }

  /** The lines of {@code text}, each with its line end. */
  static List<String> split(String text) {
    List<String> lines = new ArrayList<>();
    for (int start = 0; start < text.length(); ) {
      int newline = text.indexOf('\n', start);
      int end = newline < 0 ? text.length() : newline + 1;
      lines.add(text.substring(start, end));
      start = end;
    }
    return lines;
  }

  static String chomp(String line) {
    int end = line.length();
    while (end > 0 && (line.charAt(end - 1) == '\n' || line.charAt(end - 1) == '\r')) {
      end--;
    }
    return line.substring(0, end);
  }

  /** A remark on a way of saving the file that hides its diffs; else empty. */
  String whyUnreadable() {
    String first = lines.isEmpty() ? "" : lines.get(0);
    if (first.contains("\0")) {
      return "; it is binary or UTF-16, so save it as UTF-8";
    }
    return chomp(first).contains("\r") ? "; its lines end in CR alone, so save it with LF" : "";
  }

  boolean atEnd() {
    return next >= lines.size();
  }

  /** The next line's number, from 1. */
  int number() {
    return next + 1;
  }

  /** A coming line with no line end; empty past the end. */
  String peek(int ahead) {
    return next + ahead < lines.size() ? chomp(lines.get(next + ahead)) : "";
  }

  String takeHeader() {
    converted = lines.get(next).endsWith("\r\n");
    return chomp(lines.get(next++));
  }

  /** The next line as a file would hold it, less the first {@code markWidth} characters. */
  String takeText(int markWidth) {
    String line = lines.get(next++);
    String text = line.substring(Math.min(markWidth, chomp(line).length()));
    if (converted && text.endsWith("\r\n")) {
      return text.substring(0, text.length() - 2) + "\n";
    }
    return text.endsWith("\n") ? text : text + "\n";
  }

  void skip() {
    next++;
  }
}
