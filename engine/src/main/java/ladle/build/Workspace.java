package ladle.build;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import ladle.build.source.Patcher;
import ladle.build.source.Unpacker;
import ladle.fetch.Fetched;
import ladle.fs.Atomic;
import ladle.model.Download;
import ladle.model.Failure;
import ladle.model.Json;
import ladle.model.Patch;
import ladle.model.PlannedBuild;
import ladle.model.Sha256;
import ladle.model.Source;
import ladle.model.StepTime;
import ladle.model.UsedSource;
import ladle.model.Value;
import org.jspecify.annotations.Nullable;

/** One build's folder with its patched sources, and the record of how far the build has got. */
final class Workspace {
  private final PlannedBuild build;
  private final Folders folders;
  private final Map<String, Checkpoint.Unpacked> sources = new LinkedHashMap<>();
  private final List<String> patches = new ArrayList<>();
  private final List<String> done = new ArrayList<>();
  private final Map<String, List<String>> doneByExtension = new TreeMap<>();
  private final Map<String, String> captured = new ConcurrentSkipListMap<>();
  private final List<StepTime> times = new ArrayList<>();
  private final BuildPolicy policy;
  private final Secrets secrets;
  private boolean prefixOpened;
  private String lastStep = "";
  private @Nullable Scope lastScope;

  Workspace(PlannedBuild build, Folders folders, BuildPolicy policy) {
    this.policy = policy;
    this.secrets = policy.secrets();
    this.build = build;
    this.folders = folders;
  }

  /** Takes up an earlier build, unless it was made from other sources or patches. */
  boolean resume(Checkpoint earlier) {
    sources.putAll(earlier.sources());
    List<Source> wanted = build.recipe().sources();
    if (wanted.size() != sources.size()
        || !wanted.stream().allMatch(source -> usedForm(source).isPresent())) {
      return false;
    }
    List<String> now = wantedPatches().stream().map(this::digest).toList();
    if (!now.containsAll(earlier.patches())) {
      return false;
    }
    patches.addAll(earlier.patches());
    done.addAll(earlier.done());
    if (earlier.doneByExtension() != null) {
      earlier.doneByExtension().forEach((key, digests) -> done(key).addAll(digests));
    }
    captured.putAll(Secrets.reveal(earlier.captured(), policy.inherited()));
    Optional<String> missing = Secrets.concealedIn(captured);
    if (missing.isPresent()) {
      throw Failure.work("the unfinished build used the variable " + missing.get())
          .withFix("set it and give --pass-env " + missing.get() + ", or leave out --resume");
    }
    times.addAll(earlier.times());
    prefixOpened = earlier.prefixOpened();
    return true;
  }

  void unpack(List<Fetched> fetched, BuildLog log) throws IOException {

    // A source that goes inside another's root must come after it.
    for (Fetched one :
        fetched.stream()
            .sorted(Comparator.comparingInt(each -> Path.of(each.source().into()).getNameCount()))
            .toList()) {
      Path root = Unpacker.unpack(one, folders.work());
      log.line(
          "unpacked "
              + one.used().knownAs()
              + " ("
              + one.used().origin()
              + ", sha256 "
              + one.used().sha256()
              + ") in "
              + root);
      sources.put(
          one.source().name(),
          new Checkpoint.Unpacked(
              one.used(), one.source().into(), root.toString(), one.file().toString()));
    }
  }

  /** For a build that is only shown: the sources lie where they would, as far as that is known. */
  static Workspace pretended(PlannedBuild build, Scopes scopes) {
    Folders folders = new Folders(scopes.layout().buildFolderOf(build.module()));
    Workspace workspace = new Workspace(build, folders, scopes.policy());
    for (Source source : build.recipe().sources()) {
      String fileName = source.downloads().get(0).fileName();
      UsedSource unfetched = new UsedSource(source.name(), fileName, Sha256.of(""), "");
      workspace.sources.put(
          source.name(),
          new Checkpoint.Unpacked(
              unfetched,
              source.into(),
              folders.work().resolve(source.into()).normalize()
                  + (source.unpack() == Source.Unpack.KEEP_TOP ? "/<top of " + fileName + ">" : ""),
              scopes.layout().sources() + "/.../" + fileName));
    }
    return workspace;
  }

  /** On a resumed build, these are the patches that were added to the recipe since. */
  List<Patch> unappliedPatches() {
    return wantedPatches().stream().filter(patch -> !patches.contains(digest(patch))).toList();
  }

  void apply(Patch patch, BuildLog log) {
    Checkpoint.Unpacked source = sources.get(patch.source());
    if (source == null) {
      throw Failure.work(
          "the patch " + patch.name() + " is for a source that the recipe does not have");
    }
    log.line(
        Patcher.apply(patch, build.attachment(patch.name()).content(), Path.of(source.root()))
            .stripTrailing());
    patches.add(digest(patch));
  }

  private List<Patch> wantedPatches() {
    Stream<Patch> ofForms =
        build.recipe().sources().stream()
            .flatMap(source -> usedForm(source).stream())
            .flatMap(form -> form.patches().stream());
    return Stream.concat(ofForms, build.recipe().patches().stream())
        .filter(patch -> !patch.byStep())
        .toList();
  }

  private Optional<Download> usedForm(Source source) {
    Checkpoint.Unpacked unpacked = sources.get(source.name());
    if (unpacked == null || !unpacked.into().equals(source.into())) {
      return Optional.empty();
    }
    return unpacked.formOf(source);
  }

  private String digest(Patch patch) {
    return patch.source() + " " + patch.directory() + " " + build.attachment(patch.name()).sha256();
  }

  Folders folders() {
    return folders;
  }

  Map<String, Checkpoint.Unpacked> sources() {
    return sources;
  }

  List<UsedSource> usedSources() {
    return build.recipe().sources().stream()
        .map(source -> sources.get(source.name()))
        .filter(Objects::nonNull)
        .map(Checkpoint.Unpacked::used)
        .toList();
  }

  /** Where steps run unless they say otherwise. */
  Path firstRoot() {
    return build.recipe().sources().stream()
        .findFirst()
        .map(source -> sources.get(source.name()))
        .map(source -> Path.of(source.root()))
        .orElse(folders.work());
  }

  Map<String, String> captured() {
    return captured;
  }

  /** What the module needs stays readable, since the module is made from the receipt alone. */
  Map<String, String> capturedForReceipt(Consumer<String> warn) {
    Map<String, String> kept = secrets.conceal(captured);
    for (String name : captured.keySet()) {
      Optional<String> variable = Secrets.concealedIn(Map.of(name, kept.getOrDefault(name, "")));
      if (variable.isPresent()
          && Json.write(build.recipe().moduleSpec())
              .contains(Json.write(new Value.Captured(name)))) {
        kept.put(name, captured.get(name));
        warn.accept(
            "its module and receipt hold the value of "
                + variable.get()
                + ", which the recipe captures as '"
                + name
                + "'");
      }
    }
    return kept;
  }

  /** Digests of the actions that ended well; the steps' runner keeps it true. */
  List<String> done() {
    return done;
  }

  synchronized List<String> done(String extension) {
    return doneByExtension.computeIfAbsent(extension, first -> new ArrayList<>());
  }

  synchronized void forget(String extension) {
    doneByExtension.remove(extension);
  }

  synchronized void keep(Map<String, String> values) {
    captured.putAll(values);
  }

  List<StepTime> times() {
    return List.copyOf(times);
  }

  /** Adds to a step's time, which a resumed build has begun already. */
  synchronized void addTime(String step, long millis) {
    for (int i = 0; i < times.size(); i++) {
      if (times.get(i).step().equals(step)) {
        times.set(i, new StepTime(step, times.get(i).millis() + millis));
        return;
      }
    }
    times.add(new StepTime(step, millis));
  }

  boolean prefixOpened() {
    return prefixOpened;
  }

  void markPrefixOpened() {
    prefixOpened = true;
  }

  synchronized void save(String step, Scope scope) throws IOException {
    lastStep = step;
    lastScope = scope;
    saveAgain();
  }

  /** Brings the checkpoint up to date, if the build got far enough to have one. */
  synchronized void saveAgain() throws IOException {
    if (lastScope == null || !Files.isDirectory(folders.root())) {
      return;
    }
    // What was inherited may be a secret, and is inherited again.
    Map<String, String> environment = new TreeMap<>(lastScope.environment());
    environment.keySet().removeAll(policy.inherited().keySet());
    // The short name is gone by the time that anyone reads this.
    String shortName = folders.temporaryLink().path().toString();
    String longName = folders.temporary().toString();
    environment.replaceAll((name, value) -> value.replace(shortName, longName));
    Checkpoint checkpoint =
        new Checkpoint(
            Checkpoint.FORMAT,
            build.request().options(),
            sources,
            patches,
            done,
            secrets.conceal(captured),
            times,
            prefixOpened,
            lastStep,
            lastScope.directory().toString(),
            secrets.conceal(environment),
            doneByExtension);
    Atomic.replace(
        folders.checkpoint(),
        draft -> {
          Files.writeString(draft, Json.write(checkpoint));
          // Ext4 would write a file to the disk that replaces another. With none, a build starts
          // again.
          Files.deleteIfExists(folders.checkpoint());
        });
  }
}
