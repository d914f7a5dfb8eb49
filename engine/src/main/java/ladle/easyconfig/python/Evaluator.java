package ladle.easyconfig.python;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import ladle.easyconfig.python.Py.Dict;
import ladle.easyconfig.python.Py.Seq;

/** Computes the values of expressions. */
final class Evaluator {
  private final Interpreter interpreter;
  private final Python.World world;
  private final Budget budget;
  private final Operators operators;
  private final Subscripts subscripts;

  Evaluator(
      Interpreter interpreter,
      Python.World world,
      Budget budget,
      Operators operators,
      Subscripts subscripts) {
    this.interpreter = interpreter;
    this.world = world;
    this.budget = budget;
    this.operators = operators;
    this.subscripts = subscripts;
  }

  Py evaluate(Expr expr, Scope scope) {
    budget.spend(1);
    if (expr instanceof Expr.Constant constant) {
      return constant.value();
    }
    budget.enter();
    try {
      return compute(expr, scope);
    } catch (PythonError e) {
      throw e.at(line(expr));
    } finally {
      budget.leave();
    }
  }

  private Py compute(Expr expr, Scope scope) {
    if (expr instanceof Expr.Sequence sequence) {
      return operators.sequence(sequence.kind(), items(sequence.items(), scope));
    } else if (expr instanceof Expr.Dictionary dictionary) {
      return dictionary(dictionary, scope);
    } else if (expr instanceof Expr.Name name) {
      return lookUp(name.name(), scope);
    } else if (expr instanceof Expr.Chain chain) {
      return chain(chain, scope);
    } else if (expr instanceof Expr.Call call) {
      return call(call, scope);
    } else if (expr instanceof Expr.Attribute attribute) {
      return attribute(evaluate(attribute.owner(), scope), attribute.name());
    } else if (expr instanceof Expr.Joined joined) {
      return join(joined, scope);
    } else if (expr instanceof Expr.Field field) {
      String specification = evaluate(field.specification(), scope).str();
      Py value = evaluate(field.value(), scope);
      return Py.of(
          new BraceFormat(budget, subscripts).field(value, field.conversion(), specification));
    } else if (expr instanceof Expr.Comprehension comprehension) {
      return comprehension(comprehension, scope);
    } else if (expr instanceof Expr.Index index) {
      return subscripts.get(evaluate(index.owner(), scope), evaluate(index.index(), scope));
    } else if (expr instanceof Expr.Slice slice) {
      return subscripts.slice(evaluate(slice.owner(), scope), bounds(slice, scope));
    } else if (expr instanceof Expr.Comparison comparison) {
      return compare(comparison, scope);
    } else if (expr instanceof Expr.Conditional choice) {
      return evaluate(
          evaluate(choice.condition(), scope).truth() ? choice.then() : choice.otherwise(), scope);
    } else if (expr instanceof Expr.Unary unary) {
      return Numbers.unary(unary.operator(), evaluate(unary.operand(), scope));
    } else if (expr instanceof Expr.Walrus walrus) {
      Py value = evaluate(walrus.value(), scope);
      scope.set(walrus.name(), value, walrus.line());
      return value;
    } else if (expr instanceof Expr.Lambda code) {
      return function(code, scope);
    }
    throw PythonError.fatal("'*' unpacks only inside a list, a tuple, a set or a call");
  }

  /** Zero leaves the line to the enclosing construct. */
  private static int line(Expr expr) {
    if (expr instanceof Expr.Name name) {
      return name.line();
    } else if (expr instanceof Expr.Call call) {
      return call.line();
    } else if (expr instanceof Expr.Attribute attribute) {
      return attribute.line();
    } else if (expr instanceof Expr.Index index) {
      return index.line();
    } else if (expr instanceof Expr.Slice slice) {
      return slice.line();
    } else if (expr instanceof Expr.Unary unary) {
      return unary.line();
    }
    return expr instanceof Expr.Field field ? field.line() : 0;
  }

  private Py lookUp(String name, Scope scope) {
    Py value = scope.find(name);
    if (value == null) {
      value = world.constant(name);
    }
    return value != null ? value : Builtins.named(name);
  }

  Py imported(String path) {
    return new Modules(world, budget).member(path);
  }

  private Py attribute(Py owner, String name) {
    if (owner instanceof Py.Builtin module && !Builtins.isType(module.name())) {
      return imported(module.name() + "." + name);
    }
    if (name.startsWith("_")) {
      throw PythonError.unsupported("the attribute '" + name + "'");
    }
    return new Py.Method(owner, name);
  }

  private List<Py> items(List<Expr> exprs, Scope scope) {
    List<Py> items = new ArrayList<>(exprs.size());
    for (Expr item : exprs) {
      if (item instanceof Expr.Starred starred) {
        items.addAll(operators.items(evaluate(starred.value(), scope)));
      } else {
        items.add(evaluate(item, scope));
      }
    }
    return items;
  }

  private Dict dictionary(Expr.Dictionary dictionary, Scope scope) {
    Dict dict = new Dict();
    for (Expr.Entry entry : dictionary.entries()) {
      Expr key = entry.key();
      if (key == null) {
        operators.update(dict, evaluate(entry.value(), scope));
      } else {
        operators.put(dict, evaluate(key, scope), evaluate(entry.value(), scope));
      }
    }
    return dict;
  }

  private Py join(Expr.Joined joined, Scope scope) {
    StringBuilder text = new StringBuilder();
    for (Expr part : joined.parts()) {
      text.append(budget.text(evaluate(part, scope).str()).str());
    }
    return Py.of(text.toString());
  }

  private Py chain(Expr.Chain chain, Scope scope) {
    Py value = evaluate(chain.first(), scope);
    for (Expr.Operation operation : chain.rest()) {
      String operator = operation.operator();
      if (operator.equals("and") || operator.equals("or")) {
        if (value.truth() == operator.equals("or")) {
          return value;
        }
        value = evaluate(operation.operand(), scope);
      } else {
        value = apply(value, operation, evaluate(operation.operand(), scope));
      }
    }
    return value;
  }

  private Py compare(Expr.Comparison comparison, Scope scope) {
    Py left = evaluate(comparison.first(), scope);
    for (Expr.Operation operation : comparison.rest()) {
      Py right = evaluate(operation.operand(), scope);
      if (!apply(left, operation, right).truth()) {
        return Py.of(false);
      }
      left = right;
    }
    return Py.of(true);
  }

  private Py apply(Py left, Expr.Operation operation, Py right) {
    try {
      return operators.binary(operation.operator(), left, right);
    } catch (PythonError e) {
      throw e.at(operation.line());
    }
  }

  Subscripts.Bounds bounds(Expr.Slice slice, Scope scope) {
    return new Subscripts.Bounds(
        evaluate(slice.from(), scope), evaluate(slice.to(), scope), evaluate(slice.step(), scope));
  }

  private Py comprehension(Expr.Comprehension comprehension, Scope scope) {
    List<Py> items = new ArrayList<>();
    generate(comprehension, 0, new Scope(scope), items);
    return switch (comprehension.type()) {
      case "dict" -> operators.update(new Dict(), Py.list(items));
      case "set" -> operators.sequence(Seq.Kind.SET, items);
      default -> operators.sequence(Seq.Kind.LIST, items);
    };
  }

  private void generate(Expr.Comprehension comprehension, int depth, Scope scope, List<Py> out) {
    if (depth == comprehension.clauses().size()) {
      out.add(evaluate(comprehension.item(), scope));
      return;
    }
    Expr.Clause clause = comprehension.clauses().get(depth);
    Py source = evaluate(clause.source(), scope);
    Expr target = clause.target();
    budget.enter();
    try {
      if (target != null) {
        for (Py item : operators.items(source)) {
          interpreter.assign(target, item, scope);
          generate(comprehension, depth + 1, scope, out);
        }
      } else if (source.truth()) {
        generate(comprehension, depth + 1, scope, out);
      }
    } finally {
      budget.leave();
    }
  }

  private Py function(Expr.Lambda code, Scope scope) {
    Map<String, Py> defaults = new HashMap<>();
    for (Expr.Parameter parameter : code.parameters()) {
      Expr fallback = parameter.fallback();
      if (fallback != null) {
        defaults.put(parameter.name(), evaluate(fallback, scope));
      }
    }
    return new Py.Function(code, defaults, scope);
  }

  private Py call(Expr.Call call, Scope scope) {
    Py function = evaluate(call.function(), scope);
    List<Py> positional = items(call.positional(), scope);
    Map<Py, Py> keywords = dictionary(call.keywords(), scope).entries();
    if (function instanceof Py.Builtin builtin
        && List.of("locals", "vars", "globals").contains(builtin.name())) {
      Dict variables = new Dict();
      (builtin.name().equals("globals") ? scope.file() : scope)
          .names()
          .forEach(name -> operators.put(variables, Py.of(name), lookUp(name, scope)));
      return variables;
    }
    return call(function, positional, keywords);
  }

  Py call(Py function, List<Py> positional, Map<Py, Py> keywords) {
    budget.spend(1);
    if (function instanceof Py.Method method) {
      return method(method.receiver(), new Arguments(method.name(), positional, keywords));
    }
    if (function instanceof Py.Builtin builtin) {
      Arguments arguments = new Arguments(builtin.name(), positional, keywords);
      return builtin.name().contains(".")
          ? new Modules(world, budget).call(arguments)
          : new Builtins(this, budget, operators, subscripts).call(arguments);
    }
    if (function instanceof Py.Function defined) {
      return interpreter.call(defined, new Arguments(defined.code.name(), positional, keywords));
    }
    throw PythonError.type(
        function.typeInWords() + " cannot be called; is a comma missing before the '('?");
  }

  private Py method(Py receiver, Arguments arguments) {
    if (receiver instanceof Py.Str text) {
      return arguments.function().equals("format")
          ? Py.of(new BraceFormat(budget, subscripts).format(text.str(), arguments))
          : new StringMethods(budget, operators).call(text.str(), arguments);
    }
    if (receiver instanceof Py.Builtin type) { // str.lower(x) is x.lower().
      Py self = arguments.get(0);
      if (!self.type().equals(type.name())) {
        throw arguments.noSuchMethod(type);
      }
      List<Py> rest = arguments.positional().subList(1, arguments.positional().size());
      return method(self, new Arguments(arguments.function(), rest, arguments.keywords()));
    }
    if (receiver instanceof Py.Match match) {
      return new Regexes(budget).method(match, arguments);
    }
    Builtins builtins = new Builtins(this, budget, operators, subscripts);
    return new CollectionMethods(builtins, budget, operators, subscripts).call(receiver, arguments);
  }
}
