package ladle.recipes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import ladle.testing.Site;
import org.junit.jupiter.api.Test;

class ShippedKindsPageTest {
  @Test
  void everyKindForAnEasyblockHasItsEvidence() {
    List<String> listed =
        Site.read(Site.CHECKOUT.resolve("docs/shipped-kinds.md"))
            .lines()
            .filter(line -> line.startsWith("| "))
            .flatMap(line -> Stream.of(line.split("\\|", -1)[1].strip().split(", ")))
            .toList();

    assertThat(Site.CHECKOUT.resolve("recipes/kinds").toFile().list())
        .filteredOn(file -> file.matches("[A-Z].*\\.groovy"))
        .isNotEmpty()
        .allMatch(file -> listed.contains(file.replace(".groovy", "")));
  }
}
