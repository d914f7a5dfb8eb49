package ladle.plan;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import ladle.model.Internal;
import ladle.model.ModuleName;
import ladle.model.Platform;
import ladle.model.Toolchain;
import ladle.model.Wish;
import org.jspecify.annotations.Nullable;

/**
 * What a user asked to have.
 *
 * @param specs NAME, NAME/VERSION or a recipe file's path, which may be relative to {@code folder}
 * @param rebuild whether the specs are built again if they are installed
 * @param unfinished the options of a module's failed build, when that build is to be resumed
 * @param stack the specs with their own choices. Then all that has a recipe is planned as missing.
 */
public record Request(
    List<String> specs,
    Path folder,
    OptionChoices options,
    @Nullable Toolchain toolchain,
    Platform platform,
    boolean rebuild,
    Function<ModuleName, Optional<Map<String, String>>> unfinished,
    @Internal @Nullable List<Wish> stack) {
  public Request(
      List<String> specs,
      Path folder,
      OptionChoices options,
      @Nullable Toolchain toolchain,
      Platform platform,
      boolean rebuild,
      Function<ModuleName, Optional<Map<String, String>>> unfinished) {
    this(specs, folder, options, toolchain, platform, rebuild, unfinished, null);
  }

  /** The whole of a stack, whatever is installed. */
  @Internal
  public static Request of(
      List<Wish> stack, Path folder, @Nullable Toolchain toolchain, Platform platform) {
    return new Request(
        stack.stream().map(Wish::spec).toList(),
        folder,
        OptionChoices.ofPackagesIn(stack),
        toolchain,
        platform,
        false,
        module -> Optional.empty(),
        stack);
  }
}
