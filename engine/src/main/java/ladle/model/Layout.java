package ladle.model;

import java.nio.file.Path;

/** Where a site keeps things. All paths are absolute; {@code modules} is for {@code module use}. */
public record Layout(Path software, Path modules, Path sources, Path build, Path state) {
  public static Layout under(Path prefix) {
    return new Layout(
        prefix.resolve("software"),
        prefix.resolve("modules/all"),
        prefix.resolve("sources"),
        prefix.resolve("build"),
        prefix.resolve("state"));
  }

  public Path prefixOf(ModuleName module) {
    return software.resolve(module.toString());
  }

  public Path buildFolderOf(ModuleName module) {
    return build.resolve(module.toString());
  }
}
