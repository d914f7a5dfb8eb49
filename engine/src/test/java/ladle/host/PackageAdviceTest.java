package ladle.host;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import ladle.model.Requirement;
import org.junit.jupiter.api.Test;

class PackageAdviceTest {
  @Test
  void suseGetsItsOwnNamesOrNoneButNeverRedHats() {
    List<Requirement.Os> missing =
        List.of(
            new Requirement.Os(
                Requirement.Kind.COMMAND, List.of("gfortran"), "gfortran", "gcc-gfortran"),
            new Requirement.Os(
                Requirement.Kind.HEADER, List.of("frob.h"), "libfrob-dev", "frob-devel"));

    assertThat(new Distribution("SLES", Distribution.Family.SUSE).adviceFor(missing))
        .isEqualTo("sudo zypper install gcc-fortran   # and install what provides frob.h");
  }
}
