package ladle.easyconfig.python;

import java.util.ArrayList;
import java.util.List;
import ladle.easyconfig.python.Expr.Operation;
import ladle.easyconfig.python.Py.Seq;
import ladle.easyconfig.python.Token.Kind;

/** Parses expressions by precedence climbing. */
final class ExpressionParser {
  static final Expr NONE = new Expr.Constant(Py.none());

  private static final int OR = 1;
  private static final int AND = 2;
  private static final int NOT = 3;
  private static final int COMPARISON = 4;
  private static final int BIT_OR = 5;
  private static final int UNARY = 11;

  private final Tokens tokens;
  private final Budget budget;

  ExpressionParser(Tokens tokens, Budget budget) {
    this.tokens = tokens;
    this.budget = budget;
  }

  /** An expression, or several that make a tuple without parentheses. */
  Expr expressions() {
    return bareTuple(false);
  }

  /** What stands between {@code for} and {@code in}. */
  Expr loopTarget() {
    return bareTuple(true);
  }

  private Expr bareTuple(boolean target) {
    List<Expr> items = new ArrayList<>();
    do {
      items.add(target && !tokens.peek().is("*") ? binary(BIT_OR) : item());
      if (!tokens.accept(",")) {
        if (items.size() == 1) {
          return items.get(0);
        }
        break;
      }
    } while (startsExpression(tokens.peek()));
    return new Expr.Sequence(Seq.Kind.TUPLE, items);
  }

  static boolean startsExpression(Token token) {
    if (token.kind() != Kind.SYMBOL) {
      return token.kind() == Kind.NAME || token.kind() == Kind.NUMBER || token.isString();
    }
    return switch (token.text()) {
      case "(", "[", "{", "-", "+", "~", "*", "not", "lambda", "None", "True", "False" -> true;
      default -> false;
    };
  }

  private Expr item() {
    return tokens.accept("*") ? new Expr.Starred(binary(BIT_OR)) : expression();
  }

  Expr expression() {
    Token first = tokens.peek();
    if (tokens.accept("lambda")) {
      budget.enter();
      List<Expr.Parameter> parameters = parameters(":");
      Statement body = new Statement.Jump(Statement.Flow.RETURN, expression(), first.line());
      budget.leave();
      return new Expr.Lambda("lambda", parameters, List.of(body));
    }
    Expr value = binary(OR);
    budget.enter();
    if (tokens.accept("if")) {
      Expr condition = binary(OR);
      tokens.expect("else");
      value = new Expr.Conditional(condition, value, expression());
    } else if (value instanceof Expr.Name name && tokens.accept(":=")) {
      value = new Expr.Walrus(name.name(), expression(), first.line());
    }
    budget.leave();
    return value;
  }

  /** A function's parameters, up to and including {@code end}. */
  List<Expr.Parameter> parameters(String end) {
    List<Expr.Parameter> parameters = new ArrayList<>();
    while (!tokens.accept(end)) {
      int stars = tokens.accept("**") ? 2 : tokens.accept("*") ? 1 : 0;
      String name = tokens.name();
      if (end.equals(")") && tokens.accept(":")) {
        expression(); // A type annotation has no effect.
      }
      parameters.add(new Expr.Parameter(name, stars, tokens.accept("=") ? expression() : null));
      separator(end);
    }
    return parameters;
  }

  private Expr binary(int lowest) {
    budget.enter();
    Expr left = unary(lowest);
    for (int level = precedence(); level >= lowest; level = precedence()) {
      List<Operation> rest = new ArrayList<>();
      while (precedence() == level) {
        int line = tokens.peek().line();
        rest.add(new Operation(operator(), binary(level + 1), line));
      }
      left = level == COMPARISON ? new Expr.Comparison(left, rest) : new Expr.Chain(left, rest);
    }
    budget.leave();
    return left;
  }

  private int precedence() {
    Token token = tokens.peek();
    if (token.kind() != Kind.SYMBOL) {
      return 0;
    }
    return switch (token.text()) {
      case "or" -> OR;
      case "and" -> AND;
      case "==", "!=", "<", "<=", ">", ">=", "in", "is", "not" -> COMPARISON;
      case "|" -> BIT_OR;
      case "^" -> BIT_OR + 1;
      case "&" -> BIT_OR + 2;
      case "<<", ">>" -> BIT_OR + 3;
      case "+", "-" -> BIT_OR + 4;
      case "*", "/", "//", "%" -> BIT_OR + 5;
      default -> 0;
    };
  }

  private String operator() {
    String operator = tokens.next().text();
    if (operator.equals("not")) {
      tokens.expect("in");
      return "not in";
    }
    return operator.equals("is") && tokens.accept("not") ? "is not" : operator;
  }

  private Expr unary(int lowest) {
    Token token = tokens.peek();
    if (token.kind() == Kind.SYMBOL) {
      if (lowest <= NOT && tokens.accept("not")) {
        return new Expr.Unary("not", binary(NOT), token.line());
      }
      if (tokens.accept("-") || tokens.accept("+") || tokens.accept("~")) {
        return new Expr.Unary(token.text(), binary(UNARY), token.line());
      }
    }
    Expr base = trailers(atom());
    if (tokens.accept("**")) {
      return new Expr.Chain(base, List.of(new Operation("**", binary(UNARY), token.line())));
    }
    return base;
  }

  private Expr trailers(Expr atom) {
    Expr owner = atom;
    while (true) {
      int line = tokens.peek().line();
      if (tokens.accept(".")) {
        owner = new Expr.Attribute(owner, tokens.name(), line);
      } else if (tokens.accept("(")) {
        owner = call(owner, line);
      } else if (tokens.accept("[")) {
        owner = subscript(owner, line);
        tokens.expect("]");
      } else {
        return owner;
      }
    }
  }

  private Expr subscript(Expr owner, int line) {
    Expr from = tokens.peek().is(":") ? NONE : expressions();
    if (!tokens.accept(":")) {
      return new Expr.Index(owner, from, line);
    }
    Expr to = startsExpression(tokens.peek()) ? expression() : NONE;
    Expr step = tokens.accept(":") && startsExpression(tokens.peek()) ? expression() : NONE;
    return new Expr.Slice(owner, from, to, step, line);
  }

  private Expr call(Expr function, int line) {
    List<Expr> positional = new ArrayList<>();
    List<Expr.Entry> keywords = new ArrayList<>();
    while (!tokens.accept(")")) {
      if (tokens.accept("**")) {
        keywords.add(new Expr.Entry(null, expression()));
      } else if (tokens.afterNext().is("=")) {
        Expr name = new Expr.Constant(Py.of(tokens.name()));
        tokens.next();
        keywords.add(new Expr.Entry(name, expression()));
      } else {
        Expr argument = item();
        positional.add(tokens.peek().is("for") ? comprehension("list", argument) : argument);
      }
      separator(")");
    }
    return new Expr.Call(function, positional, new Expr.Dictionary(keywords), line);
  }

  private Expr atom() {
    Token token = tokens.peek();
    if (token.isString()) {
      return strings();
    }
    if (tokens.accept(Kind.NAME)) {
      return new Expr.Name(token.text(), token.line());
    }
    if (tokens.accept(Kind.NUMBER)) {
      return new Expr.Constant(Literals.number(token));
    }
    if (tokens.accept("(")) {
      return sequence(Seq.Kind.TUPLE, ")");
    }
    if (tokens.accept("[")) {
      return sequence(Seq.Kind.LIST, "]");
    }
    if (tokens.accept("{")) {
      return braces();
    }
    if (tokens.accept("True") || tokens.accept("False")) {
      return new Expr.Constant(Py.of(token.is("True")));
    }
    if (tokens.accept("None")) {
      return NONE;
    }
    if (token.is("yield") || token.is("await")) {
      throw PythonError.unsupported(token.describe()).at(token.line());
    }
    throw tokens.expected("a value");
  }

  private Expr strings() {
    if (tokens.peek().kind() == Kind.STRING && !tokens.afterNext().isString()) {
      return new Expr.Constant(Py.of(tokens.next().text()));
    }
    List<Expr> parts = new ArrayList<>();
    while (tokens.peek().isString()) {
      Token token = tokens.next();
      parts.add(
          token.kind() == Kind.STRING
              ? new Expr.Constant(Py.of(token.text()))
              : FormatStrings.parse(token, budget));
    }
    return new Expr.Joined(parts);
  }

  private Expr sequence(Seq.Kind kind, String end) {
    if (tokens.accept(end)) {
      return new Expr.Sequence(kind, List.of());
    }
    Expr first = item();
    if (kind == Seq.Kind.TUPLE && tokens.accept(end)) {
      return first;
    }
    return restOfSequence(kind, first, end);
  }

  private Expr restOfSequence(Seq.Kind kind, Expr first, String end) {
    if (tokens.peek().is("for")) {
      Expr comprehension = comprehension(kind == Seq.Kind.SET ? "set" : "list", first);
      tokens.expect(end);
      return comprehension;
    }
    List<Expr> items = new ArrayList<>();
    items.add(first);
    for (separator(end); !tokens.accept(end); separator(end)) {
      items.add(item());
    }
    return new Expr.Sequence(kind, items);
  }

  private Expr braces() {
    List<Expr.Entry> entries = new ArrayList<>();
    for (; !tokens.accept("}"); separator("}")) {
      if (tokens.accept("**")) {
        entries.add(new Expr.Entry(null, binary(BIT_OR)));
        continue;
      }
      Expr key = item();
      if (entries.isEmpty() && !tokens.peek().is(":")) {
        return restOfSequence(Seq.Kind.SET, key, "}");
      }
      tokens.expect(":");
      Expr value = expression();
      if (entries.isEmpty() && tokens.peek().is("for")) {
        Expr pairs = comprehension("dict", new Expr.Sequence(Seq.Kind.TUPLE, List.of(key, value)));
        tokens.expect("}");
        return pairs;
      }
      entries.add(new Expr.Entry(key, value));
    }
    return new Expr.Dictionary(entries);
  }

  private Expr comprehension(String type, Expr item) {
    List<Expr.Clause> clauses = new ArrayList<>();
    while (true) {
      if (tokens.accept("for")) {
        Expr target = loopTarget();
        tokens.expect("in");
        clauses.add(new Expr.Clause(target, binary(OR)));
      } else if (tokens.accept("if")) {
        clauses.add(new Expr.Clause(null, binary(OR)));
      } else {
        return new Expr.Comprehension(type, item, clauses);
      }
    }
  }

  private void separator(String end) {
    if (!tokens.accept(",") && !tokens.peek().is(end)) {
      throw tokens.expected("',' or '" + end + "'");
    }
  }
}
