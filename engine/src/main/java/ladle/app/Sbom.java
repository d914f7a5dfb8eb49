package ladle.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import ladle.app.CycloneDx.Component;
import ladle.app.CycloneDx.Property;
import ladle.app.CycloneDx.Reference;
import ladle.fetch.Urls;
import ladle.host.HostPackages;
import ladle.model.Dependency;
import ladle.model.Download;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.ModuleName;
import ladle.model.Patch;
import ladle.model.Receipt;
import ladle.model.Recipe;
import ladle.model.Release;
import ladle.model.Source;
import ladle.model.UsedDependency;
import ladle.model.UsedSource;
import ladle.stack.Contents;
import ladle.stack.Contents.Part;
import ladle.stack.Installations;
import ladle.stack.Linking;
import ladle.store.Layers;
import ladle.store.Manifest;
import org.jspecify.annotations.Nullable;

/** Makes the bill of materials of installations from their receipts. Use one instance once. */
@Internal
public final class Sbom {
  private static final String BUILD_ONLY = "excluded";

  private final Installations installations;
  private final Layers layers;
  private final Linking linking;
  private final HostPackages hostPackages;
  private final Events events;
  private final Map<String, Component> components = new LinkedHashMap<>();
  private final Map<String, Set<String>> edges = new HashMap<>();
  private final Map<Path, String> hostLibraries = new LinkedHashMap<>();

  public Sbom(
      Installations installations,
      Layers layers,
      Linking linking,
      HostPackages hostPackages,
      Events events) {
    this.installations = installations;
    this.layers = layers;
    this.linking = linking;
    this.hostPackages = hostPackages;
    this.events = events;
  }

  /**
   * With all that they were built with. A damaged receipt is an error, since it would leave a gap.
   */
  public CycloneDx of(List<ModuleName> modules) {
    modules.forEach(installations::require);
    Set<ModuleName> toRun =
        installations.withDependencies(modules, Set.of(Dependency.Role.RUN)).stream()
            .map(Receipt::module)
            .collect(Collectors.toSet());
    List<Receipt> all = installations.withDependencies(modules, Set.of(Dependency.Role.values()));
    all.stream()
        .flatMap(receipt -> receipt.dependencies().stream())
        .filter(used -> used.origin() == UsedDependency.Origin.LADLE)
        .map(used -> ModuleName.parse(used.module()))
        .filter(layers::isInstalled)
        .forEach(installations::require);
    all.forEach(receipt -> addInstallation(receipt, toRun.contains(receipt.module())));
    all.forEach(receipt -> addDependencies(receipt, toRun.contains(receipt.module())));
    addHostLibraries();
    Component ladle = new Component("application", "ladle:tool", "ladle", Release.version());
    return new CycloneDx(
        "CycloneDX",
        "1.6",
        "urn:uuid:" + UUID.randomUUID(),
        1,
        new CycloneDx.Metadata(
            Instant.now().truncatedTo(ChronoUnit.SECONDS).toString(),
            new CycloneDx.Tools(List.of(ladle))),
        List.copyOf(components.values()),
        components.keySet().stream()
            .map(name -> new CycloneDx.Dependency(name, List.copyOf(edgesOf(name))))
            .toList());
  }

  private void addInstallation(Receipt receipt, boolean toRun) {
    Recipe recipe = receipt.recipe();
    String module = receipt.module().toString();
    PackageUrls urls = new PackageUrls(installedBy(receipt));
    List<Part> parts = new ArrayList<>(Contents.of(recipe));
    List<Source> own = new ArrayList<>(recipe.sources());
    parts.forEach(part -> own.removeAll(part.sources()));
    Part whole = new Part(recipe.name(), recipe.version(), false, own);
    urls.pythonPackages().stream()
        .filter(
            found ->
                !whole.isCalled(found.name())
                    && parts.stream().noneMatch(part -> part.isCalled(found.name())))
        .toList()
        .forEach(parts::add);

    Component component = add(module, whole, receipt, urls, toRun);
    describe(component, receipt);
    for (Part part : parts) {
      Component inside = add(module + "#" + part, part, receipt, urls, toRun);
      note(inside, part.isExtension() ? "extensionOf" : "partOf", module);
      edgesOf(module).add(inside.reference);
    }
    linking
        .hostLibrariesOf(receipt)
        .forEach(
            (name, file) -> {
              hostLibraries.putIfAbsent(file, name);
              edgesOf(module).add("host:" + file);
            });
  }

  private List<Manifest.Entry> installedBy(Receipt receipt) {
    Optional<Failure> barrier = layers.barrier(receipt.module());
    if (barrier.isPresent()) {
      events.warn(barrier.get().what() + ", so its patches and extensions are left out");
      return List.of();
    }
    return layers
        .treeOf(receipt.module())
        .manifest(receipt.module())
        .map(Manifest::entries)
        .orElse(List.of());
  }

  private void describe(Component component, Receipt receipt) {
    Recipe recipe = receipt.recipe();
    if (!recipe.about().description().isBlank()) {
      component.description = recipe.about().description().strip();
    }
    if (!recipe.about().license().isBlank()) {
      component.licenses =
          List.of(new CycloneDx.Licensing(new CycloneDx.License(recipe.about().license())));
    }
    address(recipe.about().homepage())
        .ifPresent(url -> refer(component, new Reference("website", url, null, null)));
    note(component, "module", receipt.module().toString());
    note(component, "prefix", receipt.prefix());
    note(component, "toolchain", recipe.toolchain().toString());
    note(component, "installedAt", receipt.installedAt());
    receipt.asked().ifPresent(digest -> note(component, "asked", digest.hex()));
    if (receipt.circumstances() != null) {
      receipt.circumstances().hostCompilers().values().stream()
          .distinct()
          .forEach(compiler -> note(component, "hostCompiler", compiler));
    }
  }

  private Component add(
      String reference, Part part, Receipt receipt, PackageUrls urls, boolean toRun) {
    Component component =
        components.computeIfAbsent(
            reference, name -> new Component("library", name, part.name(), part.version()));
    component.scope = toRun ? "required" : BUILD_ONLY;
    component.purl = urls.of(part, "", "");
    List<Patch> patches = new ArrayList<>();
    for (Source source : part.sources()) {
      for (UsedSource used : receipt.sources()) {
        if (used.name().equals(source.name())) {
          Download form = formOf(source, used);
          // The address of a licensed download may be a secret.
          Optional<String> url =
              form.urls().stream()
                  .filter(any -> layers.groupOf(receipt.module()).isEmpty())
                  .flatMap(any -> address(any).stream())
                  .findFirst();
          if (source.equals(part.sources().get(0))) {
            component.purl = urls.of(part, url.orElse(""), used.sha256().hex());
          }
          List<CycloneDx.Hash> hashes = List.of(new CycloneDx.Hash("SHA-256", used.sha256().hex()));
          refer(
              component,
              new Reference(
                  "source-distribution",
                  url.orElse(relative(used.knownAs())),
                  used.knownAs(),
                  hashes));
          patches.addAll(form.patches());
        }
      }
      receipt.recipe().patches().stream()
          .filter(patch -> patch.source().equals(source.name()))
          .forEach(patches::add);
    }
    addPatches(component, patches, receipt);
    return component;
  }

  private static Download formOf(Source source, UsedSource used) {
    return source.downloads().stream()
        .filter(form -> form.checksums().contains(used.sha256()))
        .findFirst()
        .orElse(source.downloads().get(0));
  }

  /** The format has no place for a patch's digest but a property. */
  private static void addPatches(Component component, List<Patch> patches, Receipt receipt) {
    List<CycloneDx.Patch> listed = new ArrayList<>();
    for (Patch patch : patches) {
      listed.add(new CycloneDx.Patch("unofficial", new CycloneDx.Diff(relative(patch.name()))));
      receipt.build().attachments().stream()
          .filter(file -> file.name().equals(patch.name()))
          .forEach(file -> note(component, "patch", file.name() + " sha256:" + file.sha256()));
    }
    component.pedigree = listed.isEmpty() ? null : new CycloneDx.Pedigree(listed);
  }

  /** Another tool's module, or a build tool that was removed since, is known only by its name. */
  private void addDependencies(Receipt receipt, boolean toRun) {
    for (UsedDependency used : receipt.dependencies()) {
      Component component = components.computeIfAbsent(used.module(), name -> onlyNamed(used));
      if (toRun && used.role() == Dependency.Role.RUN) {
        component.scope = "required";
      }
      edgesOf(receipt.module().toString()).add(used.module());
    }
  }

  private static Component onlyNamed(UsedDependency used) {
    String version = used.module().contains("/") ? used.module().replaceFirst(".*/", "") : "";
    String label = "-" + used.toolchain().name() + "-" + used.toolchain().version();
    version = version.contains(label) ? version.substring(0, version.indexOf(label)) : version;
    Component component = new Component("library", used.module(), used.name(), version);
    component.scope = BUILD_ONLY;
    component.purl = PackageUrls.generic(used.name(), version);
    note(component, "module", used.module());
    note(
        component,
        "origin",
        used.origin() == UsedDependency.Origin.LADLE ? "no longer installed" : "another tool");
    return component;
  }

  private void addHostLibraries() {
    Map<Path, HostPackages.Owner> owners = hostPackages.ownersOf(hostLibraries.keySet());
    hostLibraries.forEach(
        (file, name) -> {
          HostPackages.Owner owner = owners.get(file);
          Component component =
              owner == null
                  ? new Component("library", "host:" + file, name, "")
                  : new Component("library", "host:" + file, owner.name(), owner.version());
          component.purl = owner == null ? PackageUrls.generic(name, "") : PackageUrls.of(owner);
          note(component, "hostLibrary", name);
          note(component, "file", file.toString());
          components.put(component.reference, component);
        });
  }

  private Set<String> edgesOf(String reference) {
    return edges.computeIfAbsent(reference, first -> new LinkedHashSet<>());
  }

  private static void note(Component component, String name, String value) {
    component.properties = with(component.properties, new Property("ladle:" + name, value));
  }

  private static void refer(Component component, Reference reference) {
    component.externalReferences = with(component.externalReferences, reference);
  }

  private static <T> List<T> with(@Nullable Collection<T> items, T item) {
    List<T> all = items == null ? new ArrayList<>() : new ArrayList<>(items);
    all.add(item);
    return all;
  }

  /** With no login or query, which may hold a token. Empty for what is no URL. */
  private static Optional<String> address(String text) {
    try {
      URI url =
          new URI(
              Urls.mask(Urls.withoutLogin(text.strip()))
                  .replaceFirst("\\?.*", "")
                  .replace(" ", "%20"));
      return url.isAbsolute() ? Optional.of(url.toASCIIString()) : Optional.empty();
    } catch (URISyntaxException notOne) {
      return Optional.empty();
    }
  }

  private static String relative(String fileName) {
    return URLEncoder.encode(fileName, UTF_8).replace("+", "%20");
  }
}
