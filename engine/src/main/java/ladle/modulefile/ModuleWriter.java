package ladle.modulefile;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import ladle.model.Dependency;
import ladle.model.ModuleFile;
import ladle.model.ModuleMark;
import ladle.model.Receipt;
import ladle.model.ShellWords;
import ladle.model.UsedDependency;

/** Makes an installation's module from its receipt. */
public final class ModuleWriter {
  private final Path folder;
  private final Syntax syntax = new Lua();

  public ModuleWriter(Path folder) {
    this.folder = folder;
  }

  public List<ModuleFile> render(Receipt receipt) {
    List<String> lines = new ArrayList<>();
    lines.add(syntax.opening(ModuleMark.of(receipt.module())));
    lines.add(syntax.help(receipt.recipe().about().description()));
    lines.add(syntax.whatis("Description: " + receipt.recipe().about().description()));
    lines.add(syntax.conflict(receipt.module().name()));
    for (UsedDependency dependency : receipt.dependencies()) {
      if (dependency.role() == Dependency.Role.RUN) {
        lines.add(syntax.dependsOn(dependency.module()));
      }
    }
    receipt.environment().forEach(change -> lines.add(syntax.change(change)));
    return List.of(
        new ModuleFile(
            folder.resolve(receipt.module() + syntax.fileExtension()),
            String.join("\n", lines) + "\n"));
  }

  /** The commands that load these installations. */
  public List<String> howToLoad(List<Receipt> receipts) {
    return List.of(
        "module use " + ShellWords.quote(folder.toString()),
        "module load "
            + receipts.stream()
                .map(receipt -> receipt.module().toString())
                .collect(Collectors.joining(" ")));
  }

  /** Brings what modules share up to date, once these installations' files are in place. */
  public void published(List<Receipt> receipts) {}
}
