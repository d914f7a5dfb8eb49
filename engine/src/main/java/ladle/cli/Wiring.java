package ladle.cli;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import ladle.model.Events;
import ladle.model.Layout;
import ladle.settings.Settings;

/** Makes each collaborator from the settings, once, and only when a command asks for it. */
final class Wiring {
  private final Caller caller;
  private final List<String> arguments;
  private final Settings settings;
  private final Console console;
  private final Map<Class<?>, Object> made = new HashMap<>();

  Wiring(Caller caller, List<String> arguments, Settings settings, Console console) {
    this.caller = caller;
    this.arguments = List.copyOf(arguments);
    this.settings = settings;
    this.console = console;
  }

  Settings settings() {
    return settings;
  }

  Layout layout() {
    return once(Layout.class, settings::layout);
  }

  Map<String, String> environment() {
    return caller.environment();
  }

  Path workingFolder() {
    return caller.workingFolder();
  }

  /** The folder that holds the shipped recipes. */
  Path home() {
    return caller.home();
  }

  Path launcher() {
    return caller.launcher();
  }

  /** The command line as it was typed, less the program's name. */
  List<String> arguments() {
    return arguments;
  }

  Console console() {
    return console;
  }

  Events events() {
    return console.events();
  }

  private synchronized <T> T once(Class<T> type, Supplier<T> maker) {
    Object known = made.get(type);
    if (known == null) {
      known = maker.get();
      made.put(type, known);
    }
    return type.cast(known);
  }
}
