package ladle.model;

/** An installation's identity. The version includes toolchain and suffix: 1.3.1-GCCcore-14.2.0. */
public record ModuleName(String name, String version) implements Comparable<ModuleName> {
  public ModuleName {
    Names.requirePlain("a package's name", name);
    Names.requireVersion(version);
  }

  public static ModuleName parse(String text) {
    int slash = text.indexOf('/');
    if (slash < 0) {
      throw Failure.request("'" + text + "' has no version").withFix("write NAME/VERSION");
    }
    return new ModuleName(text.substring(0, slash), text.substring(slash + 1));
  }

  @Override
  public int compareTo(ModuleName other) {
    int byName = name.compareToIgnoreCase(other.name);
    if (byName == 0) {
      byName = name.compareTo(other.name);
    }
    return byName != 0 ? byName : Versions.compare(version, other.version);
  }

  @Override
  public String toString() {
    return name + "/" + version;
  }
}
