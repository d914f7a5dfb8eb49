package ladle.catalog;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import ladle.model.Action;
import ladle.model.Check;
import ladle.model.Extension;
import ladle.model.Internal;
import ladle.model.ModuleSpec;
import ladle.model.Recipe;
import ladle.model.Value;
import org.jspecify.annotations.Nullable;

/**
 * What a kind makes of one subject.
 *
 * @param recipe its steps, module, needs and the checks that always hold
 * @param usualChecks those that a file's own replace
 * @param probes commands that run before any step
 * @param extension what it waits for, if it may be built beside others
 * @param parameters the names of those that it acts on
 * @param packed the sources that it wants as files
 * @param lastSteps the names of those that a rule wants after all else
 * @param ruledModule what rules do to the module, once all else is said
 */
@Internal
public record Work(
    Recipe recipe,
    List<Check> usualChecks,
    List<Action.Run> probes,
    @Nullable Loading loading,
    @Nullable Extension extension,
    Set<String> parameters,
    Set<String> packed,
    Set<String> lastSteps,
    UnaryOperator<ModuleSpec> ruledModule) {

  /** How an interpreter loads the package. Command and input may hold %(ext_name)s. */
  public record Loading(String name, String command, String input) {
    public Check check(Templates templates, Map<String, Value> variables) {
      Templates inner =
          new Templates(templates).define("ext_name", name).define("ext_version", "%(version)s");
      Value line = inner.late(command);
      return new Check.Script(
          "load " + templates.prose(name),
          null,
          input.isEmpty()
              ? Shell.actions(line, variables)
              : List.of(Shell.fed(line, inner.late(input), variables)));
    }
  }
}
