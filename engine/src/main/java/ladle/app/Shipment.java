package ladle.app;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import ladle.model.Dependency;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.ModuleName;
import ladle.model.Receipt;
import ladle.model.UsedDependency;
import ladle.stack.Installations;

/** What leaves the tree with some installations: they, and all that they need to run. */
@Internal
public final class Shipment {
  private Shipment() {}

  /** For an image, in which nothing may be missing and all is loaded at once. */
  public static List<Receipt> whole(List<ModuleName> named, Installations installations) {
    List<Receipt> all = of(named, installations);
    Map<String, ModuleName> byName = new HashMap<>();
    for (Receipt receipt : all) {
      ModuleName other =
          receipt.recipe().moduleSpec().aliasOf() == null
              ? byName.put(receipt.module().name(), receipt.module())
              : null;
      if (other != null) {
        throw Failure.request(other + " and " + receipt.module() + " cannot be loaded together")
            .withFix("write an image for each");
      }
      for (UsedDependency used : receipt.dependencies()) {
        if (used.role() == Dependency.Role.RUN
            && all.stream().noneMatch(each -> each.module().toString().equals(used.module()))) {
          throw Failure.request(
                  receipt.module() + " needs " + used.module() + ", which Ladle has not installed")
              .withFix("an image holds only Ladle's own installations: build that with Ladle too");
        }
      }
    }
    return all;
  }

  /** Each after what it needs. What is restricted must be among the {@code named}. */
  static List<Receipt> of(List<ModuleName> named, Installations installations) {
    named.forEach(installations::require);
    List<Receipt> all = installations.withDependencies(named, Set.of(Dependency.Role.RUN));
    for (Receipt receipt : all) {
      installations.requireReadable(receipt.module());
      String group = receipt.recipe().ruled().group();
      if (group != null && !named.contains(receipt.module())) {
        throw Failure.request(receipt.module() + " is restricted to the group '" + group + "'")
            .withFix("name it too, if all who can read that place may have it");
      }
    }
    return all;
  }
}
