package ladle.schedule.slurm;

import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * What a job inherits from the submitting shell. It is an allow-list: that shell may be inside
 * another job, whose SLURM_* and device variables would mislead this one, and it holds secrets.
 */
public final class JobEnvironment {
  private static final Pattern INHERITED =
      Pattern.compile(
          "PATH|LD_LIBRARY_PATH|HOME|USER|LOGNAME|LANG|LC_\\w+|TZ|JAVA_HOME|XDG_(CONFIG|CACHE)_HOME"
              + "|MODULEPATH|MODULESHOME|MODULES_CMD|LMOD_\\w+|LADLE_(?!FORGE_TOKEN$)\\w+"
              + "|(?i:(https?|ftp|all|no)_proxy)|SSL_CERT_(FILE|DIR)"
              + "|SLURM_CONF(_SERVER)?|SBATCH_(ACCOUNT|QOS|RESERVATION)");

  private JobEnvironment() {}

  public static Map<String, String> of(Map<String, String> shell, Collection<String> alsoNamed) {
    Map<String, String> inherited = new TreeMap<>(shell);
    inherited
        .keySet()
        .removeIf(name -> !INHERITED.matcher(name).matches() && !alsoNamed.contains(name));
    return inherited;
  }
}
