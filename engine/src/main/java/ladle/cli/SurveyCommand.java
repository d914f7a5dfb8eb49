package ladle.cli;

import java.util.ArrayList;
import java.util.List;
import ladle.model.Units;
import ladle.plan.Survey;
import ladle.settings.Setting;
import org.apache.commons.lang3.StringUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Tell how many recipes can be built, and rank what blocks the others.")
final class SurveyCommand extends LadleCommand {
  private static final int LONGEST_CAUSE = 100;

  @Parameters(
      paramLabel = "FOLDER|SPEC",
      arity = "1..*",
      description = "A folder for all its recipes, NAME, NAME/VERSION or a recipe file.")
  private List<String> specs;

  @Option(names = "--top", paramLabel = "N", description = "Show so many causes (default: 30).")
  private int top = 30;

  @Override
  List<Setting<?>> settingsInHelp() {
    return SpecOptions.SETTINGS;
  }

  @Override
  int run(Wiring wiring, Console console) {
    Survey survey = wiring.planning().survey(specs);
    if (console.isJson()) {
      console.json(survey);
      return 0;
    }
    console.line(
        "%d of %s (%s) can be built, with all that they need"
            .formatted(
                survey.buildable(),
                Units.count(survey.recipes(), "recipe"),
                share(survey.buildable(), survey)));
    List<List<String>> rows = new ArrayList<>();
    int free = survey.buildable();
    for (Survey.Cause cause : survey.causes().stream().limit(Math.max(0, top)).toList()) {
      free += cause.frees();
      int others = cause.obstacles().size() - 1;
      rows.add(
          List.of(
              String.valueOf(cause.blocks()),
              String.valueOf(cause.frees()),
              share(free, survey),
              StringUtils.abbreviate(cause.cause(), LONGEST_CAUSE)
                  + " ("
                  + cause.obstacles().keySet().iterator().next()
                  + (others > 0 ? " and " + others + " more)" : ")")));
    }
    int hidden = survey.causes().size() - rows.size();
    if (!rows.isEmpty()) {
      rows.add(0, List.of("blocks", "frees", "then", "cause"));
      console.table(rows);
    }
    if (hidden > 0) {
      console.line("and " + Units.count(hidden, "other cause") + "; --top N or --json shows them");
    }
    return 0;
  }

  /** Rounded down, so that 100% means all. */
  private static String share(int part, Survey survey) {
    long tenths = 1000L * part / survey.recipes();
    return tenths / 10 + "." + tenths % 10 + "%";
  }
}
