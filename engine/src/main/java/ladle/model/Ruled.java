package ladle.model;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a site's policy did to a recipe.
 *
 * @param group the only one that may read the software, its module, its log and its sources
 * @param withoutToolchain the toolchain's module is not needed, since a rule replaced it
 * @param hostCompilers the host's compilers stand in for the toolchain's
 */
@Internal
public record Ruled(
    List<Mark> marks, @Nullable String group, boolean withoutToolchain, boolean hostCompilers) {
  public static final Ruled NOTHING = new Ruled(List.of(), null, false, false);

  /**
   * One change, with the line that made it. It {@code reachesBuild} unless only a module or a check
   * has it.
   */
  public record Mark(String file, int line, String change, boolean reachesBuild) {
    public String place() {
      return file + ":" + line;
    }

    @Override
    public String toString() {
      return place() + ": " + change;
    }
  }

  /** How the mark of a restriction ends. */
  public static String restricting(String group) {
    return "restricts it to the group " + group;
  }

  /** The rule that gave it its group. */
  public Optional<Mark> restriction() {
    return marks.stream()
        .filter(mark -> group != null && mark.change().endsWith(restricting(group)))
        .findFirst();
  }

  public Ruled restrictedAs(Ruled other) {
    return new Ruled(
        Stream.concat(marks.stream(), other.restriction().stream()).toList(),
        other.group,
        withoutToolchain,
        hostCompilers);
  }

  public Ruled withMarks(List<Mark> others) {
    return new Ruled(others, group, withoutToolchain, hostCompilers);
  }

  /** The changes of one sort, wherever their rules stand. */
  public List<String> changes(boolean toTheBuild) {
    return marks.stream()
        .filter(mark -> mark.reachesBuild() == toTheBuild)
        .map(Mark::change)
        .toList();
  }
}
