package ladle.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import ladle.catalog.Policy;
import ladle.dsl.PolicyReader;
import ladle.settings.PlaceSettings;
import ladle.settings.Settings;

/** The site's policy, with the settings that act as its rules. */
final class SiteRules {
  private SiteRules() {}

  static Policy of(Settings settings, Supplier<Policy.User> user, Supplier<String> arch) {
    List<Path> files = settings.get(PlaceSettings.POLICY);
    Policy written = files.isEmpty() ? Policy.NONE : PolicyReader.read(files, user, arch.get());
    Policy rules = written.accepting(settings.get(PlaceSettings.ACCEPT_EULA_FOR));
    return settings.get(PlaceSettings.EASYBUILD).map(rules::handingOverTo).orElse(rules);
  }
}
