package ladle.stack;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import ladle.build.Placer;
import ladle.build.ReceiptBindings;
import ladle.model.EnvChange;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.ModuleFile;
import ladle.model.ModuleName;
import ladle.model.ModuleSpec;
import ladle.model.Placement;
import ladle.model.Receipt;
import ladle.model.Recipe;
import ladle.modulefile.ModuleEnvironment;
import ladle.modulefile.ModuleWriter;
import ladle.store.Store;
import org.jspecify.annotations.Nullable;

/** Makes modules again from receipts. It never writes under the software folder. */
public final class Regenerator {
  private static final int DIFF_CONTEXT = 3;

  /** What became of a module's file, or would. */
  public enum Status {
    UNCHANGED,
    CREATED,
    UPDATED
  }

  /**
   * One module made again.
   *
   * @param tookEdit whether the recipe's module block or description had been edited
   * @param rebuildReasons what else was edited, which no regeneration can take
   * @param diff from the file on disk to the new one; only in a preview
   */
  public record Result(
      ModuleName module,
      String file,
      Status status,
      boolean tookEdit,
      List<String> rebuildReasons,
      @Nullable String diff) {}

  /** A module that is ready to be written. */
  public record Draft(
      Receipt receipt, List<ModuleFile> files, Result result, @Internal boolean changesReceipt) {
    public Draft(Receipt receipt, List<ModuleFile> files, Result result) {
      this(receipt, files, result, result.tookEdit());
    }
  }

  /** An installation with its recipe's edits; {@code now} is the recipe that they came from. */
  record Edited(Receipt receipt, Recipe now, boolean tookEdit, List<String> rebuildReasons) {
    static Edited not(Receipt receipt) {
      return new Edited(receipt, receipt.recipe(), false, List.of());
    }
  }

  private final Store store;
  private final ModuleWriter writer;
  private final @Nullable CurrentRecipes recipes;

  private final Function<ModuleName, Optional<Placement>> others;

  /** With no {@code recipes}, the receipts alone decide. */
  public Regenerator(Store store, ModuleWriter writer, @Nullable CurrentRecipes recipes) {
    this(store, writer, recipes, module -> Optional.empty());
  }

  /** {@code others} finds the modules that Ladle did not write. */
  @Internal
  public Regenerator(
      Store store,
      ModuleWriter writer,
      @Nullable CurrentRecipes recipes,
      Function<ModuleName, Optional<Placement>> others) {
    this.store = store;
    this.writer = writer;
    this.recipes = recipes;
    this.others = others;
  }

  /** Works out the module, and changes nothing. */
  public Draft draft(Receipt installed, boolean withDiff) {
    Edited edited = edit(installed);
    Placement placement =
        placer(store.layers()::readable).placeAgain(installed, edited.receipt().build(), false);
    return draft(edited, edited.receipt().placedAt(placement), withDiff);
  }

  /**
   * Gets ready to make these modules together, so that each loads the others' new names.
   *
   * @param moves whether they may leave the places that release 0.1 gave them
   */
  @Internal
  public Revision prepare(List<ModuleName> modules, Installations installations, boolean moves) {
    return new Revision(this, writer, installations, modules, moves);
  }

  Placer placer(Function<ModuleName, Optional<Receipt>> receipts) {
    return new Placer(store, receipts, others);
  }

  Edited edit(Receipt installed) {
    CurrentRecipes current = recipes;
    Recipe now = current == null ? null : current.of(installed).orElse(null);
    if (current == null || now == null) {
      return Edited.not(installed);
    }
    RecipeChanges changes = new RecipeChanges(installed, now, current);
    boolean takes = changes.touchModule();
    return new Edited(
        takes ? withEdit(installed, changes.withModuleEdit()) : installed,
        now,
        takes,
        changes.needingRebuild());
  }

  /** {@code receipt} is the edited one itself, unless its placement changed. */
  @SuppressWarnings("ReferenceEquality")
  Draft draft(Edited edited, Receipt receipt, boolean withDiff) {
    List<ModuleFile> files = writer.render(receipt);
    ModuleFile file = files.get(0);
    Optional<String> old = textOf(file.path());
    Status status =
        old.map(text -> text.equals(file.content()) ? Status.UNCHANGED : Status.UPDATED)
            .orElse(Status.CREATED);
    String diff = !withDiff ? null : status == Status.UNCHANGED ? "" : diff(old, file);
    return new Draft(
        receipt,
        files,
        new Result(
            receipt.module(),
            file.path().toString(),
            status,
            edited.tookEdit(),
            edited.rebuildReasons(),
            diff),
        edited.tookEdit() || receipt != edited.receipt());
  }

  /** Writes the module, and keeps an edit in the receipt for when the recipe is gone. */
  public void write(Draft draft) {
    if (draft.changesReceipt()) {
      store.updateModule(draft.receipt(), draft.files());
    } else if (draft.result().status() != Status.UNCHANGED) {
      store.writeModules(draft.receipt(), draft.files());
    }
  }

  /** The installation's other files in this module folder, which are removed if {@code really}. */
  public List<Path> prune(Draft draft, boolean really) {
    ModuleName module = draft.receipt().module();
    List<Path> others =
        store.moduleFilesOf(module).stream()
            .filter(file -> writer.isFormerFileOf(draft.receipt(), file))
            .toList();
    if (really && !others.isEmpty()) {
      store.removeModuleFiles(module, others);
    }
    return others;
  }

  private Receipt withEdit(Receipt receipt, Recipe edited) {
    ModuleSpec then = receipt.recipe().moduleSpec();
    ModuleSpec now = edited.moduleSpec();
    List<EnvChange> environment = receipt.environment();
    if (!then.environment().equals(now.environment()) || then.searchPaths() != now.searchPaths()) {
      // The search paths are those that the prefix has, and the receipt would lose them for good.
      Optional<Failure> fault = store.fault(receipt);
      if (fault.isPresent()) {
        throw fault.get();
      }
      environment =
          ModuleEnvironment.of(
              edited, Path.of(receipt.prefix()), new ReceiptBindings(receipt, store));
    }
    return receipt.withModule(receipt.build().withRecipe(edited), environment);
  }

  private static Optional<String> textOf(Path file) {
    try {
      return file.toFile().exists()
          ? Optional.of(new String(Files.readAllBytes(file), UTF_8))
          : Optional.empty();
    } catch (IOException e) {
      throw Failure.io("read " + file, e);
    }
  }

  private static String diff(Optional<String> old, ModuleFile file) {
    List<String> before = old.orElse("").lines().toList();
    String name = file.path().toString();
    return String.join(
        "\n",
        UnifiedDiffUtils.generateUnifiedDiff(
            old.isPresent() ? name : "/dev/null",
            name,
            before,
            DiffUtils.diff(before, file.content().lines().toList()),
            DIFF_CONTEXT));
  }
}
