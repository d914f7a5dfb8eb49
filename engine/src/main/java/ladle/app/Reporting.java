package ladle.app;

import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;
import ladle.fetch.HttpClients;
import ladle.host.HostDescription;
import ladle.host.HostFacts;
import ladle.host.Sharing;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Layout;
import ladle.model.Outcome;
import ladle.model.Release;
import ladle.model.ShellWords;
import ladle.report.Anonymity;
import ladle.report.Forges;
import ladle.report.Masker;
import ladle.report.PullRequest;
import ladle.report.Report;
import ladle.report.ReportFile;
import ladle.report.Tokens;
import ladle.settings.BuildSettings;
import ladle.settings.FetchSettings;
import ladle.settings.PlaceSettings;
import ladle.settings.ReportSettings;
import ladle.settings.Settings;
import org.jspecify.annotations.Nullable;

/** Starts, saves and posts the report of one run. */
@Internal
public final class Reporting {
  private static final List<String> SHOWN_VARIABLES =
      List.of(
          "PATH",
          "LANG",
          "LC_ALL",
          "MODULEPATH",
          "LOADEDMODULES",
          "LMOD_VERSION",
          "CUDA_VISIBLE_DEVICES",
          "ROCR_VISIBLE_DEVICES",
          "HIP_VISIBLE_DEVICES");

  /** Where a report goes: files, by their absolute paths, and maybe a forge. */
  @Internal
  public record Destination(List<String> files, @Nullable String post) {
    public boolean isSomewhere() {
      return post != null || !files.isEmpty();
    }

    /** A report is always saved, so with no file named it is kept in {@code fallback}. */
    Destination orFile(Path fallback) {
      return files.isEmpty() ? new Destination(List.of(fallback.toString()), post) : this;
    }
  }

  private final Settings settings;
  private final Launch launch;
  private final HostFacts facts;
  private final Sharing sharing;
  private final Events events;
  private final Tokens tokens;

  public Reporting(
      Settings settings, Launch launch, HostFacts facts, Sharing sharing, Events events) {
    this.settings = settings;
    this.launch = launch;
    this.facts = facts;
    this.sharing = sharing;
    this.events = events;
    this.tokens = new Tokens(launch.environment(), settings.get(ReportSettings.TOKEN_FILE));
  }

  /** A saved report, fit to share. */
  public Report load(String file) {
    return fitToShare(ReportFile.load(launch.workingFolder().resolve(file)));
  }

  /** The file's extension chooses the format. */
  public void saveAs(Report shared, String file) {
    ReportFile.save(shared, launch.workingFolder().resolve(file), sharing);
  }

  /** Returns the address of each comment. */
  public List<String> post(List<Report> shared, String address) {
    return shared.stream().map(forges().poster(address)::post).toList();
  }

  Forges forges() {
    return new Forges(HttpClients.of(launch.environment()), tokens, events);
  }

  /** Returns who tests. A forge that refuses ends the command; one that is down may come back. */
  String checkAccess(@Nullable String post) {

    try {
      return post == null ? launch.user() : forges().poster(post).checkAccess();
    } catch (Failure failure) {
      if (failure.kind() == Failure.Kind.REQUEST || Thread.currentThread().isInterrupted()) {
        throw failure;
      }
      events.warn(failure.what() + "; the report will be saved in any case");
      return launch.user();
    }
  }

  /** A report with no builds yet, for this host unless {@code cluster} is given. */
  Report begin(String tester, @Nullable String cluster, @Nullable PullRequest pullRequest) {
    HostDescription host = facts.describe();
    String named = settings.get(ReportSettings.NODE);
    Map<String, String> shown = new TreeMap<>(launch.environment());
    List<String> wanted = settings.get(ReportSettings.ENV);
    shown.keySet().removeIf(name -> !SHOWN_VARIABLES.contains(name) && !wanted.contains(name));
    Report.Run run =
        new Report.Run(
            tester,
            named.isEmpty() ? Objects.requireNonNullElse(cluster, host.name()) : named,
            host,
            "ladle " + ShellWords.join(launch.arguments()),
            Instant.now().truncatedTo(ChronoUnit.SECONDS).toString(),
            shown,
            folders());
    return new Report(Report.FORMAT, Release.version(), run, pullRequest, List.of());
  }

  /** Builds on this host and reports, whatever happens. Returns whether all was installed. */
  boolean around(Report draft, Destination destination, Supplier<List<Outcome>> build) {
    // A file that cannot be written shows now, and a killed run leaves no older report in place.
    save(draft, destination);
    List<Outcome> outcomes;
    try {
      outcomes = build.get();
    } catch (Failure refusal) {
      deliverDespite(
          draft.withBuilds(draft.builds().stream().map(entry -> entry.refused(refusal)).toList()),
          destination);
      throw refusal;
    }
    // After a signal the builds have ended, and the report is what is left to do.
    Thread.interrupted();
    Report report = draft;
    for (Outcome outcome : outcomes) {
      report = report.with(outcome, draft.run().host());
    }
    deliver(report, destination);
    return report.succeeded();
  }

  /** Delivers the report of a run that ends in an error of its own. */
  void deliverDespite(Report report, Destination destination) {
    Thread.interrupted();
    try {
      deliver(report, destination);
    } catch (Failure undelivered) {
      events.error(undelivered);
    }
  }

  Report masked(Report report) {
    List<String> secrets = new ArrayList<>(tokens.inFile());
    settings
        .get(FetchSettings.MIRRORS)
        .forEach(mirror -> secrets.addAll(Masker.passwordsIn(mirror)));
    settings
        .get(BuildSettings.PASS_ENV)
        .forEach(name -> secrets.add(launch.environment().getOrDefault(name, "")));
    return new Masker(launch.environment(), secrets).mask(report);
  }

  /** The report with its secrets masked, and anonymous if the settings say so. */
  private Report fitToShare(Report report) {
    Report masked = masked(report);
    String named = settings.get(ReportSettings.NODE);
    return settings.get(ReportSettings.ANONYMOUS)
        ? Anonymity.of(masked, report.run().node().equals(named) ? named : "")
        : masked;
  }

  Report save(Report report, Destination destination) {
    Report shared = fitToShare(report);
    destination.files().forEach(file -> saveAs(shared, file));
    return shared;
  }

  /** Saves, then posts. Returns where the report now is: the comment, or else its file. */
  String deliver(Report report, Destination named) {
    String name =
        report.run().startedAt().replace(':', '-')
            + "-"
            + UUID.randomUUID().toString().substring(0, 8);
    Destination destination =
        named.orFile(settings.layout().state().resolve("reports/" + name + ".json"));
    Report shared = save(report, destination);
    events.notice("report saved: " + String.join(", ", destination.files()));
    String file = destination.files().get(0);
    if (destination.post() == null) {
      return file;
    }
    try {
      String comment = forges().poster(destination.post()).post(shared);
      events.notice("report posted: " + comment);
      return comment;
    } catch (Failure failure) {
      throw Failure.work("the report is saved but not posted: " + failure.what())
          .withDetails(Stream.ofNullable(failure.fix()).toList())
          .withFix(
              "post it later: "
                  + ShellWords.join(
                      List.of("ladle", "report", file, "--post", destination.post())));
    }
  }

  /** Where several labels fit one path, the first wins. */
  private Map<String, String> folders() {
    Layout layout = settings.layout();
    Map<String, Path> folders = new LinkedHashMap<>();
    folders.put("PREFIX", settings.prefix());
    folders.put("PREFIX/software", layout.software());
    folders.put("PREFIX/modules/all", layout.modules());
    folders.put("PREFIX/sources", layout.sources());
    folders.put("PREFIX/build", layout.build());
    folders.put("PREFIX/state", layout.state());
    folders.put("LADLE", launch.home());
    List<Path> recipes = settings.get(PlaceSettings.RECIPES);
    for (int i = 0; i < recipes.size(); i++) {
      folders.put("RECIPES" + (i + 1), recipes.get(i));
    }
    folders.put("~", Path.of(launch.environment().getOrDefault("HOME", "/")));
    folders.put("CWD", launch.workingFolder());
    Map<String, String> texts = new LinkedHashMap<>();
    folders.forEach((label, folder) -> texts.put(label, folder.toString()));
    return texts;
  }
}
