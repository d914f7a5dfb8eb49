package ladle.modulefile;

import java.util.ArrayList;
import java.util.List;
import ladle.model.Dependency;
import ladle.model.EnvChange;
import ladle.model.Internal;
import ladle.model.Receipt;
import ladle.model.UsedDependency;

/** Modules as EasyBuild names them, whatever a tree's own naming, syntax and hidden modules. */
@Internal
public final class FlatModules {
  private FlatModules() {}

  /** In Tcl, which every module tool reads. EasyBuild finds a toolchain's parts by its loads. */
  public static String textOf(Receipt receipt) {
    List<String> lines = new ArrayList<>(List.of("#%Module"));
    for (UsedDependency need : receipt.dependencies()) {
      if (need.role() == Dependency.Role.RUN) {
        lines.add("if { ![ is-loaded %1$s ] } {\n  module load %1$s\n}".formatted(need.module()));
      }
    }
    Tcl tcl = new Tcl();
    lines.add(tcl.extendTextDefinition());
    for (EnvChange change : receipt.environment()) {
      lines.add(change.separator().equals(":") ? tcl.change(change) : tcl.extendText(change));
    }
    lines.add(tcl.defineRoot(receipt.prefix()));
    lines.add(tcl.footerOf(receipt.recipe().moduleSpec()));
    return String.join("\n", lines) + "\n";
  }
}
