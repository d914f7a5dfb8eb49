package ladle.easyconfig.python;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A statement, with the line on which it starts. */
sealed interface Statement {
  int line();

  /** {@code a = b = value}; with no targets, an expression evaluated for its effect. */
  record Assign(List<Expr> targets, Expr value, int line) implements Statement {}

  record Update(Expr target, String operator, Expr value, int line) implements Statement {}

  record If(Expr condition, List<Statement> then, List<Statement> otherwise, int line)
      implements Statement {}

  record For(Expr target, Expr source, List<Statement> body, List<Statement> otherwise, int line)
      implements Statement {}

  record While(Expr condition, List<Statement> body, List<Statement> otherwise, int line)
      implements Statement {}

  record Try(
      List<Statement> body,
      List<Handler> handlers,
      List<Statement> otherwise,
      List<Statement> always,
      int line)
      implements Statement {}

  record Handler(List<String> exceptions, @Nullable String name, List<Statement> body) {}

  record Jump(Flow flow, Expr value, int line) implements Statement {}

  /** Where execution goes after a statement. */
  enum Flow {
    NEXT,
    BREAK,
    CONTINUE,
    RETURN
  }

  record Raise(String exception, Expr message, int line) implements Statement {}

  record Delete(Expr target, int line) implements Statement {}

  record Global(List<String> names, int line) implements Statement {}

  /** Each name to bind, with the dotted path of what it stands for. */
  record Import(Map<String, String> names, int line) implements Statement {}
}
