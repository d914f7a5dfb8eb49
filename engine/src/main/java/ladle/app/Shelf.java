package ladle.app;

import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.ModuleName;
import ladle.model.Receipt;
import ladle.model.Recipe;
import ladle.model.Units;
import ladle.modulefile.ModuleWriter;
import ladle.stack.Installations;
import ladle.store.Layers;

/** What one tree, with its bases, offers to every user. */
@Internal
public final class Shelf {
  /** {@code target} is empty unless several trees are shown together. */
  @Internal
  public record Offer(String target, Recipe recipe, List<String> load) {}

  private final Installations installations;
  private final Layers layers;
  private final ModuleWriter writer;
  private final Events events;

  public Shelf(Installations installations, Layers layers, ModuleWriter writer, Events events) {
    this.installations = installations;
    this.layers = layers;
    this.writer = writer;
    this.events = events;
  }

  /** Nothing that is hidden, restricted or cannot be loaded. */
  public List<Offer> offers(String target) {
    BaseModules bases = new BaseModules(layers, writer);
    List<Offer> offers = new ArrayList<>();
    List<ModuleName> withoutModule = new ArrayList<>();
    for (Receipt receipt : installations.withBases()) {
      ModuleName module = receipt.module();
      if (layers.groupOf(module).isPresent()
          || writer.isHidden(receipt, layers.treeOf(module).moduleFilesOf(module))) {
        continue;
      }
      Optional<Failure> fault = layers.fault(receipt);
      if (fault.isPresent() && !layers.treeOf(module).isBeingChanged(module)) {
        events.warn(fault.get().what() + ", so it is left out");
      } else if (layers.isInBase(module) || Files.exists(writer.fileOf(receipt))) {
        offers.add(new Offer(target, receipt.recipe(), bases.howToLoad(List.of(receipt))));
      } else {
        withoutModule.add(module);
      }
    }
    if (!withoutModule.isEmpty()) {
      events.warn(
          "left out, for want of a module under these settings: "
              + Units.count(withoutModule.size(), "installation")
              + ", such as "
              + withoutModule.get(0));
    }
    return offers;
  }
}
