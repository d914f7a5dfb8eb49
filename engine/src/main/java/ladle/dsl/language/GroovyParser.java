package ladle.dsl.language;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import ladle.dsl.language.Node.Dot;
import ladle.dsl.language.Node.Position;
import org.apache.groovy.parser.antlr4.AstBuilder;
import org.codehaus.groovy.ast.ASTNode;
import org.codehaus.groovy.ast.AnnotatedNode;
import org.codehaus.groovy.ast.AnnotationNode;
import org.codehaus.groovy.ast.ClassNode;
import org.codehaus.groovy.ast.ImportNode;
import org.codehaus.groovy.ast.MethodNode;
import org.codehaus.groovy.ast.ModuleNode;
import org.codehaus.groovy.ast.Parameter;
import org.codehaus.groovy.ast.expr.ArrayExpression;
import org.codehaus.groovy.ast.expr.AttributeExpression;
import org.codehaus.groovy.ast.expr.BinaryExpression;
import org.codehaus.groovy.ast.expr.BitwiseNegationExpression;
import org.codehaus.groovy.ast.expr.BooleanExpression;
import org.codehaus.groovy.ast.expr.CastExpression;
import org.codehaus.groovy.ast.expr.ClosureExpression;
import org.codehaus.groovy.ast.expr.ClosureListExpression;
import org.codehaus.groovy.ast.expr.ConstantExpression;
import org.codehaus.groovy.ast.expr.ConstructorCallExpression;
import org.codehaus.groovy.ast.expr.DeclarationExpression;
import org.codehaus.groovy.ast.expr.ElvisOperatorExpression;
import org.codehaus.groovy.ast.expr.EmptyExpression;
import org.codehaus.groovy.ast.expr.Expression;
import org.codehaus.groovy.ast.expr.GStringExpression;
import org.codehaus.groovy.ast.expr.ListExpression;
import org.codehaus.groovy.ast.expr.MapEntryExpression;
import org.codehaus.groovy.ast.expr.MapExpression;
import org.codehaus.groovy.ast.expr.MethodCallExpression;
import org.codehaus.groovy.ast.expr.MethodPointerExpression;
import org.codehaus.groovy.ast.expr.NotExpression;
import org.codehaus.groovy.ast.expr.PostfixExpression;
import org.codehaus.groovy.ast.expr.PrefixExpression;
import org.codehaus.groovy.ast.expr.PropertyExpression;
import org.codehaus.groovy.ast.expr.RangeExpression;
import org.codehaus.groovy.ast.expr.SpreadExpression;
import org.codehaus.groovy.ast.expr.SpreadMapExpression;
import org.codehaus.groovy.ast.expr.TernaryExpression;
import org.codehaus.groovy.ast.expr.TupleExpression;
import org.codehaus.groovy.ast.expr.UnaryMinusExpression;
import org.codehaus.groovy.ast.expr.UnaryPlusExpression;
import org.codehaus.groovy.ast.expr.VariableExpression;
import org.codehaus.groovy.ast.stmt.AssertStatement;
import org.codehaus.groovy.ast.stmt.BlockStatement;
import org.codehaus.groovy.ast.stmt.BreakStatement;
import org.codehaus.groovy.ast.stmt.ContinueStatement;
import org.codehaus.groovy.ast.stmt.DoWhileStatement;
import org.codehaus.groovy.ast.stmt.EmptyStatement;
import org.codehaus.groovy.ast.stmt.ExpressionStatement;
import org.codehaus.groovy.ast.stmt.ForStatement;
import org.codehaus.groovy.ast.stmt.IfStatement;
import org.codehaus.groovy.ast.stmt.ReturnStatement;
import org.codehaus.groovy.ast.stmt.Statement;
import org.codehaus.groovy.ast.stmt.SwitchStatement;
import org.codehaus.groovy.ast.stmt.SynchronizedStatement;
import org.codehaus.groovy.ast.stmt.ThrowStatement;
import org.codehaus.groovy.ast.stmt.TryCatchStatement;
import org.codehaus.groovy.ast.stmt.WhileStatement;
import org.codehaus.groovy.control.CompilationFailedException;
import org.codehaus.groovy.control.CompilerConfiguration;
import org.codehaus.groovy.control.ErrorCollector;
import org.codehaus.groovy.control.SourceUnit;
import org.codehaus.groovy.control.messages.SyntaxErrorMessage;
import org.codehaus.groovy.syntax.SyntaxException;
import org.codehaus.groovy.syntax.Types;
import org.jspecify.annotations.Nullable;

/**
 * Reads a script with Groovy's own parser, which is the authority on syntax, and turns its tree
 * into {@link Node}s. No name is resolved to a class, no transformation is applied and no bytecode
 * is made.
 */
final class GroovyParser {
  private GroovyParser() {}

  /** The script's methods, then its statements. */
  static List<Node> parse(Path file, String text) {
    CompilerConfiguration configuration = CompilerConfiguration.DEFAULT;
    ErrorCollector errors = new ErrorCollector(configuration);
    SourceUnit unit = new SourceUnit("recipe", text, configuration, null, errors);
    try {
      ModuleNode tree = new AstBuilder(unit, false, false).buildAST();
      if (errors.hasErrors()) {
        throw new CompilationFailedException(0, unit);
      }
      return List.copyOf(module(tree));
    } catch (CompilationFailedException e) {
      if (errors.hasErrors() && errors.getError(0) instanceof SyntaxErrorMessage message) {
        throw SyntaxMistakes.explain(file, text, message.getCause());
      }
      throw SyntaxMistakes.explain(file, text, new SyntaxException("this is not Groovy", 0, 0));
    }
  }

  private static List<Node> module(ModuleNode tree) {
    List<ImportNode> imports = new ArrayList<>(tree.getImports());
    imports.addAll(tree.getStarImports());
    imports.addAll(tree.getStaticImports().values());
    imports.addAll(tree.getStaticStarImports().values());
    List<Node> all = new ArrayList<>();
    for (ImportNode node : imports) {
      all.add(unlessAnnotated(node, refused(node, "import", "share text with include 'NAME'")));
    }
    if (tree.getPackage() != null) {
      all.add(refused(tree.getPackage(), "package", AllowList.PURE));
    }
    for (MethodNode method : tree.getMethods()) {
      Node body =
          method.getCode() == null
              ? refused(method, "a method without a body", AllowList.PURE)
              : statement(method.getCode());
      var code = new Node.Closure(at(method), parameters(method.getParameters()), false, body);
      all.add(unlessAnnotated(method, new Node.Method(at(method), method.getName(), code)));
    }
    all.addAll(statements(tree.getStatementBlock().getStatements()));
    for (ClassNode type : tree.getClasses()) {
      if (!type.isScript()) {
        all.add(refused(type, "a class", "use maps, lists and closures"));
      }
    }
    return all;
  }

  private static Position at(ASTNode node) {
    return new Position(node.getLineNumber(), node.getColumnNumber());
  }

  private static Node refused(ASTNode node, String what, String fix) {
    return new Node.Refused(at(node), what, fix, true);
  }

  private static Node unlessAnnotated(AnnotatedNode node, Node converted) {
    if (node.getAnnotations().isEmpty()) {
      return converted;
    }
    AnnotationNode first = node.getAnnotations().get(0);
    return refused(first, "@" + first.getClassNode().getName(), "remove the annotation");
  }

  private static List<Node.Parameter> parameters(Parameter @Nullable [] declared) {
    List<Node.Parameter> parameters = new ArrayList<>();
    for (Parameter one : requireNonNullElse(declared, Parameter.EMPTY_ARRAY)) {
      Node initial = one.hasInitialExpression() ? expression(one.getInitialExpression()) : null;
      if (!one.getAnnotations().isEmpty()) {
        initial = unlessAnnotated(one, Node.NOTHING);
      }
      parameters.add(new Node.Parameter(one.getName(), initial, one.getType().isArray()));
    }
    return List.copyOf(parameters);
  }

  private static List<Node> statements(List<Statement> statements) {
    return statements.stream().map(GroovyParser::statement).toList();
  }

  private static Node statement(Statement statement) {
    Position at = at(statement);
    List<String> labels =
        List.copyOf(requireNonNullElse(statement.getStatementLabels(), List.of()));
    if (statement instanceof ExpressionStatement plain) {
      return expression(plain.getExpression());
    } else if (statement instanceof BlockStatement block) {
      return new Node.Sequence(at, statements(block.getStatements()));
    } else if (statement instanceof IfStatement choice) {
      return new Node.If(
          at,
          expression(choice.getBooleanExpression()),
          statement(choice.getIfBlock()),
          statement(choice.getElseBlock()));
    } else if (statement instanceof ForStatement loop) {
      return forLoop(loop, labels);
    } else if (statement instanceof WhileStatement loop) {
      Node condition = expression(loop.getBooleanExpression());
      Node body = statement(loop.getLoopBlock());
      return new Node.Loop(at, labels, Node.NOTHING, condition, Node.NOTHING, body, false);
    } else if (statement instanceof DoWhileStatement loop) {
      Node condition = expression(loop.getBooleanExpression());
      Node body = statement(loop.getLoopBlock());
      return new Node.Loop(at, labels, Node.NOTHING, condition, Node.NOTHING, body, true);
    } else if (statement instanceof SwitchStatement choice) {
      return new Node.Switch(
          at,
          expression(choice.getExpression()),
          choice.getCaseStatements().stream()
              .map(one -> new Node.Case(expression(one.getExpression()), branch(one.getCode())))
              .toList(),
          branch(choice.getDefaultStatement()));
    } else if (statement instanceof ReturnStatement exit) {
      return new Node.Return(at, expression(exit.getExpression()));
    } else if (statement instanceof BreakStatement exit) {
      return new Node.Jump(at, true, exit.getLabel());
    } else if (statement instanceof ContinueStatement exit) {
      return new Node.Jump(at, false, exit.getLabel());
    } else if (statement instanceof AssertStatement claim) {
      return new Node.Assert(
          at, expression(claim.getBooleanExpression()), expression(claim.getMessageExpression()));
    } else if (statement instanceof TryCatchStatement) {
      return refused(statement, "try", "test with if");
    } else if (statement instanceof ThrowStatement) {
      return refused(statement, "throw", "write refuse 'the reason'");
    } else if (statement instanceof SynchronizedStatement) {
      return refused(statement, "synchronized", AllowList.PURE);
    }
    return statement instanceof EmptyStatement
        ? Node.NOTHING
        : new Node.Refused(at, "this statement", AllowList.PURE, false);
  }

  private static Node forLoop(ForStatement loop, List<String> labels) {
    Node body = statement(loop.getLoopBlock());
    if (loop.getCollectionExpression() instanceof ClosureListExpression parts) {
      Expression condition = parts.getExpression(1);
      return new Node.Loop(
          at(loop),
          labels,
          expression(parts.getExpression(0)),
          condition instanceof EmptyExpression ? null : expression(condition),
          expression(parts.getExpression(2)),
          body,
          false);
    }
    Parameter index = loop.getIndexVariable();
    Parameter value = loop.getValueVariable();
    return unlessAnnotated(
        value,
        new Node.ForIn(
            at(loop),
            labels,
            index == null ? null : index.getName(),
            value.getName(),
            expression(loop.getCollectionExpression()),
            body));
  }

  private static List<Node> branch(Statement code) {
    return code instanceof BlockStatement block && !block.isEmpty()
        ? statements(block.getStatements())
        : List.of(statement(code));
  }

  private static List<Node> expressions(List<? extends Expression> expressions) {
    return expressions.stream().map(GroovyParser::expression).toList();
  }

  private static Node expression(Expression expression) {
    Position at = at(expression);
    if (expression instanceof ConstantExpression constant) {
      return new Node.Constant(at, constant.getValue());
    } else if (expression instanceof VariableExpression variable) {
      return new Node.Variable(at, variable.getName());
    } else if (expression instanceof GStringExpression text) {
      List<String> texts = text.getStrings().stream().map(Expression::getText).toList();
      return new Node.Template(at, texts, expressions(text.getValues()));
    } else if (expression instanceof MethodCallExpression call) {
      return invocation(call);
    } else if (expression instanceof AttributeExpression) {
      return refused(expression, "reflection", AllowList.PURE);
    } else if (expression instanceof PropertyExpression property) {
      return new Node.Property(
          at,
          expression(property.getObjectExpression()),
          dot(property.isSafe(), property.isSpreadSafe()),
          expression(property.getProperty()));
    } else if (expression instanceof ClosureExpression closure) {
      Parameter[] declared = closure.getParameters();
      boolean takesIt = declared != null && declared.length == 0;
      return new Node.Closure(at, parameters(declared), takesIt, statement(closure.getCode()));
    } else if (expression instanceof ListExpression list) {
      return new Node.ListOf(at, expressions(list.getExpressions()));
    } else if (expression instanceof SpreadExpression spread) {
      return new Node.Spread(at, expression(spread.getExpression()));
    } else if (expression instanceof MapExpression map) {
      return new Node.MapOf(
          at, map.getMapEntryExpressions().stream().map(GroovyParser::entry).toList());
    } else if (expression instanceof TupleExpression several) {
      return new Node.Targets(at, expressions(several.getExpressions()));
    } else if (expression instanceof ConstructorCallExpression call) {
      return refused(call, "'new " + call.getType().getName() + "'", AllowList.PURE);
    } else if (expression instanceof ArrayExpression) {
      return refused(expression, "an array", "use a list: [1, 2]");
    } else if (expression instanceof MethodPointerExpression) {
      return refused(expression, "a method pointer", "use a closure");
    }
    return expression instanceof EmptyExpression ? Node.NOTHING : operation(expression, at);
  }

  private static Node operation(Expression expression, Position at) {
    if (expression instanceof BinaryExpression binary) {
      return unlessAnnotated(binary, binary(binary, at));
    } else if (expression instanceof RangeExpression range) {
      return new Node.Range(
          at,
          expression(range.getFrom()),
          expression(range.getTo()),
          range.isExclusiveLeft(),
          range.isExclusiveRight());
    } else if (expression instanceof NotExpression not) {
      return new Node.Unary(at, '!', expression(not.getExpression()));
    } else if (expression instanceof BooleanExpression condition) {
      return expression(condition.getExpression());
    } else if (expression instanceof ElvisOperatorExpression elvis) {
      return new Node.Binary(
          at, "?:", expression(elvis.getTrueExpression()), expression(elvis.getFalseExpression()));
    } else if (expression instanceof TernaryExpression choice) {
      return new Node.Ternary(
          at,
          expression(choice.getBooleanExpression()),
          expression(choice.getTrueExpression()),
          expression(choice.getFalseExpression()));
    } else if (expression instanceof CastExpression cast) {
      return new Node.Cast(at, expression(cast.getExpression()), cast.getType().getName());
    } else if (expression instanceof UnaryMinusExpression minus) {
      return new Node.Unary(at, '-', expression(minus.getExpression()));
    } else if (expression instanceof UnaryPlusExpression plus) {
      return new Node.Unary(at, '+', expression(plus.getExpression()));
    } else if (expression instanceof BitwiseNegationExpression tilde) {
      return new Node.Unary(at, '~', expression(tilde.getExpression()));
    } else if (expression instanceof PostfixExpression step) {
      String operator = step.getOperation().getText();
      return new Node.Increment(at, operator, expression(step.getExpression()), true);
    } else if (expression instanceof PrefixExpression step) {
      String operator = step.getOperation().getText();
      return new Node.Increment(at, operator, expression(step.getExpression()), false);
    }
    return new Node.Refused(at, "this expression", AllowList.PURE, false);
  }

  private static Node binary(BinaryExpression binary, Position at) {
    String operator = binary.getOperation().getText();
    Node left = expression(binary.getLeftExpression());
    Expression right = binary.getRightExpression();
    if (Types.isAssignment(binary.getOperation().getType())) {
      boolean declares = binary instanceof DeclarationExpression;
      return new Node.Assignment(at, operator, left, expression(right), declares);
    } else if (operator.endsWith("instanceof")) {
      return new Node.TypeTest(at, left, right.getType().getName(), operator.startsWith("!"));
    } else if (operator.endsWith("[")) {
      operator = binary.isSafe() ? "?[" : "[";
    }
    return new Node.Binary(at, operator, left, expression(right));
  }

  private static Node invocation(MethodCallExpression call) {
    String name = call.getMethodAsString();
    if (name == null) {
      return refused(call, "a method with a computed name", AllowList.PURE);
    }
    return new Node.Invocation(
        at(call),
        call.isImplicitThis() ? null : expression(call.getObjectExpression()),
        dot(call.isSafe(), call.isSpreadSafe()),
        new Node.Variable(at(call.getMethod()), name),
        expressions(((TupleExpression) call.getArguments()).getExpressions()));
  }

  private static Node.Entry entry(MapEntryExpression entry) {
    Expression key = entry.getKeyExpression();
    return new Node.Entry(
        at(entry),
        key instanceof SpreadMapExpression ? null : expression(key),
        expression(entry.getValueExpression()));
  }

  private static Dot dot(boolean safe, boolean spreads) {
    if (spreads) {
      return Dot.SPREAD;
    }
    return safe ? Dot.SAFE : Dot.PLAIN;
  }
}
