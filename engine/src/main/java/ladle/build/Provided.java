package ladle.build;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import ladle.model.Compilers;
import ladle.model.EnvChange;
import ladle.model.UsedDependency;
import org.jspecify.annotations.Nullable;

/**
 * What a build's dependencies give it.
 *
 * @param direct those that the recipe names, and its toolchain
 * @param all these and what they load, the most binding last
 */
record Provided(List<UsedDependency> direct, List<Provider> all) {
  /**
   * One installation.
   *
   * @param needs how much of LD_LIBRARY_PATH its programs need to find their libraries
   */
  record Provider(
      String name,
      String root,
      List<EnvChange> environment,
      @Nullable Compilers compilers,
      LibraryPath needs) {}

  enum LibraryPath {
    NONE,
    OWN,
    WHOLE
  }

  Optional<Provider> find(String name) {
    return all.stream()
        .filter(provider -> provider.name().equalsIgnoreCase(name))
        .reduce((weaker, stronger) -> stronger);
  }

  Provided and(Provider last) {
    return new Provided(direct, Stream.concat(all.stream(), Stream.of(last)).toList());
  }
}
