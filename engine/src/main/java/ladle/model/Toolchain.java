package ladle.model;

import java.util.Optional;

/** The compilers that a package is built with: the system's, or those of a module. */
public record Toolchain(String name, String version) {
  public static final Toolchain SYSTEM = new Toolchain("system", "system");

  public static Toolchain parse(String text) {
    return text.equalsIgnoreCase(SYSTEM.name) ? SYSTEM : of(ModuleName.parse(text));
  }

  public static Toolchain of(ModuleName module) {
    return new Toolchain(module.name(), module.version());
  }

  public boolean isSystem() {
    return name.equals(SYSTEM.name);
  }

  /** The module that brings the compilers; the system toolchain has none. */
  public Optional<ModuleName> module() {
    return isSystem() ? Optional.empty() : Optional.of(new ModuleName(name, version));
  }

  /** The name of a package's build with this toolchain, as in zlib/1.3.1-GCCcore-14.2.0. */
  public ModuleName moduleFor(String packageName, String packageVersion, String suffix) {
    String label = isSystem() ? "" : "-" + name + "-" + version;
    return new ModuleName(packageName, packageVersion + label + suffix);
  }

  @Override
  public String toString() {
    return isSystem() ? name : name + "/" + version;
  }
}
