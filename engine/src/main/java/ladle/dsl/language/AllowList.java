package ladle.dsl.language;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Suggestions;
import org.jspecify.annotations.Nullable;

/**
 * Refuses, before anything runs, what a recipe may not contain. {@link Interpreter} could not
 * perform any of it anyway; this pass also finds it in branches that are not taken. A script is
 * walked once, and each run only consults what was found.
 */
@Internal
public final class AllowList {
  static final String PURE =
      "a recipe only describes a build: use run inside a step, option(…), or variable('NAME')";
  private static final Set<String> REFLECTIVE = Set.of("class", "metaClass", "classLoader");

  /** The names that scripts define, and the first use of each name that they call or send to. */
  public static final class NamesSeen {
    public final Set<String> defined = new HashSet<>(Set.of("it", "sprintf"));
    public final Map<String, Place> used = new LinkedHashMap<>();

    /** How many places call each name. */
    public final Map<String, Integer> calls = new HashMap<>();
  }

  private final Set<String> handleMethods;
  private final Set<String> defined = new HashSet<>();
  private final Map<String, Node.Variable> used = new LinkedHashMap<>();
  private final Map<String, Integer> calls = new HashMap<>();

  /** Receivers such as {@code File}, which are fine only if an earlier script defined them. */
  private final List<Node.Variable> classNames = new ArrayList<>();

  final List<Node.Invocation> wordCalls = new ArrayList<>();
  private Node.@Nullable Refused firstRefusal;

  AllowList(Node tree, Set<String> handleMethods) {
    this.handleMethods = handleMethods;
    visit(tree);
  }

  public static void check(Script script, NamesSeen names) {
    AllowList found = script.findings();
    for (Node.Variable receiver : found.classNames) {
      if (!names.defined.contains(receiver.name())) {
        throw outOfReach(script.place(receiver), "'" + receiver.name() + "'");
      }
    }
    if (found.firstRefusal != null) {
      throw mistake(script.place(found.firstRefusal), found.firstRefusal);
    }
    names.defined.addAll(found.defined);
    for (Node.Variable word : found.used.values()) {
      names.used.putIfAbsent(word.name(), script.place(word));
      names.calls.merge(word.name(), found.calls.get(word.name()), Integer::sum);
    }
  }

  public static Failure outOfReach(Place place, String what) {
    return place.mistake(what + " is not allowed in a recipe", PURE);
  }

  static Failure mistake(Place place, Node.Refused refused) {
    return place.mistake(refused.what() + " is not allowed in a recipe", refused.fix());
  }

  private void refuse(Node node, String what, String fix) {
    visit(new Node.Refused(node.at(), what, fix, true));
  }

  private void visitAll(List<? extends Node> nodes) {
    for (Node node : nodes) {
      visit(node);
    }
  }

  private void visitEach(@Nullable Node... nodes) {
    for (Node node : nodes) {
      visit(node);
    }
  }

  private void visit(@Nullable Node node) {
    if (firstRefusal != null || node instanceof Node.Constant) {
      return;
    }
    if (node instanceof Node.Variable variable) {
      if (variable.name().equals("this") || variable.name().equals("super")) {
        refuse(node, "'" + variable.name() + "'", PURE);
      }
    } else if (node instanceof Node.Invocation call) {
      visitInvocation(call);
    } else if (node instanceof Node.Property property) {
      visitReceiver(property.receiver());
      if (REFLECTIVE.contains(Node.wordOf(property.name()))) {
        refuse(property.name(), "reflection", PURE);
      }
      visit(property.name());
    } else if (node instanceof Node.Closure closure) {
      for (Node.Parameter parameter : closure.parameters()) {
        defined.add(parameter.name());
        visit(parameter.initial());
      }
      visit(closure.body());
    } else if (node instanceof Node.Entry entry) {
      // Any key may become a variable, by being passed to an include.
      defined.add(Node.wordOf(entry.key()));
      visitEach(entry.key(), entry.value());
    } else if (node instanceof Node.Assignment assignment) {
      if (assignment.operator().equals("=")) {
        Node left = assignment.target();
        for (Node one : left instanceof Node.Targets several ? several.targets() : List.of(left)) {
          defined.add(Node.wordOf(one));
        }
      }
      visitEach(assignment.target(), assignment.source());
    } else if (node instanceof Node.Cast cast) {
      if (!Operators.TYPES.containsKey(cast.type())) {
        refuse(cast, "the type " + cast.type(), PURE);
      }
      visit(cast.value());
    } else if (node instanceof Node.Refused refused) {
      firstRefusal = refused.early() ? refused : null;
    } else if (node instanceof Node.Statement statement) {
      visitStatement(statement);
    } else {
      visitOperands(node);
    }
  }

  private void visitOperands(@Nullable Node node) {
    if (node instanceof Node.Template template) {
      visitAll(template.values());
    } else if (node instanceof Node.ListOf list) {
      visitAll(list.items());
    } else if (node instanceof Node.MapOf map) {
      visitAll(map.entries());
    } else if (node instanceof Node.Binary binary) {
      visitEach(binary.left(), binary.right());
    } else if (node instanceof Node.Unary unary) {
      visit(unary.operand());
    } else if (node instanceof Node.Ternary choice) {
      visitEach(choice.condition(), choice.then(), choice.otherwise());
    } else if (node instanceof Node.Spread spread) {
      visit(spread.list());
    } else if (node instanceof Node.Range range) {
      visitEach(range.from(), range.to());
    } else if (node instanceof Node.TypeTest test) {
      visit(test.value());
    } else if (node instanceof Node.Targets several) {
      visitAll(several.targets());
    } else if (node instanceof Node.Increment increment) {
      visit(increment.target());
    }
  }

  private void visitStatement(Node.Statement node) {
    if (node instanceof Node.Sequence sequence) {
      visitAll(sequence.statements());
    } else if (node instanceof Node.If choice) {
      visitEach(choice.condition(), choice.then(), choice.otherwise());
    } else if (node instanceof Node.Method method) {
      defined.add(method.name());
      visit(method.code());
    } else if (node instanceof Node.Return exit) {
      visit(exit.value());
    } else if (node instanceof Node.ForIn loop) {
      defined.add(loop.variable());
      visitEach(loop.items(), loop.body());
    } else if (node instanceof Node.Loop loop && loop.bodyFirst()) {
      visitEach(loop.body(), loop.condition());
    } else if (node instanceof Node.Loop loop) {
      visitEach(loop.start(), loop.condition(), loop.step(), loop.body());
    } else if (node instanceof Node.Switch choice) {
      visit(choice.subject());
      for (Node.Case one : choice.cases()) {
        visit(one.option());
        visitAll(one.statements());
      }
      visitAll(choice.otherwise());
    } else if (node instanceof Node.Assert claim) {
      visitEach(claim.condition(), claim.message());
    }
  }

  private void visitInvocation(Node.Invocation call) {
    String name = call.method().name();
    if (call.receiver() == null) {
      used.putIfAbsent(name, call.method());
      calls.merge(name, 1, Integer::sum);
      wordCalls.add(call);
    } else {
      visitReceiver(call.receiver());
      if (!Library.METHODS.contains(name) && !handleMethods.contains(name)) {
        Set<String> known = new TreeSet<>(Library.METHODS);
        known.addAll(handleMethods);
        refuse(
            call.method(), "the method '" + name + "'", Suggestions.didYouMean(name, known, PURE));
      }
    }
    visitAll(call.arguments());
  }

  private void visitReceiver(Node receiver) {
    if (receiver instanceof Node.Variable variable
        && Library.FORBIDDEN_CLASSES.contains(variable.name())
        && !defined.contains(variable.name())) {
      classNames.add(variable);
    }
    visit(receiver);
  }
}
