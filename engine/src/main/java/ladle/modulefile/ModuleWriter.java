package ladle.modulefile;

import static java.util.Objects.requireNonNull;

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
import ladle.model.ModuleFile;
import ladle.model.ModuleMark;
import ladle.model.ModuleName;
import ladle.model.Receipt;
import ladle.model.Recipe;
import ladle.model.ShellWords;
import ladle.model.Toolchain;
import ladle.model.UsedDependency;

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

  /** Reads and writes nothing: the receipt and the settings alone decide the text. */
  public List<ModuleFile> render(Receipt receipt) {
    List<Claim> claims = claimsOf(receipt);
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
    String version = tree.nameOf(receipt).version();
    String name =
        receipt.recipe().moduleSpec().aliasOf() == null
            ? version + style.syntax().fileExtension()
            : "." + version + (style.tcl() ? ModuleRc.TCL_ALIAS : ModuleRc.LUA_ALIAS);
    return tree.folderOf(receipt).resolve(name);
  }

  /** Whether the same module folder holds {@code file} for it under another naming or syntax. */
  public boolean isFormerFileOf(Receipt receipt, Path file) {
    return !file.equals(fileOf(receipt))
        && Stream.of(true, false)
            .anyMatch(
                hierarchical ->
                    new ModuleTree(tree.folder(), hierarchical)
                        .folderOf(receipt)
                        .equals(file.getParent()));
  }

  /** The commands that load these installations. */
  public List<String> howToLoad(List<Receipt> receipts) {
    Set<Path> folders = new LinkedHashSet<>(List.of(tree.entrance()));
    Set<String> names = new LinkedHashSet<>();
    for (Receipt receipt : receipts) {
      Toolchain toolchain = receipt.recipe().toolchain();
      if (tree.hierarchical() && !toolchain.isSystem()) {
        if (isOpenedByItsModule(receipt)) {
          names.add(toolchain.toString());
        } else {
          folders.add(tree.levelOf(toolchain));
        }
      }
      names.add(tree.nameOf(receipt).toString());
    }
    List<String> lines = new ArrayList<>();
    folders.forEach(folder -> lines.add("module use " + ShellWords.quote(folder.toString())));
    if (!names.isEmpty()) {
      lines.add("module load " + String.join(" ", names));
    }
    return lines;
  }

  private static boolean isOpenedByItsModule(Receipt receipt) {
    String toolchain = receipt.recipe().toolchain().toString();
    return receipt.dependencies().stream()
        .anyMatch(
            used ->
                used.module().equals(toolchain) && used.origin() == UsedDependency.Origin.LADLE);
  }

  /** Brings defaults, hidden versions and caches up to date, once these modules are in place. */
  public void published(List<Receipt> receipts) {
    Map<Path, List<Claim>> claims = new LinkedHashMap<>();
    for (Receipt receipt : receipts) {
      claims
          .computeIfAbsent(tree.folderOf(receipt), folder -> new ArrayList<>())
          .addAll(claimsOf(receipt));
    }
    refresh(claims);
  }

  /** The same, once these module files are gone, in whichever trees they were. */
  public void withdrawn(List<Path> files) {
    Map<Path, List<Claim>> folders = new LinkedHashMap<>();
    files.forEach(file -> folders.put(requireNonNull(file.getParent()), List.of()));
    refresh(folders);
    // An empty folder would still be listed as a module; delete() leaves any other alone.
    folders.keySet().forEach(folder -> folder.toFile().delete());
  }

  private void refresh(Map<Path, List<Claim>> claimsByFolder) {
    Map<Path, CoreTwins> twinsByTree = new HashMap<>();
    claimsByFolder.forEach(
        (folder, claims) -> {
          CoreTwins.treeOf(folder)
              .ifPresent(
                  top ->
                      twinsByTree
                          .computeIfAbsent(top, CoreTwins::new)
                          .refresh(String.valueOf(folder.getFileName())));
          ModuleRc rc = new ModuleRc(folder, sharing);
          if (!claims.isEmpty() || rc.exists()) {
            rc.refresh(claims);
          }
        });
    if (!claimsByFolder.isEmpty()) {
      spiderCache.refresh(tree);
    }
  }

  private List<Claim> claimsOf(Receipt receipt) {
    Recipe recipe = receipt.recipe();
    ModuleName name = tree.nameOf(receipt);
    List<Claim> claims = new ArrayList<>();
    ModuleName target = recipe.moduleSpec().aliasOf();
    if (target != null) {
      claims.add(
          new Claim(Claim.Kind.ALIAS, name, tree.nameOf(target, recipe.toolchain()).toString()));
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
