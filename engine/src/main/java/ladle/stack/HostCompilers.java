package ladle.stack;

import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ladle.host.CompilerVersions;
import ladle.model.Circumstances;
import ladle.model.Language;
import ladle.model.Receipt;

/** Compares the host's compilers with those that built an installation. */
final class HostCompilers {
  private static final Pattern MAJOR_VERSION = Pattern.compile("(?<![\\w.-])(\\d+)\\.\\d");

  private final CompilerVersions versions = new CompilerVersions();

  /** A release of the same major version counts only with {@code anyRelease}. */
  Optional<String> changeSince(Receipt receipt, boolean anyRelease) {
    Circumstances built = receipt.circumstances();
    if (built == null
        || receipt.recipe().conventions().prebuilt()
        || receipt.recipe().steps().isEmpty()) {
      return Optional.empty();
    }
    for (Language language : Language.values()) {
      String then = built.hostCompilers().get(language);
      String compiler = receipt.compilers().get(language);
      if (then == null || compiler == null) {
        continue;
      }
      // A login node may have no compiler, which says nothing about the nodes that build.
      String now = versions.of(compiler, Map.of("PATH", "/usr/bin:/bin"));
      if (!majorOf(now).isEmpty()
          && !majorOf(then).isEmpty()
          && (anyRelease ? !now.equals(then) : !majorOf(now).equals(majorOf(then)))) {
        return Optional.of("it was built by " + then + ", and the host now has " + now);
      }
    }
    return Optional.empty();
  }

  private static String majorOf(String line) {
    Matcher version = MAJOR_VERSION.matcher(line);
    return version.find() ? version.group(1) : "";
  }
}
