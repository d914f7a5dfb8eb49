package ladle.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.model.Json;
import ladle.model.Location;
import org.jspecify.annotations.Nullable;

/** What a command prints: results on standard output, progress and errors on standard error. */
final class Console implements AutoCloseable {
  private record JsonError(
      String message,
      @Nullable Location location,
      List<String> details,
      @Nullable String fix,
      int exitCode) {}

  private final Caller caller;
  private final boolean json;
  private final Progress progress;
  private boolean jsonPrinted;

  Console(Caller caller, boolean json) {
    this.caller = caller;
    this.json = json;
    boolean live =
        caller.terminal() && !caller.environment().getOrDefault("TERM", "dumb").equals("dumb");
    this.progress = new Progress(caller.err(), live);
  }

  Events events() {
    return progress;
  }

  boolean isJson() {
    return json;
  }

  void json(Object value) {
    jsonPrinted = true;
    line(Json.writePretty(value));
  }

  void line(String text) {
    progress.above(() -> caller.out().println(text));
  }

  InputStream in() {
    return caller.in();
  }

  /** Standard output itself, for bytes that are not Ladle's own text. */
  PrintStream out() {
    return caller.out();
  }

  /** Prints rows in aligned columns. */
  void table(List<List<String>> rows) {
    List<Integer> widths = new ArrayList<>();
    for (List<String> row : rows) {
      for (int column = 0; column < row.size(); column++) {
        if (column == widths.size()) {
          widths.add(0);
        }
        widths.set(column, Math.max(widths.get(column), row.get(column).length()));
      }
    }
    List<String> lines = new ArrayList<>();
    for (List<String> row : rows) {
      StringBuilder text = new StringBuilder();
      for (int column = 0; column < row.size(); column++) {
        text.append(row.get(column))
            .append(" ".repeat(widths.get(column) - row.get(column).length() + 2));
      }
      lines.add(text.toString().stripTrailing());
    }
    if (!lines.isEmpty()) {
      line(String.join("\n", lines));
    }
  }

  /** Asks a question; the end of the input means no. */
  boolean confirm(String question) {
    caller.err().print(question + " [y/N] ");
    caller.err().flush();
    try {
      String answer = new BufferedReader(new InputStreamReader(caller.in(), UTF_8)).readLine();
      if (answer == null) {
        caller.err().println();
      }
      return answer != null && answer.strip().matches("(?i)y|yes");
    } catch (IOException e) {
      throw Failure.io("read the answer", e);
    }
  }

  /** Prints an error after which the command goes on. */
  void error(Failure failure) {
    progress.error(failure);
  }

  /** Prints the error that ends the command, and returns its exit code. */
  int fail(Failure failure) {
    error(failure);
    int exitCode = failure.kind().exitCode();
    if (json && !jsonPrinted) {
      json(
          Map.of(
              "error",
              new JsonError(
                  failure.what(), failure.location(), failure.details(), failure.fix(), exitCode)));
    }
    return exitCode;
  }

  @Override
  public void close() {
    progress.close();
    caller.out().flush();
  }
}
