package ladle.easyconfig.python;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression. Those that can fail carry their line, since one statement may span thousands. */
sealed interface Expr {
  record Constant(Py value) implements Expr {}

  record Name(String name, int line) implements Expr {}

  /** An f-string: constants and fields, to be joined. */
  record Joined(List<Expr> parts) implements Expr {}

  record Field(Expr value, String conversion, Expr specification, int line) implements Expr {}

  record Sequence(Py.Seq.Kind kind, List<Expr> items) implements Expr {}

  record Dictionary(List<Entry> entries) implements Expr {}

  /** A dictionary's entry, or {@code **other} when it has no key. */
  record Entry(@Nullable Expr key, Expr value) {}

  /** A comprehension; a dictionary's yields pairs. A generator is evaluated at once, as a list. */
  record Comprehension(String type, Expr item, List<Clause> clauses) implements Expr {}

  /** {@code for target in source}, or {@code if source} when it has no target. */
  record Clause(@Nullable Expr target, Expr source) {}

  record Starred(Expr value) implements Expr {}

  record Unary(String operator, Expr operand, int line) implements Expr {}

  /** Operators of one precedence, from left to right: a flat list, however long the sum. */
  record Chain(Expr first, List<Operation> rest) implements Expr {}

  record Comparison(Expr first, List<Operation> rest) implements Expr {}

  record Operation(String operator, Expr operand, int line) {}

  record Conditional(Expr condition, Expr then, Expr otherwise) implements Expr {}

  record Walrus(String name, Expr value, int line) implements Expr {}

  record Attribute(Expr owner, String name, int line) implements Expr {}

  record Index(Expr owner, Expr index, int line) implements Expr {}

  /** A missing bound is the constant {@code None}. */
  record Slice(Expr owner, Expr from, Expr to, Expr step, int line) implements Expr {}

  record Call(Expr function, List<Expr> positional, Dictionary keywords, int line)
      implements Expr {}

  /** The code of a {@code lambda} or a {@code def}. */
  record Lambda(String name, List<Parameter> parameters, List<Statement> body) implements Expr {}

  /** {@code stars} is 1 for {@code *rest} and 2 for {@code **keywords}. */
  record Parameter(String name, int stars, @Nullable Expr fallback) {}
}
