package ladle.build;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import ladle.build.Walls.Level;
import ladle.fetch.Fetched;
import ladle.fs.Deletion;
import ladle.host.HostFacts;
import ladle.host.Supervisor;
import ladle.model.CheckResult;
import ladle.model.Diagnosis;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.ModuleName;
import ladle.model.Outcome;
import ladle.model.Plan;
import ladle.model.PlannedBuild;
import ladle.model.Receipt;
import ladle.model.StepTime;
import ladle.model.Surroundings;
import ladle.modulefile.ModuleWriter;
import ladle.store.ForeignModules;
import ladle.store.Store;

/** Builds, adopts and checks installations. */
public final class Builder {
  /** Reads the cause of a failure from a log, starting at a byte. */
  public interface Explainer {
    Optional<Diagnosis> explain(Path log, long fromByte);
  }

  /** What every build works with. The suppliers are for parts that many commands never need. */
  public record Tools(
      Store store,
      Supplier<ModuleWriter> modules,
      Supplier<ForeignModules> foreign,
      Explainer explainer,
      Events events) {
    long lastMillis(ModuleName module) {
      try {
        return store.layers().receipt(module).stream()
            .flatMap(receipt -> receipt.steps().stream())
            .mapToLong(StepTime::millis)
            .sum();
      } catch (Failure damagedReceipt) {
        return 0;
      }
    }
  }

  /** Makefiles, shells, run paths and search paths all take some of these for syntax. */
  private static final String UNSAFE_IN_PATHS = ":,;'\"\\$`&|<>()*?[]{}#%=";

  private final Tools tools;
  private final Scopes scopes;
  private final Witness witness;
  private final Confinement confinement;

  public Builder(Tools tools, BuildPolicy policy, HostFacts host) {
    this.tools = tools;
    this.scopes = new Scopes(tools.store().layout(), policy, host);
    this.confinement = new Confinement(policy, tools.store(), tools.events());
    this.witness = new Witness(scopes, tools.store());
  }

  /** Builds a plan's node, whose dependencies are installed. A failure is an outcome too. */
  public Outcome install(
      Plan.Node node, boolean resume, Slots slots, Supplier<List<Fetched>> sources) {
    return install(node, resume, slots, sources, Runnable::run);
  }

  /** Leaves it to {@code afterwards} to delete the build's folder, which can take minutes. */
  @Internal
  public Outcome install(
      Plan.Node node,
      boolean resume,
      Slots slots,
      Supplier<List<Fetched>> sources,
      Executor afterwards) {
    Folders folders = new Folders(scopes.layout().buildFolderOf(node.module()));
    Level first = confinement.firstLevel(resume ? folders : null);
    boolean rebuild = node.state() == Plan.State.REBUILD;
    return tryFrom(
        first,
        node,
        slots,
        afterwards,
        (attempt, level) -> attempt.install(rebuild, resume && level == first, level, sources));
  }

  /** Installs a node from a binary, with no source, compiler or build tool. */
  @Internal
  public Outcome install(Plan.Node node, Prebuilt binary, Executor afterwards) {
    boolean rebuild = node.state() == Plan.State.REBUILD;
    return tryFrom(
        confinement.firstLevel(null),
        node,
        new Slots.Unshared(1),
        afterwards,
        (attempt, level) -> attempt.install(rebuild, level, binary));
  }

  /** Tries again, less confined, for as long as only the sandbox is in the way. */
  private Outcome tryFrom(
      Level first,
      Plan.Node node,
      Slots slots,
      Executor afterwards,
      BiFunction<Attempt, Level, Outcome> install) {
    for (Level level = first; ; ) {
      Attempt attempt =
          new Attempt(node.requireBuild(), tools, scopes, witness, confinement, slots, afterwards);
      Outcome outcome = install.apply(attempt, level);
      if (attempt.obstacle().isEmpty() || confinement.isStrict()) {
        return outcome;
      }
      level = confinement.yieldTo(attempt.obstacle().get(), level, node.module());
    }
  }

  @Internal
  public Confinement confinement() {
    return confinement;
  }

  /** What the module's last build took; 0 if there was none. */
  @Internal
  public long lastMillis(ModuleName module) {
    return tools.lastMillis(module);
  }

  /** Gives software that is in its prefix already a receipt and a module, if its checks pass. */
  public Outcome adopt(PlannedBuild build) {
    return new Attempt(
            build, tools, scopes, witness, confinement, new Slots.Unshared(1), Runnable::run)
        .adopt();
  }

  /** Runs an installation's checks again, writing nothing but a temporary folder. */
  public List<CheckResult> check(Receipt receipt) {
    try {
      Folders folders = new Folders(folderForPrograms());
      try (TemporaryLink link = folders.temporaryLink();
          Supervisor supervisor = Supervisor.standalone()) {
        BuildLog log = new BuildLog(folders.root().resolve("log"), scopes.policy().secrets());
        log.line("==> check");
        ActionRunner runner =
            new ActionRunner(
                supervisor,
                log,
                new Slots.Unshared(1),
                scopes.policy().silenceLimit(),
                tools.events()::warn);
        Provided loaded = dependencies().forRunning(receipt.build());
        try (Sandbox sandbox =
            confinement.forChecks(scopes.forChecks(receipt, loaded, folders, 1), log)) {
          return log.secrets()
              .mask(
                  new Checker(runner, log, scopes)
                      .run(
                          receipt,
                          Checker.prepare(
                              scopes, receipt, loaded, folders.seenFrom(sandbox.root()))));
        }
      } finally {
        Deletion.tree(folders.root());
      }
    } catch (IOException e) {
      throw Failure.io("check " + receipt.module(), e);
    }
  }

  /** Checks compile and run programs, which a place mounted noexec forbids. */
  private Path folderForPrograms() throws IOException {
    Path usual = Path.of(System.getProperty("java.io.tmpdir"));
    for (Path place :
        List.of(usual, scopes.layout().build(), Path.of("/var/tmp"), Path.of("/dev/shm"))) {
      if (Files.isWritable(place)) {
        Path folder = Files.createTempDirectory(place, "ladle-check-");
        Path probe = Files.createFile(folder.resolve("probe"));
        if (probe.toFile().setExecutable(true) && Files.isExecutable(probe)) {
          return folder;
        }
        Deletion.tree(folder);
      }
    }
    return Files.createTempDirectory(usual, "ladle-check-");
  }

  /** What the build would see, as far as its dependencies are installed yet. */
  public Surroundings preview(PlannedBuild build) {
    Provided soFar = DependencyReader.forgiving(tools.store(), tools.foreign()).soFar(build);
    Scope scope = scopes.forSteps(build, soFar, Workspace.pretended(build, scopes), 1);
    return new Surroundings(scope, scope.environment());
  }

  public List<DryRun.Listing> dryRun(PlannedBuild build, int jobs) {
    return new Rehearsal(tools, scopes, jobs).of(build).steps();
  }

  /** What each build of a plan would do. */
  @Internal
  public Map<ModuleName, DryRun.Preview> dryRun(Plan plan, int jobs) {
    Rehearsal rehearsal = new Rehearsal(tools, scopes, jobs);
    Map<ModuleName, DryRun.Preview> previews = new HashMap<>();
    plan.toBuild().forEach(node -> previews.put(node.module(), rehearsal.of(node.requireBuild())));
    return previews;
  }

  /** A failure for each of a plan's builds whose module would be another's. */
  @Internal
  public List<Failure> clashes(Plan plan) {
    Placer placer = Placer.of(tools);
    return tools
        .modules()
        .get()
        .clashes(plan.toBuild().stream().map(Plan.Node::requireBuild).map(placer::place).toList());
  }

  /** Why nothing can be built under this layout, if that is so. */
  public Optional<Failure> unsafePath() {
    for (Path folder : List.of(scopes.layout().software(), scopes.layout().build())) {
      for (char c : folder.toString().toCharArray()) {
        if (Character.isWhitespace(c)
            || Character.isISOControl(c)
            || UNSAFE_IN_PATHS.indexOf(c) >= 0) {
          return Optional.of(
              Failure.request(
                      "cannot build under '"
                          + folder
                          + "': its path holds "
                          + (c == ' ' ? "a space" : "the character '" + c + "'")
                          + ", which makefiles and run paths misread")
                  .withFix("choose a --prefix without it; a symbolic link to this folder will do"));
        }
      }
    }
    return Optional.empty();
  }

  private DependencyReader dependencies() {
    return new DependencyReader(tools.store(), tools.foreign());
  }
}
