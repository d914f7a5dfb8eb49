package ladle.model;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The modules that a request involves, each after those it needs. */
public record Plan(List<Node> nodes) {
  /** Where a module stands. */
  public enum State {
    MISSING,
    /** Installed, and to be built again. */
    REBUILD,
    INSTALLED,
    /** Installed by another tool, such as EasyBuild. Ladle uses it and never touches it. */
    FOREIGN
  }

  /**
   * One module of a plan.
   *
   * @param build absent only for a foreign module that has no recipe
   * @param obstacles why it cannot be built, each a sentence
   */
  public record Node(
      ModuleName module,
      State state,
      boolean requested,
      List<Dependency.OnModule> needs,
      @Nullable PlannedBuild build,
      List<String> obstacles) {
    public boolean isToBuild() {
      return state == State.MISSING || state == State.REBUILD;
    }

    public PlannedBuild requireBuild() {
      return requireNonNull(build, "a foreign module is never built");
    }
  }

  public List<Node> toBuild() {
    return nodes.stream().filter(Node::isToBuild).toList();
  }

  public List<Node> requested() {
    return nodes.stream().filter(Node::requested).toList();
  }
}
