package ladle.easyconfig.python;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import ladle.easyconfig.python.Py.Dict;
import ladle.easyconfig.python.Py.Seq;
import ladle.easyconfig.python.Statement.Flow;

/** Executes statements, and calls the functions that a program defines. */
final class Interpreter {
  private final Budget budget;
  private final Operators operators;
  private final Subscripts subscripts;
  private final Evaluator evaluator;
  private Py returned = Py.none();

  Interpreter(Python.World world, Budget budget) {
    this.budget = budget;
    this.operators = new Operators(budget);
    this.subscripts = new Subscripts(budget, operators);
    this.evaluator = new Evaluator(this, world, budget, operators, subscripts);
  }

  Scope run(List<Statement> program) {
    Scope file = new Scope(null);
    for (Statement statement : program) {
      if (execute(List.of(statement), file) != Flow.NEXT) {
        throw PythonError.fatal("'break', 'continue' or 'return' has nothing to leave here")
            .at(statement.line());
      }
    }
    return file;
  }

  private Flow execute(List<Statement> block, Scope scope) {
    for (Statement statement : block) {
      Flow flow;
      budget.enter();
      try {
        budget.spend(1);
        flow = execute(statement, scope);
      } catch (PythonError e) {
        throw e.at(statement.line());
      } finally {
        budget.leave();
      }
      if (flow != Flow.NEXT) {
        return flow;
      }
    }
    return Flow.NEXT;
  }

  private Flow execute(Statement statement, Scope scope) {
    if (statement instanceof Statement.Assign assignment) {
      Py value = evaluator.evaluate(assignment.value(), scope);
      for (Expr target : assignment.targets()) {
        assign(target, value, scope);
      }
    } else if (statement instanceof Statement.Update update) {
      Py current = evaluator.evaluate(update.target(), scope);
      Py operand = evaluator.evaluate(update.value(), scope);
      assign(update.target(), operators.inPlace(update.operator(), current, operand), scope);
    } else if (statement instanceof Statement.If choice) {
      boolean holds = evaluator.evaluate(choice.condition(), scope).truth();
      return execute(holds ? choice.then() : choice.otherwise(), scope);
    } else if (statement instanceof Statement.For loop) {
      return forLoop(loop, scope);
    } else if (statement instanceof Statement.While loop) {
      return whileLoop(loop, scope);
    } else if (statement instanceof Statement.Try attempt) {
      return attempt(attempt, scope);
    } else if (statement instanceof Statement.Jump jump) {
      Py value = evaluator.evaluate(jump.value(), scope);
      returned = jump.flow() == Flow.RETURN ? value : returned;
      return jump.flow();
    } else if (statement instanceof Statement.Raise raise) {
      Py message = budget.weigh(evaluator.evaluate(raise.message(), scope));
      String detail = message.truth() ? ": " + message.str() : "";
      throw PythonError.raised(raise.exception(), "the file raises " + raise.exception() + detail);
    } else if (statement instanceof Statement.Delete deletion) {
      delete(deletion.target(), scope);
    } else if (statement instanceof Statement.Global global) {
      scope.declareGlobal(global.names());
    } else if (statement instanceof Statement.Import imports) {
      for (Map.Entry<String, String> name : imports.names().entrySet()) {
        scope.set(name.getKey(), evaluator.imported(name.getValue()), imports.line(), true);
      }
    }
    return Flow.NEXT;
  }

  private Flow forLoop(Statement.For loop, Scope scope) {
    for (Py item : operators.items(evaluator.evaluate(loop.source(), scope))) {
      assign(loop.target(), item, scope, true);
      Flow flow = execute(loop.body(), scope);
      if (flow == Flow.BREAK || flow == Flow.RETURN) {
        return flow == Flow.BREAK ? Flow.NEXT : flow;
      }
    }
    return execute(loop.otherwise(), scope);
  }

  private Flow whileLoop(Statement.While loop, Scope scope) {
    while (evaluator.evaluate(loop.condition(), scope).truth()) {
      Flow flow = execute(loop.body(), scope);
      if (flow == Flow.BREAK || flow == Flow.RETURN) {
        return flow == Flow.BREAK ? Flow.NEXT : flow;
      }
    }
    return execute(loop.otherwise(), scope);
  }

  private Flow attempt(Statement.Try attempt, Scope scope) {
    Flow flow;
    try {
      flow = guarded(attempt, scope);
    } catch (PythonError e) {
      if (e.isCaughtBy("BaseException")) {
        execute(attempt.always(), scope);
      }
      throw e;
    }
    Py pending = returned;
    Flow last = execute(attempt.always(), scope);
    returned = last == Flow.NEXT ? pending : returned;
    return last == Flow.NEXT ? flow : last;
  }

  private Flow guarded(Statement.Try attempt, Scope scope) {
    Flow flow;
    try {
      flow = execute(attempt.body(), scope);
    } catch (PythonError e) {
      budget.spend(Budget.MAX_DEPTH); // Unwinding the stack is slow.
      for (Statement.Handler handler : attempt.handlers()) {
        if (handler.exceptions().stream().anyMatch(e::isCaughtBy)) {
          return handle(handler, e, scope);
        }
      }
      throw e;
    }
    return flow == Flow.NEXT ? execute(attempt.otherwise(), scope) : flow;
  }

  private Flow handle(Statement.Handler handler, PythonError error, Scope scope) {
    String name = handler.name();
    if (name == null) {
      return execute(handler.body(), scope);
    }
    scope.set(name, Py.of(error.reason()), error.line());
    Flow flow = execute(handler.body(), scope);
    scope.remove(name);
    return flow;
  }

  void assign(Expr target, Py value, Scope scope) {
    assign(target, value, scope, false);
  }

  private void assign(Expr target, Py value, Scope scope, boolean scaffolding) {
    if (target instanceof Expr.Name name) {
      scope.set(name.name(), value, name.line(), scaffolding || value instanceof Py.Function);
    } else if (target instanceof Expr.Index index) {
      subscripts.set(
          evaluator.evaluate(index.owner(), scope),
          evaluator.evaluate(index.index(), scope),
          value);
    } else if (target instanceof Expr.Slice slice) {
      subscripts.setSlice(
          evaluator.evaluate(slice.owner(), scope), evaluator.bounds(slice, scope), value);
    } else if (target instanceof Expr.Sequence targets) {
      unpack(targets.items(), operators.items(value), scope);
    } else {
      throw PythonError.fatal("only a name, an item or a slice can be assigned to");
    }
  }

  private void unpack(List<Expr> targets, List<Py> values, Scope scope) {
    int spare = values.size() - targets.size();
    int stars = 0;
    for (Expr target : targets) {
      stars += target instanceof Expr.Starred ? 1 : 0;
    }
    if (stars == 1 ? spare < -1 : spare != 0 || stars > 1) {
      throw PythonError.value(
          "cannot unpack " + values.size() + " values into " + targets.size() + " names");
    }
    int next = 0;
    for (Expr target : targets) {
      if (target instanceof Expr.Starred rest) {
        assign(rest.value(), Py.list(values.subList(next, next + spare + 1)), scope, true);
        next += spare + 1;
      } else {
        assign(target, values.get(next++), scope, true);
      }
    }
  }

  private void delete(Expr target, Scope scope) {
    if (target instanceof Expr.Name name) {
      if (!scope.remove(name.name())) {
        throw PythonError.raised("NameError", "name '" + name.name() + "' is not defined");
      }
    } else if (target instanceof Expr.Index index) {
      subscripts.remove(
          evaluator.evaluate(index.owner(), scope), evaluator.evaluate(index.index(), scope));
    } else if (target instanceof Expr.Sequence targets) {
      for (Expr each : targets.items()) {
        delete(each, scope);
      }
    } else {
      assign(target, Py.tuple(), scope);
    }
  }

  Py call(Py.Function function, Arguments arguments) {
    Scope scope = new Scope(function.scope);
    List<Py> positional = new ArrayList<>(arguments.positional());
    Map<Py, Py> keywords = new LinkedHashMap<>(arguments.keywords());
    String callee = function.code.name() + "()";
    for (Expr.Parameter parameter : function.code.parameters()) {
      budget.spend(1);
      Py value;
      if (parameter.stars() == 1) {
        value = new Seq(Seq.Kind.TUPLE, List.copyOf(positional));
        positional.clear();
      } else if (parameter.stars() == 2) {
        value = new Dict(new LinkedHashMap<>(keywords));
        keywords.clear();
      } else {
        value =
            positional.isEmpty() ? keywords.remove(Py.of(parameter.name())) : positional.remove(0);
        value = value == null ? function.defaults.get(parameter.name()) : value;
      }
      if (value == null) {
        throw PythonError.type(callee + " is missing its argument '" + parameter.name() + "'");
      }
      scope.set(parameter.name(), value, 0);
    }
    if (!positional.isEmpty() || !keywords.isEmpty()) {
      throw PythonError.type(callee + " was given an argument that it does not take");
    }
    return execute(function.code.body(), scope) == Flow.RETURN ? returned : Py.none();
  }
}
