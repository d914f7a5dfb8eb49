package ladle.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Layout;
import ladle.model.ModuleName;
import ladle.model.Receipt;

/** What one tree's records say. Nothing here writes or locks, and it is all that a base offers. */
@Internal
public final class Tree {
  private static final int MOST_PARSED = 256;

  private static final String STATE = "state";

  /** A build reads all its dependencies' receipts several times. The same text is parsed once. */
  private final Map<String, Receipt> parsedByText = new ConcurrentHashMap<>();

  private final Layout layout;
  private final boolean base;
  private final StateFolder state;
  private final Owners owners;

  Tree(Layout layout, boolean base) {
    this.layout = layout;
    this.base = base;
    this.state = new StateFolder(layout.state());
    this.owners = new Owners(layout, state);
  }

  /** The base whose prefix, or whose state folder, is {@code place}. */
  public static Tree baseAt(Path place) {
    Path state = stateAt(place).orElseThrow(() -> noTreeAt(place));
    Layout usual = Layout.under(Trees.parent(state));
    Tree guess =
        new Tree(
            new Layout(usual.software(), usual.modules(), usual.sources(), usual.build(), state),
            true);
    try {
      guess.state.requireKnownFormat();
      return new Tree(guess.layoutByRecords(), true);
    } catch (Failure failure) {
      String what = "cannot use the base " + place + ": " + failure.what();
      throw failure.kind() == Failure.Kind.REQUEST
          ? Failure.request(what).withFix("use the Ladle that the base's maintainers use")
          : Failure.work(what).withFix("ask the base's maintainers to make it readable");
    }
  }

  /** The prefix of the tree that wrote a module file, if it lies above the file or the software. */
  public static Optional<Path> placeOf(Path moduleFile, ModuleName module) {
    List<Path> clues = new ArrayList<>(List.of(moduleFile));
    Pattern.compile("(/[^\\s\"'{}:]+)/" + Pattern.quote(module.toString()))
        .matcher(StateFolder.text(moduleFile).orElse(""))
        .results()
        .limit(1)
        .forEach(software -> clues.add(Path.of(software.group(1))));
    return clues.stream()
        .flatMap(clue -> Stream.iterate(clue, Objects::nonNull, Path::getParent))
        .filter(place -> Files.exists(new StateFolder(place.resolve(STATE)).receipt(module)))
        .findFirst();
  }

  private static Optional<Path> stateAt(Path place) {
    return Stream.of(place.resolve(STATE), place)
        .filter(folder -> folder.getParent() != null)
        .filter(folder -> Files.isRegularFile(new StateFolder(folder).formatFile()))
        .findFirst();
  }

  private static Failure noTreeAt(Path place) {
    for (Path folder = place.resolve(STATE); folder != null; folder = folder.getParent()) {
      if (Files.isDirectory(folder) && !Files.isExecutable(folder)) {
        return Failure.work(
                "cannot use the base " + place + ": cannot read " + folder + ": permission denied")
            .withFix("ask the base's maintainers to make it readable");
      }
    }
    return Failure.request(
            "the base " + place + (Files.exists(place) ? " is no Ladle tree" : " does not exist"))
        .withFix("name a prefix that Ladle installed into, or its state-dir if that is elsewhere");
  }

  /** A site may keep software and modules anywhere, and each installation's record says where. */
  private Layout layoutByRecords() {
    for (ModuleName module : installed()) {
      try {
        for (Path file : moduleFilesOf(module)) {
          Receipt receipt = receipt(module).orElseThrow();
          return new Layout(
              Trees.parent(Trees.parent(receipt.folder())),
              topOfTree(file, receipt),
              layout.sources(),
              layout.build(),
              layout.state());
        }
      } catch (Failure | NoSuchElementException unreadable) {
        // The next one says the same.
      }
    }
    return layout;
  }

  private static Path topOfTree(Path moduleFile, Receipt receipt) {
    Path folder = Trees.parent(moduleFile);
    Path below =
        Stream.of(receipt.placed().at().path(), receipt.recipe().moduleSpec().noted().name())
            .filter(Objects::nonNull)
            .map(path -> Trees.parent(Path.of(path)))
            .filter(folder::endsWith)
            .findFirst()
            .orElse(Path.of(receipt.module().name()));
    return folder.resolve("../".repeat(below.getNameCount())).normalize();
  }

  /** What {@code --base} calls it. */
  public Path place() {
    return layout.state().endsWith(STATE) ? Trees.parent(layout.state()) : layout.state();
  }

  public boolean isBase() {
    return base;
  }

  public Layout layout() {
    return layout;
  }

  public boolean isInstalled(ModuleName module) {
    return state.receipt(module).toFile().exists();
  }

  /** Sorted by name and version. */
  public List<ModuleName> installed() {
    return state.installed();
  }

  /**
   * Throws a {@link Failure} if the receipt is damaged. Behind a {@link #barrier}, it is only the
   * receipt's outline.
   */
  public Optional<Receipt> receipt(ModuleName module) {
    Path file = state.receipt(module);
    if (isUnreadable(module)) {
      Optional<Receipt> outline = owners.outline(module);
      if (outline.isPresent()) {
        return outline;
      } else if (base) {
        throw closed(module);
      }
    }
    Optional<Receipt> receipt = StateFolder.text(file).map(text -> parsed(file, text, module));
    if (receipt.isPresent() && !receipt.get().module().equals(module)) {
      throw Failure.work(file + " is damaged: it is the receipt of " + receipt.get().module())
          .withFix(rebuildAdvice(module));
    }
    return receipt;
  }

  /** The only group that may read an installation. */
  public Optional<String> groupOf(ModuleName module) {
    return owners.outline(module).map(outline -> outline.recipe().ruled().group());
  }

  /** Present if the installation is restricted to a group that this user is not in. */
  public Optional<Failure> barrier(ModuleName module) {
    return (isUnreadable(module) ? groupOf(module) : Optional.<String>empty())
        .map(
            group ->
                Failure.request(
                        module
                            + " is restricted to the group '"
                            + group
                            + "', and you are not in it")
                    .withFix("ask a member; if you have just joined, log in again"));
  }

  private boolean isUnreadable(ModuleName module) {
    return !Files.isReadable(state.receipt(module)) && isInstalled(module);
  }

  public Optional<Manifest> manifest(ModuleName module) {
    return StateFolder.read(state.manifest(module), Manifest.class, rebuildAdvice(module));
  }

  /** The module files that Ladle wrote for an installation, in all folders of modules. */
  public List<Path> moduleFilesOf(ModuleName module) {
    return owners.moduleFiles(module);
  }

  /** The log of the latest attempt to build it. */
  public Path logOf(ModuleName module) {
    return state.log(module);
  }

  public boolean isBeingChanged(ModuleName module) {
    return Trees.exists(state.journal(module));
  }

  /** Why a base's installation is of no use now. Without a lock, a change cannot be awaited. */
  Optional<Failure> faultAsBase(Receipt receipt) {
    ModuleName module = receipt.module();
    if (isBeingChanged(module)) {
      return Optional.of(
          Failure.work(module + " is being changed in the base " + place())
              .withFix(
                  "try again when that has ended; if it was cut short, any ladle command of the"
                      + " base's maintainers recovers it"));
    }
    Path prefix = Path.of(receipt.prefix());
    // What is restricted to others is not broken.
    if (!Files.notExists(prefix) && !Files.isReadable(prefix) && barrier(module).isEmpty()) {
      return Optional.of(closed(module));
    }
    return owners
        .absence(receipt)
        .map(
            absence ->
                Failure.work("in the base " + place() + ", " + absence.what())
                    .withFix(rebuildAdvice(module)));
  }

  private Failure closed(ModuleName module) {
    return Failure.work(module + " is in the base " + place() + ", but you may not read it")
        .withFix(rebuildAdvice(module));
  }

  private String rebuildAdvice(ModuleName module) {
    return (base ? "ask the base's maintainers, or build your own: " : "")
        + "ladle install --rebuild "
        + module;
  }

  /** For a command that would change the installation, or run it. */
  public Failure leftAlone(ModuleName module) {
    return Failure.work(module + " is in the base " + place() + ", which is only read")
        .withFix("ask the base's maintainers; install --rebuild builds a copy of your own");
  }

  StateFolder state() {
    return state;
  }

  Owners owners() {
    return owners;
  }

  private Receipt parsed(Path file, String text, ModuleName module) {
    Receipt receipt = parsedByText.get(text);
    if (receipt == null) {
      try {
        receipt = StateFolder.parse(file, text, Receipt.class);
      } catch (IOException e) {
        throw Failure.io("read " + file, e).withFix(rebuildAdvice(module));
      }
      if (parsedByText.size() >= MOST_PARSED) {
        parsedByText.clear();
      }
      parsedByText.put(text, receipt);
    }
    return receipt;
  }
}
