package ladle.modulefile;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import ladle.host.Sharing;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.ModuleFile;
import ladle.model.ModuleMark;
import ladle.model.ModuleName;
import ladle.model.Receipt;
import ladle.model.Recipe;
import ladle.model.ShellWords;
import ladle.model.Spot;

/** Makes modules from receipts, and looks after what the modules of a tree share. */
public final class ModuleWriter {
  private final ModuleTree tree;
  private final ModuleStyle style;
  private final SpiderCache spiderCache;
  private final Sharing sharing;

  public ModuleWriter(
      ModuleTree tree, ModuleStyle style, SpiderCache spiderCache, Sharing sharing) {
    this.tree = tree;
    this.style = style;
    this.spiderCache = spiderCache;
    this.sharing = sharing;
  }

  ModuleTree tree() {
    return tree;
  }

  /** Starts to find out what {@link #published} will need, which takes Lmod a while. */
  @Internal
  public void expectChanges() {
    spiderCache.askAhead();
  }

  @Internal
  public Bridges bridges() {
    return new Bridges(this, style.syntax(), sharing);
  }

  /** Reads and writes nothing: the receipt and the settings alone decide the text. */
  public List<ModuleFile> render(Receipt receipt) {
    List<Claim> claims = claimsOf(Placed.of(receipt));
    if (receipt.recipe().moduleSpec().aliasOf() == null) {
      return List.of(
          new ModuleFile(fileOf(receipt), new ModuleText(receipt, tree, style).write(claims)));
    }
    // An alias lives in the modulerc file; this file, which no tool takes for a module, claims it.
    Syntax comments = new Lua();
    StringBuilder text = new StringBuilder(comments.opening(ModuleMark.of(receipt.module())));
    claims.forEach(claim -> text.append('\n').append(comments.comment(claim.text())));
    return List.of(new ModuleFile(fileOf(receipt), text.append('\n').toString()));
  }

  /** Where the installation's module lies in this tree. */
  public Path fileOf(Receipt receipt) {
    return fileOf(Placed.of(receipt));
  }

  private Path fileOf(Placed module) {
    String version = String.valueOf(Path.of(tree.nameOf(module)).getFileName());
    String name =
        module.recipe().moduleSpec().aliasOf() == null
            ? version + style.syntax().fileExtension()
            : "." + version + (style.tcl() ? ModuleRc.TCL_ALIAS : ModuleRc.LUA_ALIAS);
    return tree.folderOf(module).resolve(name);
  }

  /** A failure for each of these whose file is, or would be, another installation's. */
  @Internal
  public List<Failure> clashes(List<Placed> modules) {
    return clashesByModule(modules).values().stream().distinct().toList();
  }

  @Internal
  public Map<ModuleName, Failure> clashesByModule(List<Placed> modules) {
    return Clashes.among(modules, this::fileOf);
  }

  /** Whether the same module folder holds {@code file} for it under another naming or syntax. */
  public boolean isFormerFileOf(Receipt receipt, Path file) {
    Recipe recipe = receipt.recipe();
    Stream<String> usual =
        Stream.of(
            recipe.module().toString(),
            Placed.flatName(recipe),
            Spot.levelOf(recipe.toolchain()) + "/" + recipe.module(),
            receipt.placed().at().path());
    return !file.equals(fileOf(receipt))
        && Stream.concat(usual, receipt.placed().former().stream())
            .anyMatch(path -> Folders.parent(tree.folder().resolve(path)).equals(file.getParent()));
  }

  /**
   * By its name, by today's settings, or by those that one of its {@code files} was written with.
   */
  @Internal
  public boolean isHidden(Receipt receipt, List<Path> files) {
    return tree.nameOf(Placed.of(receipt)).contains("/.")
        || style.isHidden(receipt.recipe())
        || files.stream().anyMatch(ModuleWriter::claimsToBeHidden);
  }

  private static boolean claimsToBeHidden(Path file) {
    try {
      return ModuleRc.claimsIn(file).stream().anyMatch(claim -> claim.kind() == Claim.Kind.HIDDEN);
    } catch (IOException closedToThisUser) {
      return true;
    }
  }

  /** The commands that load these installations. */
  public List<String> howToLoad(List<Receipt> receipts) {
    return howToLoad(receipts, List.of());
  }

  /** The same for a tree that stands on others. It need have no module of its own yet. */
  @Internal
  public List<String> howToLoad(List<Receipt> receipts, List<Path> entrancesBelow) {
    Set<Path> folders = new LinkedHashSet<>(entrancesBelow);
    folders.add(tree.entrance());
    Map<String, Set<String>> namesByLevel = new LinkedHashMap<>();
    for (Receipt receipt : receipts) {
      Placed module = Placed.of(receipt);
      List<Spot> way = tree.hierarchical() ? module.placement().way() : List.of();
      Set<String> names =
          namesByLevel.computeIfAbsent(
              tree.levelOf(module).toString(), level -> new LinkedHashSet<>());
      way.stream().filter(step -> step.opens() != null).forEach(step -> names.add(step.name()));
      if (way.isEmpty() || !tree.isOpenedBy(way.get(way.size() - 1))) {
        folders.add(tree.levelOf(module));
      }
      names.add(tree.nameOf(module));
    }
    folders.removeIf(folder -> !entrancesBelow.isEmpty() && !Files.isDirectory(folder));
    List<String> lines = new ArrayList<>();
    folders.forEach(folder -> lines.add("module use " + ShellWords.quote(folder.toString())));
    namesByLevel.values().forEach(names -> lines.add("module load " + String.join(" ", names)));
    return lines;
  }

  /** Brings defaults, hidden versions and caches up to date, once these modules are in place. */
  public void published(List<Receipt> receipts) {
    List<Placed> modules = receipts.stream().map(Placed::of).toList();
    Map<Path, List<Claim>> claims = new LinkedHashMap<>();
    for (Placed module : modules) {
      claims
          .computeIfAbsent(tree.folderOf(module), folder -> new ArrayList<>())
          .addAll(claimsOf(module));
    }
    if (tree.hierarchical() && !modules.isEmpty()) {
      CoreTwins twins = new CoreTwins(tree.folder(), modules.stream().map(tree::levelOf).toList());
      modules.stream()
          .map(module -> tree.levelOf(module).relativize(tree.folderOf(module)))
          .distinct()
          .forEach(twins::add);
    }
    claims.forEach(this::refreshRc);
    if (tree.byClass() && !tree.hierarchical()) {
      ClassLinks links = new ClassLinks(tree.folder());
      for (Placed module : modules) {
        links.link(fileOf(module), module.recipe().moduleSpec().noted().classOrBase(), sharing);
      }
    }
    if (!modules.isEmpty()) {
      spiderCache.refresh(tree);
    }
  }

  /** The same, once these module files are gone, in whichever trees they were. */
  public void withdrawn(List<Path> files) {
    files.forEach(CoreTwins::drop);
    files.stream().map(Folders::parent).distinct().forEach(folder -> refreshRc(folder, List.of()));
    Map<Path, ClassLinks> links = new HashMap<>();
    for (Path file : files) {
      Path folder = Folders.parent(file);
      Path top = file.startsWith(tree.folder()) ? tree.folder() : Folders.parent(folder);
      links.computeIfAbsent(top, ClassLinks::new).unlink(file, null);
      Folders.removeEmpty(folder, file.startsWith(tree.entrance()) ? tree.entrance() : top);
    }
    if (!files.isEmpty()) {
      spiderCache.refresh(tree);
    }
  }

  private void refreshRc(Path folder, List<Claim> claims) {
    ModuleRc rc = new ModuleRc(folder, sharing);
    if (!claims.isEmpty() || rc.exists()) {
      rc.refresh(claims);
    }
  }

  List<Claim> claimsOf(Placed module) {
    Recipe recipe = module.recipe();
    String name = tree.nameOf(module);
    List<Claim> claims = new ArrayList<>();
    ModuleName target = recipe.moduleSpec().aliasOf();
    if (target != null) {
      String usual =
          tree.hierarchical() ? Spot.nameOf(target, recipe.toolchain()) : target.toString();
      claims.add(
          new Claim(
              Claim.Kind.ALIAS,
              name,
              module.placement().renamed().getOrDefault(target.toString(), usual)));
    }
    if (style.isHidden(recipe)) {
      claims.add(new Claim(Claim.Kind.HIDDEN, name, ""));
    }
    if (style.isDefault(recipe)) {
      claims.add(new Claim(Claim.Kind.DEFAULT, name, ""));
    }
    return claims;
  }
}
