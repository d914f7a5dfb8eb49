package ladle.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import ladle.testing.Site;
import org.junit.jupiter.api.Test;

class GuaranteesPageTest {
  @Test
  void everyTestThatThePageNamesExists() throws IOException {
    Map<String, String> sources = new HashMap<>();
    try (Stream<Path> files = Files.walk(Site.CHECKOUT.resolve("engine/src/test/java"))) {
      files
          .filter(Files::isRegularFile)
          .forEach(file -> sources.put(file.getFileName().toString(), Site.read(file)));
    }
    String page = Site.read(Site.CHECKOUT.resolve("docs/guarantees.md"));
    assertThat(Pattern.compile("`(\\w+)#(\\w+)`").matcher(page).results())
        .isNotEmpty()
        .allMatch(
            test ->
                sources
                    .getOrDefault(test.group(1) + ".java", "")
                    .contains(" " + test.group(2) + "("));
  }
}
