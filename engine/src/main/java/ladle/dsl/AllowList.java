package ladle.dsl;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import ladle.model.Failure;
import ladle.model.Suggestions;
import org.codehaus.groovy.ast.AnnotatedNode;
import org.codehaus.groovy.ast.ClassNode;
import org.codehaus.groovy.ast.CodeVisitorSupport;
import org.codehaus.groovy.ast.ImportNode;
import org.codehaus.groovy.ast.MethodNode;
import org.codehaus.groovy.ast.ModuleNode;
import org.codehaus.groovy.ast.Parameter;
import org.codehaus.groovy.ast.expr.ArrayExpression;
import org.codehaus.groovy.ast.expr.AttributeExpression;
import org.codehaus.groovy.ast.expr.BinaryExpression;
import org.codehaus.groovy.ast.expr.CastExpression;
import org.codehaus.groovy.ast.expr.ClosureExpression;
import org.codehaus.groovy.ast.expr.ConstructorCallExpression;
import org.codehaus.groovy.ast.expr.Expression;
import org.codehaus.groovy.ast.expr.MapEntryExpression;
import org.codehaus.groovy.ast.expr.MethodCallExpression;
import org.codehaus.groovy.ast.expr.MethodPointerExpression;
import org.codehaus.groovy.ast.expr.PropertyExpression;
import org.codehaus.groovy.ast.expr.TupleExpression;
import org.codehaus.groovy.ast.expr.VariableExpression;
import org.codehaus.groovy.ast.stmt.ForStatement;
import org.codehaus.groovy.ast.stmt.SynchronizedStatement;
import org.codehaus.groovy.ast.stmt.ThrowStatement;
import org.codehaus.groovy.ast.stmt.TryCatchStatement;
import org.jspecify.annotations.Nullable;

/**
 * Refuses, before anything runs, what a recipe may not contain. {@link Interpreter} could not
 * perform any of it anyway; this pass also finds it in branches that are not taken.
 */
final class AllowList extends CodeVisitorSupport {
  private static final String PURE =
      "a recipe only describes a build: use run inside a step, option(…), or variable('NAME')";
  private static final Set<String> REFLECTIVE = Set.of("class", "metaClass", "classLoader");

  /** The names that scripts define, and the first use of each name that they call or send to. */
  static final class NamesSeen {
    final Set<String> defined = new HashSet<>(Set.of("it", "sprintf"));
    final Map<String, Place> used = new LinkedHashMap<>();
    int includes;
  }

  private final Script script;
  private final NamesSeen names;

  private AllowList(Script script, NamesSeen names) {
    this.script = script;
    this.names = names;
  }

  static void check(Script script, NamesSeen names) {
    new AllowList(script, names).checkAll(script.tree());
  }

  static Failure outOfReach(Place place, String what) {
    return place.mistake(what + " is not allowed in a recipe", PURE);
  }

  private void checkAll(ModuleNode tree) {
    List<ImportNode> imports = new ArrayList<>(tree.getImports());
    imports.addAll(tree.getStarImports());
    imports.addAll(tree.getStaticImports().values());
    imports.addAll(tree.getStaticStarImports().values());
    for (ImportNode node : imports) {
      refuseAnnotations(node);
      throw script
          .place(node)
          .mistake("import is not allowed in a recipe", "share text with include 'NAME'");
    }
    if (tree.getPackage() != null) {
      throw outOfReach(script.place(tree.getPackage()), "package");
    }
    for (MethodNode method : tree.getMethods()) {
      refuseAnnotations(method);
      names.defined.add(method.getName());
      declare(method.getParameters());
      if (method.getCode() == null) {
        throw outOfReach(script.place(method), "a method without a body");
      }
      method.getCode().visit(this);
    }
    tree.getStatementBlock().visit(this);
    for (ClassNode type : tree.getClasses()) {
      if (!type.isScript()) {
        throw script
            .place(type)
            .mistake("a class is not allowed in a recipe", "use maps, lists and closures");
      }
    }
  }

  private void refuseAnnotations(AnnotatedNode node) {
    for (var annotation : node.getAnnotations()) {
      throw script
          .place(annotation)
          .mistake(
              "@" + annotation.getClassNode().getName() + " is not allowed in a recipe",
              "remove the annotation");
    }
  }

  private void declare(Parameter @Nullable [] parameters) {
    for (Parameter parameter : parameters == null ? Parameter.EMPTY_ARRAY : parameters) {
      refuseAnnotations(parameter);
      names.defined.add(parameter.getName());
      if (parameter.hasInitialExpression()) {
        parameter.getInitialExpression().visit(this);
      }
    }
  }

  @Override
  public void visitClosureExpression(ClosureExpression closure) {

    declare(closure.getParameters());
    closure.getCode().visit(this);
  }

  @Override
  public void visitForLoop(ForStatement loop) {
    if (loop.getValueVariable() != null) {
      declare(new Parameter[] {loop.getValueVariable()});
    }
    super.visitForLoop(loop);
  }

  @Override
  public void visitBinaryExpression(BinaryExpression binary) {
    refuseAnnotations(binary);
    if (binary.getOperation().getText().equals("=")) {
      Expression left = binary.getLeftExpression();
      for (Expression target :
          left instanceof TupleExpression tuple ? tuple.getExpressions() : List.of(left)) {
        names.defined.add(target.getText());
      }
    }
    super.visitBinaryExpression(binary);
  }

  @Override
  public void visitMapEntryExpression(MapEntryExpression entry) {
    // Any key may become a variable, by being passed to an include.
    names.defined.add(entry.getKeyExpression().getText());
    super.visitMapEntryExpression(entry);
  }

  @Override
  public void visitMethodCallExpression(MethodCallExpression call) {
    String name = call.getMethodAsString();
    Place place = script.place(call.getMethod());
    if (name == null) {
      throw outOfReach(script.place(call), "a method with a computed name");
    }
    if (call.isImplicitThis()) {
      names.used.putIfAbsent(name, place);
      names.includes += name.equals("include") ? 1 : 0;
    } else {
      visitReceiver(call.getObjectExpression());
      if (!Library.METHODS.contains(name) && !Handle.METHODS.contains(name)) {
        Set<String> known = new TreeSet<>(Library.METHODS);
        known.addAll(Handle.METHODS);
        throw place.mistake(
            "the method '" + name + "' is not allowed in a recipe",
            Suggestions.didYouMean(name, known, PURE));
      }
    }
    call.getArguments().visit(this);
  }

  @Override
  public void visitPropertyExpression(PropertyExpression property) {
    visitReceiver(property.getObjectExpression());
    if (REFLECTIVE.contains(property.getProperty().getText())) {
      throw outOfReach(script.place(property.getProperty()), "reflection");
    }
    property.getProperty().visit(this);
  }

  private void visitReceiver(Expression receiver) {
    if (receiver instanceof VariableExpression variable) {
      String name = variable.getName();
      if (Library.FORBIDDEN_CLASSES.contains(name) && !names.defined.contains(name)) {
        throw outOfReach(script.place(receiver), "'" + name + "'");
      }
    }
    receiver.visit(this);
  }

  @Override
  public void visitVariableExpression(VariableExpression variable) {
    if (variable.isThisExpression() || variable.isSuperExpression()) {
      throw outOfReach(script.place(variable), "'" + variable.getName() + "'");
    }
  }

  @Override
  public void visitConstructorCallExpression(ConstructorCallExpression call) {
    throw outOfReach(script.place(call), "'new " + call.getType().getName() + "'");
  }

  @Override
  public void visitArrayExpression(ArrayExpression array) {
    throw script.place(array).mistake("an array is not allowed in a recipe", "use a list: [1, 2]");
  }

  @Override
  public void visitCastExpression(CastExpression cast) {
    if (!Operators.TYPES.containsKey(cast.getType().getName())) {
      throw outOfReach(script.place(cast), "the type " + cast.getType().getName());
    }
    super.visitCastExpression(cast);
  }

  @Override
  public void visitAttributeExpression(AttributeExpression attribute) {
    throw outOfReach(script.place(attribute), "reflection");
  }

  @Override
  public void visitMethodPointerExpression(MethodPointerExpression pointer) {
    throw script
        .place(pointer)
        .mistake("a method pointer is not allowed in a recipe", "use a closure");
  }

  @Override
  public void visitTryCatchFinally(TryCatchStatement statement) {
    throw script.place(statement).mistake("try is not allowed in a recipe", "test with if");
  }

  @Override
  public void visitThrowStatement(ThrowStatement statement) {
    throw script
        .place(statement)
        .mistake("throw is not allowed in a recipe", "write refuse 'the reason'");
  }

  @Override
  public void visitSynchronizedStatement(SynchronizedStatement statement) {
    throw outOfReach(script.place(statement), "synchronized");
  }
}
