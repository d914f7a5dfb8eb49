package ladle.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a build needs of its host, checked for the whole plan before anything is compiled. */
public sealed interface Requirement {
  /** One of the commands, headers, libraries or packages, and the OS packages that bring it. */
  record Os(Kind kind, List<String> anyOf, @Nullable String deb, @Nullable String rpm)
      implements Requirement {}

  /** The toolchain's compiler can compile {@code program} with {@code flags}. */
  record Compiles(Language language, List<String> flags, String program, String problem, String fix)
      implements Requirement {}

  /** A path, which may hold wildcards, exists; as libdevice must under a CUDA root. */
  record PathExists(Value path, String problem, String fix) implements Requirement {}

  /** How an OS requirement is looked for. */
  enum Kind {
    COMMAND,
    HEADER,
    LIBRARY,
    PACKAGE
  }
}
