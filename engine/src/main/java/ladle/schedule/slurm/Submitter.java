package ladle.schedule.slurm;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ladle.host.Locks;
import ladle.model.Dependency;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.model.ModuleName;
import ladle.model.Outcome;
import ladle.model.PlannedBuild;
import ladle.model.Platform;
import ladle.model.Recipe;
import ladle.model.Resources;
import ladle.model.Units;

/** Turns builds into jobs that wait for each other, and a last job that reports on them. */
public final class Submitter {
  private static final String REPORTER = "ladle-report";

  /**
   * What to submit.
   *
   * @param orders each after those it needs
   * @param secrets variables for the last job alone
   */
  public record Request(
      String user,
      List<JobFolder.Order> orders,
      List<Outcome> unsubmitted,
      List<String> destinations,
      Map<String, String> secrets) {}

  private final Slurm slurm;
  private final Batches batches;
  private final Allocation allocation;
  private final List<String> ladle;
  private final Events events;

  /** {@code ladle} is the command, with the user's settings, to which a job adds its own words. */
  public Submitter(
      Slurm slurm, Batches batches, Allocation allocation, List<String> ladle, Events events) {
    this.slurm = slurm;
    this.batches = batches;
    this.allocation = allocation;
    this.ladle = ladle;
    this.events = events;
  }

  /**
   * Submits all or nothing. {@code prepare} may leave files for the last job in the batch's folder.
   * If the same batch is queued already, returns that.
   */
  public Batch submit(Request request, Consumer<JobFolder> prepare) {
    try (Locks.Held lock = batches.lock(events)) {
      List<Batch> earlier = batches.all();
      Map<Slurm.Id, Slurm.Queued> active =
          slurm.states(
              earlier.stream()
                  .flatMap(batch -> batch.ids().stream())
                  .filter(id -> concerns(id, request) && slurm.isInReach(id))
                  .toList());
      active.values().removeIf(job -> job.hasEnded() || job.state().equals("COMPLETING"));
      Map<ModuleName, Batch.Job> queued = alreadyQueued(request, earlier, active.keySet());
      for (Batch batch : earlier) {
        if (active.containsKey(batch.reporter())
            && queued.size() == request.orders().size()
            && batch.jobs().containsAll(queued.values())
            && batch.destinations().equals(request.destinations())
            && modulesOf(batch.unsubmitted()).equals(modulesOf(request.unsubmitted()))) {
          events.notice("batch " + batch.number() + " is doing this already");
          return batch;
        }
      }
      return submitNew(request, queued, prepare);
    }
  }

  /** Runs a small job on a compute node, and returns the platform that it found there. */
  public Platform probe() {
    JobFolder folder = batches.newProbeFolder();
    Slurm.Id id =
        slurm.submit(
            "ladle-probe",
            allocation.forProbe(),
            command("probe", folder.path().toString()),
            folder,
            Map.of());
    events.notice(
        "job "
            + id.number()
            + " asks a node of "
            + allocation.partition().name()
            + " for its GPUs; --nvidia-gpus and --amd-gpus save the wait");
    if (!Polling.until(
        () ->
            slurm.states(List.of(id)).values().stream()
                .allMatch(job -> job.hasEnded() || folder.find(Platform.class).isPresent()),
        events)) {
      slurm.cancel(List.of(id));
      batches.remove(folder);
      throw Failure.work("interrupted");
    }
    Platform found =
        folder
            .find(Platform.class)
            .orElseThrow(
                () ->
                    Failure.work(
                            "job "
                                + id.number()
                                + " could not tell the compute node's GPUs; see "
                                + folder.output())
                        .withFix("name them with --nvidia-gpus and --amd-gpus, or say none"));
    batches.remove(folder);
    return found;
  }

  private static boolean concerns(Slurm.Id id, Request request) {
    return id.name().equals(REPORTER)
        || request.orders().stream()
            .anyMatch(order -> id.name().equals(nameOf(order.build().module())));
  }

  /** A queued job serves only if it does not wait for a dependency that is being submitted anew. */
  private Map<ModuleName, Batch.Job> alreadyQueued(
      Request request, List<Batch> earlier, Set<Slurm.Id> active) {
    Map<ModuleName, Batch.Job> candidates = new HashMap<>();
    earlier.stream()
        .flatMap(batch -> batch.jobs().stream())
        .filter(job -> active.contains(job.id()))
        .forEach(job -> candidates.put(job.module(), job));
    Map<ModuleName, Batch.Job> queued = new HashMap<>();
    Set<ModuleName> anew = new HashSet<>();
    for (JobFolder.Order order : request.orders()) {
      Batch.Job job = candidates.get(order.build().module());
      if (job == null || !Collections.disjoint(job.needs(), anew) || hasFailed(job)) {
        anew.add(order.build().module());
      } else {
        requireSame(job, order.build());
        queued.put(job.module(), job);
      }
    }
    return queued;
  }

  private boolean hasFailed(Batch.Job job) {
    return batches
        .folderOf(job)
        .find(JobFolder.Result.class)
        .filter(result -> !result.outcome().isInstalled())
        .isPresent();
  }

  private void requireSame(Batch.Job job, PlannedBuild wanted) {
    PlannedBuild queued = batches.folderOf(job).read(JobFolder.Order.class).build();
    Recipe.Builder moved = queued.recipe().toBuilder();
    moved.file = wanted.recipe().file();
    if (!moved.build().equals(wanted.recipe())
        || !queued.attachments().equals(wanted.attachments())
        || !queued.target().cpu().equals(wanted.target().cpu())) {
      throw Failure.request(
              "job "
                  + job.id().number()
                  + " is queued to build "
                  + job.module()
                  + " from another recipe or with other options")
          .withFix("wait for it, or cancel it: ladle jobs --cancel " + job.owner());
    }
  }

  private Batch submitNew(
      Request request, Map<ModuleName, Batch.Job> queued, Consumer<JobFolder> prepare) {
    Batch batch =
        new Batch(
            batches.nextNumber(),
            request.user(),
            Instant.now().truncatedTo(ChronoUnit.SECONDS).toString(),
            List.of(),
            request.unsubmitted(),
            request.destinations(),
            null);
    JobFolder folder = batches.folderOf(batch.number());
    Map<ModuleName, Batch.Job> jobs = new LinkedHashMap<>();
    try {
      prepare.accept(folder);
      for (JobFolder.Order order : request.orders()) {
        ModuleName module = order.build().module();
        Batch.Job known = queued.get(module);
        jobs.put(module, known != null ? known : submitBuild(batch.number(), order, jobs));
        // Saved job by job, so that none is forgotten if this process is killed.
        batch = batch.with(List.copyOf(jobs.values()), null);
        folder.write(batch);
      }
      folder.write(batch);
      List<String> flags = new ArrayList<>(allocation.forReport());
      flags.addAll(after("afterany", batch.jobs()));
      Slurm.Id last =
          slurm.submit(
              REPORTER,
              flags,
              command("report", folder.path().toString()),
              folder,
              request.secrets());
      batch = batch.with(batch.jobs(), last);
      folder.write(batch);
      return batch;
    } catch (Failure failure) {
      Thread.interrupted();
      int cancelled = slurm.cancel(batch.ownBuilds());
      if (batch.ownBuilds().isEmpty()) {
        batches.remove(folder);
      }
      throw cancelled == 0
          ? failure
          : failure.withDetails(
              List.of("cancelled the " + Units.count(cancelled, "job") + " submitted before it"));
    }
  }

  private Batch.Job submitBuild(
      int batch, JobFolder.Order order, Map<ModuleName, Batch.Job> before) {
    PlannedBuild build = order.build();
    List<ModuleName> needs =
        build.modules().stream()
            .map(Dependency.OnModule::module)
            .distinct()
            .filter(before::containsKey)
            .toList();
    Resources hint = build.recipe().resources();
    List<String> flags = new ArrayList<>(allocation.forBuild(hint));
    flags.addAll(after("afterok", needs.stream().map(before::get).toList()));
    // Without this, a job whose dependency failed would wait for ever.
    flags.add("--kill-on-invalid-dep=yes");
    JobFolder folder = batches.newFolderFor(batch, build.recipe());
    folder.write(order);
    List<String> command =
        command("build", folder.path().toString(), "--jobs=" + allocation.coresFor(hint));
    return new Batch.Job(
        build.module(),
        slurm.submit(nameOf(build.module()), flags, command, folder, Map.of()),
        batch,
        needs);
  }

  private static List<String> after(String kind, List<Batch.Job> jobs) {
    return jobs.isEmpty()
        ? List.of()
        : List.of(
            jobs.stream()
                .map(job -> job.id().number())
                .collect(Collectors.joining(":", "--dependency=" + kind + ":", "")));
  }

  private List<String> command(String... words) {
    return Stream.concat(ladle.stream(), Stream.of(words)).toList();
  }

  private static String nameOf(ModuleName module) {
    return "ladle:" + module;
  }

  private static List<ModuleName> modulesOf(List<Outcome> outcomes) {
    return outcomes.stream().map(Outcome::module).toList();
  }
}
