package ladle.fetch;

import static org.assertj.core.api.Assertions.assertThat;

import ladle.fetch.NamedVersion.Likeness;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NamedVersionTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = ' ',
      textBlock =
          """
      bzip2-1.0.9.tar.gz bzip2_1.0.8.orig.tar.gz OTHER
      zlib-1.3.1.tar.gz zlib_1.3.dfsg.orig.tar.gz OTHER
      zlib-1.3.2.tar.gz zlib_1.3.dfsg+really1.3.1.orig.tar.gz OTHER
      v2.0.tar.gz toy-1.9.2.zip OTHER
      toy-1.10.tar.gz toy-1.1.tar.gz OTHER
      openssl-1.1.1w.tar.gz openssl_1.1.1v.orig.tar.gz OTHER
      Python-3.13.0.tgz python3.13_3.13.0~rc1.orig.tar.xz OTHER
      jpegsrc.v9f.tar.gz libjpeg9_9e.orig.tar.gz OTHER
      less-661.tar.gz less_643.orig.tar.gz OTHER
      tcl8.6.14-src.tar.gz tcl8.6_8.6.13+dfsg.orig.tar.xz OTHER
      boost_1_84_0.tar.gz boost1.83_1.83.0.orig.tar.xz OTHER
      2025-07-22.tar.gz re2_20240702.orig.tar.gz OTHER
      stable_2Aug2023.tar.gz stable_29Oct2020.tar.gz OTHER
      DBD-mysql-4.051.tar.gz libdbd-mysql-perl_4.050.orig.tar.gz OTHER
      toy-2.2.2.tar.gz toy_2.2.orig.tar.gz OTHER
      4ti2-1.6.10.tar.gz 4ti2-1.6.9.tar.gz OTHER
      toy-64bit-linux-1.1.tar.gz toy-64bit-linux-1.0.tar.gz OTHER
      hdf5-1.10.0-patch1.tar.gz hdf5_1.10.0.orig.tar.gz OTHER
      stable_2Aug2023_update3.tar.gz stable_2Aug2023_update2.tar.gz OTHER
      toy-1.0pl2.tar.gz toy_1.0-p2.orig.tar.gz SAME
      argtable2-13.tar.gz argtable2_13.orig.tar.gz SAME
      galib247.tgz galib_2.4.7.orig.tar.gz SAME
      0.94m.tar.gz cddlib_094m.orig.tar.gz SAME
      icu4c-76_1-src.tgz icu_76.1.orig.tar.gz SAME
      clustalw-2.1.tar.gz clustalw_2.1+lgpl.orig.tar.gz SAME
      v3.11.3.tar.gz nlohmann-json3_3.12.0.really.3.11.3.orig.tar.gz SAME
      toy-2.0.0-linux-x86_64.tar.gz TOY-2.0.TAR.GZ SAME
      Python-3.13.0b1.tgz python3.13_3.13.0~beta1.orig.tar.xz SAME
      JSON-4.10.tar.gz libjson-perl_4.10000.orig.tar.gz SAME
      2.13 argtable2_13.orig.tar.gz IN_DOUBT
      json-c-0.16-20220414.tar.gz json-c_0.16.orig.tar.gz IN_DOUBT
      EMMAX-20100310.tar.gz emmax_0~beta.20100307.orig.tar.gz IN_DOUBT
      toy-1.1.tar.gz toy_1.0+git20200101.orig.tar.gz IN_DOUBT
      """)
  void twoNamesAreToldApartOnlyWhereThatIsPlain(String one, String other, Likeness expected) {
    NamedVersion first = NamedVersion.in(one).orElseThrow();
    NamedVersion second = NamedVersion.in(other).orElseThrow();
    assertThat(first.likeness(second)).isEqualTo(expected);
    assertThat(second.likeness(first)).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "hdf5.tar.gz",
        "nvptx-tools-3136cf9.tar.gz",
        "toy-x86_64.tgz",
        "toy_1.0.orig-data.tar.gz",
        ""
      })
  void someNamesHoldNoVersion(String name) {
    assertThat(NamedVersion.in(name)).isEmpty();
  }
}
