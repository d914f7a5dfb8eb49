package ladle.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class VersionOrderTest {
  @Test
  void versionsSortAsPeopleExpect() {
    List<String> ordered =
        List.of(
            "0.9",
            "1",
            "1.2",
            "1.9",
            "1.10.dev1",
            "1.10alpha",
            "1.10-beta2",
            "1.10rc1",
            "1.10rc10",
            "1.10",
            "1.10a",
            "1.10.1",
            "2.0",
            "2024a",
            "2024b",
            "20240101",
            "123456789012345678901234567890");
    List<String> shuffled = new ArrayList<>(ordered);
    Collections.shuffle(shuffled, new Random(1));
    shuffled.sort(Versions::compare);
    assertThat(shuffled).isEqualTo(ordered);
  }

  @Test
  void theOrderIsTotalForAnyText() {
    Random random = new Random(7);
    List<String> pieces =
        List.of("0", "00", "1", "01", "9", "10", ".", "-", "_", "a", "B", "rc", "dev", "+");
    List<String> versions =
        Stream.generate(
                () ->
                    random
                        .ints(random.nextInt(6), 0, pieces.size())
                        .mapToObj(pieces::get)
                        .collect(Collectors.joining()))
            .limit(400)
            .distinct()
            .sorted(Versions::compare)
            .toList();
    for (int i = 0; i < versions.size(); i++) {
      for (int j = 0; j < versions.size(); j++) {
        assertThat(Integer.signum(Versions.compare(versions.get(i), versions.get(j))))
            .as("%s against %s", versions.get(i), versions.get(j))
            .isEqualTo(Integer.compare(i, j));
      }
    }
  }

  @Test
  void dottedNumbersCompareNumberByNumber() {
    Random random = new Random(11);
    for (int round = 0; round < 2000; round++) {
      int[] a = random.ints(1 + random.nextInt(4), 0, 13).toArray();
      int[] b = random.ints(1 + random.nextInt(4), 0, 13).toArray();
      assertThat(Integer.signum(Versions.compare(dotted(a), dotted(b))))
          .isEqualTo(Integer.signum(Arrays.compare(a, b)));
    }
  }

  private static String dotted(int[] numbers) {
    return Arrays.stream(numbers).mapToObj(String::valueOf).collect(Collectors.joining("."));
  }
}
