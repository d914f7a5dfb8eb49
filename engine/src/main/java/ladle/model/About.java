package ladle.model;

/** What a package is, for search results and the module's help. Unknown fields are empty. */
public record About(String description, String homepage, String license) {
  public static final About NOTHING = new About("", "", "");
}
