package ladle.cli;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import ladle.diagnose.Explainer;
import ladle.diagnose.Preflight;
import ladle.model.Dependency;
import ladle.model.Diagnosis;
import ladle.model.Failure;
import ladle.model.Plan;
import ladle.model.PlannedBuild;
import ladle.model.Surroundings;
import ladle.model.Versions;
import ladle.settings.DoctorSettings;

/** Connects the diagnosis of builds, before they start and after they fail. */
final class DoctorWiring {
  private DoctorWiring() {}

  /** Never throws, since trouble here must not hide the failure that is being explained. */
  static Optional<Diagnosis> explain(Wiring wiring, Path log, long fromByte) {
    try (InputStream in = new FileInputStream(log.toFile())) {
      return forgivingExplainer(wiring).explain(in, fromByte);
    } catch (IOException | Failure unreadable) {
      wiring.events().warn("cannot explain " + log + ": " + unreadable.getMessage());
      return Optional.empty();
    }
  }

  static List<Failure> preflight(Wiring wiring, Plan plan) {

    Preflight.Preview preview =
        new Preflight.Preview() {
          @Override
          public Surroundings of(PlannedBuild build) {
            return wiring.builder().preview(build);
          }

          @Override
          public void load(Dependency.External module) {
            wiring.foreignModules().load(module);
          }
        };
    return Preflight.examine(plan, wiring.host(), wiring.layout(), preview, wiring.events());
  }

  static Explainer explainer(Wiring wiring, List<Path> siteRules) {
    return new Explainer(siteRules, name -> newestSpec(wiring, name), wiring.events());
  }

  static Optional<Failure> mistakeInRules(Wiring wiring) {
    try {
      explainer(wiring, wiring.settings().get(DoctorSettings.RULES));
      return Optional.empty();
    } catch (Failure mistake) {
      return Optional.of(mistake);
    }
  }

  private static Explainer forgivingExplainer(Wiring wiring) {
    try {
      return explainer(wiring, wiring.settings().get(DoctorSettings.RULES));
    } catch (Failure mistake) {
      wiring.events().warn("the site's rules are not used: " + mistake.getMessage());
      return explainer(wiring, List.of());
    }
  }

  private static String newestSpec(Wiring wiring, String name) {
    return wiring.catalog().versions(name).stream()
        .max(Versions::compare)
        .map(version -> name + "/" + version)
        .orElse(name);
  }
}
