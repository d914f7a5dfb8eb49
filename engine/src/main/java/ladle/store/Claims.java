package ladle.store;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import ladle.host.Sharing;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Json;
import ladle.model.ModuleName;
import ladle.model.Sha256;

/** What each stack file has in a tree. It stays the file's until that prunes it. */
@Internal
public final class Claims {
  /**
   * One stack's part.
   *
   * @param asked what its specs name or named
   * @param brought those and all that they were planned with
   * @param begun by module, a digest of each build that its last sync meant to do
   */
  @Internal
  public record Claim(
      int format,
      String stack,
      List<ModuleName> asked,
      List<ModuleName> brought,
      Map<String, Sha256> begun) {
    public Claim(
        String stack, List<ModuleName> asked, List<ModuleName> brought, Map<String, Sha256> begun) {
      this(StateFolder.FORMAT, stack, asked, brought, begun);
    }
  }

  private static final String FIX = "delete it, and sync its stack file again";

  private final Path folder;
  private final Sharing sharing;

  public Claims(Store store) {
    this.folder = store.layout().state().resolve("stacks");
    this.sharing = store.sharing();
  }

  /** Throws if one is damaged, since what it protects is then unknown. */
  public List<Claim> all() {
    return Stream.ofNullable(folder.toFile().list())
        .flatMap(Stream::of)
        .filter(name -> name.endsWith(".json"))
        .sorted()
        .flatMap(name -> StateFolder.read(folder.resolve(name), Claim.class, FIX).stream())
        .toList();
  }

  public Claim of(String stack) {
    return StateFolder.read(fileOf(stack), Claim.class, FIX)
        .orElseGet(() -> new Claim(stack, List.of(), List.of(), Map.of()));
  }

  public void write(Claim claim) {
    try {
      sharing.write(fileOf(claim.stack()), Json.write(claim));
    } catch (IOException e) {
      throw Failure.io("write " + fileOf(claim.stack()), e);
    }
  }

  public Path fileOf(String stack) {
    return folder.resolve(Sha256.of(stack).hex().substring(0, 16) + ".json");
  }
}
