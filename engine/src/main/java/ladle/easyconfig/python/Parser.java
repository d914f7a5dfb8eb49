package ladle.easyconfig.python;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import ladle.easyconfig.python.Statement.Flow;
import ladle.easyconfig.python.Token.Kind;

/** Parses statements and blocks. */
final class Parser {
  private final Tokens tokens;
  private final ExpressionParser expressions;
  private final Budget budget;

  private Parser(Tokens tokens, Budget budget) {
    this.tokens = tokens;
    this.expressions = new ExpressionParser(tokens, budget);
    this.budget = budget;
  }

  static List<Statement> parse(String text, Budget budget) {
    Tokens tokens = new Tokens(Lexer.tokens(text, 1));
    try {
      return new Parser(tokens, budget).statementsUntil(Kind.END);
    } catch (PythonError e) {
      throw e.at(tokens.peek().line());
    }
  }

  private List<Statement> statementsUntil(Kind end) {
    List<Statement> statements = new ArrayList<>();
    while (!tokens.accept(end)) {
      Token first = tokens.peek();
      if (first.kind() == Kind.INDENT) {
        throw PythonError.fatal("this line is indented, but no block starts before it");
      }
      switch (first.kind() == Kind.SYMBOL ? first.text() : "") {
        case "if" -> statements.add(conditional());
        case "for" -> statements.add(forLoop());
        case "while" -> statements.add(whileLoop());
        case "try" -> statements.add(attempt());
        case "def" -> statements.add(definition());
        case "class", "with", "async", "nonlocal", "@" ->
            throw PythonError.unsupported(first.describe());
        default -> simpleLine(statements);
      }
    }
    return statements;
  }

  private List<Statement> block() {
    tokens.expect(":");
    if (!tokens.accept(Kind.NEWLINE)) {
      List<Statement> statements = new ArrayList<>();
      simpleLine(statements);
      return statements;
    }
    if (!tokens.accept(Kind.INDENT)) {
      throw tokens.expected("an indented block");
    }
    budget.enter();
    List<Statement> statements = statementsUntil(Kind.DEDENT);
    budget.leave();
    return statements;
  }

  private List<Statement> optionalBlock(String keyword) {
    return tokens.accept(keyword) ? block() : List.of();
  }

  private Statement conditional() {
    int line = tokens.next().line();
    Expr condition = expressions.expression();
    List<Statement> then = block();
    budget.enter();
    List<Statement> otherwise =
        tokens.peek().is("elif") ? List.of(conditional()) : optionalBlock("else");
    budget.leave();
    return new Statement.If(condition, then, otherwise, line);
  }

  private Statement forLoop() {
    int line = tokens.next().line();
    Expr target = expressions.loopTarget();
    tokens.expect("in");
    return new Statement.For(
        target, expressions.expressions(), block(), optionalBlock("else"), line);
  }

  private Statement whileLoop() {
    int line = tokens.next().line();
    return new Statement.While(expressions.expression(), block(), optionalBlock("else"), line);
  }

  private Statement attempt() {
    int line = tokens.next().line();
    List<Statement> body = block();
    List<Statement.Handler> handlers = new ArrayList<>();
    while (tokens.accept("except")) {
      List<String> names = List.of("BaseException");
      if (!tokens.peek().is(":")) {
        boolean several = tokens.accept("(");
        names = names();
        if (several) {
          tokens.expect(")");
        }
      }
      handlers.add(
          new Statement.Handler(names, tokens.accept("as") ? tokens.name() : null, block()));
    }
    return new Statement.Try(body, handlers, optionalBlock("else"), optionalBlock("finally"), line);
  }

  private Statement definition() {
    int line = tokens.next().line();
    String name = tokens.name();
    tokens.expect("(");
    List<Expr.Parameter> parameters = expressions.parameters(")");
    if (tokens.accept("->")) {
      expressions.expression();
    }
    Expr function = new Expr.Lambda(name, parameters, block());
    return new Statement.Assign(List.of(new Expr.Name(name, line)), function, line);
  }

  private void simpleLine(List<Statement> statements) {
    do {
      statements.add(simple());
    } while (tokens.accept(";") && tokens.peek().kind() != Kind.NEWLINE);
    if (!tokens.accept(Kind.NEWLINE) && tokens.peek().kind() != Kind.END) {
      throw tokens.expected("the end of the line");
    }
  }

  private Statement simple() {
    Token first = tokens.peek();
    int line = first.line();
    if (ExpressionParser.startsExpression(first)) {
      return assignment(line);
    }
    return switch (tokens.next().text()) {
      case "pass" -> new Statement.Jump(Flow.NEXT, ExpressionParser.NONE, line);
      case "break" -> new Statement.Jump(Flow.BREAK, ExpressionParser.NONE, line);
      case "continue" -> new Statement.Jump(Flow.CONTINUE, ExpressionParser.NONE, line);
      case "return" -> new Statement.Jump(Flow.RETURN, optionalExpressions(), line);
      case "del" -> new Statement.Delete(expressions.expressions(), line);
      case "global" -> new Statement.Global(names(), line);
      case "import" -> imports("", line);
      case "from" -> importsFrom(line);
      case "raise" -> raise(line);
      case "assert" -> assertion(line);
      default ->
          throw PythonError.fatal("a statement cannot start with " + first.describe()).at(line);
    };
  }

  private Expr optionalExpressions() {
    return ExpressionParser.startsExpression(tokens.peek())
        ? expressions.expressions()
        : ExpressionParser.NONE;
  }

  private Statement assignment(int line) {
    Expr value = expressions.expressions();
    Token next = tokens.peek();
    if (next.kind() == Kind.SYMBOL && next.text().length() > 1 && next.text().endsWith("=")) {
      String operator = tokens.next().text().replace("=", "");
      return new Statement.Update(value, operator, expressions.expressions(), line);
    }
    if (tokens.accept(":")) {
      expressions.expression(); // A type annotation has no effect.
      if (!tokens.peek().is("=")) {
        throw PythonError.fatal("a parameter is set with '=', not with ':'").at(line);
      }
    }
    List<Expr> targets = new ArrayList<>(1);
    while (tokens.accept("=")) {
      targets.add(value);
      value = expressions.expressions();
    }
    return new Statement.Assign(targets, value, line);
  }

  private Statement raise(int line) {
    String exception = tokens.peek().kind() == Kind.NAME ? tokens.name() : "Exception";
    return new Statement.Raise(exception, optionalExpressions(), line);
  }

  private Statement assertion(int line) {
    Expr condition = expressions.expression();
    Expr message = tokens.accept(",") ? expressions.expression() : ExpressionParser.NONE;
    Statement failure = new Statement.Raise("AssertionError", message, line);
    return new Statement.If(condition, List.of(), List.of(failure), line);
  }

  private Statement importsFrom(int line) {
    String module = dottedName();
    tokens.expect("import");
    if (tokens.peek().is("*")) {
      throw PythonError.unsupported("'import *'");
    }
    boolean bracketed = tokens.accept("(");
    Statement statement = imports(module + ".", line);
    if (bracketed) {
      tokens.expect(")");
    }
    return statement;
  }

  private Statement imports(String prefix, int line) {
    Map<String, String> names = new LinkedHashMap<>();
    do {
      String path = dottedName();
      if (tokens.accept("as")) {
        names.put(tokens.name(), prefix + path);
      } else {
        String first = path.split("\\.", -1)[0];
        names.put(first, prefix + first);
      }
    } while (tokens.accept(",") && tokens.peek().kind() == Kind.NAME);
    return new Statement.Import(names, line);
  }

  private String dottedName() {
    StringBuilder name = new StringBuilder(tokens.name());
    while (tokens.accept(".")) {
      name.append('.').append(tokens.name());
    }
    return name.toString();
  }

  private List<String> names() {
    List<String> names = new ArrayList<>();
    do {
      names.add(tokens.name());
    } while (tokens.accept(","));
    return names;
  }
}
