package ladle.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import ladle.fs.Atomic;
import ladle.fs.Compression;
import ladle.fs.Deletion;
import ladle.host.Sharing;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.model.Names;
import ladle.model.Units;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;

/** A pull request's change at one commit, on top of the branch that it is meant for. */
public final class Contribution {
  private static final long MOST_BYTES = 2_000_000_000L;
  private static final int MOST_FILES = 200_000;
  private static final String CONFLICTS = ".ladle-conflicts";

  private final Forge forge;
  private final ForgeApi api;
  private final Events events;
  private final PullRequest pullRequest;
  private final List<String> changedFiles;

  /** Empty where the pull request's own tree has all that its target branch has. */
  private final Optional<Forge.Target> movedOn;

  Contribution(Forge forge, ForgeApi api, Events events) {
    this.forge = forge;
    this.api = api;
    this.events = events;
    PullRequest head = forge.pullRequest();
    requireCommit(head.commit(), head);
    Forge.Changes changes = forge.changes();
    Optional<Forge.Target> target = forge.target(head.commit());
    if (!forge.pullRequest().commit().equals(head.commit())) {
      throw Failure.work("a commit was pushed to " + head.url() + " just now")
          .withFix("run the command again");
    }
    if (!changes.complete()) {
      events.warn(
          "the pull request changes more files than the forge lists, so some of its recipes may"
              + " not be built; name those as well");
    }
    if (target.isEmpty()) {
      events.warn("the pull request's target branch was not found, so its own tree is used");
    }
    this.changedFiles = changes.files();
    this.movedOn =
        target.filter(
            it -> !requireCommit(it.commit(), head).equals(requireCommit(it.mergeBase(), head)));
    this.pullRequest =
        new PullRequest(
            head.url(),
            head.title(),
            head.author(),
            head.commit(),
            movedOn.map(Forge.Target::commit).orElse(null));
  }

  private static String requireCommit(String commit, PullRequest of) {
    if (!commit.matches("\\p{XDigit}{40,64}")) {
      throw Failure.work("the forge names no commit for " + of.url());
    }
    return commit;
  }

  public PullRequest pullRequest() {
    return pullRequest;
  }

  /** Who wrote what, as lines that are safe to show on a terminal. */
  public List<String> description() {
    return Stream.of(
            pullRequest.url() + ": " + pullRequest.title(),
            "  author: " + pullRequest.author(),
            "  commit: "
                + pullRequest.commit()
                + movedOn.map(it -> ", on top of " + it.commit()).orElse(""),
            "  files:  "
                + String.join(", ", changedFiles.stream().limit(20).toList())
                + (changedFiles.size() > 20 ? ", …" : ""))
        .map(Markdown::printable)
        .toList();
  }

  /** Puts the tree in a folder of {@code parent}, unless it is there already. */
  public ChangedTree checkOut(Path parent, Sharing sharing) {
    Path tree =
        parent.resolve(pullRequest.commit() + movedOn.map(it -> "-on-" + it.commit()).orElse(""));
    Path partial = parent.resolve("." + UUID.randomUUID());
    try {
      if (!Files.isDirectory(tree)) {
        Atomic.rename(assemble(partial, sharing), tree);
      }
      if (Files.exists(tree.resolve(CONFLICTS))) {
        events.warn(
            "the pull request needs a rebase; its own versions are used of: "
                + Markdown.printable(Files.readString(tree.resolve(CONFLICTS))));
      }
    } catch (IOException e) {
      if (!Files.isDirectory(tree)) {
        throw Failure.io("write " + tree, e);
      }
    } finally {
      Deletion.quietly(partial);
    }
    return new ChangedTree(tree, changedFiles);
  }

  private Path assemble(Path scratch, Sharing sharing) throws IOException {
    Path head = download(pullRequest.commit(), scratch.resolve("head"), sharing);
    if (movedOn.isEmpty()) {
      return head;
    }
    Path base = download(movedOn.get().mergeBase(), scratch.resolve("base"), sharing);
    Path target = download(movedOn.get().commit(), scratch.resolve("target"), sharing);
    List<String> conflicts = new TreeMerge(base, head, target, sharing).intoTarget();
    if (!conflicts.isEmpty()) {
      sharing.write(target.resolve(CONFLICTS), String.join(", ", conflicts));
    }
    return target;
  }

  private Path download(String commit, Path folder, Sharing sharing) throws IOException {
    sharing.makeFolders(folder);
    api.call(
        "GET",
        forge.archivePath(commit),
        null,
        response -> unpack(response.body().byteStream(), folder, sharing));
    return folder;
  }

  /** Links are left out: through one, a "patch" could be any file of the tester's. */
  private static int unpack(InputStream archive, Path folder, Sharing sharing) {
    int files = 0;
    long bytes = 0;
    try (TarArchiveInputStream tar =
        new TarArchiveInputStream(Compression.GZIP.decode(archive), UTF_8.name())) {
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
