package ladle.modulefile;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import ladle.build.ReceiptBindings;
import ladle.model.Bindings;
import ladle.model.EnvChange;
import ladle.model.Events;
import ladle.model.Receipt;
import ladle.store.Store;
import ladle.testing.ModuleSystem;
import ladle.testing.SiteTest;
import org.junit.jupiter.api.Test;

class SearchPathsTest extends SiteTest {
  @Test
  void onlyWhatWasInstalledEntersASearchPath() throws IOException {
    Files.createDirectories(site.root().resolve("p/bin"));
    install(
        "lib64/libx.so.1",
        "lib64/pkgconfig/x.pc",
        "lib/libx.a",
        "lib/python3.12/site-packages/x.py");

    assertThat(searchPaths())
        .containsExactlyInAnyOrder(
            "LD_LIBRARY_PATH=p/lib64",
            "LIBRARY_PATH=p/lib64",
            "LIBRARY_PATH=p/lib",
            "PKG_CONFIG_PATH=p/lib64/pkgconfig",
            "PYTHONPATH=p/lib/python3.12/site-packages",
            "CMAKE_PREFIX_PATH=p");
  }

  @Test
  void aLinkedLib64AndPythonsOwnPackagesAreLeftOut() throws IOException {
    install("lib/libpython3.so", "lib/python3.12/os.py", "lib/python3.12/site-packages/pip.py");
    Files.createSymbolicLink(site.root().resolve("p/lib64"), Path.of("lib"));

    assertThat(searchPaths())
        .containsExactlyInAnyOrder(
            "LD_LIBRARY_PATH=p/lib", "LIBRARY_PATH=p/lib", "CMAKE_PREFIX_PATH=p");
  }

  private void install(String... files) {
    Stream.of(files).forEach(file -> site.write("p/" + file, ""));
  }

  private List<String> searchPaths() {
    Receipt receipt = new Shelf(site.root(), ModuleSystem.LMOD, false).add("x/1", module -> {});
    Bindings bindings = new ReceiptBindings(receipt, new Store(site.layout(), Events.IGNORED));
    return ModuleEnvironment.of(receipt.recipe(), site.root().resolve("p"), bindings).stream()
        .filter(change -> change.operation() == EnvChange.Operation.PREPEND)
        .map(change -> change.name() + "=" + site.root().relativize(Path.of(change.value())))
        .toList();
  }
}
