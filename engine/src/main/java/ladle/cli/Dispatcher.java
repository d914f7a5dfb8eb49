package ladle.cli;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import ladle.app.Launch;
import ladle.model.Failure;
import ladle.model.Release;
import ladle.model.Suggestions;
import ladle.settings.Setting;
import ladle.settings.Settings;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** Turns a command line into a command and its settings, and runs it. */
final class Dispatcher {
  private final Caller caller;
  private final Console console;

  Dispatcher(Caller caller, Console console) {
    this.caller = caller;
    this.console = console;
  }

  int run(List<String> typed) {
    List<String> arguments =
        new ArrayList<>(EasyBuildHabits.translate(typed, caller.environment(), console.events()));
    if (!arguments.isEmpty() && arguments.get(0).equals("help")) {
      arguments.remove(0);
      arguments.add("--help");
    }
    int position = commandPosition(arguments);
    if (position == arguments.size()) {
      return withoutCommand(arguments);
    }
    String name = arguments.remove(position);
    LadleCommand command =
        Commands.find(name)
            .orElseThrow(
                () ->
                    Failure.request("no command is named '" + name + "'")
                        .withFix(
                            Suggestions.didYouMean(
                                name, Commands.NAMES, "ladle --help lists the commands")));
    boolean help = arguments.contains("--help") || arguments.contains("-h");
    CommandLine model =
        Commands.model(name, command, setting -> help || isMentioned(setting, arguments));
    if (help) {
      model.usage(caller.out(), Ansi.OFF);
      return 0;
    }
    Settings settings =
        new Settings(
            flags(parse(name, model, arguments)), caller.environment(), caller.workingFolder());
    Launch launch =
        new Launch(
            List.copyOf(typed),
            caller.environment(),
            caller.workingFolder(),
            caller.home(),
            caller.launcher());
    Wiring wiring = new Wiring(launch, settings, console.events());
    wiring.recover();
    return command.run(wiring, console);
  }

  private int withoutCommand(List<String> arguments) {
    if (arguments.contains("--version") || arguments.contains("-V")) {
      if (console.isJson()) {
        console.json(Map.of("version", Release.version()));
      } else {
        console.line("ladle " + Release.version());
      }
      return 0;
    }
    boolean asked = arguments.contains("--help") || arguments.contains("-h");
    Commands.all().usage(asked ? caller.out() : caller.err(), Ansi.OFF);
    return asked ? 0 : Failure.Kind.REQUEST.exitCode();
  }

  /** Settings may come before the command, as in {@code ladle --prefix /opt list}. */
  private static int commandPosition(List<String> arguments) {
    int position = 0;
    while (position < arguments.size() && arguments.get(position).startsWith("-")) {
      position += Settings.takesValue(arguments.get(position)) ? 2 : 1;
    }
    return Math.min(position, arguments.size());
  }

  private static boolean isMentioned(Setting<?> setting, List<String> arguments) {
    for (String flag : setting.flags()) {
      for (String argument : arguments) {
        if (argument.startsWith(flag) || argument.startsWith("--no" + flag.substring(1))) {
          return true;
        }
      }
    }
    return false;
  }

  private static ParseResult parse(String name, CommandLine model, List<String> arguments) {
    String seeHelp = "ladle " + name + " --help";
    try {
      return model.parseArgs(arguments.toArray(String[]::new));
    } catch (UnmatchedArgumentException e) {
      String word = e.getUnmatched().get(0);
      if (!word.startsWith("-")) {
        throw Failure.request(name + " does not expect '" + word + "'").withFix(seeHelp);
      }
      Set<String> known = new TreeSet<>(model.getCommandSpec().optionsMap().keySet());
      Settings.ALL.forEach(setting -> known.addAll(setting.flags()));
      throw Failure.request(name + " has no option " + word)
          .withFix(Suggestions.didYouMean(word.split("=")[0], known, seeHelp));
    } catch (ParameterException e) {
      throw Failure.request(String.valueOf(e.getMessage())).withFix(seeHelp);
    }
  }

  private static Map<Setting<?>, List<String>> flags(ParseResult parsed) {
    Map<Setting<?>, List<String>> flags = new LinkedHashMap<>();
    for (OptionSpec option : parsed.matchedOptions()) {
      if (option.userObject() instanceof Setting<?> setting) {
        Object value = option.getValue();
        flags.put(
            setting,
            value instanceof List<?> words
                ? words.stream().map(String::valueOf).toList()
                : List.of(String.valueOf(value)));
      }
    }
    return flags;
  }
}
