package ladle.cli;

import java.util.List;
import java.util.Map;
import ladle.model.Failure;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Print the completion script for bash and zsh: source <(ladle completion)")
final class CompletionCommand extends LadleCommand {
  /** Picocli's script completes commands and flags; this adds the names of recipes. */
  private static final String RECIPE_NAMES =
      """
      function _complete_ladle_with_recipes() {
        _complete_ladle "$@"
        local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD-1]}
        case ${COMP_WORDS[1]} in
          install | plan | fetch | module | show | why | verify | uninstall | log | shell | doctor | checksum | lint)
            if [[ $COMP_CWORD -gt 1 && $word != -* && $before != --prefix && $before != --recipes ]]; then
              COMPREPLY+=($(compgen -W "$("${COMP_WORDS[0]}" completion --recipe-names 2>/dev/null)" -- "$word"))
            fi ;;
        esac
      }
      complete -F _complete_ladle_with_recipes -o default ladle""";

  @Parameters(paramLabel = "bash|zsh", arity = "0..1", description = "One script serves both.")
  private String shell = "bash";

  @Option(names = "--recipe-names", hidden = true)
  private boolean recipeNames;

  @Override
  int run(Wiring wiring, Console console) {
    if (!List.of("bash", "zsh").contains(shell)) {
      throw Failure.request("there is no completion for " + shell).withFix("use bash or zsh");
    }
    String text =
        recipeNames
            ? String.join("\n", wiring.catalog().names())
            : AutoComplete.bash("ladle", Commands.all()) + RECIPE_NAMES;
    if (console.isJson()) {
      console.json(Map.of("script", text));
    } else {
      console.line(text);
    }
    return 0;
  }
}
