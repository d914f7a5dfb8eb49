package ladle.settings;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** What test reports hold, and how they reach a forge. */
public final class ReportSettings {
  public static final Setting<String> NODE =
      Setting.text(
          "report-node",
          "NAME",
          "",
          "The node that a report speaks for (default: the host, or the partition).");
  public static final Setting<Boolean> ANONYMOUS =
      Setting.toggle(
          "report-anonymous",
          false,
          "Leave user and host names, local folders and the environment out of reports.");
  public static final Setting<List<String>> ENV =
      Setting.words("report-env", "NAME", "A further variable that reports show.");
  public static final Setting<Optional<Path>> TOKEN_FILE =
      Setting.path(
          "forge-token-file", "FILE", "A file with a forge's token, or with lines of HOST TOKEN.");

  public static final List<Setting<?>> ALL = List.of(NODE, ANONYMOUS, ENV, TOKEN_FILE);

  private ReportSettings() {}
}
