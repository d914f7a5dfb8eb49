package ladle.model;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The record of one installation, from which its module is made.
 *
 * @param format the version of this record's layout on disk
 * @param buildId different for every build, so that dependents can tell that it was rebuilt
 * @param dependencies the direct ones as they were, the toolchain and external modules among them
 * @param compilers the absolute paths of those that built it
 * @param environment what loading the module changes, less what its dependencies change
 * @param adopted whether the software was found in its prefix, and not built by Ladle
 * @param installedAt an ISO 8601 instant
 * @param circumstances absent from the receipts of release 0.1, and for adopted software
 * @param placement absent from the receipts of release 0.1, for as long as they imply it
 */
public record Receipt(
    int format,
    String buildId,
    PlannedBuild build,
    String prefix,
    List<UsedDependency> dependencies,
    List<UsedSource> sources,
    Map<Language, String> compilers,
    Map<String, String> captured,
    List<EnvChange> environment,
    List<StepTime> steps,
    List<CheckResult> checks,
    boolean adopted,
    String installedAt,
    String ladleVersion,
    @Internal @Nullable Circumstances circumstances,
    @Internal @Nullable Placement placement) {
  public static final int FORMAT = 1;

  public Receipt(
      int format,
      String buildId,
      PlannedBuild build,
      String prefix,
      List<UsedDependency> dependencies,
      List<UsedSource> sources,
      Map<Language, String> compilers,
      Map<String, String> captured,
      List<EnvChange> environment,
      List<StepTime> steps,
      List<CheckResult> checks,
      boolean adopted,
      String installedAt,
      String ladleVersion) {
    this(
        format,
        buildId,
        build,
        prefix,
        dependencies,
        sources,
        compilers,
        captured,
        environment,
        steps,
        checks,
        adopted,
        installedAt,
        ladleVersion,
        null,
        null);
  }

  public ModuleName module() {
    return build.module();
  }

  public Recipe recipe() {
    return build.recipe();
  }

  /** The installation's own folder, which is its prefix unless it was built restricted. */
  @Internal
  public Path folder() {
    Path path = Path.of(prefix);
    return !adopted && recipe().ruled().group() != null && path.endsWith(Layout.RESTRICTED)
        ? requireNonNull(path.getParent())
        : path;
  }

  /** What users outside the group may know: what it is, where it lies and what it needs. */
  @Internal
  public Receipt outlineFor(String group) {
    Recipe.Builder restricted = recipe().toBuilder();
    restricted.provenance =
        Provenance.NONE.with(edit -> edit.policy = new Ruled(List.of(), group, false, false));
    RecipeRequest request =
        new RecipeRequest(Map.of(), build.target(), build.request().toolchain());
    return new Receipt(
        format,
        buildId,
        new PlannedBuild(
            restricted.build().withoutSecrets(),
            request,
            build.modules(),
            List.of(),
            build.explicit()),
        prefix,
        dependencies,
        sources,
        Map.of(),
        Map.of(),
        List.of(),
        List.of(),
        List.of(),
        adopted,
        installedAt,
        ladleVersion,
        circumstances,
        placed());
  }

  /** The digest of what was {@link Asked}; release 0.1 recorded none. */
  @Internal
  public Optional<Sha256> asked() {
    return Optional.ofNullable(circumstances).map(Circumstances::asked);
  }

  /** What it took from bases. */
  @Internal
  public List<Borrowed> borrowed() {
    return Optional.ofNullable(circumstances).map(Circumstances::borrowed).orElse(List.of());
  }

  /** Whether release 0.1 wrote it, which noted no origins. A module's rules may be noted since. */
  @Internal
  public boolean isOfFirstRelease() {
    Provenance origins = recipe().provenance();
    return origins == null
        || (circumstances == null
            && !adopted
            && origins.policy() != null
            && origins.with(edit -> edit.policy = null).equals(Provenance.NONE));
  }

  /** What to evaluate its recipe for again. What a stand-in installed stays tied to it. */
  @Internal
  public RecipeRequest requestAgain() {
    RecipeRequest request = build.request();
    // Release 0.1 did not note a stand-in, and a file that it built without one ignores the option.
    boolean tied =
        isOfFirstRelease()
            ? RecipeFiles.isEasyconfig(recipe().file())
            : recipe().origins().standIn() != null;
    Map<String, String> options = new TreeMap<>(request.options());
    if (tied) {
      options.put(Provenance.STAND_IN, "true");
    }
    Handover by = recipe().origins().handover();
    if (by != null) {
      options.put(Handover.OPTION, by.program());
    }
    return new RecipeRequest(options, request.platform(), request.toolchain());
  }

  /** The cache that it came from and who signed it, unless it was built here. */
  @Internal
  public Optional<String> binaryOrigin() {
    return Optional.ofNullable(circumstances).map(Circumstances::binary);
  }

  /** The same installation with an edited module block or description. */
  public Receipt withModule(PlannedBuild edited, List<EnvChange> changes) {
    return new Receipt(
        format,
        buildId,
        edited,
        prefix,
        dependencies,
        sources,
        compilers,
        captured,
        changes,
        steps,
        checks,
        adopted,
        installedAt,
        ladleVersion,
        circumstances,
        placement);
  }

  public Receipt withResults(List<StepTime> times, List<CheckResult> results) {
    return new Receipt(
        format,
        buildId,
        build,
        prefix,
        dependencies,
        sources,
        compilers,
        captured,
        environment,
        times,
        results,
        adopted,
        installedAt,
        ladleVersion,
        circumstances,
        placement);
  }

  @Internal
  public Receipt withCircumstances(Circumstances found) {
    return new Receipt(
        format,
        buildId,
        build,
        prefix,
        dependencies,
        sources,
        compilers,
        captured,
        environment,
        steps,
        checks,
        adopted,
        installedAt,
        ladleVersion,
        found,
        placement);
  }

  /** Where its module lies, and what that loads. */
  @Internal
  public Placement placed() {
    return placement == null ? Placement.impliedBy(this) : placement;
  }

  /** This very receipt, if it says as much already. */
  @Internal
  public Receipt placedAt(Placement other) {
    boolean same =
        placement == null
            ? isOfFirstRelease()
                && recipe().moduleSpec().notes() == null
                && other.asKept().equals(placed())
            : other.equals(placement);
    return same
        ? this
        : new Receipt(
            format,
            buildId,
            build,
            prefix,
            dependencies,
            sources,
            compilers,
            captured,
            environment,
            steps,
            checks,
            adopted,
            installedAt,
            ladleVersion,
            circumstances,
            other);
  }
}
