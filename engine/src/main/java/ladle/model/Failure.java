package ladle.model;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Something that the user is told about in plain words: what, where, and what to do. */
public final class Failure extends RuntimeException {
  /** Whose fault it is, which decides the exit code. */
  public enum Kind {
    /** The work failed: a download, a build, a check, the disk. */
    WORK(1),
    /** The request was wrong: a flag, a setting, a name, a recipe. */
    REQUEST(2);

    private final int exitCode;

    Kind(int exitCode) {
      this.exitCode = exitCode;
    }

    public int exitCode() {
      return exitCode;
    }
  }

  private final Kind kind;
  private final String what;
  private final @Nullable Location location;
  private final List<String> details;
  private final @Nullable String fix;

  private Failure(
      Kind kind,
      String what,
      @Nullable Location location,
      List<String> details,
      @Nullable String fix) {
    super(what);
    this.kind = kind;
    this.what = what;
    this.location = location;
    this.details = List.copyOf(details);
    this.fix = fix;
  }

  public static Failure work(String what) {
    return new Failure(Kind.WORK, what, null, List.of(), null);
  }

  public static Failure request(String what) {
    return new Failure(Kind.REQUEST, what, null, List.of(), null);
  }

  /** A file operation failed; {@code attempt} completes "cannot …", as in "write /a/b". */
  public static Failure io(String attempt, IOException cause) {
    return work("cannot " + attempt + ": " + reason(cause));
  }

  /** The operating system's reason. Java names the commonest ones only by the exception's type. */
  public static String reason(IOException cause) {
    if (cause instanceof AccessDeniedException) {
      return "permission denied on " + cause.getMessage();
    }
    if (cause instanceof NoSuchFileException) {
      return cause.getMessage() + " does not exist";
    }
    if (cause instanceof FileAlreadyExistsException) {
      return cause.getMessage() + " is in the way";
    }
    return Objects.requireNonNullElse(cause.getMessage(), cause.getClass().getSimpleName());
  }

  public Failure at(@Nullable Location where) {
    return new Failure(kind, what, where, details, fix);
  }

  /** Adds lines that are shown indented below the message. */
  public Failure withDetails(List<String> lines) {
    List<String> all = new ArrayList<>(details);
    all.addAll(lines);
    return new Failure(kind, what, location, all, fix);
  }

  public Failure withFix(@Nullable String advice) {
    return new Failure(kind, what, location, details, advice);
  }

  public Kind kind() {
    return kind;
  }

  public String what() {
    return what;
  }

  public @Nullable Location location() {
    return location;
  }

  public List<String> details() {
    return details;
  }

  public @Nullable String fix() {
    return fix;
  }

  /** The whole text as the user reads it, less the leading "error: ". */
  @Override
  public String getMessage() {
    StringBuilder text = new StringBuilder();
    boolean fixAtCaret = location != null && location.column() > 0 && fix != null;
    if (location == null) {
      text.append(what);
    } else {
      text.append(location)
          .append(": ")
          .append(what)
          .append(location.excerpt(fixAtCaret ? fix : null));
    }
    for (String line : details) {
      text.append("\n  ").append(line);
    }
    if (fix != null && !fixAtCaret) {
      text.append("\n  fix:    ").append(fix);
    }
    return text.toString();
  }
}
