package ladle.cli;

import java.util.List;
import java.util.Map;
import ladle.app.Why;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "why", description = "Show what needs an installation.")
final class WhyCommand extends LadleCommand {
  /** Deeper levels are not indented further, so that a long chain stays readable. */
  private static final int DEEPEST_INDENT = 20;

  @Parameters(
      paramLabel = "SPEC",
      description = "An installation, or another tool's module that some use.")
  private String spec = "";

  @Override
  int run(Wiring wiring, Console console) {
    List<Why.Answer> answers = wiring.why().run(spec);
    if (console.isJson()) {
      console.json(Map.of("modules", answers));
    } else {
      answers.forEach(answer -> console.line(describe(answer)));
    }
    return 0;
  }

  private static String describe(Why.Answer answer) {
    String subject =
        answer.module() + where(answer.base()) + (answer.explicit() ? " was requested, and" : "");
    if (answer.neededBy().isEmpty()
        && answer.foreignModules().isEmpty()
        && answer.perhapsNeededBy().isEmpty()) {
      return subject + " is not needed by anything else";
    }
    StringBuilder text = new StringBuilder(subject + " is needed by");
    for (Why.Need need : answer.neededBy()) {
      text.append('\n')
          .append("  ".repeat(Math.min(need.depth(), DEEPEST_INDENT)))
          .append(need.module())
          .append(where(need.base()))
          .append(need.buildOnly() ? "  (only to build)" : "")
          .append(need.explicit() ? "  (requested)" : "");
    }
    answer
        .foreignModules()
        .forEach(file -> text.append("\n  ").append(file).append("  (not Ladle's)"));
    answer
        .perhapsNeededBy()
        .forEach(
            user -> text.append("\n  ").append(user).append("  (perhaps: its receipt is damaged)"));
    return text.toString();
  }

  private static String where(@Nullable String base) {
    return base == null ? "" : " in the base " + base;
  }
}
