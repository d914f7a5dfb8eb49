package ladle.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ladle.app.Launch;
import ladle.build.BuildPolicy;
import ladle.build.SandboxPolicy;
import ladle.catalog.Policy;
import ladle.fetch.FetchPolicy;
import ladle.host.HostFacts;
import ladle.host.Sharing;
import ladle.model.Failure;
import ladle.model.Layout;
import ladle.model.Names;
import ladle.model.Platform;
import ladle.model.TextFiles;
import ladle.model.Versions;
import ladle.modulefile.ModuleStyle;
import ladle.modulefile.SpiderCache;
import ladle.settings.BuildSettings;
import ladle.settings.FetchSettings;
import ladle.settings.ModuleSettings;
import ladle.settings.PlaceSettings;
import ladle.settings.Setting;
import ladle.settings.Settings;
import ladle.settings.StoreSettings;

/** Turns settings into the values that the other packages take, which know nothing of settings. */
final class Policies {
  /** The stable release first, since its files stay; sid's are soon replaced. */
  private static final List<String> USUAL_SUITES = List.of("trixie", "bookworm", "sid");

  private static final String USUAL_KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg";

  private static final int LARGEST_SITE_CODE = 1 << 20;

  private final Settings settings;
  private final Launch launch;
  private final HostFacts host;

  Policies(Settings settings, Launch launch, HostFacts host) {
    this.settings = settings;
    this.launch = launch;
    this.host = host;
  }

  /** The site's, then the shipped ones. */
  List<Path> recipeFolders() {
    List<Path> folders = new ArrayList<>(settings.get(PlaceSettings.RECIPES));
    for (Path folder : folders) {
      if (!Files.isDirectory(folder)) {
        throw Failure.request("there is no folder of recipes at " + folder)
            .withFix("correct --recipes; 'ladle config' tells where a setting came from");
      }
    }
    folders.add(launch.home().resolve("recipes"));
    return folders;
  }

  /** The site's file may name the central tree for everyone, its own maintainers included. */
  List<Path> bases() {
    boolean inFile = settings.files().contains(Path.of(settings.origin(PlaceSettings.BASES)));
    Path state = settings.layout().state();
    return settings.get(PlaceSettings.BASES).stream()
        .filter(
            base -> !(inFile && (base.equals(state) || Layout.under(base).state().equals(state))))
        .toList();
  }

  Policy sitePolicy() {
    return SiteRules.of(settings, () -> new Policy.User(host.user(), host.groups()), this::arch);
  }

  private String arch() {
    return settings.get(BuildSettings.PLATFORM).replace("host", host.arch());
  }

  Sharing sharing() {
    return new Sharing(
        Integer.parseInt(settings.get(StoreSettings.UMASK), 8), settings.get(StoreSettings.GROUP));
  }

  BuildPolicy build() {
    return new BuildPolicy(
        BuildPolicy.systemPathWith(settings.get(BuildSettings.SYSTEM_PATH)),
        BuildPolicy.inherit(launch.environment(), settings.get(BuildSettings.PASS_ENV)),
        settings.get(BuildSettings.OPTIMIZE),
        Duration.ofSeconds(settings.get(BuildSettings.SILENCE_LIMIT)),
        settings.get(BuildSettings.KEEP_BUILD),
        sandbox());
  }

  private SandboxPolicy sandbox() {
    return new SandboxPolicy(
        SandboxPolicy.Mode.valueOf(settings.get(BuildSettings.SANDBOX).toUpperCase(Locale.ROOT)),
        Stream.of(launch.environment().getOrDefault("HOME", ""), System.getProperty("user.home"))
            .filter(home -> home.startsWith("/"))
            .map(Path::of)
            .distinct()
            .toList());
  }

  int jobs() {
    int chosen = settings.get(BuildSettings.JOBS);
    return chosen > 0 ? chosen : host.allowedCpus();
  }

  /** Another architecture has neither this host's CPU nor its GPUs. */
  Platform platform() {
    String arch = arch();
    boolean here = arch.equals(host.arch());
    String cpu = settings.get(BuildSettings.CPU);
    return new Platform(
        arch,
        !here && cpu.equals(Platform.NATIVE) ? Platform.GENERIC : cpu,
        gpus(
            BuildSettings.NVIDIA_GPUS,
            "[0-9]{1,2}\\.[0-9][af]?",
            "8.0",
            here ? host::nvidiaGpus : List::of),
        gpus(
            BuildSettings.AMD_GPUS, "gfx[0-9a-f]{3,4}", "gfx90a", here ? host::amdGpus : List::of));
  }

  private List<String> gpus(
      Setting<List<String>> setting, String form, String example, Supplier<List<String>> ofHost) {
    if (!settings.isGiven(setting)) {
      return ofHost.get();
    }
    List<String> gpus =
        settings.get(setting).stream()
            .flatMap(word -> Stream.of(word.toLowerCase(Locale.ROOT).split("[,\\s]+")))
            .filter(gpu -> !gpu.equals("none"))
            .distinct()
            .sorted(Versions::compare)
            .toList();
    for (String gpu : gpus) {
      if (!gpu.matches(form)) {
        throw Failure.request(settings.origin(setting) + ": '" + gpu + "' is not a GPU target")
            .withFix("write " + setting.name() + " like " + example + ", or none");
      }
    }
    return gpus;
  }

  FetchPolicy fetch(boolean upstream) {
    String easyBuild = settings.get(FetchSettings.EASYBUILD_SOURCES);
    return new FetchPolicy(
        settings.get(FetchSettings.MIRRORS).stream().map(this::mirror).toList(),
        upstream,
        settings.get(FetchSettings.DEBIAN_MIRROR),
        settings.get(FetchSettings.DEBIAN) ? suites() : List.of(),
        settings.get(FetchSettings.DEBIAN_KEYRING).orElse(Path.of(USUAL_KEYRING)),
        settings.get(FetchSettings.CONDA_CHANNEL),
        settings.get(FetchSettings.PYPI_INDEX),
        Duration.ofSeconds(Math.min(settings.get(FetchSettings.TIMEOUT), 86_400)),
        settings.get(FetchSettings.RETRIES),
        easyBuild.equalsIgnoreCase("none") || easyBuild.isEmpty() ? "" : mirror(easyBuild));
  }

  private String mirror(String typed) {
    return typed.matches("\\w+:/.*") ? typed : launch.workingFolder().resolve(typed).toString();
  }

  private List<String> suites() {
    List<String> given = settings.get(FetchSettings.DEBIAN_SUITES);
    given.forEach(suite -> Names.requirePlain("a Debian suite", suite));
    return given.isEmpty() ? USUAL_SUITES : given;
  }

  ModuleStyle moduleStyle(boolean tcl) {
    return new ModuleStyle(
        tcl,
        settings.get(ModuleSettings.FILTER_ENV),
        settings.get(ModuleSettings.DEFAULTS),
        settings.get(ModuleSettings.HIDDEN),
        siteCode(settings.get(ModuleSettings.HEADERS), tcl),
        siteCode(settings.get(ModuleSettings.FOOTERS), tcl));
  }

  Optional<SpiderCache.Place> spiderCache() {
    return settings
        .get(ModuleSettings.SPIDER_CACHE)
        .map(
            folder ->
                new SpiderCache.Place(
                    folder,
                    settings
                        .get(ModuleSettings.SPIDER_TIMESTAMP)
                        .orElse(folder.resolve("timestamp"))));
  }

  private static String siteCode(List<Path> files, boolean tcl) {
    String otherSyntax = tcl ? ".lua" : ".tcl";
    return files.stream()
        .filter(file -> !file.toString().toLowerCase(Locale.ROOT).endsWith(otherSyntax))
        .map(file -> TextFiles.read(file, LARGEST_SITE_CODE).strip())
        .collect(Collectors.joining("\n"));
  }
}
