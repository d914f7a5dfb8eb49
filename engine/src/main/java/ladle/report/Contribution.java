package ladle.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import ladle.host.Sharing;
import ladle.model.Failure;
import ladle.model.Names;
import ladle.model.Units;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.io.FileUtils;

/** A pull request's files, all at the one commit that was its head when it was opened. */
public final class Contribution {
  private static final long MOST_BYTES = 2_000_000_000L;
  private static final int MOST_FILES = 200_000;

  private final Forge forge;
  private final ForgeApi api;
  private final PullRequest pullRequest;
  private final List<String> changedFiles;

  Contribution(Forge forge, ForgeApi api) {
    this.forge = forge;
    this.api = api;
    this.pullRequest = forge.pullRequest();
    this.changedFiles = forge.changedFiles();
    if (!pullRequest.commit().matches("\\p{XDigit}{40,64}")) {
      throw Failure.work("the forge names no commit for " + pullRequest.url());
    }
    if (!forge.pullRequest().commit().equals(pullRequest.commit())) {
      throw Failure.work("a commit was pushed to " + pullRequest.url() + " just now")
          .withFix("run the command again");
    }
  }

  public PullRequest pullRequest() {
    return pullRequest;
  }

  /** Who wrote what, as lines that are safe to show on a terminal. */
  public List<String> description() {
    return Stream.of(
            pullRequest.url() + ": " + pullRequest.title(),
            "  author: " + pullRequest.author(),
            "  commit: " + pullRequest.commit(),
            "  files:  "
                + String.join(", ", changedFiles.stream().limit(20).toList())
                + (changedFiles.size() > 20 ? ", …" : ""))
        .map(Markdown::printable)
        .toList();
  }

  /** Puts the commit's tree in a folder of {@code parent}, unless it is there already. */
  public ChangedTree checkOut(Path parent, Sharing sharing) {
    Path tree = parent.resolve(pullRequest.commit());
    if (!Files.isDirectory(tree)) {
      Path partial = parent.resolve("." + UUID.randomUUID());
      try {
        sharing.makeFolders(partial);
        api.call(
            "GET",
            forge.archivePath(pullRequest.commit()),
            null,
            response -> unpack(response.body().byteStream(), partial, sharing));
        Files.move(partial, tree, StandardCopyOption.ATOMIC_MOVE);
      } catch (IOException e) {
        if (!Files.isDirectory(tree)) {
          throw Failure.io("write " + tree, e);
        }
      } finally {
        FileUtils.deleteQuietly(partial.toFile());
      }
    }
    return new ChangedTree(tree, changedFiles);
  }

  /** Links are left out: through one, a "patch" could be any file of the tester's. */
  private static int unpack(InputStream archive, Path folder, Sharing sharing) {
    int files = 0;
    long bytes = 0;
    try (TarArchiveInputStream tar =
        new TarArchiveInputStream(new GZIPInputStream(archive), UTF_8.name())) {
      for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
        if (entry.isDirectory() || entry.isSymbolicLink() || entry.isLink()) {
          continue;
        }
        bytes += entry.getRealSize();
        if (++files > MOST_FILES || bytes > MOST_BYTES) {
          throw Failure.work(
              "the repository holds more than "
                  + MOST_FILES
                  + " files or "
                  + Units.size(MOST_BYTES));
        }
        String belowTop = entry.getName().substring(entry.getName().indexOf('/') + 1);
        Path file = folder.resolve(Names.requireInside("a file of a pull request", belowTop));
        sharing.makeFolders(requireNonNull(file.getParent()));
        Files.copy(tar, file);
        sharing.share(file, false);
      }
    } catch (IOException e) {
      throw Failure.io("unpack the pull request's files", e);
    }
    return files;
  }
}
