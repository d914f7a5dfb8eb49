package ladle.easyconfig;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import ladle.model.ModuleName;
import ladle.model.Toolchain;
import org.jspecify.annotations.Nullable;

/** Works out a toolchain's subtoolchains, in which its packages' dependencies may be built. */
final class Toolchains {
  /** Each toolchain's direct subtoolchains, in the order in which they are tried. */
  private static final Map<String, String> SUBTOOLCHAINS =
      Vocabulary.pairs(
          """
      GCCcore= GCC=GCCcore gcccuda=GCC gfbf=GCC golf=GCC gmkl=GCC gompi=GCC gmpich=GCC gimpi=GCC \
      gmvapich2=GCC gpsmpi=GCC gmpit=GCC gompic=gcccuda golfc=gcccuda,golf gmklc=gcccuda,gmkl \
      foss=gompi,golf,gfbf fosscuda=gompic,golfc goolf=gompi,golf gobff=gompi gofbf=gompi \
      gomkl=gompi,gmkl gomklc=gompic,gmklc gimkl=gimpi,gmkl gmpflf=gmpich,gfbf \
      gmpolf=gmpich,golf gmvolf=gmvapich2,golf \
      intel-compilers=GCCcore iccifort=GCCcore iccifortcuda=iccifort ifbf=intel-compilers \
      iimkl=intel-compilers,iccifort iimpi=intel-compilers,iccifort \
      iompi=intel-compilers,iccifort iimpic=iccifortcuda iimklc=iccifortcuda,iimkl \
      intel=iimpi,iimkl intelcuda=iimpic,iimklc iomkl=iompi,iimkl iofbf=iompi,ifbf \
      llvm-compilers=GCCcore lfbf=llvm-compilers lompi=llvm-compilers lmpich=llvm-compilers \
      lfoss=lompi,lfbf lmpflf=lmpich,lfbf rocm-compilers=GCCcore rompi=rocm-compilers \
      nvidia-compilers=GCCcore NVHPC=nvidia-compilers,GCCcore nvompi=NVHPC,nvidia-compilers \
      nvofbf=nvompi PGI=GCCcore""");

  private static final Set<String> COMPILERS =
      Vocabulary.words(
          "GCCcore GCC intel-compilers iccifort llvm-compilers rocm-compilers nvidia-compilers NVHPC PGI");

  /** The GCC of each common generation, for sites that have its modules and not its files. */
  private static final Map<String, String> GCC_OF_GENERATION =
      Vocabulary.pairs(
          """
      2019a=8.2.0 2019b=8.3.0 2020a=9.3.0 2020b=10.2.0 2021a=10.3.0 2021b=11.2.0 2022a=11.3.0 \
      2022b=12.2.0 2023a=12.3.0 2023b=13.2.0 2024a=13.3.0 2025a=14.2.0 2025b=14.3.0""");

  private final Function<ModuleName, Optional<Easyconfig>> definitions;
  private final Map<String, List<Toolchain>> hierarchies = new ConcurrentHashMap<>();

  Toolchains(Function<ModuleName, Optional<Easyconfig>> definitions) {
    this.definitions = definitions;
  }

  /** The toolchain itself, then ever smaller ones; never the system's, unless it is that. */
  List<Toolchain> hierarchy(Toolchain top) {
    List<Toolchain> known = hierarchies.get(top.toString());
    if (known != null) {
      return known;
    }
    List<Toolchain> hierarchy = new ArrayList<>(List.of(top));
    Set<String> seen = new HashSet<>(Set.of(top.name()));
    for (int i = 0; i < hierarchy.size() && !top.isSystem(); i++) {
      for (Toolchain below : subtoolchains(hierarchy.get(i))) {
        if (seen.add(below.name())) {
          hierarchy.add(below);
        }
      }
    }
    hierarchies.put(top.toString(), hierarchy);
    return hierarchy;
  }

  private List<Toolchain> subtoolchains(Toolchain toolchain) {
    String names = SUBTOOLCHAINS.get(toolchain.name());
    if ("".equals(names)) {
      return List.of();
    }
    Optional<Easyconfig> definition =
        definitions.apply(new ModuleName(toolchain.name(), toolchain.version()));
    Map<String, Toolchain> mentioned =
        definition.isPresent() ? mentionedIn(definition.get()) : Map.of();
    if (names == null) {
      return List.copyOf(mentioned.values()); // A site's own toolchain: its file is all there is.
    }
    List<Toolchain> below = new ArrayList<>();
    for (String name : names.split(",")) {
      String version =
          mentioned.containsKey(name)
              ? mentioned.get(name).version()
              : customaryVersion(name, toolchain);
      if (version != null) {
        below.add(new Toolchain(name, version));
      }
    }
    return below;
  }

  private static Map<String, Toolchain> mentionedIn(Easyconfig definition) {
    Map<String, Toolchain> mentioned = new LinkedHashMap<>();
    for (Easyconfig.Need need : definition.needs()) {
      if (need.external() == null && SUBTOOLCHAINS.containsKey(need.name())) {
        mentioned.putIfAbsent(
            need.name(), new Toolchain(need.name(), need.version() + need.suffix()));
      }
      Toolchain pinned = need.toolchain();
      if (pinned != null && !pinned.isSystem()) {
        mentioned.putIfAbsent(pinned.name(), pinned);
      }
    }
    return mentioned;
  }

  /** Composite toolchains of one generation share their version, and so do GCC and GCCcore. */
  private static @Nullable String customaryVersion(String name, Toolchain above) {
    if (!COMPILERS.contains(name)) {
      return above.version();
    }
    if (above.name().equals("GCC")) {
      return above.version().split("-")[0];
    }
    return name.equals("GCC") ? GCC_OF_GENERATION.get(above.version()) : null;
  }
}
