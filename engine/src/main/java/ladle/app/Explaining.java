package ladle.app;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import ladle.build.Builder;
import ladle.catalog.Catalog;
import ladle.diagnose.Explainer;
import ladle.model.Diagnosis;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Versions;

/** Reads the cause of a failure from a log, by the site's rules and the shipped ones. */
@Internal
public final class Explaining implements Builder.Explainer {
  private final List<Path> siteRules;
  private final Supplier<Catalog> catalog;
  private final Events events;

  public Explaining(List<Path> siteRules, Supplier<Catalog> catalog, Events events) {
    this.siteRules = siteRules;
    this.catalog = catalog;
    this.events = events;
  }

  /** A mistake in the site's rules is an error here. */
  public Optional<Diagnosis> explain(InputStream log) throws IOException {
    return explainer(siteRules).explain(log, 0);
  }

  /** Never throws, since trouble here must not hide the failure that is being explained. */
  @Override
  public Optional<Diagnosis> explain(Path log, long fromByte) {
    try (InputStream in = new FileInputStream(log.toFile())) {
      return forgivingExplainer().explain(in, fromByte);
    } catch (IOException | Failure unreadable) {
      events.warn("cannot explain " + log + ": " + unreadable.getMessage());
      return Optional.empty();
    }
  }

  Optional<Failure> mistakeInRules() {
    try {
      explainer(siteRules);
      return Optional.empty();
    } catch (Failure mistake) {
      return Optional.of(mistake);
    }
  }

  private Explainer forgivingExplainer() {
    try {
      return explainer(siteRules);
    } catch (Failure mistake) {
      events.warn("the site's rules are not used: " + mistake.getMessage());
      return explainer(List.of());
    }
  }

  private String newestSpec(String name) {
    return catalog.get().versions(name).stream()
        .max(Versions::compare)
        .map(version -> name + "/" + version)
        .orElse(name);
  }

  private Explainer explainer(List<Path> rules) {
    return new Explainer(rules, this::newestSpec, events);
  }
}
