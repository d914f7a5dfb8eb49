package ladle.build.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import ladle.fs.Compression;
import ladle.model.Failure;
import ladle.model.Location;
import ladle.model.Patch;

/** Applies a patch, whole or not at all, with no help from patch or git. */
public final class Patcher {
  private final PatchedTree tree;
  private final StripLevel levels;
  private final int level;
  private final List<String> log;

  private Patcher(PatchedTree tree, StripLevel levels, int level, List<String> log) {
    this.levels = levels;
    this.tree = tree;
    this.level = level;
    this.log = log;
  }

  /** Returns lines for the log. */
  public static String apply(Patch patch, byte[] stored, Path sourceRoot) {
    byte[] content = decompressed(patch, stored);
    try {
      Path folder = sourceRoot.resolve(patch.directory()).normalize();
      if (!Files.isDirectory(folder) || !Folders.staysInside(sourceRoot, folder)) {
        throw new Rejected(0, "the source has no folder " + patch.directory());
      }
      PatchParser parser = new PatchParser(content);
      List<FileChange> changes = parser.parse();
      StripLevel levels = new StripLevel(sourceRoot.toRealPath(), folder.toRealPath());
      List<Rejected> rejections = new ArrayList<>();
      for (int level :
          patch.level() != null ? List.of(patch.level()) : levels.candidates(changes)) {
        List<String> log =
            new ArrayList<>(List.of("applying " + patch.name() + " with -p" + level));
        PatchedTree tree = new PatchedTree(sourceRoot, folder.toRealPath());
        Patcher patcher = new Patcher(tree, levels, level, log);
        try {
          for (FileChange change : changes) {
            patcher.apply(change);
          }
        } catch (Rejected rejected) {
          rejections.add(rejected);
          continue;
        }
        tree.save();
        parser.remarks().forEach(remark -> log.add("warning: " + remark));
        return String.join("\n", log) + "\n";
      }
      throw rejections.get(0);
    } catch (Rejected rejected) {
      throw failure(patch, content, rejected)
          .withFix(
              "make the patch again from this version's source, as unpacked in "
                  + sourceRoot.resolve(patch.directory()).normalize());
    } catch (IOException e) {
      throw Failure.io("apply " + patch.name(), e);
    }
  }

  /** Reads a patch, and returns what would be passed over in it; a malformed one is a Failure. */
  public static List<String> remarksOn(Patch patch, byte[] stored) {
    byte[] content = decompressed(patch, stored);
    try {
      PatchParser parser = new PatchParser(content);
      parser.parse();
      return parser.remarks();
    } catch (Rejected rejected) {
      throw failure(patch, content, rejected);
    }
  }

  private static byte[] decompressed(Patch patch, byte[] stored) {
    Compression compression =
        Compression.of(new String(stored, 0, Math.min(8, stored.length), ISO_8859_1));
    try (InputStream in = compression.decode(new ByteArrayInputStream(stored))) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw Failure.io("decompress " + patch.name(), e);
    }
  }

  private static Failure failure(Patch patch, byte[] content, Rejected rejected) {
    Failure failure =
        Failure.work("the patch " + patch.name() + " does not apply: " + rejected.getMessage());
    int line = rejected.patchLine();
    return line == 0
        ? failure
        : failure.withDetails(
            List.of(
                patch.name()
                    + ":"
                    + line
                    + ": "
                    + Location.in(Path.of(patch.name()), new String(content, UTF_8), line, 0)
                        .lineText()));
  }

  private void apply(FileChange change) throws Rejected, IOException {
    boolean moves = change.kind == FileChange.Kind.RENAME || change.kind == FileChange.Kind.COPY;
    String name = moves ? stripped(change.oldName, change) : chooseName(change);
    Path file = locate(name, change);
    Optional<PatchedTree.Content> old = tree.read(file);
    if (old.isEmpty() && !change.mayCreate()) {
      throw new Rejected(change.patchLine, "the source has no file " + name);
    }
    String oldText = old.map(PatchedTree.Content::text).orElse("");
    if (change.kind == FileChange.Kind.CREATE
        && change.hunks.stream().allMatch(hunk -> hunk.before().isEmpty())
        && !oldText.isEmpty()) {
      throw new Rejected(change.patchLine, "it creates " + name + ", which already exists");
    }
    String newName = moves ? stripped(change.newName, change) : name;
    log.add(moves ? "patching " + newName + " (from " + name + ")" : "patching " + name);
    String text = new HunkApplier(name, oldText, log).apply(change.hunks);
    if (change.kind == FileChange.Kind.DELETE && (text.isEmpty() || change.hunks.isEmpty())) {
      tree.delete(file);
      return;
    }
    if (change.kind == FileChange.Kind.DELETE && change.newName.isEmpty()) {
      throw new Rejected(
          change.patchLine, "it deletes " + name + ", which has more lines than the patch");
    }
    if (change.kind == FileChange.Kind.RENAME) {
      tree.delete(file);
    }
    int mode = change.mode != 0 ? change.mode : old.map(PatchedTree.Content::mode).orElse(0);
    tree.write(locate(newName, change), new PatchedTree.Content(text, mode));
  }

  /** As GNU patch does: of the names that exist, the shallowest and then the shortest. */
  private String chooseName(FileChange change) throws Rejected, IOException {
    List<String> names = new ArrayList<>(levels.namesOf(change, level));
    names.sort(
        Comparator.comparing(StripLevel::reachesUp)
            .thenComparingInt(name -> name.split("/").length)
            .thenComparingInt(String::length));
    for (String name : names) {
      if (tree.read(locate(name, change)).isPresent()) {
        return name;
      }
    }
    return stripped(change.newName.isEmpty() ? change.oldName : change.newName, change);
  }

  private Path locate(String name, FileChange change) throws IOException {
    return tree.locate(
        name, change.mode == FileChange.SYMBOLIC_LINK || change.kind == FileChange.Kind.RENAME);
  }

  private String stripped(String name, FileChange change) throws Rejected {
    return levels
        .strip(name, level)
        .orElseThrow(
            () ->
                new Rejected(
                    change.patchLine,
                    "with -p" + level + ", " + name + " is no path inside the source"));
  }
}
