package ladle.settings;

import java.util.List;

/** Where sources may come from. */
public final class FetchSettings {
  public static final Setting<List<String>> MIRRORS =
      Setting.words("mirrors", "URL", "A mirror that serves URL/FILE-NAME.").withFlags("--mirror");
  public static final Setting<Boolean> UPSTREAM =
      Setting.toggle("upstream", true, "Whether the recipes' own URLs are tried.");
  public static final Setting<Boolean> DEBIAN =
      Setting.toggle("debian", true, "Whether Debian's source archive is tried.");

  public static final List<Setting<?>> ALL = List.of(MIRRORS, UPSTREAM, DEBIAN);

  private FetchSettings() {}
}
