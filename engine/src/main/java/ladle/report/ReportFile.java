package ladle.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Locale;
import ladle.host.Sharing;
import ladle.model.Failure;
import ladle.model.Json;
import ladle.model.Location;
import ladle.model.TextFiles;
import org.apache.commons.io.FilenameUtils;

/**
 * Saves and loads reports. Markdown and XML end in a comment that holds the report as JSON, so that
 * a file of any form can be posted or compared later.
 */
public final class ReportFile {
  private static final int MOST_BYTES = 64 << 20;
  private static final String DATA_STARTS = "\n<!-- ladle-report-data ";
  private static final String DATA_ENDS = " -->";

  private ReportFile() {}

  /** Writes JSON for .json, JUnit XML for .xml, and Markdown for any other name. */
  public static void save(Report report, Path file, Sharing sharing) {
    String text =
        switch (FilenameUtils.getExtension(file.toString()).toLowerCase(Locale.ROOT)) {
          case "json" -> Json.writePretty(report) + "\n";
          case "xml" -> JunitXml.of(report) + data(report);
          default -> markdown(report);
        };
    try {
      // A rename would replace a link, a pipe or /dev/stdout instead of writing to it.
      if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)
          && !Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
        Files.write(file, text.getBytes(UTF_8));
      } else {
        sharing.write(file, text);
      }
    } catch (IOException e) {
      throw Failure.io("write the report " + file, e);
    }
  }

  static String markdown(Report report) {
    return FullReport.of(report) + data(report);
  }

  public static Report load(Path file) {
    String text = TextFiles.read(file, MOST_BYTES).strip();
    int start = text.lastIndexOf(DATA_STARTS);
    int end = text.indexOf(DATA_ENDS, start + DATA_STARTS.length());
    String json = start >= 0 && end >= 0 ? text.substring(start + DATA_STARTS.length(), end) : text;
    try {
      if (!json.startsWith("{")) {
        throw new IOException("it holds no report's data");
      }
      int format = Json.read(json, Versioned.class).format();
      if (format > Report.FORMAT) {
        throw Failure.request(
                "the report has format " + format + ", which is newer than this Ladle reads")
            .at(Location.of(file))
            .withFix("use the Ladle that wrote it, or a newer one");
      }
      return Json.read(json, Report.class);
    } catch (IOException e) {
      throw Failure.request("not a report of Ladle's: " + e.getMessage())
          .at(Location.of(file))
          .withFix("name a file that 'ladle install --report' wrote, with its last line intact");
    }
  }

  private record Versioned(int format) {}

  /** What could end a comment, or is not allowed in one, is written as JSON's escapes. */
  private static String data(Report report) {
    StringBuilder json = new StringBuilder();
    char previous = ' ';
    for (char c : Json.write(report).toCharArray()) {
      boolean plain = c < 127 && c != '<' && c != '>' && c != '@' && !(c == '-' && previous == '-');
      if (plain) {
        json.append(c);
      } else {
        json.append("\\u").append(HexFormat.of().toHexDigits(c));
      }
      previous = c;
    }
    return DATA_STARTS + json + DATA_ENDS + "\n";
  }
}
