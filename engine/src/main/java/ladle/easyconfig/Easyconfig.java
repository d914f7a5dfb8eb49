package ladle.easyconfig;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Function;
import ladle.catalog.Rule;
import ladle.catalog.Ruling;
import ladle.catalog.Templates;
import ladle.easyconfig.python.Py;
import ladle.model.Dependency;
import ladle.model.Failure;
import ladle.model.ModuleName;
import ladle.model.Platform;
import ladle.model.Toolchain;
import org.jspecify.annotations.Nullable;

/** One evaluated file: who it is and what it needs, before anything is looked for. */
final class Easyconfig {
  /**
   * A dependency as the file lists it.
   *
   * @param toolchain absent when it takes the file's own, or one of that one's subtoolchains
   * @param external the module, if it is one that the site provides
   */
  record Need(
      String name,
      String version,
      String suffix,
      @Nullable Toolchain toolchain,
      Dependency.Role role,
      Dependency.@Nullable External external) {
    ModuleName moduleWith(Toolchain chosen) {
      return chosen.moduleFor(name, version, suffix);
    }
  }

  private final Parameters parameters;
  private final Templates templates = new Templates();
  private final Map<String, String> environment;
  private final String architecture;
  private final String name;
  private final String version;
  private final String suffix;
  private final Toolchain toolchain;
  private final List<Need> needs = new ArrayList<>();
  private final Set<String> leftOut = new TreeSet<>();

  /** {@code cudaOf} gives the version of CUDA that a toolchain brings, or nothing. */
  Easyconfig(
      Parameters parameters,
      Platform platform,
      Map<String, String> environment,
      Function<Toolchain, String> cudaOf) {
    this.parameters = parameters;
    this.environment = environment;
    architecture = platform.arch();
    for (String mandatory : List.of("name", "version", "toolchain")) {
      if (!parameters.isSet(mandatory)) {
        Typos.refuseNearMisses(parameters, Set.of(), 1);
        throw parameters
            .failure(mandatory, "the file does not set '" + mandatory + "'")
            .withFix("every easyconfig sets name, version and toolchain");
      }
    }
    name = parameters.text("name");
    Toolchain written = toolchain("toolchain", parameters.get("toolchain"));
    defineTemplates(platform, written);
    // A build that repeats is an obstacle, which a conflict between its versions would hide.
    Py tools = parameters.get("builddependencies");
    readNeeds(
        "builddependencies",
        Objections.repeatsTools(parameters) ? Parameters.items(tools).get(0) : tools,
        Dependency.Role.BUILD);
    for (Map.Entry<Py, Py> versions : parameters.dict("multi_deps").entries().entrySet()) {
      for (Py first : Parameters.items(versions.getValue()).stream().limit(1).toList()) {
        readNeed("multi_deps", List.of(versions.getKey(), first), Dependency.Role.BUILD);
      }
    }
    readNeeds("dependencies", parameters.get("dependencies"), Dependency.Role.RUN);
    // Versions, suffixes and toolchains may name the version of any dependency, so they come last.
    toolchain = known(written);
    if (!toolchain.isSystem() && parameters.mentions("%(cuda") && !templates.has("cudaver")) {
      templates.defineVersionOf("cuda", cudaOf.apply(toolchain));
    }
    version = known(parameters.text("version"));
    templates.define("version", version);
    suffix = known(parameters.text("versionsuffix"));
    for (int i = 0; i < needs.size(); i++) {
      Need need = needs.get(i);
      needs.set(
          i,
          new Need(
              need.name(),
              known(need.version()),
              known(need.suffix()),
              need.toolchain() == null ? null : known(need.toolchain()),
              need.role(),
              need.external()));
    }
  }

  Parameters parameters() {
    return parameters;
  }

  Templates templates() {
    return templates;
  }

  String name() {
    return name;
  }

  String version() {
    return version;
  }

  String suffix() {
    return suffix;
  }

  Toolchain toolchain() {
    return toolchain;
  }

  List<Need> needs() {
    return needs;
  }

  /** Lets a site's rules replace its dependencies. Its own name stays what the file made it. */
  void replaceNeeds(
      Ruling ruling,
      Ruling.Target whole,
      Function<Need, String> fullVersion,
      BiFunction<Need, Dependency, Need> swap) {
    List<Need> written = List.copyOf(needs);
    needs.clear();
    for (Need need : written) {
      String label = need.external() == null ? need.version() : need.external().label();
      Rule.OnNeed rule = ruling.forNeed(need.name(), label, () -> fullVersion.apply(need), whole);
      if (rule instanceof Rule.Swap swapped) {
        Need other = swap.apply(need, swapped.with());
        needs.add(other);
        templates.defineVersionOf(other.name(), other.version());
      } else if (rule == null) {
        needs.add(need);
      } else {
        leftOut.add(need.name());
      }
    }
  }

  Set<String> leftOut() {
    return leftOut;
  }

  /** Those that have a version, as NAME/VERSION. */
  List<String> extensions() {
    List<String> extensions = new ArrayList<>();
    for (Py entry : parameters.list("exts_list")) {
      List<Py> fields = Parameters.items(entry);
      if (fields.size() > 1) {
        extensions.add(templates.prose(fields.get(0).str() + "/" + fields.get(1).str()));
      }
    }
    return extensions;
  }

  /** The names of the dependencies whose modules it wants hidden. */
  List<String> hiddenNeeds() {
    List<String> names = new ArrayList<>();
    for (Py entry : parameters.list("hiddendependencies")) {
      List<Py> fields = Parameters.items(entry);
      names.add(
          templates.early(
              parameters.text("hiddendependencies", fields.isEmpty() ? entry : fields.get(0))));
    }
    return names;
  }

  ModuleName moduleWith(Toolchain chosen) {
    String prefixed = known(parameters.text("versionprefix")) + version;
    return chosen.moduleFor(known(parameters.text("modaltsoftname", name)), prefixed, suffix());
  }

  /** Resolves {@code {'arch=x86_64': …, 'arch=*': …}}; any other value is returned as it is. */
  Py forArchitecture(Py value) {
    if (!(value instanceof Py.Dict choices)) {
      return value;
    }
    Py exact = choices.get("arch=" + architecture);
    return exact instanceof Py.None ? choices.get("arch=*") : exact;
  }

  private void defineTemplates(Platform platform, Toolchain written) {
    templates
        .define("name", name)
        .define("version", parameters.text("version"))
        .define("arch", architecture);
    templates
        .define("versionprefix", parameters.text("versionprefix"))
        .define("versionsuffix", parameters.text("versionsuffix"));
    templates
        .define("toolchain_name", written.name())
        .define("toolchain_version", written.version());
    templates.define("github_account", parameters.text("github_account", "%(namelower)s"));
    templates.define("bitbucket_account", parameters.text("bitbucket_account", "%(namelower)s"));
    templates.define("sysroot", "").define("software_commit", "").define("rpath_enabled", "true");
    templates.defineGpus(
        platform.nvidiaGpus().isEmpty()
            ? parameters.texts("cuda_compute_capabilities")
            : platform.nvidiaGpus(),
        platform.amdGpus().isEmpty()
            ? parameters.texts("amdgcn_capabilities")
            : platform.amdGpus());
  }

  private Toolchain known(Toolchain written) {
    // 'dummy' was the system toolchain's name until EasyBuild 4.
    String label = known(written.name());
    return label.equals("system") || label.equals("dummy")
        ? Toolchain.SYSTEM
        : new Toolchain(label, known(written.version()));
  }

  /** Text that becomes part of a module's name. */
  private String known(String text) {
    String filled = templates.early(text);
    if (filled.contains("%(")) {
      throw Failure.request("a template has no value in '" + filled + "'")
          .at(
              parameters.locationOf(
                  filled.substring(
                      filled.indexOf("%("), filled.indexOf(')', filled.indexOf("%(")) + 1)))
          .withFix("list the dependency whose version it stands for, or write the version out");
    }
    return filled;
  }

  private Toolchain toolchain(String parameter, Py value) {
    if (value instanceof Py.Bool) {
      return Toolchain.SYSTEM;
    }
    List<Py> parts =
        value instanceof Py.Dict dict
            ? List.of(dict.get("name"), dict.get("version"))
            : Parameters.items(value);
    if (parts.size() != 2 || !(parts.get(0) instanceof Py.Str) || parts.get(1) instanceof Py.None) {
      throw parameters.wrong(parameter, "SYSTEM or {'name': …, 'version': …}", value);
    }
    return new Toolchain(parts.get(0).str(), parameters.text(parameter, parts.get(1)));
  }

  private void readNeeds(String parameter, Py list, Dependency.Role role) {
    List<Py> entries = new ArrayList<>(Parameters.items(list));
    if (list instanceof Py.Seq set && set.kind() == Py.Seq.Kind.SET) {
      entries.sort(Comparator.comparing(Py::str)); // A set has no order of its own.
    }
    for (Py entry : entries) {
      List<Py> parts = Parameters.items(entry);
      if (entry instanceof Py.Dict dict) {
        readNeed(
            parameter,
            List.of(
                dict.get("name"),
                dict.get("version"),
                dict.get("versionsuffix"),
                dict.get("toolchain")),
            role);
      } else if (parts.isEmpty() || parts.get(0) instanceof Py.Seq) {
        readNeeds(parameter, entry, role);
      } else if (parts.size() < 2 || parts.size() > 4) {
        throw parameters.wrong(
            parameter, "(name, version), with a suffix and a toolchain if any,", entry);
      } else {
        readNeed(parameter, parts, role);
      }
    }
  }

  private void readNeed(String parameter, List<Py> parts, Dependency.Role role) {
    String needed = templates.early(parameters.text(parameter, parts.get(0)));
    Py wanted = forArchitecture(parts.get(1));
    if (wanted instanceof Py.None && parts.get(1) instanceof Py.Dict) {
      throw parameters.failure(
          parameter, "the dependency " + needed + " has no version for " + architecture);
    }
    if (wanted instanceof Py.Bool && !wanted.truth()) {
      return;
    }
    String text = parameters.text(parameter, wanted);
    if (text.equals(Constants.EXTERNAL_MODULE)) {
      addExternal(needed, role);
      return;
    }
    String suffix =
        parts.size() > 2 && parts.get(2).truth() ? parameters.text(parameter, parts.get(2)) : "";
    Toolchain pinned =
        parts.size() > 3 && parts.get(3).truth() ? toolchain(parameter, parts.get(3)) : null;
    needs.add(new Need(needed, text, suffix, pinned, role, null));
    templates.defineVersionOf(needed, templates.prose(text));
  }

  private void addExternal(String module, Dependency.Role role) {
    ExternalModules.Software software = ExternalModules.describe(module, environment);
    needs.add(
        new Need(
            software.name(),
            "",
            "",
            null,
            role,
            new Dependency.External(software.name(), module, software.rootVariable(), role)));
    String plain = software.name().replace("cray-", "");
    templates.defineVersionOf(plain, software.version());
    if ("py".equals(Templates.versionPrefixOf(plain)) && software.version().isEmpty()) {
      templates.define("pymajver", "3");
    }
  }
}
