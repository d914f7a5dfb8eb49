package ladle.dsl;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import ladle.catalog.Description;
import ladle.catalog.Rule;
import ladle.catalog.Ruling;
import ladle.dsl.language.Argument;
import ladle.dsl.language.Call;
import ladle.dsl.language.Handle;
import ladle.dsl.language.Late;
import ladle.dsl.language.WordTable;
import ladle.model.Dependency;
import ladle.model.Failure;
import ladle.model.ModuleName;
import ladle.model.Names;
import ladle.model.Value;
import org.jspecify.annotations.Nullable;

/** A recipe's dependencies. */
final class Needs {
  /** What {@code dep} returns. */
  final class Need extends Handle {
    private final Dependency dependency;

    /** Set where a rule took it away. */
    private final @Nullable Supplier<Value> rootByRule;

    private Need(Dependency dependency) {
      this(dependency, null);
    }

    private Need(Dependency dependency, @Nullable Supplier<Value> rootByRule) {
      this.dependency = dependency;
      this.rootByRule = rootByRule;
    }

    boolean isThere() {
      return rootByRule == null;
    }

    boolean isExternal() {
      return dependency instanceof Dependency.External;
    }

    Value root() {
      return rootByRule != null ? rootByRule.get() : new Value.DependencyRoot(dependency.name());
    }

    @Override
    protected Value folder() {
      return root();
    }

    @Override
    protected String kind() {
      return "the dependency " + dependency.name();
    }

    @Override
    protected List<String> properties() {
      return List.of("root", "libDir", "name", "version", "buildOnly", "module");
    }

    @Override
    protected @Nullable Object read(String property) {
      return switch (property) {
        case "root" -> new Late(root());
        case "libDir" -> new Late(new Value.LibDir(root()));
        case "name" -> dependency.name();
        case "buildOnly" -> dependency.role() == Dependency.Role.BUILD;
        case "module" ->
            dependency instanceof Dependency.OnModule exact ? exact.module().toString() : null;
        default ->
            Optional.ofNullable(draft.description())
                .map(whole -> whole.versions().get(dependency.name()))
                .filter(version -> !version.isEmpty())
                .or(() -> versionOf(dependency).map(Needs.this::forReader))
                .map(draft::asVersion)
                .orElseThrow(
                    () ->
                        Failure.request(kind() + " names no version")
                            .withFix("write NAME/VERSION"));
      };
    }
  }

  /** What {@code external} returns. */
  private static final class SiteModule extends Handle {
    private final Dependency.External module;

    SiteModule(Dependency.External module) {
      this.module = module;
    }

    @Override
    protected String kind() {
      return "external(…) outside dep(…)";
    }
  }

  static final WordTable<Needs> WORDS =
      new WordTable<Needs>()
          .gives("dep", (needs, call) -> needs.declare(call, Dependency.Role.RUN))
          .gives("buildDep", (needs, call) -> needs.declare(call, Dependency.Role.BUILD))
          .gives("external", (unused, call) -> external(call));

  private final Draft draft;
  private final Map<String, Dependency> byName = new LinkedHashMap<>();
  private final Map<String, Need> replaced = new HashMap<>();

  Needs(Draft draft) {
    this.draft = draft;
  }

  /** A kind wants the package's version, without the toolchain in its module's name. */
  private String forReader(String version) {
    return draft.kinds().current() == null ? version : withoutToolchain(version);
  }

  private static String withoutToolchain(String version) {
    return version.replaceFirst("-[A-Za-z][A-Za-z-]*-\\d.*", "");
  }

  Map<String, String> packageVersions() {
    Map<String, String> versions = new LinkedHashMap<>();
    for (Dependency each : byName.values()) {
      versionOf(each).ifPresent(version -> versions.put(each.name(), withoutToolchain(version)));
    }
    return versions;
  }

  /** Those of the described file, then those declared here. */
  List<Dependency> all() {
    Description whole = draft.description();
    List<Dependency> all =
        new ArrayList<>(whole == null ? List.of() : whole.outline().dependencies());
    all.addAll(byName.values());
    return all;
  }

  /** One that is needed to run counts before a tool of the same name. */
  @Nullable Need find(String name) {
    Dependency found = null;
    for (Dependency each : all()) {
      if (each.name().equalsIgnoreCase(name)
          && (found == null || each.role() == Dependency.Role.RUN)) {
        found = each;
      }
    }
    return found != null
        ? new Need(found)
        : draft
            .reading()
            .ruling()
            .fromHost(name)
            .map(
                it ->
                    new Need(
                        new Dependency.OnRecipe(
                            it.name(),
                            it.version().isEmpty() ? null : it.version(),
                            Dependency.Role.RUN,
                            Map.of()),
                        () -> Value.of(it.root())))
            .orElse(null);
  }

  List<String> fromHost() {
    return draft.reading().ruling().allFromHost().stream().map(Ruling.FromHost::name).toList();
  }

  List<Dependency> dependencies() {
    return List.copyOf(byName.values());
  }

  /** What a rule wants in the place of a dependency. */
  static Dependency wanted(Argument spec) {
    return spec.data() instanceof SiteModule site
        ? site.module
        : onRecipe(spec.text().strip(), Dependency.Role.RUN, Map.of());
  }

  static Object external(Call call) {
    String usage = "dep external('CUDA/12.6.0', rootFrom: 'CUDA_HOME')";
    String module = call.allows("rootFrom", "name").takes(1, 1, usage).get(0).text();
    if (call.standsAlone()) {
      throw call.mistake("external only names a module", "write " + usage);
    } else if (!module.matches("[\\w+][\\w.+~@/-]*") || module.contains("..")) {
      throw call.get(0)
          .mistake(
              "'" + module + "' cannot be a module's name", "write it as 'module avail' shows it");
    }
    String name = Names.requirePlain("a package's name", call.text("name", module.split("/")[0]));
    String rootFrom = call.named("rootFrom").map(EnvWords::name).orElse(null);
    return new SiteModule(new Dependency.External(name, module, rootFrom, Dependency.Role.RUN));
  }

  private Object declare(Call call, Dependency.Role role) {
    call.allows("options", "version", "module");
    Optional<Argument> module = call.named("module");
    if (module.isPresent()) {
      call.allows("module").takes(0, 0, call.name() + " module: 'NAME/VERSION'");
      return add(new Dependency.OnModule(ModuleName.parse(module.get().text()), role), call);
    }
    List<Argument> specs = call.takes(1, Call.MANY, call.name() + " 'NAME/VERSION'").from(0);
    String version = call.named("version").map(Argument::text).orElse(null);
    if (specs.size() == 2
        && specs.get(1).data() instanceof String second
        && second.matches("\\d[^/]*")) {
      version = second;
      specs = specs.subList(0, 1);
    }
    List<Need> needs = new ArrayList<>();
    for (Argument spec : specs) {
      String stated = version;
      needs.add(spec.placing(() -> add(parse(spec, stated, role, call), call)));
    }
    return needs.size() == 1 ? needs.get(0) : needs;
  }

  private static Dependency parse(
      Argument spec, @Nullable String version, Dependency.Role role, Call call) {
    if (spec.data() instanceof SiteModule site) {
      call.allows();
      return new Dependency.External(
          site.module.name(), site.module.module(), site.module.rootFrom(), role);
    }
    Map<String, String> options = new TreeMap<>();
    call.named("options")
        .ifPresent(
            given ->
                given
                    .entries()
                    .forEach((key, value) -> options.put(key, String.join(",", value.texts()))));
    String text = version == null ? spec.text() : spec.text() + "/" + version;
    return onRecipe(text, role, options);
  }

  private static Dependency onRecipe(
      String text, Dependency.Role role, Map<String, String> options) {
    if (!text.contains("/")) {
      return new Dependency.OnRecipe(
          Names.requirePlain("a package's name", text), null, role, options);
    }
    ModuleName module = ModuleName.parse(text);
    return new Dependency.OnRecipe(module.name(), module.version(), role, options);
  }

  /** Naming a dependency again only refers to it, as in {@code dep('zlib').root}. */
  Need add(Dependency added, Call call) {
    String key = added.name().toLowerCase(Locale.ROOT);
    Need ofFile =
        byName.containsKey(key) ? null : replaced.containsKey(key) ? replaced.get(key) : find(key);
    Amending amending = draft.rules().amending();
    if (amending != null
        && call.standsAlone()
        && added.name().equalsIgnoreCase(draft.rules().wholePackage().name())
        && amending.passesOver()) {
      return new Need(added);
    }
    if (ofFile != null && (amending == null || serves(ofFile, added, call))) {
      return ofFile;
    }
    if (amending != null && !byName.containsKey(key)) {
      draft.reading().ruling().addNeed(added);
    } else if (!byName.containsKey(key)) {
      Need other = byRule(added);
      if (other != null) {
        replaced.put(key, other);
        return other;
      }
    } else if (replaced.containsKey(key)) {
      return replaced.get(key);
    }
    Dependency known = byName.putIfAbsent(key, added);
    if (known == null) {
      return new Need(added);
    }
    boolean sameVersion = versionOf(added).isEmpty() || versionOf(added).equals(versionOf(known));
    if (!sameVersion
        || (!optionsOf(added).isEmpty() && !optionsOf(added).equals(optionsOf(known)))) {
      throw call.mistake(
          added.name() + " is a dependency already, with another version or other options",
          "declare it once");
    }
    if (call.standsAlone()
        && added.role() == Dependency.Role.RUN
        && known instanceof Dependency.OnRecipe it) {
      byName.put(
          key, new Dependency.OnRecipe(it.name(), it.version(), Dependency.Role.RUN, it.options()));
    }
    return new Need(known);
  }

  /** Whether the file's own dependency is all that a rule asks for. */
  private static boolean serves(Need own, Dependency wanted, Call call) {
    String has = own.dependency.label();
    String label = wanted.label();
    if (own.isThere() && !label.isEmpty() && !(has + "-").startsWith(label + "-")) {
      throw call.mistake(
          "it depends on " + own.dependency.spec() + " already",
          "replace that with swap '" + wanted.name() + "', with: '" + wanted.spec() + "'");
    }
    return !own.isThere()
        || !call.standsAlone()
        || wanted.role() == Dependency.Role.BUILD
        || own.dependency.role() == Dependency.Role.RUN;
  }

  /** What the policy puts in its place, if anything. */
  private @Nullable Need byRule(Dependency wanted) {
    Ruling ruling = draft.reading().ruling();
    Ruling.Target holder = draft.rules().wholePackage();
    String name = wanted.name();
    Rule.OnNeed rule =
        versionOf(wanted).isPresent()
            ? ruling.forNeed(name, versionOf(wanted).get(), holder)
            : ruling.forUnversioned(
                name,
                () ->
                    draft.reading().index().versionsOf(name, false).stream().findFirst().orElse(""),
                holder);
    if (rule instanceof Rule.Swap swap) {
      Dependency other = swap.replacing(wanted);
      return new Need(
          byName.merge(
              other.name().toLowerCase(Locale.ROOT),
              other,
              (known, same) -> known.role() == Dependency.Role.RUN ? known : same));
    } else if (rule instanceof Rule.UseSystem system) {
      return new Need(wanted, () -> Value.of(system.root()));
    }
    return rule == null
        ? null
        : new Need(
            wanted,
            () -> {
              throw Failure.request(
                      holder.name()
                          + " uses the folder of "
                          + name
                          + ", which "
                          + rule.head()
                          + " drops")
                  .withFix("take it from the system with useSystem, or swap it");
            });
  }

  private static Map<String, String> optionsOf(Dependency dependency) {
    return dependency instanceof Dependency.OnRecipe recipe ? recipe.options() : Map.of();
  }

  private static Optional<String> versionOf(Dependency dependency) {
    return Optional.of(dependency.label()).filter(label -> !label.isEmpty());
  }
}
