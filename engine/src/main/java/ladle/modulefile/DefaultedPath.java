package ladle.modulefile;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import ladle.model.EnvChange;

/**
 * A search path whose programs look in the system's folders only while it is unset. A module that
 * finds it so first gives it the entries that mean the same, and the last one to leave unsets it.
 *
 * @param defaults those entries; an empty one stands for the program's own list
 * @param alone the value once just this module has added to it, less any colons at its end
 */
record DefaultedPath(String name, String defaults, String alone) {
  private static final Map<String, String> DEFAULTS =
      Map.of(
          "MANPATH", "",
          "INFOPATH", "",
          "TEXINPUTS", "",
          "BIBINPUTS", "",
          "BSTINPUTS", "",
          "EMACSLOADPATH", "",
          "XDG_DATA_DIRS", "/usr/local/share:/usr/share",
          "XDG_CONFIG_DIRS", "/etc/xdg");

  /** Those that the changes add folders to, and do not replace. */
  static List<DefaultedPath> extendedBy(List<EnvChange> changes) {
    return changes.stream()
        .filter(change -> DEFAULTS.containsKey(change.name()) && !change.value().isEmpty())
        .map(EnvChange::name)
        .distinct()
        .flatMap(name -> of(name, changes).stream())
        .toList();
  }

  private static Optional<DefaultedPath> of(String name, List<EnvChange> changes) {
    String defaults = requireNonNull(DEFAULTS.get(name));
    String alone = defaults;
    for (EnvChange change : changes) {
      if (!change.name().equals(name)) {
        continue;
      }
      boolean atFront = change.operation() == EnvChange.Operation.PREPEND;
      if (!change.separator().equals(":")
          || !(atFront || change.operation() == EnvChange.Operation.APPEND)) {
        return Optional.empty();
      }
      alone = atFront ? change.value() + ":" + alone : alone + ":" + change.value();
    }
    return Optional.of(new DefaultedPath(name, defaults, alone.replaceFirst(":+$", "")));
  }

  /** The variable that says that the defaults came from a module, and not from the user. */
  String mark() {
    return "__LADLE_DEFAULTS_" + name;
  }
}
