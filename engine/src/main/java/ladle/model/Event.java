package ladle.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Something that happened during the work, for the console and reports. */
public sealed interface Event {
  /** A run begins. Each of its builds comes after those that it needs. */
  @Internal
  record RunStarted(List<Build> builds) implements Event {
    /** Unless the time {@code isKnown}, {@code millis} only compares it with the others. */
    @Internal
    public record Build(ModuleName module, List<ModuleName> needs, long millis, boolean isKnown) {}
  }

  /** {@code expectedMillis} is what its last build took; 0 if there was none. */
  record BuildStarted(ModuleName module, long expectedMillis) implements Event {}

  /** A step began: one of the recipe's, or fetch, unpack, patch or check. */
  record StepStarted(ModuleName module, String step) implements Event {}

  /** Of the extensions that may be built at once, one has begun or ended. */
  @Internal
  record Extensions(ModuleName module, int built, int total, List<String> running)
      implements Event {}

  /** Sent for every module that was to be built, also one that never started. */
  record BuildFinished(Outcome outcome) implements Event {}

  /** {@code total} is -1 while it is not known. */
  record DownloadProgress(String fileName, long bytes, long total) implements Event {}

  /** {@code origin} is absent when the file could not be had. */
  record DownloadFinished(String fileName, @Nullable String origin) implements Event {}

  /** A line of progress. */
  record Notice(String text) implements Event {}

  /** Something that the user should look at, though the work goes on. */
  record Warning(String text) implements Event {}

  /** A part of the work has failed, and the rest goes on. */
  @Internal
  record PartFailed(Failure failure) implements Event {}
}
