package ladle.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import ladle.model.Events;
import ladle.model.ModuleName;
import ladle.model.Receipt;
import ladle.testing.SiteTest;
import ladle.testing.Toy;
import org.junit.jupiter.api.Test;

/** Users keep the old software until the new one has passed its checks. */
class StagingTest extends SiteTest {
  private static final ModuleName TOY = ModuleName.parse("toy/1.0");

  @Test
  void whatIsStagedAppearsOnlyWithTheCommitAndIsResumedWithoutIt() throws IOException {
    site.install(Toy.toy()).succeeds();
    Store store = new Store(site.layout(), Events.IGNORED);
    Receipt receipt = store.receipt(TOY).orElseThrow();
    Files.createDirectories(site.layout().buildFolderOf(TOY));
    try (Transaction transaction = store.begin(TOY, List.of())) {
      Path stage = transaction.stage();
      transaction.openPrefix();
      Files.writeString(stage.resolve("1.0/new"), "");
      site.withModule("toy/1.0", "toy").prints("toy 1.0");
    }
    assertThat(site.software("toy").toFile().list()).containsExactly("1.0");
    try (Transaction transaction = store.begin(TOY, List.of())) {
      transaction.stage();
      transaction.resumePrefix();
      transaction.commit(receipt, List.of());
    }
    assertThat(site.software("toy/1.0").toFile().list()).containsExactly("new");
    site.ladle("verify", "--files-only").succeeds();
  }
}
