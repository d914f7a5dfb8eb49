package ladle.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One published form of a source.
 *
 * @param fileName its name in the cache, on mirrors and in checksum files
 * @param urls where upstream has it; may be empty, since mirrors and Debian are asked too
 * @param checksums the digests that are accepted, nearly always one; with none it is refused
 * @param git set when the file is made from a repository at {@code urls}
 * @param inner the real archive's path inside this one, when it is wrapped
 * @param patches needed by this form alone, applied before the recipe's own
 * @param keptAt another path that it may have in an EasyBuild source path, relative to the
 *     package's folder there
 * @param instructions how to get it by hand
 * @param packing set when the file is EasyBuild's archive of a repository at {@code urls}
 */
public record Download(
    String fileName,
    List<String> urls,
    List<Sha256> checksums,
    @Nullable Git git,
    @Nullable String inner,
    List<Patch> patches,
    @Internal @Nullable String keptAt,
    @Internal @Nullable String instructions,
    @Internal @Nullable Packing packing) {
  public Download {
    Names.requireInside("a source's file name", fileName);
    urls = List.copyOf(urls);
    checksums = List.copyOf(checksums);
    patches = List.copyOf(patches);
  }

  public Download(
      String fileName,
      List<String> urls,
      List<Sha256> checksums,
      @Nullable Git git,
      @Nullable String inner,
      List<Patch> patches) {
    this(fileName, urls, checksums, git, inner, patches, null, null, null);
  }

  /** A revision with its submodules. A full commit hash pins it as well as a checksum does. */
  public record Git(String revision) {
    public boolean isPinned() {
      return revision.matches("\\p{XDigit}{40}|\\p{XDigit}{64}");
    }
  }

  /**
   * What a .eb file's {@code git_config} has EasyBuild pack. Only a checksum pins it.
   *
   * @param top the folder that the archive holds
   * @param submodules which ones, as pathspecs; with none, {@code recursive} means all of them
   */
  @Internal
  public record Packing(String revision, String top, boolean recursive, List<String> submodules) {}

  public static Download of(String fileName, List<String> urls, List<Sha256> checksums) {
    return new Download(fileName, urls, checksums, null, null, List.of());
  }

  @Internal
  public Download withChecksums(List<Sha256> digests) {
    return new Download(
        fileName, urls, digests, git, inner, patches, keptAt, instructions, packing);
  }

  Download withUrls(List<String> others) {
    return new Download(
        fileName, others, checksums, git, inner, patches, keptAt, instructions, packing);
  }

  public boolean isVerifiable() {
    return !checksums.isEmpty() || (git != null && git.isPinned());
  }
}
