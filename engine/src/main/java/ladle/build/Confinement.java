package ladle.build;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import ladle.build.SandboxPolicy.Mode;
import ladle.build.Walls.Level;
import ladle.host.Aside;
import ladle.host.sandbox.Sandboxes;
import ladle.model.EnvChange;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.model.Handover;
import ladle.model.Internal;
import ladle.model.Layout;
import ladle.model.ModuleName;
import ladle.model.Recipe;
import ladle.model.Value;
import ladle.store.Store;
import ladle.store.Tree;
import org.jspecify.annotations.Nullable;

/** Decides what confines each build, from the setting, the host and the recipe. */
@Internal
public final class Confinement {
  private static final String HOW_TO_GET_ONE =
      "allow user namespaces (sysctl user.max_user_namespaces; on Ubuntu"
          + " kernel.apparmor_restrict_unprivileged_userns), and install bubblewrap";

  private final BuildPolicy policy;
  private final Mode mode;
  private final Store store;
  private final Events events;
  private final Sandboxes sandboxes;
  private final AtomicBoolean hasTold = new AtomicBoolean();

  Confinement(BuildPolicy policy, Store store, Events events) {
    this.policy = policy;
    this.mode = policy.sandbox().mode();
    this.store = store;
    this.events = events;
    this.sandboxes = new Sandboxes(policy.systemPath());
  }

  /** The tool that confines builds on this host, whatever the setting says. */
  public Sandboxes.Offer offer() {
    return sandboxes.offer(isStrict());
  }

  /** Starts to try the host's tools, for builds that are about to begin. */
  public void expectBuilds() {
    if (mode != Mode.OFF) {
      Aside.start(this::offer);
    }
  }

  /** Why nothing can be built, if the setting asks for what the host cannot give. */
  public Optional<Failure> refusal() {
    return isStrict() && offer().program() == null
        ? Optional.of(
            Failure.request("--sandbox strict cannot work on this host: " + offer().obstacle())
                .withFix(HOW_TO_GET_ONE + "; or give --sandbox auto"))
        : Optional.empty();
  }

  /** What it costs, if builds go on without the sandbox that the setting would like. */
  public Optional<Failure> shortfall() {
    return mode == Mode.AUTO && offer().program() == null
        ? Optional.of(
            Failure.work("this host gives no sandbox, so Ladle builds in place")
                .withDetails(
                    List.of(
                        "builds can write into other software, and a rebuild takes its module away"
                            + " while it installs",
                        offer().obstacle()))
                .withFix(HOW_TO_GET_ONE + "; sandbox = \"off\" ends this note"))
        : Optional.empty();
  }

  boolean isStrict() {
    return mode == Mode.STRICT;
  }

  /** {@code resumed} is the folder of an earlier build that is to go on. */
  Level firstLevel(@Nullable Folders resumed) {
    if (mode != Mode.AUTO) {
      return isStrict() ? Level.STAGED : Level.NONE;
    }
    Optional<Failure> shortfall = shortfall();
    if (shortfall.isPresent()) {
      if (!hasTold.getAndSet(true)) {
        events.notice(shortfall.get().getMessage());
      }
      return Level.NONE;
    }
    return Optional.ofNullable(resumed).flatMap(Walls::of).map(Walls::level).orElse(Level.STAGED);
  }

  /** The level at which a build that failed on an obstacle starts again. */
  Level yieldTo(Obstacle.Met met, Level level, ModuleName module) {
    Level next = met.obstacle().wayRound(level).orElseThrow();
    events.warn(
        "%s starts again in place%s: in the sandbox, %s\n  %s"
            .formatted(
                module,
                next == Level.NONE ? ", with no sandbox" : "",
                met.obstacle().cause,
                met.line()));
    return next;
  }

  /**
   * Opens a build's sandbox, and notes it in the build folder.
   *
   * @param scope is on the host, and tells what the build uses
   * @param needed what else it uses
   */
  Sandbox forBuild(Level level, Scope scope, List<Path> needed, @Nullable Path stage, BuildLog log)
      throws IOException {
    Folders folders = scope.context().folders();
    if (mode == Mode.OFF || shortfall().isPresent()) {
      Walls.forget(folders);
      return Sandbox.NONE;
    }
    Walls walls = level == Level.NONE ? Walls.NONE : walls(level, scope, needed);
    walls.save(folders);
    Path folder = store.layout().prefixOf(scope.context().recipe().module());
    return level == Level.NONE
        ? Sandbox.NONE
        : open(walls, scope, stage == null ? null : new Sandbox.Stage(stage, folder), log);
  }

  /** For software that is installed. Only a strict sandbox, which never yields, is worth it. */
  Sandbox forChecks(Scope scope, BuildLog log) throws IOException {
    return isStrict()
        ? open(walls(Level.IN_PLACE, scope, List.of()), scope, null, log)
        : Sandbox.NONE;
  }

  private Sandbox open(Walls walls, Scope scope, Sandbox.@Nullable Stage stage, BuildLog log)
      throws IOException {
    Optional<Failure> refusal = refusal();
    if (refusal.isPresent()) {
      throw refusal.get();
    }
    log.line(
        "sandbox: %s, %s, by %s"
            .formatted(
                isStrict() ? "strict" : "auto",
                stage == null ? "in place" : "staged",
                offer().program()));
    return new OpenSandbox(walls, scope.context(), stage, log, sandboxes);
  }

  private Walls walls(Level level, Scope scope, List<Path> needed) throws IOException {
    Recipe recipe = scope.context().recipe();
    Layout layout = store.layout();
    List<Path> readOnly = new ArrayList<>();
    List<Path> writable = new ArrayList<>(List.of(scope.context().folders().root()));
    Collections.addAll(readOnly, modulesOf(layout), layout.state());
    if (level == Level.STAGED || isStrict()) {
      readOnly.add(layout.software());
    }
    if (level == Level.IN_PLACE) {
      writable.add(isStrict() ? scope.context().prefix() : layout.software());
    }
    store.layers().bases().stream()
        .map(Tree::layout)
        .forEach(
            base -> Collections.addAll(readOnly, base.software(), modulesOf(base), base.state()));
    scope.context().provided().all().stream()
        .map(Provided.Provider::root)
        .filter(root -> root.startsWith("/"))
        .map(Path::of)
        .filter(root -> !root.equals(scope.context().prefix()))
        .forEach(readOnly::add);
    readOnly.addAll(otherVersions(recipe.module(), level == Level.IN_PLACE));
    for (Path allowed : scope.paths(recipe.allowances().writes())) {
      if (Files.notExists(allowed)) {
        store.sharing().makeFolders(allowed);
      }
      writable.add(allowed);
    }
    return new Walls(
        Walls.FORMAT,
        level,
        isStrict(),
        !isStrict() || recipe.allowances().network(),
        texts(readOnly.stream()),
        texts(writable.stream()),
        texts(policy.sandbox().homes().stream()),
        isStrict() ? texts(Stream.concat(needed.stream(), named(scope))) : List.of(),
        texts(policy.systemPath().stream()));
  }

  /** Ladle's, EasyBuild's, and what looks like one that was made by hand. */
  private List<Path> otherVersions(ModuleName module, boolean withKept) {
    Path own = store.layout().prefixOf(module);
    String[] names = requireNonNull(own.getParent()).toFile().list();
    return Stream.of(names == null ? new String[0] : names)
        .filter(name -> !name.equals(module.version()))
        .filter(
            name ->
                name.startsWith(".")
                    ? withKept && Store.isKeptBuild(name)
                    : isVersion(module.name(), own.resolveSibling(name)))
        .map(own::resolveSibling)
        .toList();
  }

  private boolean isVersion(String name, Path folder) {
    String version = folder.getFileName().toString();
    try {
      return Files.isDirectory(folder.resolve("easybuild"))
          || (Character.isDigit(version.charAt(0))
              && Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS))
          || store.isInstalled(new ModuleName(name, version));
    } catch (Failure noVersion) {
      return false;
    }
  }

  /** The folders of the classes lie beside "all". */
  private static Path modulesOf(Layout layout) {
    Path parent = layout.modules().getParent();
    return parent != null && layout.modules().endsWith("modules/all") ? parent : layout.modules();
  }

  /** Each path in a variable that the site or a module gives, such as a licence file's. */
  private Stream<Path> named(Scope scope) {
    Stream<String> ofModules =
        scope.context().provided().all().stream()
            .flatMap(provider -> provider.environment().stream())
            .map(EnvChange::value);
    return Stream.of(
            ofModules, scope.environment().values().stream(), ofEasyBuild(scope.context().recipe()))
        .flatMap(values -> values)
        .flatMap(value -> Stream.of(value.split("[:=\\s]")))
        .filter(word -> word.startsWith("/"))
        .distinct()
        .map(Path::of)
        .filter(Files::exists);
  }

  /** The site's eb, with its settings and easyblocks, often lies in the home folder. */
  private static Stream<String> ofEasyBuild(Recipe recipe) {
    Handover handover = recipe.origins().handover();
    if (handover == null) {
      return Stream.empty();
    }
    Stream<String> given =
        recipe.steps().stream()
            .flatMap(step -> step.actions().stream())
            .flatMap(action -> action.values().stream())
            .flatMap(
                value ->
                    value instanceof Value.Text text ? Stream.of(text.text()) : Stream.empty());
    return Stream.concat(given, Stream.of(handover.program().replaceFirst("/bin/[^/]+$", "")));
  }

  private static List<String> texts(Stream<Path> paths) {
    return paths.map(Path::toString).distinct().toList();
  }
}
