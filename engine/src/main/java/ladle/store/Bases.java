package ladle.store;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import ladle.host.Sharing;
import ladle.model.Failure;
import ladle.model.Json;
import ladle.model.Layout;

/** Finds the trees that one stands on: those that are named, those it remembers, and theirs. */
final class Bases {
  /** What a tree remembers: the bases that it stands on directly. */
  record Remembered(int format, List<String> bases) {}

  private final Tree own;
  private final List<Tree> found = new ArrayList<>();
  private final List<Failure> unusable = new ArrayList<>();
  private final List<String> direct = new ArrayList<>();

  /** Throws if a base that is named cannot be used. */
  Bases(Tree own, List<Path> named) {
    this.own = own;
    List<Tree> given = named.stream().map(Tree::baseAt).toList();
    List<Path> earlier = rememberedBy(own);
    Stream.concat(given.stream().map(Tree::place), earlier.stream())
        .filter(place -> direct.stream().noneMatch(it -> Trees.isSamePlace(Path.of(it), place)))
        .forEachOrdered(place -> direct.add(place.toString()));
    List<Tree> all = new ArrayList<>(given);
    all.addAll(openRemembered(own));
    visit(all, List.of(own));
  }

  /** Each comes before those that it stands on, and otherwise in the order of naming. */
  List<Tree> found() {
    return found;
  }

  /** Of the remembered ones. They must not keep a user from looking at the tree or emptying it. */
  List<Failure> unusable() {
    return unusable;
  }

  boolean areRemembered() {
    return direct.equals(rememberedBy(own).stream().map(Path::toString).toList());
  }

  void remember(Sharing sharing) throws IOException {
    if (!areRemembered()) {
      sharing.write(
          own.state().bases(), Json.writePretty(new Remembered(StateFolder.FORMAT, direct)) + "\n");
    }
  }

  private void visit(List<Tree> bases, List<Tree> above) {
    for (int i = bases.size() - 1; i >= 0; i--) {
      Tree base = bases.get(i);
      List<Tree> chain = Stream.concat(above.stream(), Stream.of(base)).toList();
      if (isAmong(above, base)) {
        throw circle(chain);
      }
      if (!isAmong(found, base)) {
        requireApart(base);
        visit(openRemembered(base), chain);
        found.add(0, base);
      }
    }
  }

  private static boolean isAmong(List<Tree> trees, Tree tree) {
    return trees.stream()
        .anyMatch(other -> Trees.isSamePlace(other.layout().state(), tree.layout().state()));
  }

  private Failure circle(List<Tree> chain) {
    if (chain.size() == 2) {
      return Failure.request("the base " + chain.get(1).place() + " is the prefix itself")
          .withFix("give --prefix a folder of your own");
    }
    List<String> places = chain.stream().map(tree -> tree.place().toString()).toList();
    return Failure.request("the bases form a cycle: " + String.join(" -> ", places))
        .withFix("leave out that --base, or take one out of its tree's state/bases.json");
  }

  /** A site's settings may name its own folders, which --prefix does not override. */
  private void requireApart(Tree base) {
    Layout mine = own.layout();
    Layout theirs = base.layout();
    requireApart("software-dir", mine.software(), theirs.software(), base);
    requireApart("modules-dir", mine.modules(), theirs.modules(), base);
    requireApart("build-dir", mine.build(), theirs.build(), base);
  }

  private static void requireApart(String setting, Path mine, Path theirs, Tree base) {
    if (Stream.iterate(mine, Objects::nonNull, Path::getParent)
        .anyMatch(above -> Trees.isSamePlace(above, theirs))) {
      throw Failure.request(setting + " is " + mine + ", which belongs to the base " + base.place())
          .withFix("give --" + setting + " a folder of your own");
    }
  }

  private List<Tree> openRemembered(Tree tree) {
    List<Tree> trees = new ArrayList<>();
    for (Path place : rememberedBy(tree)) {
      try {
        trees.add(Tree.baseAt(place));
      } catch (Failure failure) {
        unusable.add(
            failure
                .withDetails(List.of(tree.place() + " was built on it"))
                .withFix("make it usable again, or take it out of " + tree.state().bases()));
      }
    }
    return trees;
  }

  private static List<Path> rememberedBy(Tree tree) {
    return StateFolder.read(
            tree.state().bases(), Remembered.class, "remove that file, and give --base again")
        .stream()
        .flatMap(remembered -> remembered.bases().stream())
        // Taking the last one out by hand leaves a comma, which reads as a null.
        .filter(place -> place != null && !place.isBlank())
        .map(place -> tree.place().resolve(place).normalize())
        .toList();
  }
}
