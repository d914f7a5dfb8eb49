package ladle.model;

import java.util.Locale;

/** Guards for names that come from recipes and become parts of paths. */
public final class Names {
  private static final int LONGEST = 200;

  private Names() {}

  /** A package's name as it ends EBROOT and its kin. */
  @Internal
  public static String asVariable(String name) {
    return name.toUpperCase(Locale.ROOT)
        .replace("+", "PLUS")
        .replace("-", "MIN")
        .replace(".", "")
        .replace("~", "");
  }

  /** Returns {@code name} if it can stand unquoted as one folder's name and in a module's name. */
  public static String requirePlain(String what, String name) {
    return requirePlainFrom(0, what, name);
  }

  /** A version may also start with a dot, which hides its module. */
  @Internal
  public static String requireVersion(String version) {
    // Module tools keep their own settings under these names.
    boolean hidden =
        version.startsWith(".") && !version.equals(".version") && !version.startsWith(".modulerc");
    return requirePlainFrom(hidden ? 1 : 0, "a version", version);
  }

  private static String requirePlainFrom(int start, String what, String name) {
    boolean plain =
        name.length() > start
            && name.length() <= LONGEST
            && name.charAt(start) != '.'
            && name.charAt(start) != '-';
    for (int i = start; plain && i < name.length(); i++) {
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

  /** An archive's name up to its .tar. */
  @Internal
  public static String withoutTar(String fileName) {
    return fileName.replaceFirst("\\.tar(\\.\\w+)?$", "");
  }
}
