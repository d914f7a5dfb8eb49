package ladle.build;

import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import ladle.model.Recipe;

/**
 * Finds the options that configure, CMake or Meson was given, did not know, and went on without.
 */
final class UnknownOptions {
  /** More than any configuring prints; the same command may go on to build. */
  private static final int MOST_BYTES_READ = 4 << 20;

  private static final Pattern OPTION =
      Pattern.compile(
          "(?<![\\w-])(?:-D[ '\"]*([\\w.+/@-]+)(?::[\\w.+-]+)?['\"]?="
              + "|(--?(?:enable|disable|with|without)-[\\w.+-]+))");

  /** Autoconf, and Meson before 0.60, name them on one line. */
  private static final Pattern IN_A_LINE =
      Pattern.compile("WARNING: (?:unrecognized|Unknown) options: \"?([^\"]+)");

  private static final String CMAKE_LIST =
      "Manually-specified variables were not used by the project:";

  /** What Ladle itself defines for every project, whether or not it has a use for them. */
  private static final Set<String> STANDING =
      Set.of(
          "CMAKE_INSTALL_PREFIX",
          "CMAKE_INSTALL_LIBDIR",
          "CMAKE_INSTALL_SYSCONFDIR",
          "CMAKE_INSTALL_LOCALSTATEDIR",
          "CMAKE_INSTALL_RUNSTATEDIR",
          "CMAKE_BUILD_TYPE",
          "CMAKE_C_FLAGS_RELEASE",
          "CMAKE_CXX_FLAGS_RELEASE");

  private static final Set<String> STANDING_IN_EASYCONFIGS =
      Set.of(
          "CMAKE_POSITION_INDEPENDENT_CODE",
          "PYTHON_EXECUTABLE",
          "Python_EXECUTABLE",
          "Python2_EXECUTABLE",
          "Python3_EXECUTABLE",
          "BOOST_ROOT",
          "Boost_NO_SYSTEM_PATHS",
          "CMAKE_CUDA_COMPILER",
          "CMAKE_CUDA_HOST_COMPILER",
          "CMAKE_CUDA_ARCHITECTURES");

  private UnknownOptions() {}

  /** Only the command's own options count: what a package gives to its parts is its own affair. */
  static Optional<String> warning(Recipe recipe, List<String> argv, CommandOutput output)
      throws IOException {
    Set<String> given =
        OPTION
            .matcher(String.join(" ", argv))
            .results()
            .map(option -> option.group(1) != null ? option.group(1) : option.group(2))
            .collect(Collectors.toCollection(LinkedHashSet::new));
    given.removeAll(STANDING);
    if (recipe.followsEasyBuild()) {
      given.removeAll(STANDING_IN_EASYCONFIGS);
    }
    if (!given.isEmpty()) {
      given.retainAll(reported(output));
    }
    return given.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "the project does not know or use "
                + String.join(", ", given)
                + ", so "
                + (given.size() == 1 ? "it has" : "they have")
                + " no effect; check the spelling in "
                + recipe.file());
  }

  private static Set<String> reported(CommandOutput output) throws IOException {
    Set<String> names = new LinkedHashSet<>();
    boolean inList = false;
    for (String line : output.excerpt(MOST_BYTES_READ).lines().toList()) {
      Matcher named = IN_A_LINE.matcher(line);
      if (inList && (line.isBlank() || line.startsWith("    "))) {
        names.add(line.strip());
      } else if (named.find()) {
        names.addAll(List.of(named.group(1).strip().split(", *")));
      } else {
        inList = line.contains(CMAKE_LIST);
      }
    }
    return names;
  }
}
