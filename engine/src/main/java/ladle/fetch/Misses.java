package ladle.fetch;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import ladle.fetch.VersionGuard.Objection;
import ladle.model.Download;
import ladle.model.Failure;
import ladle.model.Sha256;
import ladle.model.ShellWords;
import org.jspecify.annotations.Nullable;

/** What went wrong in the search for one source, and what the user can do about it. */
final class Misses {
  private final Wanted wanted;
  private final Set<String> reasons = new LinkedHashSet<>();

  /** Those that must be told even if another place serves the file. */
  private final Set<String> mismatches = new LinkedHashSet<>();

  private @Nullable Download otherVersion;
  private @Nullable Sha256 otherDigest;

  Misses(Wanted wanted) {
    this.wanted = wanted;
  }

  void add(String place, Download download, String reason) {
    reasons.add(line(place, download, reason));
  }

  void addMismatch(String place, Download download, String reason, Sha256 found) {
    if (download.equals(wanted.first())) {
      otherDigest = found;
    }
    mismatches.add(line(place, download, reason));
    add(place, download, reason);
  }

  void addOtherVersion(Download download, Objection objection) {
    otherVersion = otherVersion == null ? download : otherVersion;
    String reason = download.fileName() + " is refused as another version: " + objection.text();
    reasons.add(reason);
    if (!download.equals(wanted.first())) {
      mismatches.add(reason);
    }
  }

  boolean hasOtherVersion() {
    return otherVersion != null;
  }

  Set<String> mismatches() {
    return mismatches;
  }

  private String line(String place, Download download, String reason) {
    boolean ambiguous = !download.equals(wanted.first()) && !place.contains(download.fileName());
    return Urls.mask(place)
        + (ambiguous ? " (" + download.fileName() + ")" : "")
        + ": "
        + Urls.mask(reason);
  }

  Failure failure(Path cache) {
    Download first = wanted.first();
    List<String> details = new ArrayList<>(reasons);
    if (first.instructions() != null) {
      details.add("The recipe says how to get it:");
      first.instructions().strip().lines().forEach(line -> details.add("  " + line));
    }
    String stale =
        first.equals(otherVersion) && !first.checksums().isEmpty()
            ? ": its checksum is that of another version"
            : "";
    return Failure.work("cannot fetch " + first.fileName() + " for " + wanted.packageName() + stale)
        .withDetails(details)
        .withFix(String.join("\n          ", advice(first, cache)));
  }

  private List<String> advice(Download first, Path cache) {
    String recipe = wanted.recipeFile().isEmpty() ? wanted.packageName() : wanted.recipeFile();
    String update = "ladle checksum --update " + ShellWords.quote(recipe);
    String byHand = "put the file in " + cache;
    if (first.equals(otherVersion)) {
      return List.of(
          first.checksums().isEmpty()
              ? "check the URL and the mirrors"
              : "if the version was raised, take its checksum too: " + update,
          "if the names are wrong and the bytes are right, " + byHand);
    }
    List<String> advice = new ArrayList<>();
    if (first.instructions() != null) {
      advice.add("follow those instructions, and " + byHand);
    } else if (first.checksums().isEmpty()) {
      advice.add("check the URL and the network");
    } else {
      advice.add("name a mirror that has it with --mirror, or " + byHand);
    }
    if (otherVersion != null) {
      advice.add("or bring the alternative " + otherVersion.fileName() + " up to date");
    }
    if (otherDigest != null) {
      advice.add("if the version was raised: " + update);
      advice.add("if a forge repacked the archive, check its content, then accept both checksums:");
      advice.addAll(bothChecksums(first, otherDigest));
    }
    return advice;
  }

  private List<String> bothChecksums(Download first, Sha256 second) {
    List<String> quoted = new ArrayList<>();
    first.checksums().forEach(digest -> quoted.add("'" + digest + "'"));
    quoted.add("'" + second + "'");
    String both = String.join(", ", quoted);
    return wanted.isEasyconfig()
        ? List.of("  {'" + first.fileName() + "': (" + both + ")}")
        : List.of(
            "  sha256: [" + both + "]",
            "or add to checksums/" + wanted.packageName() + ".sha256:",
            "  " + second + "  " + first.fileName());
  }
}
