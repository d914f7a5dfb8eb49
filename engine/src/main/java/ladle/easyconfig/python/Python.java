package ladle.easyconfig.python;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Location;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates the Python that easyconfigs are written in, without a Python installation. A program
 * can only compute values: it starts no process, opens no file, and has a fixed {@link Budget}.
 */
public final class Python {
  /** All that a program can see outside itself. */
  public interface World {
    /** The value of a name that the program uses without defining it. */
    @Nullable Py constant(String name);

    String architecture();

    Map<String, String> environment();

    /** Hears of each variable that the program asks for by name, whether it is set or not. */
    @Internal
    default void asksFor(String variable) {}
  }

  /**
   * A variable as the program left it.
   *
   * @param line where it was last assigned
   * @param scaffolding whether the program itself made use of it, or got it by a loop, an import, a
   *     def or unpacking
   */
  public record Variable(Py value, int line, boolean scaffolding) {}

  private Python() {}

  /** Python's {@code re.match}, within a budget of its own. */
  public static boolean matches(String pattern, String text) {
    try {
      return new Regexes(new Budget())
          .call(new Arguments("re.match", List.of(Py.of(pattern), Py.of(text)), Map.of()))
          .truth();
    } catch (PythonError e) {
      throw Failure.request(e.reason());
    }
  }

  /** The program's variables in order. Every value is a finite tree of bounded size. */
  public static Map<String, Variable> run(Path file, String text, World world) {
    Budget budget = new Budget();
    try {
      Map<String, Variable> variables =
          new Interpreter(world, budget).run(Parser.parse(text, budget)).variables();
      for (Variable variable : variables.values()) {
        try {
          budget.weigh(variable.value());
        } catch (PythonError e) {
          throw e.at(variable.line());
        }
      }
      return variables;
    } catch (PythonError e) {
      throw Failure.request(e.reason()).at(Location.in(file, text, e.line(), 0));
    }
  }
}
