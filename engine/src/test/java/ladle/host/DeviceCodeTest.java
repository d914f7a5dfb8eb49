package ladle.host;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import ladle.model.Check;
import ladle.model.GpuVendor;
import ladle.testing.Site;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tukaani.xz.XZInputStream;

class DeviceCodeTest {
  private static final Path RECORDED =
      Site.CHECKOUT.resolve("engine/src/test/resources/device-code");

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      nvcc.o     | NVIDIA | 8.0 10.0 12.0 sm_80 100  | 7.5 8.6 9.0 1.0
      nvcc.cubin | NVIDIA | 10.0                     | 9.0 12.0
      nvcc.ptx   | NVIDIA | 8.0 9.0a                 | 7.5
      gcc-nvptx  | NVIDIA | 7.5 9.0 12.0             | 7.0
      hipcc.so   | AMD    | gfx906 gfx906:xnack+ gfx90a gfx90a:xnack- | gfx908 gfx90a:xnack+ gfx1102
      gcc-gcn    | AMD    | gfx803                   | gfx908
      """)
  void realCompilersOutputHoldsWhatWasAskedForAndNothingElse(
      String name, GpuVendor vendor, String present, String absent) throws IOException {
    Path file = Files.write(folder.resolve(name), recorded(name));
    assertThat(missing(file, vendor, present + " " + absent)).containsExactly(absent.split(" "));
    assertThat(missing(file, vendor, "")).isEmpty();
    assertThat(missing(file, vendor == GpuVendor.AMD ? GpuVendor.NVIDIA : GpuVendor.AMD, ""))
        .hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "--offload-compress", "-fgpu-rdc", "--offload-device-only --offload-compress"})
  void clangsBundlesAreReadHoweverTheyArePacked(String flags) {
    Site site = new Site(folder);
    site.write("k.hip", "__attribute__((device, used)) int answer = 42;\n");
    String compile =
        "clang-19 -c k.hip -o k.o -nogpuinc -nogpulib --offload-arch=gfx1102,gfx10-3-generic -mcode-object-version=6 ";
    site.launch(List.of("sh", "-c", compile + flags + " && ar rc k.a k.o")).finish().succeeds();
    assertThat(missing(folder.resolve("k.a"), GpuVendor.AMD, "gfx1102 gfx1031 gfx1100 gfx1010"))
        .containsExactly("gfx1100", "gfx1010");
  }

  @Test
  void aProgramThatOnlyMentionsTargetsHasNoCode() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("tool"),
            "__CLANG_OFFLOAD_BUNDLE__\0hipv4-amdgcn-amd-amdhsa--gfx906\0CCOB\1\0\1\0.version 7.0\n.target sm_80\0");
    assertThat(missing(file, GpuVendor.AMD, "gfx906")).containsExactly("gfx906");
    assertThat(missing(file, GpuVendor.NVIDIA, "8.0")).containsExactly("8.0");
  }

  @Test
  void codeIsFoundWhereverItLiesInALargeFile() throws IOException {
    for (int offset = (1 << 20) - 4; offset <= 1 << 20; offset++) {
      Path file = Files.write(folder.resolve("large"), new byte[offset]);
      Files.write(file, recorded("nvcc.cubin"), StandardOpenOption.APPEND);
      assertThat(missing(file, GpuVendor.NVIDIA, "10.0")).isEmpty();
    }
  }

  @Test
  void damagedFilesAreReadToTheEnd() throws IOException {
    Random random = new Random(1);
    for (String name : List.of("nvcc.o", "hipcc.so")) {
      byte[] whole = recorded(name);
      for (int round = 0; round < 100; round++) {
        byte[] damaged = Arrays.copyOf(whole, 1 + random.nextInt(whole.length));
        random
            .ints(damaged.length / 30, 0, damaged.length)
            .forEach(at -> damaged[at] = (byte) random.nextInt());
        assertThat(missing(Files.write(folder.resolve(name), damaged), GpuVendor.AMD, "gfx9999"))
            .hasSize(1);
      }
    }
  }

  private static byte[] recorded(String name) throws IOException {
    try (InputStream in = new XZInputStream(Files.newInputStream(RECORDED.resolve(name + ".xz")))) {
      return in.readAllBytes();
    }
  }

  private static List<String> missing(Path file, GpuVendor vendor, String targets) {
    return DeviceCode.missingTargets(
        file, new Check.Gpus(vendor, targets.isEmpty() ? List.of() : List.of(targets.split(" "))));
  }
}
