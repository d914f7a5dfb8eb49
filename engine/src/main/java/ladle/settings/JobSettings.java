package ladle.settings;

import java.util.List;
import ladle.model.Failure;

/** What batch jobs ask for. A setting that is given overrides every recipe's hint. */
public final class JobSettings {
  public static final Setting<Integer> CORES =
      Setting.number(
          "job-cores", "N", 0, 1, "Cores for each job (default: the recipe's hint, else 4).");
  public static final Setting<String> MEMORY =
      shaped(
          "job-memory",
          "SIZE",
          "Memory for each job (default: the recipe's hint).",
          "(?i)\\d{1,9}([KMGT]B?)?",
          "32G or 500M");
  public static final Setting<String> TIME =
      shaped(
          "job-time",
          "TIME",
          "Each job's time limit (default: twice the recipe's hint).",
          "(\\d{1,4}-)?\\d{1,6}(:\\d\\d?){0,2}",
          "90 (minutes), 4:00:00 or 2-0 (days-hours)");
  public static final Setting<String> GPUS =
      shaped(
          "job-gpus",
          "[TYPE:]N",
          "GPUs for each job (default: the recipe's hint).",
          "([\\w.-]+:)?\\d{1,3}",
          "1 or a100:2");
  public static final Setting<String> PARTITION =
      Setting.text("job-partition", "NAME", "", "The partition that builds (default: Slurm's).");
  public static final Setting<String> ACCOUNT =
      Setting.text("job-account", "NAME", "", "The account that jobs are charged to.");
  public static final Setting<String> REPORT_PARTITION =
      Setting.text(
          "job-report-partition", "NAME", "", "The partition of the job that posts the report.");
  public static final Setting<List<String>> SBATCH =
      Setting.words(
          "job-sbatch", "FLAG", "A further flag for sbatch, as in --job-sbatch=--qos=long.");
  public static final Setting<List<String>> ENV =
      Setting.words(
          "job-env", "NAME", "A further variable that jobs and Slurm's commands inherit.");

  public static final List<Setting<?>> ALL =
      List.of(CORES, MEMORY, TIME, GPUS, PARTITION, ACCOUNT, REPORT_PARTITION, SBATCH, ENV);

  private JobSettings() {}

  private static Setting<String> shaped(
      String name, String label, String help, String shape, String examples) {
    return Setting.parsed(
        name,
        label,
        "",
        help,
        word -> {
          if (!word.matches(shape)) {
            throw Failure.request("'" + word + "' is not of the form " + label)
                .withFix("write it like " + examples);
          }
          return word;
        });
  }
}
