package ladle.cli;

import java.util.List;
import ladle.app.Why;
import ladle.stack.Linking;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "why", description = "Show what needs an installation, an extension or a library.")
final class WhyCommand extends LadleCommand {
  /** Deeper levels are not indented further, so that a long chain stays readable. */
  private static final int DEEPEST_INDENT = 20;

  @Parameters(
      paramLabel = "SPEC",
      description =
          "An installation, another tool's module, an extension, or a library such as libz.so.1.")
  private String spec = "";

  @Override
  int run(Wiring wiring, Console console) {
    Why.Answers answers = wiring.why().run(spec);
    if (console.isJson()) {
      console.json(answers);
      return 0;
    }
    answers.modules().forEach(answer -> console.line(describe(answer)));
    answers.extensions().forEach(inside -> console.line(describe(inside)));
    answers.libraries().forEach(copy -> console.line(describe(copy)));
    if (answers.modules().isEmpty()
        && answers.extensions().isEmpty()
        && answers.libraries().isEmpty()) {
      console.line("no installation links or holds " + spec);
    }
    return 0;
  }

  private static String describe(Why.Inside inside) {
    return (inside.name() + " " + inside.version()).strip()
        + (inside.extension() ? " is an extension of " : " is a part of ")
        + inside.module()
        + (inside.neededBy().isEmpty() ? "" : ", which is needed by" + tree(inside.neededBy()));
  }

  private static String describe(Linking.Copy copy) {
    StringBuilder text =
        new StringBuilder(
            copy.file() == null
                ? copy.name() + ", which is not found,"
                : copy.file()
                    + ", of "
                    + (copy.module() == null ? "the host" : copy.module())
                    + ",");
    text.append(copy.linkedBy().isEmpty() ? " is linked by no installation" : " is linked by");
    for (Linking.User user : copy.linkedBy()) {
      int others = user.binaries().size() - 1;
      text.append("\n  ")
          .append(user.module())
          .append("  ")
          .append(user.binaries().get(0))
          .append(others > 0 ? " and " + others + " more" : "")
          .append(user.through() == null ? "" : "  (through the host's " + user.through() + ")");
    }
    return text.toString();
  }

  private static String tree(List<Why.Need> needs) {
    StringBuilder text = new StringBuilder();
    for (Why.Need need : needs) {
      text.append('\n')
          .append("  ".repeat(Math.min(need.depth(), DEEPEST_INDENT)))
          .append(need.module())
          .append(where(need.base()))
          .append(need.buildOnly() ? "  (only to build)" : "")
          .append(need.explicit() ? "  (requested)" : "");
    }
    return text.toString();
  }

  private static String describe(Why.Answer answer) {
    String subject =
        answer.module() + where(answer.base()) + (answer.explicit() ? " was requested, and" : "");
    if (answer.neededBy().isEmpty()
        && answer.foreignModules().isEmpty()
        && answer.perhapsNeededBy().isEmpty()) {
      return subject + " is not needed by anything else";
    }
    StringBuilder text = new StringBuilder(subject + " is needed by" + tree(answer.neededBy()));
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
