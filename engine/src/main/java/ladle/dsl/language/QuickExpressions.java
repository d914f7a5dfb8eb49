package ladle.dsl.language;

import static ladle.dsl.language.Tokens.NAME;
import static ladle.dsl.language.Tokens.NUMBER;
import static ladle.dsl.language.Tokens.TEXT;
import static ladle.dsl.language.Tokens.TEXT_BEFORE_VALUE;
import static ladle.dsl.language.Tokens.require;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import ladle.dsl.language.Node.Dot;
import ladle.dsl.language.Node.Position;
import ladle.dsl.language.Tokens.Token;
import org.jspecify.annotations.Nullable;

/**
 * The expressions of {@link QuickParser}. As in Groovy, a whole expression is placed at its start,
 * and a link inside a chain such as {@code a.b(c).d} at its own first token.
 */
@SuppressWarnings("ReferenceEquality") // It asks whether a node is the very one just made.
final class QuickExpressions {
  private static final int COMPARISON = 8;
  private static final int SUM = 10;

  private final Tokens tokens;
  private final QuickParser statements;
  private @Nullable Node lastInParentheses;
  private Position lastOperator = Position.NONE;

  QuickExpressions(Tokens tokens, QuickParser statements) {
    this.tokens = tokens;
    this.statements = statements;
  }

  /** An expression where it may be an assignment, or a call without parentheses. */
  Node command() {
    Position at = tokens.at();
    Node head = expression();
    boolean isName = head instanceof Node.Variable || head instanceof Node.Property;
    if (tokens.is("=")
        || tokens.is("+=")
        || tokens.is("-=")
        || tokens.is("*=")
        || tokens.is("?=")) {
      boolean isItem = head instanceof Node.Binary item && item.operator().equals("[");
      require((isName || isItem) && head != lastInParentheses);
      String operator = tokens.take().kind();
      tokens.skipNewline();
      return new Node.Assignment(at, operator, head, command(), false);
    } else if (!startsArgument()) {
      return head;
    }
    require(head != lastInParentheses && !QuickParser.isCapitalized(lastName(head)));
    Node chain = isName ? called(head, at, arguments()) : head;
    while (tokens.is(NAME)) {
      require(chain instanceof Node.Invocation);
      Token name = tokens.take();
      Node link = new Node.Property(name.at(), chain, Dot.PLAIN, constant(name));
      chain =
          startsArgument() ? called(link, name.at(), arguments()) : moved(path(link), name.at());
    }
    return moved(chain, at);
  }

  static String lastName(Node node) {
    if (node instanceof Node.Property property) {
      return Node.wordOf(property.name());
    }
    return node instanceof Node.Variable variable ? variable.name() : "";
  }

  private boolean startsArgument() {
    return switch (tokens.kind(0)) {
      case NAME, NUMBER, TEXT, TEXT_BEFORE_VALUE, "true", "false", "null", "!", "~" -> true;
      default -> tokens.peek(0).isWord() && tokens.kind(1).equals(":");
    };
  }

  Node expression() {
    Position at = tokens.at();
    Node condition = binary(1);
    String kind = tokens.kindAfterNewline();
    if (!kind.equals("?") && !kind.equals("?:")) {
      return condition;
    }
    operator();
    Node then = branch();
    if (kind.equals("?:")) {
      return new Node.Binary(at, kind, condition, then);
    }
    require(operator().kind().equals(":"));
    return new Node.Ternary(at, condition, then, branch());
  }

  /** Groovy places some operations in a branch at their operator. */
  private Node branch() {
    Node branch = expression();
    if (branch instanceof Node.Binary binary && branch != lastInParentheses) {
      int level = level(binary.operator());
      if (level >= COMPARISON || (level >= 3 && level <= 5)) {
        return moved(branch, lastOperator);
      }
    }
    return branch;
  }

  private Token operator() {
    tokens.skipNewline();
    Token operator = tokens.take();
    tokens.skipNewline();
    return operator;
  }

  private static int level(String operator) {
    return switch (operator) {
      case "||" -> 1;
      case "&&" -> 2;
      case "|" -> 3;
      case "^" -> 4;
      case "&" -> 5;
      case "=~", "==~" -> 6;
      case "==", "!=", "<=>" -> 7;
      case "<", "<=", ">", ">=", "in", "!in", "as", "instanceof", "!instanceof" -> COMPARISON;
      case "<<", "..", "..<" -> 9;
      case "+", "-" -> SUM;
      case "*", "/", "%" -> 11;
      default -> 0;
    };
  }

  private Node binary(int lowest) {
    Position at = tokens.at();
    Node left = unary();
    while (true) {
      String kind = tokens.kindAfterNewline();
      int level = level(kind);
      if (level < lowest
          || (level == SUM && tokens.is(Tokens.NEWLINE))
          || tokens.kind(1).equals(":")) {
        return left;
      }
      Position operator = operator().at();
      require(!kind.equals("<") || !mayCloseGenerics());
      left =
          switch (kind) {
            case "as" -> new Node.Cast(at, left, type());
            case "instanceof", "!instanceof" ->
                new Node.TypeTest(at, left, type(), kind.startsWith("!"));
            case "..", "..<" ->
                new Node.Range(at, left, binary(level + 1), false, kind.endsWith("<"));
            default -> new Node.Binary(at, kind, left, binary(level + 1));
          };
      lastOperator = operator;
    }
  }

  private boolean mayCloseGenerics() {
    int ahead = 0;
    while (tokens.peek(ahead).isWord() || ".,?[]<\n".contains(tokens.kind(ahead))) {
      ahead++;
    }
    return tokens.kind(ahead).startsWith(">");
  }

  private String type() {
    require(statements.isType() && !tokens.is("def"));
    String type = tokens.take().text();
    require(!tokens.peek(0).isWord() && !".[<".contains(tokens.kind(0)));
    return type;
  }

  private Node unary() {
    Position at = tokens.at();
    if (tokens.is("!") || tokens.is("~") || tokens.is("-")) {
      char operator = tokens.take().kind().charAt(0);
      String digits = tokens.is(NUMBER) ? tokens.peek(0).text() : null;
      Node operand = unary();
      if (operator != '-' || !(operand instanceof Node.Constant)) {
        return new Node.Unary(at, operator, operand);
      }
      require(digits != null);
      return new Node.Constant(at, number("-" + digits));
    }
    Node first = primary();
    Node operand = path(first);
    if (tokens.is("++") || tokens.is("--")) {
      return new Node.Increment(at, tokens.take().kind(), operand, true);
    }
    return operand == first ? first : moved(operand, at);
  }

  private Node path(Node first) {
    Node path = first;
    while (true) {
      Position at = tokens.at();
      String kind = tokens.kindAfterNewline();
      boolean sameLine = !tokens.is(Tokens.NEWLINE);
      if (kind.equals(".") || kind.equals("?.") || kind.equals("*.")) {
        operator();
        Dot dot = kind.equals("?.") ? Dot.SAFE : (kind.equals(".") ? Dot.PLAIN : Dot.SPREAD);
        require(!tokens.is("new"));
        path =
            new Node.Property(
                at, path, dot, tokens.peek(0).isWord() ? constant(tokens.take()) : text());
      } else if (kind.equals("{")) {
        require(path != lastInParentheses);
        tokens.skipNewline();
        path = withClosure(path, at, statements.closure());
      } else if (sameLine && tokens.skip("(")) {
        require(path != lastInParentheses);
        path = called(path, at, tokens.is(")") ? List.of() : arguments());
        tokens.take(")");
      } else if (sameLine && (tokens.skip("[") || tokens.skip("?["))) {
        path = new Node.Binary(at, kind, path, expression());
        tokens.take("]");
      } else {
        return path;
      }
    }
  }

  private static Node called(Node name, Position at, List<Node> arguments) {
    if (name instanceof Node.Variable word) {
      return new Node.Invocation(at, null, Dot.PLAIN, word, arguments);
    } else if (name instanceof Node.Property property && property.name() instanceof Node.Constant) {
      var method = new Node.Variable(property.name().at(), Node.wordOf(property.name()));
      return new Node.Invocation(at, property.receiver(), property.dot(), method, arguments);
    }
    throw new Tokens.Unsure();
  }

  private static Node withClosure(Node head, Position at, Node closure) {
    if (!(head instanceof Node.Invocation call)) {
      return called(head, at, List.of(closure));
    }
    List<Node> arguments = new ArrayList<>(call.arguments());
    arguments.add(closure);
    return new Node.Invocation(
        at, call.receiver(), call.dot(), call.method(), List.copyOf(arguments));
  }

  /** The named ones come first, as one map. */
  private List<Node> arguments() {
    Position at = tokens.at();
    List<Node> plain = new ArrayList<>();
    List<Node.Entry> named = new ArrayList<>();
    elements(")", plain, named);
    if (!named.isEmpty()) {
      List<String> keys = new ArrayList<>();
      for (Node.Entry entry : named) {
        String key = spelling(entry.key() == null ? entry.value() : entry.key());
        require(!keys.contains(key));
        keys.add(key);
      }
      plain.add(0, new Node.MapOf(at, List.copyOf(named)));
    }
    return List.copyOf(plain);
  }

  /** The same for keys that Groovy refuses as duplicates. */
  private static String spelling(Node key) {
    if (!(key instanceof Node.Template template)) {
      return Node.wordOf(key);
    }
    StringBuilder text = new StringBuilder(template.texts().get(0));
    for (int i = 0; i < template.values().size(); i++) {
      text.append('$')
          .append(lastName(template.values().get(i)))
          .append(template.texts().get(i + 1));
    }
    return text.toString();
  }

  private void elements(String closer, List<Node> plain, List<Node.Entry> named) {
    do {
      tokens.skipNewline();
      Position at = tokens.at();
      if (tokens.skip("*")) {
        if (tokens.is(":")) {
          named.add(entry(at, null));
        } else {
          plain.add(new Node.Spread(at, expression()));
        }
      } else if (tokens.peek(0).isWord() && tokens.kind(1).equals(":")) {
        named.add(entry(at, constant(tokens.take())));
      } else {
        boolean isLiteral = tokens.kind(1).equals(":");
        Node value = expression();
        if (tokens.is(":")) {
          require(isLiteral || value instanceof Node.Template || value == lastInParentheses);
          named.add(entry(at, value));
        } else {
          plain.add(value);
        }
      }
    } while (tokens.skip(",") && !tokens.is(closer));
  }

  private Node.Entry entry(Position at, @Nullable Node key) {
    tokens.take(":");
    tokens.skipNewline();
    return new Node.Entry(at, key, expression());
  }

  private static Node constant(Token token) {
    return new Node.Constant(token.at(), token.text());
  }

  private static Object number(String text) {
    return text.contains(".") ? new BigDecimal(text) : Integer.valueOf(text);
  }

  private Node primary() {
    Position at = tokens.at();
    return switch (tokens.kind(0)) {
      case NAME -> new Node.Variable(at, tokens.take().text());
      case NUMBER -> new Node.Constant(at, number(tokens.take().text()));
      case "true", "false" -> new Node.Constant(at, Boolean.valueOf(tokens.take().text()));
      case "null" -> new Node.Constant(tokens.take().at(), null);
      case "{" -> statements.closure();
      case "[" -> listOrMap();
      case "(" -> parentheses();
      default -> text();
    };
  }

  private Node listOrMap() {
    Position at = tokens.take().at();
    List<Node> items = new ArrayList<>();
    List<Node.Entry> entries = new ArrayList<>();
    boolean isEmptyMap = tokens.skip(":");
    if (!isEmptyMap && !tokens.is("]")) {
      elements("]", items, entries);
    }
    tokens.take("]");
    require(items.isEmpty() || entries.isEmpty());
    return isEmptyMap || !entries.isEmpty()
        ? new Node.MapOf(at, List.copyOf(entries))
        : new Node.ListOf(at, List.copyOf(items));
  }

  private Node parentheses() {
    Position at = tokens.take().at();
    Node inside = moved(expression(), at);
    tokens.take(")");
    // Before an operand, a name in parentheses is a cast.
    boolean operandFollows =
        startsArgument() || tokens.peek(0).isWord() || "([{++--".contains(tokens.kind(0));
    require(!operandFollows || lastName(inside).isEmpty());
    lastInParentheses = inside;
    return inside;
  }

  private Node text() {
    if (!tokens.is(TEXT_BEFORE_VALUE)) {
      return constant(tokens.take(TEXT));
    }
    Position at = tokens.at();
    List<String> texts = new ArrayList<>();
    List<Node> values = new ArrayList<>();
    while (tokens.is(TEXT_BEFORE_VALUE)) {
      texts.add(tokens.take().text());
      if (tokens.skip("{")) {
        require(!tokens.is("{"));
        values.add(expression());
        tokens.take("}");
      } else {
        Token first = tokens.take();
        Node value = new Node.Variable(first.at(), first.text());
        while (tokens.is(NAME)) {
          value = new Node.Property(tokens.at(), value, Dot.PLAIN, constant(tokens.take()));
        }
        values.add(moved(value, first.at()));
      }
    }
    texts.add(tokens.take(TEXT).text());
    return new Node.Template(at, List.copyOf(texts), List.copyOf(values));
  }

  private static Node moved(Node node, Position at) {
    if (node instanceof Node.Invocation n) {
      return new Node.Invocation(at, n.receiver(), n.dot(), n.method(), n.arguments());
    } else if (node instanceof Node.Property n) {
      return new Node.Property(at, n.receiver(), n.dot(), n.name());
    } else if (node instanceof Node.Binary n) {
      return new Node.Binary(at, n.operator(), n.left(), n.right());
    } else if (node instanceof Node.Variable n) {
      return new Node.Variable(at, n.name());
    } else if (node instanceof Node.Ternary n) {
      return new Node.Ternary(at, n.condition(), n.then(), n.otherwise());
    } else if (node instanceof Node.Unary n) {
      return new Node.Unary(at, n.operator(), n.operand());
    } else if (node instanceof Node.Range n) {
      return new Node.Range(at, n.from(), n.to(), n.openLeft(), n.openRight());
    } else if (node instanceof Node.TypeTest n) {
      return new Node.TypeTest(at, n.value(), n.type(), n.negated());
    } else if (node instanceof Node.Cast n) {
      return new Node.Cast(at, n.value(), n.type());
    } else if (node instanceof Node.Template n) {
      return new Node.Template(at, n.texts(), n.values());
    } else if (node instanceof Node.Constant n) {
      return new Node.Constant(at, n.value());
    } else if (node instanceof Node.ListOf n) {
      return new Node.ListOf(at, n.items());
    }
    throw new Tokens.Unsure();
  }
}
