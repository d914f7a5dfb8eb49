package ladle.model;

/** Guards for names that come from recipes and become parts of paths. */
public final class Names {
  private static final int LONGEST = 200;

  private Names() {}

  /** Returns {@code name} if it can stand unquoted as one folder's name and in a module's name. */
  public static String requirePlain(String what, String name) {
    boolean plain =
        !name.isEmpty()
            && name.length() <= LONGEST
            && name.charAt(0) != '.'
            && name.charAt(0) != '-';
    for (int i = 0; plain && i < name.length(); i++) {
      char c = name.charAt(i);
      plain = (c < 128 && Character.isLetterOrDigit(c)) || "._+-~".indexOf(c) >= 0;
    }
    if (!plain) {
      throw Failure.request("'" + name + "' cannot be " + what)
          .withFix(
              "use up to " + LONGEST + " letters, digits and . _ + - ~, not starting with . or -");
    }
    return name;
  }

  /** Returns {@code path} if it is relative and stays inside the folder that it is joined to. */
  public static String requireInside(String what, String path) {
    if (path.isEmpty()
        || path.startsWith("/")
        || path.indexOf('\0') >= 0
        || ("/" + path + "/").contains("/../")) {
      throw Failure.request("'" + path + "' cannot be " + what)
          .withFix("use a relative path without '..'");
    }
    return path;
  }
}
