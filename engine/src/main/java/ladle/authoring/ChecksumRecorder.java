package ladle.authoring;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import ladle.catalog.Catalog;
import ladle.fetch.Fetcher;
import ladle.model.Download;
import ladle.model.Failure;
import ladle.model.Patch;
import ladle.model.Recipe;
import ladle.model.Sha256;
import ladle.model.Source;

/** Records the checksums that a recipe's sources and patches lack. */
public final class ChecksumRecorder {
  /** {@code status} is added, replaced or kept; {@code listedIn} is the file that has it. */
  public record Entry(String file, Sha256 sha256, String status, String listedIn) {}

  private final Catalog catalog;
  private final Fetcher fetcher;
  private final boolean update;
  private final List<Entry> entries = new ArrayList<>();
  private final List<Failure> failures = new ArrayList<>();

  /** With {@code update}, recorded checksums are taken anew too. */
  public ChecksumRecorder(Catalog catalog, Fetcher fetcher, boolean update) {
    this.catalog = catalog;
    this.fetcher = fetcher;
    this.update = update;
  }

  Fetcher fetcher() {
    return fetcher;
  }

  public List<Entry> entries() {
    return entries;
  }

  /** One file that cannot be had does not keep the others from being recorded. */
  public List<Failure> failures() {
    return failures;
  }

  public void record(Recipe recipe) {
    for (Source source : recipe.sources()) {
      source.downloads().forEach(download -> attempt(() -> record(recipe, source, download)));
    }
    recipe.allPatches().forEach(patch -> attempt(() -> record(recipe, patch)));
  }

  private void attempt(Runnable work) {
    try {
      work.run();
    } catch (Failure failure) {
      if (Thread.currentThread().isInterrupted()) {
        throw failure;
      }
      failures.add(failure);
    }
  }

  private void record(Recipe recipe, Source source, Download download) {
    Path list = catalog.checksumFile(recipe);
    List<Sha256> known = download.checksums();
    boolean inList = known.equals(new ChecksumFile(list).listed(download.fileName()));
    Sha256 digest;
    if (known.isEmpty() || update) {
      digest = current(recipe, source, download, inList);
    } else {
      fetcher.requireRightVersion(recipe, source, download);
      digest = known.get(0);
    }
    if (known.isEmpty() || inList) {
      put(list, download.fileName(), digest);
    } else if (known.contains(digest)) {
      entries.add(new Entry(download.fileName(), digest, "kept", recipe.file()));
    } else {
      throw Failure.work(download.fileName() + " does not have the checksum that its recipe states")
          .withDetails(List.of("stated " + known.get(0), "found  " + digest))
          .withFix("if that is the right file, write " + digest + " in " + recipe.file());
    }
  }

  private Sha256 current(Recipe recipe, Source source, Download download, boolean inList) {
    try {
      return fetcher.fetchOnTrust(recipe, source, download).used().sha256();
    } catch (Failure unreachable) {
      if (download.checksums().isEmpty() || Thread.currentThread().isInterrupted()) {
        throw unreachable;
      }
      // What the recorded checksum finds tells whether it is this version's.
      fetcher.requireRightVersion(recipe, source, download);
      if (download.urls().isEmpty()) {
        return download.checksums().get(0);
      }
      Sha256 recorded = fetcher.fetch(recipe, source, download).used().sha256();
      if (inList) {
        throw unreachable;
      }
      return recorded;
    }
  }

  private void record(Recipe recipe, Patch patch) {
    Path file = catalog.patchFile(recipe, patch.name());
    Sha256 digest;
    try {
      digest = Sha256.of(file);
    } catch (IOException e) {
      throw Failure.io("read " + file, e);
    }
    if (patch.sha256() != null) {
      if (!digest.equals(patch.sha256())) {
        throw changed(file)
            .withFix("if that is on purpose, write " + digest + " in " + recipe.file());
      }
      entries.add(new Entry(patch.name(), digest, "kept", recipe.file()));
    } else if (!file.equals(Path.of(recipe.file()).resolveSibling(patch.name()))) {
      Path list = catalog.checksumFile(recipe);
      List<Sha256> known = new ChecksumFile(list).listed(patch.name());
      if (!update && !known.isEmpty() && !known.contains(digest)) {
        throw changed(file).withFix("if that is on purpose, add --update");
      }
      put(list, patch.name(), digest);
    }
  }

  private static Failure changed(Path patch) {
    return Failure.work(patch + " has changed since its checksum was recorded");
  }

  private void put(Path list, String name, Sha256 digest) {
    ChecksumFile file = new ChecksumFile(list);
    List<Sha256> known = file.listed(name);
    String status = "kept";
    if (!known.contains(digest)) {
      file.put(name, digest);
      status = known.isEmpty() ? "added" : "replaced";
    }
    entries.add(new Entry(name, digest, status, list.toString()));
  }
}
