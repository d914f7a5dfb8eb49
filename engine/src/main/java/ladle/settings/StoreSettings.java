package ladle.settings;

import java.util.List;
import ladle.model.Failure;
import ladle.model.Internal;

/** Who may read and change the install tree. */
public final class StoreSettings {
  public static final Setting<String> UMASK =
      Setting.parsed(
          "umask",
          "MASK",
          "022",
          "Permissions withheld from installed files, in octal (default: 022).",
          StoreSettings::umask);
  public static final Setting<String> GROUP =
      Setting.text("group", "NAME", "", "The group that owns what is installed.");
  public static final Setting<Boolean> READ_ONLY =
      Setting.toggle("read-only", false, "Take write permission off installed software.");

  @Internal
  public static final Setting<Integer> ROLLBACKS =
      Setting.number(
          "rollbacks", "N", 1, 0, "Earlier builds that a rebuild keeps for rollback (default: 1).");

  @Internal
  public static final Setting<List<String>> PROTECT =
      Setting.words(
          "protect", "SPEC", "What gc leaves alone: NAME or NAME/VERSION, with * for any text.");

  public static final List<Setting<?>> ALL = List.of(UMASK, GROUP, READ_ONLY, ROLLBACKS, PROTECT);

  private StoreSettings() {}

  private static String umask(String word) {
    if (!word.matches("0{0,2}[0-7]{2}")) {
      throw Failure.request("'" + word + "' is not an octal mask that leaves the owner all rights")
          .withFix("write 022, 002, 027 or 077, in quotes in a TOML file");
    }
    return word;
  }
}
