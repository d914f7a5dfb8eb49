package ladle.modulefile;

import java.nio.file.Path;
import java.util.regex.Pattern;
import ladle.model.ModuleName;
import ladle.model.Receipt;
import ladle.model.Toolchain;

/**
 * A folder of modules and the scheme that names them. In a hierarchy, what the system's compiler
 * built lies in Core/, and the rest in Compiler/NAME/VERSION/ with no toolchain in its version.
 */
public record ModuleTree(Path folder, boolean hierarchical) {
  static final String CORE = "Core";
  static final String COMPILER = "Compiler";

  /** The folder for {@code module use}. */
  public Path entrance() {
    return levelOf(Toolchain.SYSTEM);
  }

  Path levelOf(Toolchain toolchain) {
    if (!hierarchical) {
      return folder;
    }
    return toolchain.isSystem()
        ? folder.resolve(CORE)
        : folder.resolve(COMPILER).resolve(toolchain.toString());
  }

  /** The name that users load, for an installation that {@code toolchain} built. */
  ModuleName nameOf(ModuleName module, Toolchain toolchain) {
    if (!hierarchical || toolchain.isSystem()) {
      return module;
    }
    String label = Pattern.quote("-" + toolchain.name() + "-" + toolchain.version());
    return new ModuleName(module.name(), module.version().replaceFirst(label, ""));
  }

  ModuleName nameOf(Receipt receipt) {
    return nameOf(receipt.module(), receipt.recipe().toolchain());
  }

  /** The folder that holds every version of this package at its level. */
  Path folderOf(Receipt receipt) {
    return levelOf(receipt.recipe().toolchain()).resolve(receipt.module().name());
  }
}
