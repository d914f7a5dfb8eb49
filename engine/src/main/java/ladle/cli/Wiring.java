package ladle.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import ladle.app.Adoption;
import ladle.app.BaseAdvice;
import ladle.app.BinaryChoice;
import ladle.app.BuiltModules;
import ladle.app.DebugShell;
import ladle.app.DependentRebuilds;
import ladle.app.Examine;
import ladle.app.Explaining;
import ladle.app.Install;
import ladle.app.InstalledSpecs;
import ladle.app.Intake;
import ladle.app.Jobs;
import ladle.app.Launch;
import ladle.app.Leftovers;
import ladle.app.NodeWork;
import ladle.app.Order;
import ladle.app.Planning;
import ladle.app.Prefetch;
import ladle.app.Publication;
import ladle.app.Push;
import ladle.app.Readiness;
import ladle.app.Regenerate;
import ladle.app.Rehearse;
import ladle.app.Reporting;
import ladle.app.Restrictions;
import ladle.app.Rollback;
import ladle.app.RunReport;
import ladle.app.Sbom;
import ladle.app.Shelf;
import ladle.app.Showcase;
import ladle.app.Soundness;
import ladle.app.Stack;
import ladle.app.Submit;
import ladle.app.Sweep;
import ladle.app.Sync;
import ladle.app.SyncRun;
import ladle.app.Tuning;
import ladle.app.Why;
import ladle.authoring.ChecksumRecorder;
import ladle.authoring.RecipeDrafter;
import ladle.binary.image.ImageName;
import ladle.binary.image.ImageWriter;
import ladle.catalog.Catalog;
import ladle.host.HostFacts;
import ladle.host.HostPackages;
import ladle.model.Events;
import ladle.model.Layout;
import ladle.model.Outcome;
import ladle.model.Plan;
import ladle.model.Toolchain;
import ladle.plan.Planner;
import ladle.schedule.LocalScheduler;
import ladle.schedule.slurm.JobFolder;
import ladle.settings.BinarySettings;
import ladle.settings.BuildSettings;
import ladle.settings.PlaceSettings;
import ladle.settings.Settings;
import ladle.settings.StackFile;
import ladle.settings.StoreSettings;
import ladle.stack.Drift;
import ladle.stack.Installations;
import ladle.stack.Linking;
import ladle.stack.Protection;
import ladle.stack.Pruning;
import ladle.stack.Uninstaller;
import ladle.stack.Unneeded;
import ladle.stack.Verifier;
import ladle.store.Store;
import org.jspecify.annotations.Nullable;

/**
 * The one place that connects collaborators. Each is made only when a command asks for it, and a
 * supplier stands for one that is costly, or whose wrong setting must not stop other work.
 */
final class Wiring {
  private final Launch launch;
  private final Settings settings;
  private final Layout layout;
  private final List<Events> listeners = new CopyOnWriteArrayList<>();
  private final Events events = event -> listeners.forEach(each -> each.emit(event));
  private final HostFacts host;
  private final Policies policies;
  private final SharedParts parts;

  Wiring(Launch launch, Settings settings, Events events) {
    this.launch = launch;
    this.settings = settings;
    this.layout = settings.layout();
    this.listeners.add(events);
    this.host = new HostFacts(launch.environment());
    this.policies = new Policies(settings, launch, host);
    this.parts = new SharedParts(launch, settings, host, policies, this.events);
  }

  void recover() {
    parts.recover();
  }

  Store store() {
    return parts.store();
  }

  Catalog catalog() {
    return parts.catalog();
  }

  Explaining explaining() {
    return parts.explaining();
  }

  Reporting reporting() {
    return parts.reporting();
  }

  void alsoTell(Events listener) {
    listeners.add(listener);
  }

  Launch launch() {
    return launch;
  }

  Settings settings() {
    return settings;
  }

  Intake intake() {
    return new Intake(this::reporting, store(), events);
  }

  RunReport runReport(Reporting.Destination destination, boolean onCluster) {
    return new RunReport(
        this::reporting, destination, onCluster ? Optional.of(parts::cluster) : Optional.empty());
  }

  Install install() {

    return new Install(
        tuning(), restrictions(), readiness(), store(), this::schedule, publication(), events);
  }

  Stack stack(Path file, boolean frozen, List<String> targets, boolean onCluster) {
    Function<Settings, Stack.Site> sites = its -> new Wiring(launch, its, events).site(onCluster);
    return frozen
        ? Stack.frozen(file, targets, settings, sites)
        : Stack.planned(file, targets, settings, sites);
  }

  private Stack.Site site(boolean onCluster) {
    RunReport report = runReport(new Reporting.Destination(List.of(), null), onCluster);
    return new Stack.Site(
        settings,
        () -> store().presence().ofInstall(),
        this::planning,
        this::prefetch,
        this::sync,
        manner ->
            new SyncRun.Builders(
                new Order(planning(), List.of(), manner, report),
                this::install,
                this::submit,
                this::jobs));
  }

  private Sync sync(String stack) {
    parts.recover();
    return new Sync(
        stack,
        store(),
        new Drift(
            installations(),
            module -> parts.foreignModules().has(module),
            tuning()::namedDifferences),
        installedSpecs().recipes(),
        regenerate(),
        binaryChoice(),
        new Pruning(
            store(),
            protection(),
            parts::foreignModules,
            this::uninstaller,
            () -> publication().afterRemoval(),
            events));
  }

  Optional<BinaryChoice> binaryChoice() {
    // A wrong key must not wait for the end of a build.
    settings.get(BinarySettings.PUSH_TO).forEach(this::push);
    return parts.binaryParts().hasCaches()
        ? Optional.of(
            new BinaryChoice(
                parts.caches(),
                store(),
                settings.get(BuildSettings.OPTIMIZE),
                settings.get(BinarySettings.ONLY),
                events))
        : Optional.empty();
  }

  Push push(String place) {
    return new Push(
        parts.binaryParts().pusher(place, store().layers()), this::installations, events);
  }

  ImageWriter imageWriter() {
    return new ImageWriter(store().layers(), parts.binaryParts().scratch(), events);
  }

  ImageName image(String typed) {
    return ImageName.of(typed, launch.workingFolder(), launch.environment(), policies.sharing());
  }

  Publication publication() {
    return new Publication(store(), parts::modules, parts.syntax(), events);
  }

  Rehearse rehearse() {
    return new Rehearse(
        tuning(),
        restrictions(),
        readiness(),
        parts.builder(),
        parts::fetcher,
        policies.jobs(),
        events);
  }

  Submit submit() {
    return new Submit(
        parts.cluster(),
        tuning(),
        restrictions(),
        soundness(),
        store(),
        parts::fetcher,
        reporting(),
        events);
  }

  Jobs jobs() {
    return new Jobs(parts.cluster(), this::reporting, launch, events);
  }

  NodeWork nodeWork() {
    return new NodeWork(host, this::store, this::install);
  }

  JobFolder jobFolder(String path) {
    return new JobFolder(launch.workingFolder().resolve(path), policies.sharing());
  }

  Regenerate regenerate() {
    Adoption adoption = new Adoption(store(), parts::builder, parts::modules, events);
    return new Regenerate(
        store(), parts::modules, parts::foreignModules, this::installedSpecs, adoption, events);
  }

  Prefetch prefetch() {
    return new Prefetch(catalog(), parts.fetcher(), events);
  }

  Examine examine() {
    return new Examine(
        settings,
        host,
        store(),
        parts.foreignModules().tool(),
        readiness(),
        explaining(),
        parts.syntax());
  }

  Why why() {
    return new Why(store(), installedSpecs(), installations(), parts.foreignModules(), events);
  }

  /** Those of each target of the stack file, or else of this tree. */
  List<Shelf.Offer> offers(Optional<Path> stack) {
    if (stack.isEmpty()) {
      return shelf().offers("");
    }
    StackFile file = StackFile.read(stack.get());
    List<Shelf.Offer> offers = new ArrayList<>();
    for (String target : file.targets()) {
      Wiring its = new Wiring(launch, file.settings(settings, target), events);
      its.recover();
      offers.addAll(its.shelf().offers(target.equals(StackFile.ONLY_TARGET) ? "" : target));
    }
    return offers;
  }

  private Shelf shelf() {
    return new Shelf(installations(), store().layers(), parts.modules(), events);
  }

  Showcase showcase() {
    return new Showcase(policies.sharing());
  }

  Sbom sbom() {
    Installations installations = installations();
    return new Sbom(
        installations,
        store().layers(),
        new Linking(installations, events),
        new HostPackages(launch.environment()),
        events);
  }

  DebugShell debugShell(Planning planning) {
    return new DebugShell(
        builtModules(planning),
        store(),
        launch.environment(),
        settings.get(BuildSettings.PASS_ENV),
        events);
  }

  Uninstaller uninstaller() {
    return new Uninstaller(store(), installations(), parts.foreignModules(), parts.modules());
  }

  Sweep sweep() {
    Installations installations = installations();
    Leftovers leftovers =
        new Leftovers(
            store(),
            installations,
            new Unneeded(installations, parts.foreignModules()),
            new Uninstaller(store(), installations, parts.foreignModules(), parts.modules()),
            parts.cluster(),
            events);
    return new Sweep(store(), leftovers, publication(), protection(), events);
  }

  private Protection protection() {
    return new Protection(settings.get(StoreSettings.PROTECT));
  }

  Rollback rollback() {
    return new Rollback(store(), installations(), publication(), events);
  }

  DependentRebuilds dependentRebuilds() {
    return new DependentRebuilds(
        installations(), installedSpecs().recipes(), this::planning, events);
  }

  Verifier verifier(boolean runChecks) {
    return new Verifier(
        store(),
        receipt -> runChecks ? parts.builder().check(receipt) : List.of(),
        soundness()::lacking);
  }

  ChecksumRecorder checksumRecorder(boolean update) {
    return new ChecksumRecorder(catalog(), parts.fetcher(), update);
  }

  /** The URL was typed, not taken from a recipe, so --no-upstream does not speak of it. */
  RecipeDrafter drafter() {
    return new RecipeDrafter(parts.newFetcher(true), layout.build());
  }

  Planning planning() {
    return planning(settings.get(BuildSettings.TOOLCHAIN).orElse(null));
  }

  private Planning planning(@Nullable Toolchain toolchain) {
    BaseAdvice advice = new BaseAdvice(() -> store().layers(), parts::foreignModules, events);
    return new Planning(
        this::catalog,
        catalog -> new Planner(catalog, store(), advice::isForeign, events),
        advice,
        layout,
        new Planning.Choices(launch.workingFolder(), toolchain, parts::platform, List.of()));
  }

  InstalledSpecs installedSpecs() {
    return installedSpecs(planning());
  }

  private InstalledSpecs installedSpecs(Planning planning) {
    return new InstalledSpecs(
        store(), planning, parts::foreignModules, settings.get(PlaceSettings.RECIPES), events);
  }

  BuiltModules builtModules(Planning planning) {
    return new BuiltModules(store(), planning, settings.isGiven(BuildSettings.TOOLCHAIN));
  }

  Installations installations() {
    return new Installations(store(), events);
  }

  Soundness soundness() {
    return new Soundness(store());
  }

  Tuning tuning() {
    return new Tuning(settings, host, store(), events);
  }

  private Restrictions restrictions() {
    return new Restrictions(store(), parts::fetcher, events);
  }

  private Readiness readiness() {
    return new Readiness(
        soundness(), restrictions(), parts::builder, parts::foreignModules, host, layout, events);
  }

  private List<Outcome> schedule(Plan plan, Order.Manner manner, boolean mayPutOff) {
    LocalScheduler.Policy policy =
        new LocalScheduler.Policy(
            policies.jobs(), manner.resume(), manner.keepGoing(), launch.environment());
    List<Push> pushes = settings.get(BinarySettings.PUSH_TO).stream().map(this::push).toList();
    LocalScheduler.Binaries binaries =
        new LocalScheduler.Binaries(
            (build, binary) -> parts.caches().fetch(build, binary, mayPutOff),
            module -> pushes.forEach(push -> push.after(module)));
    return new LocalScheduler(parts.builder(), parts::fetcher, layout, events, policy, binaries)
        .run(plan);
  }
}
