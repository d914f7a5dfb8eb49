package ladle.stack;

import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import ladle.model.Internal;
import ladle.model.ModuleName;

/** The modules that a setting keeps from being collected or pruned. */
@Internal
public final class Protection implements Predicate<ModuleName> {
  private final List<Pattern> patterns;

  /** Each of the {@code names} is NAME or NAME/VERSION, where a star stands for any text. */
  public Protection(List<String> names) {
    this.patterns =
        names.stream()
            .map(name -> Pattern.quote(name).replace("*", "\\E.*\\Q") + "(/.*)?")
            .map(name -> Pattern.compile(name, Pattern.CASE_INSENSITIVE))
            .toList();
  }

  @Override
  public boolean test(ModuleName module) {
    return patterns.stream().anyMatch(name -> name.matcher(module.toString()).matches());
  }
}
