package ladle.authoring;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ladle.catalog.Catalog;
import ladle.catalog.Policy;
import ladle.catalog.Reading;
import ladle.fetch.Fetcher;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Location;
import ladle.model.Names;
import ladle.model.Patch;
import ladle.model.Platform;
import ladle.model.Recipe;
import ladle.model.RecipeFiles;
import ladle.model.RecipeRequest;
import ladle.model.Sha256;
import ladle.model.ShellWords;
import ladle.model.Source;
import ladle.model.TextFiles;
import ladle.model.Toolchain;
import ladle.model.Units;
import org.jspecify.annotations.Nullable;

/** Writes a recipe's next version, or its twin for another toolchain, by editing its text. */
@Internal
public final class Bumper {
  /**
   * What was written.
   *
   * @param checksums the new ones, by file name
   * @param dependencies each that moved to another version
   * @param pinnedBy the lines of other recipes that name the old version
   * @param errors what keeps it from being built until its author steps in
   */
  public record Bumped(
      String file,
      String module,
      Map<String, Sha256> checksums,
      List<PatchTrial.Result> patches,
      List<String> dependencies,
      List<String> pinnedBy,
      List<String> warnings,
      List<String> errors) {}

  private static final Pattern INCLUDE =
      Pattern.compile("(?m)^\\s*include[ (]+['\"]([^'\"$]+)['\"]");
  private static final List<String> ARCHITECTURES =
      List.of("x86_64", "aarch64", "ppc64le", "riscv64");
  private static final int MOST_ROUNDS = 4;

  private final Catalog catalog;
  private final Fetcher fetcher;
  private final RecipeRequest request;
  private final Path scratch;
  private final Deque<Path> made = new ArrayDeque<>();
  private final List<String> warnings = new ArrayList<>();

  /** It sees recipes as they are written, whatever the site's policy makes of them. */
  public Bumper(Catalog catalog, ChecksumRecorder recorder, Platform platform, Path scratch) {
    this.catalog = catalog.under(Policy.NONE);
    this.fetcher = recorder.fetcher();
    this.request = new RecipeRequest(Map.of(), platform, null);
    this.scratch = scratch;
  }

  /** A refusal leaves nothing in {@code folder}. */
  public Bumped bump(
      Path file, @Nullable String version, @Nullable Toolchain toolchain, Path folder) {
    boolean easyconfig = RecipeFiles.isEasyconfig(file.toString());
    // Hidden, so that no command takes it for a recipe while it has its old checksums.
    Path draft =
        folder.resolve(
            ".bump-"
                + ProcessHandle.current().pid()
                + (easyconfig ? RecipeFiles.EASYCONFIG : RecipeFiles.GROOVY));
    try {
      return write(
          file, new RecipeText(Files.readString(file), easyconfig), version, toolchain, draft);
    } catch (IOException e) {
      throw Failure.io("write a recipe in " + folder, e)
          .withFix("name another folder with --output");
    } finally {
      draft.toFile().delete();
      made.forEach(path -> path.toFile().delete());
    }
  }

  private Bumped write(
      Path file,
      RecipeText text,
      @Nullable String version,
      @Nullable Toolchain toolchain,
      Path draft)
      throws IOException {
    Recipe old = load(file);
    boolean raised = version != null && !version.equals(old.version());
    if (raised) {
      Set<String> bundled = new HashSet<>();
      old.sources().stream()
          .filter(Source::bundled)
          .forEach(source -> bundled.add(source.downloads().get(0).fileName()));
      text.setVersion(old.version(), Names.requireVersion(requireNonNull(version)), bundled);
    }
    if (toolchain != null) {
      text.setToolchain(toolchain);
    }
    copyIncludes(file, draft);
    Generation generation = new Generation(catalog.index());
    Recipe next = evaluate(text, draft);
    for (int round = 0;
        toolchain != null && RecipeFiles.isEasyconfig(file.toString()) && round < MOST_ROUNDS;
        round++) {
      if (!generation.adapt(catalog.anatomy(draft, request).description(), text)) {
        break;
      }
      next = evaluate(text, draft);
    }
    Path target = targetOf(old, next, version, toolchain, draft);
    copyCompanions(old, next, text, draft);
    Renewal renewal = new Renewal(fetcher, old, text);
    if (raised) {
      Set<Sha256> elsewhere = outdatedElsewhere(file, draft);
      renewal.renew(next);
      renewal
          .unchanged()
          .ifPresent(
              name ->
                  warnings.add(
                      "its first source, "
                          + name
                          + ", stays; check whether the new version needs other crates or sources"));
      dropOtherChecksums(old, next, renewal, text, elsewhere);
      renewal.verify(evaluate(text, draft));
    }
    Files.writeString(target, text.text(), StandardOpenOption.CREATE_NEW);
    made.clear();
    ChecksumFile list = new ChecksumFile(catalog.checksumFile(next));
    renewal
        .digests()
        .forEach(
            (name, digest) -> {
              if (!renewal.isStated(name)) {
                list.put(name, digest);
              }
            });
    renewal
        .lacking()
        .forEach(
            name ->
                warnings.add(
                    name
                        + " cannot be had, and has no checksum yet; when it can, run: ladle checksum "
                        + ShellWords.quote(target.toString())));
    List<PatchTrial.Result> patches =
        raised ? PatchTrial.of(load(target), catalog, fetcher, scratch) : List.of();
    List<String> errors = new ArrayList<>(generation.unmoved());
    renewal.failures().forEach(failure -> errors.add(failure.getMessage()));
    patches.stream()
        .filter(patch -> patch.status().equals("fails"))
        .forEach(patch -> errors.add(patch.reason()));
    return new Bumped(
        target.toString(),
        next.module().toString(),
        renewal.digests(),
        patches,
        generation.moved(),
        raised ? pinning(old) : List.of(),
        warnings,
        errors);
  }

  private Recipe load(Path file) {
    return load(file, request);
  }

  private Recipe load(Path file, RecipeRequest request) {
    return RecipeFiles.isEasyconfig(file.toString())
        ? catalog.anatomy(file, request).recipe()
        : catalog.load(file, request);
  }

  private Recipe evaluate(RecipeText text, Path draft) throws IOException {
    makeFolder(requireNonNull(draft.getParent()));
    Files.writeString(draft, text.text());
    return load(draft);
  }

  private static Path targetOf(
      Recipe old,
      Recipe next,
      @Nullable String version,
      @Nullable Toolchain toolchain,
      Path draft) {
    if ((version != null && !next.version().equals(version))
        || (toolchain != null && !next.toolchain().equals(toolchain))) {
      throw Failure.request(
              "the recipe computes its version or toolchain, so they cannot be edited")
          .at(Location.of(Path.of(old.file())))
          .withFix("write them out, or copy and edit the file");
    } else if (next.module().equals(old.module())) {
      throw Failure.request(old.file() + " is the recipe of " + old.module() + " already")
          .withFix("name another version, or another --toolchain");
    }
    Path target =
        draft.resolveSibling(
            next.name()
                + "-"
                + (RecipeFiles.isEasyconfig(old.file())
                    ? next.module().version() + RecipeFiles.EASYCONFIG
                    : next.version() + RecipeFiles.GROOVY));
    if (Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
      throw Failure.request(target + " already exists")
          .withFix("remove it, or name another folder with --output");
    }
    return target;
  }

  /** The checksums of what only the old version downloads on other architectures. */
  private Set<Sha256> outdatedElsewhere(Path file, Path draft) {
    Set<Sha256> outdated = new HashSet<>();
    for (String arch : ARCHITECTURES) {
      RecipeRequest there =
          new RecipeRequest(
              Map.of(), new Platform(arch, Platform.GENERIC, List.of(), List.of()), null);
      try {
        Renewal.outdated(load(file, there), load(draft, there)).forEach(outdated::add);
      } catch (Failure notForThatOne) {
        // It downloads nothing there.
      }
    }
    return outdated;
  }

  private void dropOtherChecksums(
      Recipe old, Recipe next, Renewal renewal, RecipeText text, Set<Sha256> elsewhere) {
    Set<String> current = new HashSet<>();
    renewal.digests().values().forEach(digest -> current.add(digest.hex()));
    Renewal.downloadsOf(next)
        .forEach(download -> download.checksums().forEach(digest -> current.add(digest.hex())));
    old.allPatches().stream()
        .map(Patch::sha256)
        .filter(Objects::nonNull)
        .forEach(digest -> current.add(digest.hex()));
    int dropped = text.dropChecksumsBut(current, old.version(), next.version());
    for (Sha256 digest : elsewhere) {
      if (!current.contains(digest.hex()) && text.setChecksum(digest, null)) {
        dropped++;
      }
    }
    if (dropped > 0) {
      warnings.add(
          "it lost "
              + Units.count(dropped, "checksum")
              + " for another platform or option; record those there with ladle checksum");
    }
  }

  private void copyIncludes(Path from, Path draft) throws IOException {
    for (MatchResult found :
        INCLUDE.matcher(TextFiles.read(from, Reading.MOST_BYTES)).results().toList()) {
      String name =
          Names.requireInside(
              "an include's name", RecipeFiles.stem(found.group(1)) + RecipeFiles.GROOVY);
      if (copy(from.resolveSibling(name), draft.resolveSibling(name))) {
        copyIncludes(from.resolveSibling(name), draft);
      }
    }
  }

  /** What lies beside the old file, and each patch whose name follows the version. */
  private void copyCompanions(Recipe old, Recipe next, RecipeText text, Path draft)
      throws IOException {
    Path file = Path.of(old.file());
    List<Patch> before = old.allPatches();
    List<Patch> after = next.allPatches();
    for (int at = 0; at < after.size(); at++) {
      String name = after.get(at).name();
      String was = before.size() == after.size() ? before.get(at).name() : name;
      if (!copy(file.resolveSibling(name), draft.resolveSibling(name)) && !was.equals(name)) {
        copy(catalog.patchFile(old, was), draft.resolveSibling(name));
      }
      text.renameKey(was, name);
    }
    for (String name : next.files()) {
      copy(file.resolveSibling(name), draft.resolveSibling(name));
    }
  }

  /** One that is there already stays. */
  private boolean copy(Path from, Path to) throws IOException {
    if (!Files.isRegularFile(from) || Files.exists(to, LinkOption.NOFOLLOW_LINKS)) {
      return false;
    }
    makeFolder(requireNonNull(to.getParent()));
    made.push(Files.write(to, Files.readAllBytes(from), StandardOpenOption.CREATE_NEW));
    return true;
  }

  private void makeFolder(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      makeFolder(requireNonNull(folder.getParent()));
      made.push(Files.createDirectory(folder));
    }
  }

  private List<String> pinning(Recipe old) throws IOException {
    Pattern pin =
        Pattern.compile(
            "['\"]"
                + Pattern.quote(old.name())
                + "(/|['\"]\\s*,\\s*['\"])"
                + Pattern.quote(old.version())
                + "(['\"]|-[A-Za-z])");
    List<String> places = new ArrayList<>();
    for (Catalog.Entry other : catalog.headings()) {
      String text =
          other.name().equals(old.name()) || !Files.isReadable(other.file())
              ? ""
              : Files.readString(other.file(), ISO_8859_1);
      Matcher found = pin.matcher(text);
      if (text.contains(old.version()) && found.find()) {
        places.add(other.file() + ":" + text.substring(0, found.start() + 1).lines().count());
      }
    }
    return places;
  }
}
