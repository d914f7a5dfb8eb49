package ladle.dsl.language;

import static ladle.dsl.language.Tokens.NAME;
import static ladle.dsl.language.Tokens.require;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import ladle.dsl.language.Node.Position;
import ladle.dsl.language.Tokens.Token;
import org.jspecify.annotations.Nullable;

/**
 * Reads everyday Groovy without the second that Groovy's parser takes to start. It gives exactly
 * {@link GroovyParser}'s tree, or declines: it accepts no mistake, and words none.
 */
final class QuickParser {
  private static final Set<String> ENDS_OF_PARAMETERS =
      Set.of("->", Tokens.NEWLINE, Tokens.END, ";", "{", "}");

  private static final List<Node> NO_STATEMENTS = List.of(Node.NOTHING);

  private final Tokens tokens;
  private final QuickExpressions expressions;
  private int loops;
  private int switches;

  private QuickParser(Tokens tokens) {
    this.tokens = tokens;
    this.expressions = new QuickExpressions(tokens, this);
  }

  /** The script's methods, then its statements; or null if it declines. */
  static @Nullable List<Node> parse(String text) {
    try {
      return new QuickParser(QuickLexer.read(text)).script();
    } catch (Tokens.Unsure declined) {
      return null;
    }
  }

  private List<Node> script() {
    List<Node> all = new ArrayList<>();
    int methods = 0;
    do {
      if ((isType() || tokens.is("void")) && isName(1) && tokens.kind(2).equals("(")) {
        all.add(methods++, method());
      } else {
        all.add(statement());
      }
      require(tokens.skipSeparators() || tokens.is(Tokens.END));
    } while (!tokens.is(Tokens.END));
    return List.copyOf(all);
  }

  private boolean isName(int ahead) {
    return tokens.kind(ahead).equals(NAME);
  }

  static boolean isCapitalized(String name) {
    return !name.isEmpty() && Character.isUpperCase(name.charAt(0));
  }

  boolean isType() {
    return switch (tokens.kind(0)) {
      case "def", "int", "long", "double", "boolean" -> true;
      case NAME -> isCapitalized(tokens.peek(0).text());
      default -> false;
    };
  }

  /** A name, after the type that it may have. */
  private Token typedName() {
    if (isType() && isName(1)) {
      tokens.take();
    }
    return tokens.take(NAME);
  }

  private Node method() {
    Position at = tokens.take().at();
    String name = tokens.take().text();
    tokens.take("(");
    List<Node.Parameter> parameters = parameters(")");
    tokens.skipNewline();
    return new Node.Method(at, name, new Node.Closure(at, parameters, false, block()));
  }

  private List<Node.Parameter> parameters(String closer) {
    List<Node.Parameter> parameters = new ArrayList<>();
    while (!tokens.skip(closer)) {
      require(parameters.isEmpty() || tokens.skip(","));
      boolean takesRest = isType() && !tokens.is("def") && tokens.kind(1).equals("...");
      if (takesRest) {
        tokens.take();
        tokens.take();
      }
      String name = (takesRest ? tokens.take(NAME) : typedName()).text();
      require(!takesRest || tokens.is(closer));
      for (Node.Parameter earlier : parameters) {
        require(!earlier.name().equals(name));
      }
      Node initial = tokens.skip("=") ? expressions.expression() : null;
      parameters.add(new Node.Parameter(name, initial, takesRest));
    }
    return List.copyOf(parameters);
  }

  Node closure() {
    Position at = tokens.take("{").at();
    tokens.skipNewline();
    boolean takesIt = !hasArrowOnThisLine();
    List<Node.Parameter> parameters = takesIt ? List.of() : parameters("->");
    tokens.skipSeparators();
    Position start = takesIt && tokens.is("}") ? at : tokens.at();
    Node body = new Node.Sequence(start, statements());
    tokens.take("}");
    return new Node.Closure(at, parameters, takesIt, body);
  }

  private boolean hasArrowOnThisLine() {
    int ahead = 0;
    while (!ENDS_OF_PARAMETERS.contains(tokens.kind(ahead))) {
      ahead++;
    }
    return tokens.kind(ahead).equals("->");
  }

  private Node block() {
    Position at = tokens.take("{").at();
    tokens.skipSeparators();
    Node block = new Node.Sequence(at, statements());
    tokens.take("}");
    return block;
  }

  private List<Node> statements() {
    List<Node> statements = new ArrayList<>();
    while (!tokens.is("}") && !tokens.is("case") && !tokens.is("default")) {
      statements.add(statement());
      require(tokens.skipSeparators() || tokens.is("}"));
    }
    return List.copyOf(statements);
  }

  private Node statement() {
    Position at = tokens.at();
    return switch (tokens.kind(0)) {
      case "if" -> choice(at);
      case "for" -> forLoop(at);
      case "while" -> {
        Node condition = condition();
        yield new Node.Loop(
            at, List.of(), Node.NOTHING, condition, Node.NOTHING, loopBody(), false);
      }
      case "switch" -> switchOver(at);
      case "return" -> {
        tokens.take();
        yield new Node.Return(at, isStatementEnd() ? Node.NOTHING : expressions.expression());
      }
      case "break", "continue" -> {
        boolean breaks = tokens.take().kind().equals("break");
        require(loops > 0 || (breaks && switches > 0));
        yield new Node.Jump(at, breaks, null);
      }
      case "{" -> throw new Tokens.Unsure();
      default -> declarationOrExpression(at);
    };
  }

  private boolean isStatementEnd() {
    return switch (tokens.kind(0)) {
      case Tokens.NEWLINE, Tokens.END, ";", "}", "else" -> true;
      default -> false;
    };
  }

  private Node declarationOrExpression(Position at) {
    if (isType() && isName(1)) {
      boolean untyped = tokens.take().kind().equals("def");
      Token name = tokens.take();
      Node target = new Node.Variable(name.at(), name.text());
      boolean bare = untyped && isStatementEnd() && !isCapitalized(name.text());
      return new Node.Assignment(at, "=", target, bare ? Node.NOTHING : assigned(), true);
    }
    boolean declares = tokens.skip("def");
    if (declares || (tokens.is("(") && isName(1) && tokens.kind(2).equals(","))) {
      Position opener = tokens.take("(").at();
      List<Node> targets = new ArrayList<>();
      do {
        targets.add(new Node.Variable(tokens.at(), tokens.take(NAME).text()));
      } while (tokens.skip(","));
      tokens.take(")");
      Node several = new Node.Targets(opener, List.copyOf(targets));
      return new Node.Assignment(at, "=", several, assigned(), declares);
    }
    Node statement = expressions.command();
    // Alone on its line, it could be the type of a method on the next.
    require(!isCapitalized(QuickExpressions.lastName(statement)));
    return statement;
  }

  private Node assigned() {
    tokens.take("=");
    tokens.skipNewline();
    return expressions.command();
  }

  /** A keyword, and the expression in its parentheses. */
  private Node condition() {
    tokens.take();
    tokens.take("(");
    Node condition = expressions.expression();
    tokens.take(")");
    return condition;
  }

  private Node body() {
    tokens.skipNewline();
    return tokens.is("{") ? block() : statement();
  }

  private Node loopBody() {
    loops++;
    Node body = body();
    loops--;
    return body;
  }

  private Node choice(Position at) {
    Node condition = condition();
    Node then = body();
    if (tokens.is(";") && tokens.kind(1).equals("else")) {
      tokens.take();
    }
    if (!tokens.kindAfterNewline().equals("else")) {
      return new Node.If(at, condition, then, Node.NOTHING);
    }
    tokens.skipNewline();
    tokens.take();
    return new Node.If(at, condition, then, body());
  }

  private Node forLoop(Position at) {
    tokens.take();
    tokens.take("(");
    if (isType() && isName(1) && tokens.kind(2).equals("=")) {
      Node start = declarationOrExpression(tokens.at());
      tokens.take(";");
      Node condition = expressions.expression();
      tokens.take(";");
      Node step = expressions.expression();
      tokens.take(")");
      return new Node.Loop(at, List.of(), start, condition, step, loopBody(), false);
    }
    String variable = typedName().text();
    require(tokens.skip("in") || tokens.skip(":"));
    Node items = expressions.expression();
    tokens.take(")");
    return new Node.ForIn(at, List.of(), null, variable, items, loopBody());
  }

  private Node switchOver(Position at) {
    switches++;
    Node subject = condition();
    tokens.skipNewline();
    tokens.take("{");
    tokens.skipNewline();
    List<Node.Case> cases = new ArrayList<>();
    while (tokens.skip("case")) {
      cases.add(new Node.Case(expressions.expression(), branch()));
    }
    List<Node> otherwise = tokens.skip("default") ? branch() : NO_STATEMENTS;
    tokens.take("}");
    switches--;
    return new Node.Switch(at, subject, List.copyOf(cases), otherwise);
  }

  private List<Node> branch() {
    tokens.take(":");
    tokens.skipNewline();
    require(!tokens.is("}"));
    List<Node> statements = statements();
    return statements.isEmpty() ? NO_STATEMENTS : statements;
  }
}
