package ladle.cli;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import ladle.model.Dependency;
import ladle.model.ModuleName;
import ladle.stack.Installations;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "why", description = "Show what needs an installation.")
final class WhyCommand extends LadleCommand {
  /** Deeper levels are not indented further, so that a long chain stays readable. */
  private static final int DEEPEST_INDENT = 20;

  /** {@code module} needs {@code needs}, which is the subject itself at depth 1. */
  private record Need(
      ModuleName module, String needs, int depth, boolean buildOnly, boolean explicit) {}

  private record Answer(
      String module,
      boolean explicit,
      List<Need> neededBy,
      List<String> foreignModules,
      List<ModuleName> perhapsNeededBy) {}

  @Parameters(
      paramLabel = "SPEC",
      description = "An installation, or another tool's module that some use.")
  private String spec = "";

  @Override
  int run(Wiring wiring) {
    Installations installations = new Installations(wiring.store(), wiring.events());
    InstalledSpecs installed = new InstalledSpecs(wiring);
    List<ModuleName> own = installed.find(spec);
    Map<ModuleName, Set<Path>> foreignUsers = wiring.foreignModules().usersOf(own);
    List<Answer> answers = new ArrayList<>();
    for (ModuleName module : own) {
      answers.add(
          new Answer(
              module.toString(),
              isExplicit(installations, module),
              needs(installations, module.toString()),
              foreignUsers.getOrDefault(module, Set.of()).stream().map(Path::toString).toList(),
              installations.possibleUsersOf(module)));
      installations
          .readable(module)
          .flatMap(wiring.store()::fault)
          .ifPresent(fault -> wiring.events().warn(fault.getMessage()));
    }
    for (String other : installations.othersInUse(spec)) {
      answers.add(new Answer(other, false, needs(installations, other), List.of(), List.of()));
    }
    if (answers.isEmpty()) {
      throw installed.notInstalled(spec);
    }
    if (wiring.console().isJson()) {
      wiring.console().json(Map.of("modules", answers));
    } else {
      answers.forEach(answer -> wiring.console().line(describe(answer)));
    }
    return 0;
  }

  /** A tree in reading order; what needs a module is shown under its first mention only. */
  private static List<Need> needs(Installations installations, String subject) {
    List<Need> needs = new ArrayList<>();
    Set<ModuleName> expanded = new HashSet<>();
    Deque<Need> pending = new ArrayDeque<>(direct(installations, subject, 1));
    while (!pending.isEmpty()) {
      Need need = pending.pop();
      needs.add(need);
      if (expanded.add(need.module())) {
        direct(installations, need.module().toString(), need.depth() + 1)
            .descendingIterator()
            .forEachRemaining(pending::push);
      }
    }
    return needs;
  }

  private static Deque<Need> direct(Installations installations, String module, int depth) {
    return installations.dependentsOf(module).stream()
        .map(
            user ->
                new Need(
                    user.module(),
                    module,
                    depth,
                    user.role() == Dependency.Role.BUILD,
                    isExplicit(installations, user.module())))
        .collect(Collectors.toCollection(ArrayDeque::new));
  }

  private static boolean isExplicit(Installations installations, ModuleName module) {
    return installations.readable(module).map(receipt -> receipt.build().explicit()).orElse(false);
  }

  private static String describe(Answer answer) {
    String subject = answer.module() + (answer.explicit() ? " was requested, and" : "");
    if (answer.neededBy().isEmpty()
        && answer.foreignModules().isEmpty()
        && answer.perhapsNeededBy().isEmpty()) {
      return subject + " is not needed by anything else";
    }
    StringBuilder text = new StringBuilder(subject + " is needed by");
    for (Need need : answer.neededBy()) {
      text.append('\n')
          .append("  ".repeat(Math.min(need.depth(), DEEPEST_INDENT)))
          .append(need.module())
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
}
