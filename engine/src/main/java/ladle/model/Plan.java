package ladle.model;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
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
   * @param binary what is installed in place of building it
   */
  public record Node(
      ModuleName module,
      State state,
      boolean requested,
      List<Dependency.OnModule> needs,
      @Nullable PlannedBuild build,
      List<String> obstacles,
      @Internal @Nullable Binary binary) {
    public Node(
        ModuleName module,
        State state,
        boolean requested,
        List<Dependency.OnModule> needs,
        @Nullable PlannedBuild build,
        List<String> obstacles) {
      this(module, state, requested, needs, build, obstacles, null);
    }

    /** A binary needs only what it runs on. */
    @Internal
    public Node takenAs(Binary found) {
      return new Node(
          module,
          state,
          requested,
          needs.stream().filter(need -> need.role() == Dependency.Role.RUN).toList(),
          build,
          obstacles,
          found);
    }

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

  /** The plan less what comes from a binary cache. */
  @Internal
  public Plan withoutBinaries() {
    return new Plan(nodes.stream().filter(node -> node.binary() == null).toList());
  }

  /** The installations that are asked for or built on, with all that they load. */
  @Internal
  public List<Node> reliedOn() {
    Set<ModuleName> needed = new HashSet<>();
    Deque<Node> installed = new ArrayDeque<>();
    for (int i = nodes.size() - 1; i >= 0; i--) {
      Node node = nodes.get(i);
      if (node.isToBuild() || node.requested() || needed.contains(node.module())) {
        for (Dependency.OnModule need : node.needs()) {
          if (node.isToBuild() || need.role() == Dependency.Role.RUN) {
            needed.add(need.module());
          }
        }
        if (node.state() == State.INSTALLED) {
          installed.addFirst(node);
        }
      }
    }
    return List.copyOf(installed);
  }

  /** A sentence for each build that a recipe does in place of its easyblock. */
  @Internal
  public List<String> standInWarnings() {
    List<String> warnings = new ArrayList<>();
    for (Node node : toBuild()) {
      String standIn = node.requireBuild().recipe().origins().standIn();
      if (standIn != null && node.obstacles().isEmpty()) {
        warnings.add(
            node.module()
                + " is built by "
                + Path.of(standIn).getFileName()
                + " in place of its easyblock; the .eb file's own sources, patches and build parameters are not used");
      }
    }
    return warnings;
  }

  public List<Node> requested() {
    return nodes.stream().filter(Node::requested).toList();
  }
}
