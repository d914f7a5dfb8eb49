package ladle.dsl;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import ladle.catalog.Reading;
import ladle.dsl.language.Argument;
import ladle.dsl.language.Call;
import ladle.dsl.language.Handle;
import org.jspecify.annotations.Nullable;

/** The machine that the build is for. What is read of it becomes part of the cache's key. */
final class PlatformHandle extends Handle {
  private final Reading reading;

  PlatformHandle(Reading reading) {
    this.reading = reading;
  }

  @Override
  protected String kind() {
    return "platform";
  }

  @Override
  protected List<String> properties() {
    return List.of("arch", "cpu", "features", "nvidiaGpus", "amdGpus");
  }

  @Override
  protected Object read(String property) {
    return switch (property) {
      case "arch" -> reading.fact(Reading.Fact.ARCH).get(0);
      case "cpu" -> reading.fact(Reading.Fact.CPU).get(0);
      case "features" -> new ArrayList<>(reading.fact(Reading.Fact.CPU_FEATURES));
      case "nvidiaGpus" -> new ArrayList<>(reading.fact(Reading.Fact.NVIDIA_GPUS));
      default -> new ArrayList<>(reading.fact(Reading.Fact.AMD_GPUS));
    };
  }

  @Override
  protected @Nullable Object call(Call call) {
    if (!call.name().equals("select")) {
      return super.call(call);
    }
    String arch = reading.fact(Reading.Fact.ARCH).get(0);
    call.takes(0, 0, "platform.select(x86_64: …, default: …)");
    call.allows(
        Stream.of(
                "x86_64",
                "aarch64",
                "ppc64le",
                "ppc64",
                "riscv64",
                "s390x",
                "i686",
                arch,
                "default",
                "otherwise")
            .distinct()
            .toArray(String[]::new));
    for (String key : List.of(arch, "default", "otherwise")) {
      Argument chosen = call.allNamed().get(key);
      if (chosen != null) {
        return chosen.data();
      }
    }
    throw call.mistake("the recipe has no choice for " + arch, "add " + arch + ": or default:");
  }
}
