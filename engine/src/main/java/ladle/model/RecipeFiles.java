package ladle.model;

/** Tells a recipe's syntax from its file's name or path. The ending counts in any letter case. */
@Internal
public final class RecipeFiles {
  public static final String GROOVY = ".groovy";
  public static final String EASYCONFIG = ".eb";

  private static final String TOOLCHAINS = "/toolchains/";

  private RecipeFiles() {}

  public static boolean isEasyconfig(String file) {
    return endsWith(file, EASYCONFIG);
  }

  public static boolean isGroovy(String file) {
    return endsWith(file, GROOVY);
  }

  public static boolean isRecipe(String file) {
    return isEasyconfig(file) || isGroovy(file);
  }

  /** Whether it is toolchains/NAME.groovy. A name with a version is a recipe's. */
  public static boolean isToolchain(String file) {
    int folder = file.lastIndexOf('/') + 1 - TOOLCHAINS.length();
    return isGroovy(file)
        && file.startsWith(TOOLCHAINS, folder)
        && !file.substring(folder).matches(".*-\\.?\\d.*");
  }

  /** The name less a recipe's ending, if it has one. */
  public static String stem(String file) {
    return isRecipe(file) ? file.substring(0, file.lastIndexOf('.')) : file;
  }

  private static boolean endsWith(String file, String ending) {
    return file.regionMatches(true, file.length() - ending.length(), ending, 0, ending.length());
  }
}
