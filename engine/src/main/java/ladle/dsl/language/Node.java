package ladle.dsl.language;

import java.util.List;
import ladle.model.Internal;
import org.jspecify.annotations.Nullable;

/** A piece of a script's syntax tree. Nothing in a tree changes once it is parsed. */
@Internal
public sealed interface Node {
  /** What stands for a part that was left out. */
  Constant NOTHING = new Constant(Position.NONE, null);

  Position at();

  /** Both count from 1. */
  record Position(int line, int column) {
    static final Position NONE = new Position(-1, -1);
  }

  /** The dot before a property or a method: {@code .}, {@code ?.} or {@code *.}. */
  enum Dot {
    PLAIN,
    SAFE,
    SPREAD
  }

  /** A key or a property's name as it was written, or "" if it is more than a word. */
  static String wordOf(@Nullable Node node) {
    if (node instanceof Constant constant) {
      return String.valueOf(constant.value());
    }
    return node instanceof Variable variable ? variable.name() : "";
  }

  record Constant(Position at, @Nullable Object value) implements Node {}

  /** A value follows each text, except perhaps the last. */
  record Template(Position at, List<String> texts, List<Node> values) implements Node {}

  record Variable(Position at, String name) implements Node {}

  record ListOf(Position at, List<Node> items) implements Node {}

  record Spread(Position at, Node list) implements Node {}

  record MapOf(Position at, List<Entry> entries) implements Node {
    /** The last one whose key is written as this word. */
    @Nullable Entry entry(String word) {
      for (int i = entries.size() - 1; i >= 0; i--) {
        if (wordOf(entries.get(i).key()).equals(word)) {
          return entries.get(i);
        }
      }
      return null;
    }
  }

  /** Without a key it spreads a map, as {@code *:} does. */
  record Entry(Position at, @Nullable Node key, Node value) implements Node {}

  record Range(Position at, Node from, Node to, boolean openLeft, boolean openRight)
      implements Node {}

  record Closure(Position at, List<Parameter> parameters, boolean takesIt, Node body)
      implements Node {}

  record Parameter(String name, @Nullable Node initial, boolean takesRest) {}

  /** Without a receiver it calls a word, or a closure or method of the script. */
  record Invocation(
      Position at, @Nullable Node receiver, Dot dot, Variable method, List<Node> arguments)
      implements Node {}

  record Property(Position at, Node receiver, Dot dot, Node name) implements Node {}

  /** One of {@code ! - + ~}. */
  record Unary(Position at, char operator, Node operand) implements Node {}

  /** Also {@code ?:}, and indexing as {@code [} and {@code ?[}. */
  record Binary(Position at, String operator, Node left, Node right) implements Node {}

  record TypeTest(Position at, Node value, String type, boolean negated) implements Node {}

  record Cast(Position at, Node value, String type) implements Node {}

  record Ternary(Position at, Node condition, Node then, Node otherwise) implements Node {}

  record Assignment(Position at, String operator, Node target, Node source, boolean declares)
      implements Node {}

  /** The left side of {@code (a, b) = list}. */
  record Targets(Position at, List<Node> targets) implements Node {}

  /** {@code ++} or {@code --}. */
  record Increment(Position at, String operator, Node target, boolean givesOld) implements Node {}

  /** What a recipe may not contain. Unless {@code early}, only running it is a mistake. */
  record Refused(Position at, String what, String fix, boolean early) implements Node {}

  /** The nodes that are never part of an expression. */
  sealed interface Statement extends Node {}

  record Method(Position at, String name, Closure code) implements Statement {}

  record Sequence(Position at, List<Node> statements) implements Statement {}

  record If(Position at, Node condition, Node then, Node otherwise) implements Statement {}

  record ForIn(
      Position at,
      List<String> labels,
      @Nullable String index,
      String variable,
      Node items,
      Node body)
      implements Statement {}

  /** {@code for (start; condition; step)}, {@code while} and {@code do}. */
  record Loop(
      Position at,
      List<String> labels,
      Node start,
      @Nullable Node condition,
      Node step,
      Node body,
      boolean bodyFirst)
      implements Statement {}

  record Switch(Position at, Node subject, List<Case> cases, List<Node> otherwise)
      implements Statement {}

  record Case(Node option, List<Node> statements) {}

  record Return(Position at, Node value) implements Statement {}

  /** Leaves a loop, or goes on to its next round. */
  record Jump(Position at, boolean breaks, @Nullable String label) implements Statement {}

  record Assert(Position at, Node condition, Node message) implements Statement {}
}
