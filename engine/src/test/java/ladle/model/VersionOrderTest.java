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
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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

  @ParameterizedTest
  @ValueSource(
      strings = {
        "3.12.9 3.13.0.dev1 3.13.0a2 3.13.0alpha3 3.13.0a10 3.13.0B1 3.13.0rc1 3.13 3.13.0.post1",
        "2.0.0-a.6.9 2.0.0-b.1 2.0.1-SNAPSHOT 2.0.1-preview2 2.0.1",
        "1.1.1b2 1.1.1 1.1.1a 1.1.1b 1.1.1w 1.1.2",
        "1.1.1b1-GCC-13.2.0 1.1.1-GCC-13.2.0 1.1.1-GCC-14.2.0 1.1.1a-GCC-13.2.0",
        "4.1.7-foss-2023a 4.1.7-foss-2023a-64bit 4.1.7-foss-2023b 4.1.7-system 4.1.7-p1-foss-2023a",
        "17 17-b804f 18-8cc5c",
        "5Oct99 7Aug19 3Mar2020 29Oct2020 2Aug2023 2Aug2023_update2 21Nov2023 7Feb2024",
        "29Aug2024-foss-2023b 29Aug2024_update2-foss-2023a 22Jul2025-foss-2023a",
        "Dec2019 2020-Apr-30 29-oct-2020 Jan-5-2021 1September2021 2021Oct 20211027 2022.1",
        "202312 20240101 2024-01-02 3Jan2024",
        "1.0 1.0-Oct2020 1.0-Aug2023 1.0.1",
        "stable_29Oct2020 stable_2Aug2023",
        "1.0-marvin2 1.0-octave4",
        ".7.6 7.7 .7.10"
      })
  void eachVersionIsOlderThanThoseAfterIt(String oldestFirst) {
    List<String> versions = List.of(oldestFirst.split(" "));
    for (int i = 0; i < versions.size(); i++) {
      for (String newer : versions.subList(i + 1, versions.size())) {
        String older = versions.get(i);
        assertThat(Versions.compare(older, newer)).as("%s, %s", older, newer).isNegative();
        assertThat(Versions.isAtLeast(older, newer)).as("%s, %s", older, newer).isFalse();
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2024.01 2024.1",
        "14 14.0.0",
        "1.0RC1 1.0-rc.1",
        "1b2 1.0beta2",
        "2Aug2023 20230802"
      })
  void twoSpellingsOfOneReleaseAreEachAtLeastTheOther(String spellings) {
    String[] pair = spellings.split(" ", -1);
    assertThat(Versions.isAtLeast(pair[0], pair[1])).isTrue();
    assertThat(Versions.isAtLeast(pair[1], pair[0])).isTrue();
  }

  @Test
  void theOrderIsTotalForAnyText() {
    Random random = new Random(7);
    List<String> pieces =
        List.of(
            "0", "00", "1", "01", "9", "10", ".", "-", "_", "a", "B", "rc", "dev", "+", "Oct",
            "2020");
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
