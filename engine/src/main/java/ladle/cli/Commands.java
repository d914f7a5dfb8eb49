package ladle.cli;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import ladle.settings.FetchSettings;
import ladle.settings.PlaceSettings;
import ladle.settings.Setting;
import ladle.settings.Settings;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Builds Picocli's model of one command at a time, since building all would slow every start. */
final class Commands {
  static final List<String> NAMES =
      List.of(
          "install",
          "sync",
          "plan",
          "survey",
          "fetch",
          "module",
          "search",
          "show",
          "list",
          "why",
          "sbom",
          "catalog",
          "outdated",
          "verify",
          "rollback",
          "uninstall",
          "gc",
          "log",
          "shell",
          "explain",
          "doctor",
          "new",
          "checksum",
          "lint",
          "import",
          "push",
          "image",
          "report",
          "jobs",
          "config",
          "completion");

  private static final List<Setting<?>> COMMON =
      List.of(
          PlaceSettings.PREFIX,
          PlaceSettings.RECIPES,
          FetchSettings.MIRRORS,
          FetchSettings.UPSTREAM,
          FetchSettings.DEBIAN);

  static {
    // Picocli would start Groovy's runtime on finding it, and load java.sql and java.time.
    System.setProperty("picocli.disable.closures", "true");
    System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
  }

  private Commands() {}

  /** The command of that name, if there is one; it need not be listed in {@link #NAMES}. */
  static Optional<LadleCommand> find(String name) {
    if (!name.matches("[a-z]+")) {
      return Optional.empty();
    }
    String type =
        "ladle.cli." + Character.toUpperCase(name.charAt(0)) + name.substring(1) + "Command";
    try {
      return Optional.of(
          Class.forName(type)
              .asSubclass(LadleCommand.class)
              .getDeclaredConstructor()
              .newInstance());
    } catch (ReflectiveOperationException noSuchCommand) {
      return Optional.empty();
    }
  }

  /** The command with those of the settings' flags that are {@code wanted}. */
  static CommandLine model(String name, LadleCommand command, Predicate<Setting<?>> wanted) {
    CommandSpec spec = CommandSpec.forAnnotatedObject(command).name("ladle " + name);
    for (Setting<?> setting : Settings.ALL) {
      if (!setting.flags().isEmpty()
          && wanted.test(setting)
          && !spec.optionsMap().containsKey(setting.flags().get(0))) {
        boolean shown = COMMON.contains(setting) || command.settingsInHelp().contains(setting);
        spec.addOption(option(setting).hidden(!shown).build());
      }
    }
    spec.addOption(
        OptionSpec.builder("--json").arity("0").description("Print the result as JSON.").build());
    spec.addOption(
        OptionSpec.builder("--help", "-h").usageHelp(true).description("Show this help.").build());
    spec.usageMessage()
        .sortOptions(false)
        .abbreviateSynopsis(true)
        .width(100)
        .longOptionsMaxWidth(32);
    spec.interpolateVariables(false);
    return new CommandLine(spec)
        .setExpandAtFiles(false)
        .setOverwrittenOptionsAllowed(true)
        .setCaseInsensitiveEnumValuesAllowed(true);
  }

  /** The program with every command, for its help and for completion. */
  static CommandLine all() {
    CommandSpec spec = CommandSpec.create().name("ladle");
    spec.addOption(
        OptionSpec.builder("--help", "-h").usageHelp(true).description("Show this help.").build());
    spec.addOption(
        OptionSpec.builder("--version", "-V")
            .versionHelp(true)
            .description("Show the version.")
            .build());
    spec.usageMessage()
        .width(100)
        .customSynopsis("ladle COMMAND [OPTIONS] [SPEC...]")
        .description(
            "Builds software from recipes and writes its environment modules.",
            "A SPEC is zlib (the newest), zlib/1.3.1, or the path of a .groovy or .eb file.")
        .footer(
            "%n'ladle COMMAND --help' describes a command, and 'ladle config' lists every setting.");
    CommandLine all = new CommandLine(spec);
    for (String name : NAMES) {
      find(name)
          .ifPresent(
              command ->
                  all.addSubcommand(
                      name, model(name, command, setting -> true).setCommandName(name)));
    }
    return all;
  }

  private static OptionSpec.Builder option(Setting<?> setting) {
    OptionSpec.Builder option =
        OptionSpec.builder(setting.flags().toArray(String[]::new))
            .userObject(setting)
            .description(setting.help().replace("%", "%%"));
    return switch (setting.shape()) {
      case SWITCH -> option.type(Boolean.class).negatable(true).arity("0");
      case ONE -> option.type(String.class).paramLabel(setting.label());
      case WORDS, PATHS, TABLE ->
          option
              .type(List.class)
              .auxiliaryTypes(String.class)
              .arity("1")
              .paramLabel(setting.label());
    };
  }
}
