package ladle.build.source;

import static ladle.model.Source.Unpack.STRIP_TOP;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import ladle.fetch.Fetched;
import ladle.fs.Deletion;
import ladle.model.Download;
import ladle.model.Failure;
import ladle.model.Sha256;
import ladle.model.Source;
import ladle.model.UsedSource;
import ladle.testing.SiteTest;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UnpackerTest extends SiteTest {
  /** Every fact that unpacking should keep, for the tree in the current folder. */
  private static final String DESCRIBE =
      "find . -mindepth 1 \\( -type l -printf '%p -> %l\\n' -o -type d -printf '%p %m\\n' -o -printf '%p %m %n %Ts ' -exec cksum {} \\; \\) | sort";

  private static final String TREE =
      """
      mkdir -p p-1/src p-1/empty "p-1/$(printf 'long%.0s' {1..40})"; cd p-1
      echo a >configure.ac; echo '#!/bin/sh' >configure; chmod 750 configure
      echo b >'src/é 日本.c'
      for folder in long*; do echo c >"$folder/$(printf 'name%.0s' {1..40})"; done
      echo d >src/read-only; chmod 444 src/read-only; ln -s ../configure src/link
      find . -type f -exec touch -d @1600000000 {} +; touch -d @1700000000 configure; cd ..
      """;

  private Path build;

  @BeforeEach
  void nameBuildFolder() {
    build = site.root().resolve("build");
  }

  private Fetched fetched(String file, String into, Source.Unpack how, String inner) {
    Download download = new Download(file, List.of(), List.of(), null, inner, List.of());
    return new Fetched(
        new Source("main", List.of(download), into, how),
        download,
        site.root().resolve(file),
        new UsedSource("main", file, Sha256.of(""), "cache"));
  }

  private Path unpack(String file) {
    return Unpacker.unpack(fetched(file, "main", STRIP_TOP, null), build);
  }

  private void assertSameTree(String original, Path unpacked) {
    assertThat(site.shell("cd " + unpacked + "; " + DESCRIBE).succeeds().out())
        .isNotEmpty()
        .isEqualTo(site.shell("cd " + original + "; " + DESCRIBE).succeeds().out());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "p.tar; tar cf p.tar --format=gnu --owner=nobody-here:54321 p-1",
        "p.tar.gz; tar czf p.tar.gz --format=pax ./p-1",
        "p.tar.bz2; tar cjf p.tar.bz2 p-1",
        "p.tar.xz; tar cJf p.tar.xz p-1",
        "p.tar.zst; tar cf p.tar.zst --zstd p-1",
        "misnamed.tar.gz; tar cJf misnamed.tar.gz p-1",
        "download; tar czf download p-1",
        "p.tar.gz; tar c p-1 | split -b 3000 --filter=gzip >p.tar.gz",
        "p.tar.bz2; tar c p-1 | split -b 3000 --filter=bzip2 >p.tar.bz2",
        "p.tar.xz; tar c p-1 | split -b 3000 --filter='xz -1' >p.tar.xz",
        "p.tar.zst; tar c p-1 | split -b 3000 --filter=zstd >p.tar.zst",
        "p.tar.zst; tar cf p.tar.zst -I pzstd p-1",
        "p.tar.lz; tar cf p.tar.lz --lzip p-1",
        "p.tlz; tar c p-1 | split -b 3000 --filter='lzip -s 320KiB' >p.tlz && echo trailing >>p.tlz",
        "p.tar; tar cf p.tar --format=oldgnu --label=volume p-1",
        "p.tar; tar cf p.tar --format=pax --pax-option=comment=global p-1",
        "p.zip; zip -qry p.zip p-1"
      })
  void modesTimesLinksAndUnusualNamesAreKept(String file, String packing) {
    String hardLink = file.endsWith("zip") ? "" : "ln p-1/configure p-1/src/hard\n";
    site.shell(TREE + hardLink + packing).succeeds();
    assertSameTree("p-1", unpack(file));
    assertThat(build.toFile().list()).containsExactly("main");
    assertThat(build.resolve("main/configure"))
        .satisfies(it -> assertThat(Files.getOwner(it)).isEqualTo(Files.getOwner(site.root())));
  }

  @ParameterizedTest
  @ValueSource(strings = {"gz", "bz2", "xz", "lz", "zst"})
  void aLargeArchiveIsUnpackedWholeOrCalledDamaged(String suffix) throws IOException {
    byte[] noise = new byte[700_000];
    new Random(1).nextBytes(noise);
    Files.write(Files.createDirectory(site.root().resolve("p-1")).resolve("noise"), noise);
    site.shell("tar caf p.tar.$0 p-1; head -c 400000 p.tar.$0 >cut.tar.$0".replace("$0", suffix))
        .succeeds();
    assertThatThrownBy(() -> unpack("cut.tar." + suffix))
        .isInstanceOf(Failure.class)
        .hasMessageContaining("cannot unpack cut.tar");
    assertThat(build).isEmptyDirectory();
    assertThat(unpack("p.tar." + suffix).resolve("noise")).hasBinaryContent(noise);
  }

  @ParameterizedTest
  @ValueSource(strings = {"v7", "ustar"})
  void theOlderTarFormatsAreRead(String format) {
    site.shell(
            """
            folder=p-1/$(printf 'd%.0s' $(seq $([ FORMAT = v7 ] && echo 9 || echo 97)))
            mkdir -p $folder; echo a >$folder/a; ln -s a $folder/b; tar cf p.tar --format=FORMAT p-1
            """
                .replace("FORMAT", format))
        .succeeds();
    assertSameTree("p-1", unpack("p.tar"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "tar cf p --format=gnu p-1",
        "tar cf p --format=pax p-1",
        "zip -qry p.zip p-1; mv p.zip p"
      })
  void namesThatAreNotUtf8KeepTheirBytes(String packing) {
    site.shell(
            """
            for accent in $'\\xe8' $'\\xe9' é; do
              folder=p-1/d$accent/$(printf "long$accent%.0s" {1..30}); mkdir -p $folder
              echo $accent | tee p-1/caf$accent >$folder/f$accent
              ln -s caf$accent p-1/link$accent; ln -s ${folder#p-1/} p-1/far$accent
              [[ '%s' = zip* ]] || ln p-1/caf$accent p-1/hard$accent
            done
            find p-1 -type f -exec touch -d @1600000000 {} +
            %s
            """
                .replace("%s", packing))
        .succeeds();
    Path unpacked = unpack("p");
    site.shell("diff -r --no-dereference p-1 " + unpacked).succeeds();
    assertSameTree("p-1", unpacked);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--format=gnu",
        "--format=pax --sparse-version=0.0",
        "--format=pax --sparse-version=0.1",
        "--format=pax --sparse-version=1.0"
      })
  void aSparseFileOfNineGigabytesKeepsItsDataAndItsHoles(String format) {
    site.shell(
            """
            mkdir p; cd p; truncate -s 9G huge; truncate -s 1M hollow; echo last >z
            for at in {0..30} 9000; do seq $at 20000 | dd of=huge bs=1M seek=$at conv=notrunc status=none; done
            truncate -s 1M tail; head -c 600000 /dev/urandom >>tail
            cd ..; tar czSf p.tar.gz --sort=name %s p
            """
                .formatted(format))
        .succeeds();
    unpack("p.tar.gz");
    site.shell(
            """
            diff -r --exclude=huge p build/main
            cmp -n 40M p/huge build/main/huge; cmp -i 8999M -n 3M p/huge build/main/huge
            stat -c %s build/main/huge; [ $(du -m build/main/huge | cut -f1) -lt 50 ]
            """)
        .succeeds()
        .prints("9663676416");
  }

  @Test
  void aTarWithAnyByteOfItsHeadersChangedOrCutOffIsUnpackedOrRefusedInWords() throws IOException {
    site.shell(
            """
            mkdir p; truncate -s 20k p/é; echo x >>p/é
            tar cSf p.tar --format=pax --sparse-version=0.0 --hole-detection=raw -b1 p/é
            tar cSf q.tar --format=pax --hole-detection=raw -b1 p/é; tar Af p.tar -b1 q.tar
            """)
        .succeeds();
    byte[] sound = Files.readAllBytes(site.root().resolve("p.tar"));
    Random random = new Random(3);
    int refused = 0;
    for (int at = 1; at < sound.length; at++) {
      if (sound[at] != 0) {
        byte[] changed = sound.clone();
        changed[at] = (byte) "09 =-,\n".charAt(random.nextInt(7));
        Files.write(
            site.root().resolve("p.tar"), Arrays.copyOf(changed, at % 9 == 0 ? at : sound.length));
        try {
          unpack("p.tar");
        } catch (Failure failure) {
          assertThat(failure).hasMessageMatching("(?s).*(damaged|cut short|not a zip file).*");
          refused++;
        }
        Deletion.tree(build);
      }
    }
    assertThat(refused).isGreaterThan(400);
  }

  @Test
  void aDamagedLzipFileIsRefused() {
    site.shell(
            """
            seq 1000 >a; tar c a | lzip >p.tar.lz; cp p.tar.lz crc.tar.lz; cp p.tar.lz size.tar.lz
            printf crc! | dd of=crc.tar.lz bs=1 seek=$(($(stat -c %s p.tar.lz) - 20)) conv=notrunc
            printf '\\x1f' | dd of=size.tar.lz bs=1 seek=5 conv=notrunc; printf LZ >>p.tar.lz
            """)
        .succeeds();
    assertThatThrownBy(() -> unpack("crc.tar.lz")).hasMessageContaining("wrong CRC");
    assertThatThrownBy(() -> unpack("size.tar.lz")).hasMessageContaining("no valid size");
    assertThatThrownBy(() -> unpack("p.tar.lz")).hasMessageContaining("cut short");
  }

  @Test
  void thousandsOfFilesArriveWholeAndOfTwoWithOneNameTheLaterStays() {
    site.shell(
            """
            mkdir -p p/d{1..30}; for d in p/d*; do for f in {1..100}; do echo "old $d" >$d/$f; done; done
            seq 400000 >p/d1/shrinks; echo small >p/d1/grows; tar cf p.tar p
            for f in p/d*/1?; do echo "new $f" >$f; done; chmod 755 p/d*/10
            echo small >p/d1/shrinks; seq 400000 >p/d1/grows; tar rf p.tar p/d*/1? p/d1/{shrinks,grows}
            """)
        .succeeds();
    Path unpacked = unpack("p.tar");
    site.shell("diff -r p " + unpacked).succeeds();
    assertThat(unpacked.resolve("d30/10")).isExecutable();
  }

  @ParameterizedTest
  @ValueSource(strings = {"a a/b", "a/b a", "d/ a->d a a/b"})
  void aNameThatIsBothAFolderAndAFileIsRefusedWhicheverIsWrittenFirst(String entries)
      throws IOException {
    writeTar(List.of(entries.split(" ")));
    for (int round = 0; round < 20; round++) {
      assertThatThrownBy(() -> unpack("p.tar")).hasMessageContaining("both a folder and a file");
      assertThat(build).isEmptyDirectory();
    }
  }

  @Test
  void theTopFolderIsFoundBesideLitter() {
    site.shell(
            "mkdir p-1 __MACOSX; touch p-1/a ._p-1 pax_global_header; tar cf p.tar ._p-1 pax_global_header __MACOSX p-1")
        .succeeds();
    assertThat(unpack("p.tar").toFile().list()).containsExactly("a");
  }

  @Test
  void eachSourceGetsItsOwnRootWithOrWithoutATopFolder() {
    site.shell(
            "mkdir src; echo 1 >src/a; tar cf one.tar src; echo 2 >src/a; tar cf two.tar src; tar cf flat.tar -C src a")
        .succeeds();
    assertThat(unpack("one.tar").resolve("a")).hasContent("1");
    assertThat(Unpacker.unpack(fetched("two.tar", "main/sub", STRIP_TOP, null), build).resolve("a"))
        .hasContent("2");
    assertThat(Unpacker.unpack(fetched("flat.tar", "flat", STRIP_TOP, null), build).resolve("a"))
        .hasContent("2");
    assertThat(Unpacker.unpack(fetched("two.tar", ".", Source.Unpack.KEEP_TOP, null), build))
        .isEqualTo(build.resolve("src"));
    assertThat(build.resolve("main/a")).hasContent("1");
  }

  @Test
  void aWrappedArchiveIsUnpackedFromInside() {
    site.shell(
            TREE
                + "mkdir wrap; tar cJf wrap/p-1-dfsg.tar.xz p-1; touch wrap/other.tar; tar czf outer.tar.gz wrap")
        .succeeds();
    assertSameTree(
        "p-1", Unpacker.unpack(fetched("outer.tar.gz", "main", STRIP_TOP, "p-*.tar.xz"), build));
    assertThatThrownBy(
            () -> Unpacker.unpack(fetched("outer.tar.gz", "x", STRIP_TOP, "q.tar"), build))
        .hasMessageContaining("0 files named q.tar");
  }

  @Test
  void condaPackagesAndWheelsKeepTheirOnlyFolder() {
    site.shell(
            "mkdir bin; echo x >bin/tool; tar cf pkg-p.tar.zst --zstd bin; echo {} >metadata.json; zip -q0 p.conda metadata.json pkg-p.tar.zst; zip -qr p.whl bin")
        .succeeds();
    assertThat(unpack("p.conda").toFile().list()).containsExactly("bin");
    assertThat(
            Unpacker.unpack(fetched("p.whl", "wheel", STRIP_TOP, null), build).resolve("bin/tool"))
        .hasContent("x");
  }

  @Test
  void whatIsNoArchiveIsCopiedOrDecompressed() {
    site.shell("echo text >a.c; gzip <a.c >b.txt.gz; zip -q c.jar a.c; echo '<html>' >d.tar.gz")
        .succeeds();
    Stream.of("a.c", "b.txt.gz", "c.jar").forEach(this::unpack);
    assertThat(build.resolve("main").toFile().list())
        .containsExactlyInAnyOrder("a.c", "b.txt", "c.jar");
    assertThat(build.resolve("main/b.txt")).hasContent("text");
    assertThatThrownBy(() -> unpack("d.tar.gz"))
        .hasMessageContaining("not a zip file, nor a tar file");
  }

  @Test
  void anArchivePastALimitIsRefusedAndLeavesNothing() {
    site.shell(
            "mkdir p; touch p/{1..20}; truncate -s 1M p/zeros; tar czf p.tar.gz p; zip -qr p.zip p; gzip <p/zeros >zeros.gz")
        .succeeds();
    for (String file : List.of("p.tar.gz", "p.zip")) {
      assertThatThrownBy(
              () ->
                  Unpacker.unpack(
                      fetched(file, "main", STRIP_TOP, null), build, new Limits(10, 1 << 30)))
          .hasMessageContaining("limit of 10 entries");
    }
    for (String file : List.of("p.tar.gz", "p.zip", "zeros.gz")) {
      assertThatThrownBy(
              () ->
                  Unpacker.unpack(
                      fetched(file, "main", STRIP_TOP, null), build, new Limits(99, 1000)))
          .hasMessageContaining("limit of 1.0 kB");
    }
    assertThat(build).isEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "../../outside/x",
        "OUTSIDE/x",
        "l->OUTSIDE l/x",
        "l->../../../outside l/x",
        "h=>OUTSIDE/kept",
        "l->OUTSIDE h=>l/kept"
      })
  void anEntryThatLeavesTheRootIsRefused(String entries) throws IOException {
    Path outside = site.write("outside/kept", "kept").getParent();
    writeTar(List.of(entries.replace("OUTSIDE", outside.toString()).split(" ")));
    assertThatThrownBy(() -> unpack("p.tar")).hasMessageContaining("outside its folder");
    assertThat(outside.toFile().list()).containsExactly("kept");
  }

  @Test
  void aLinkFromAnEarlierSourceCannotLeadALaterOneOut() throws IOException {
    Path outside = site.write("outside/kept", "kept").getParent();
    writeTar(List.of("a", "sub->" + outside));
    unpack("p.tar");
    assertThatThrownBy(
            () -> Unpacker.unpack(fetched("p.tar", "main/sub/x", STRIP_TOP, null), build))
        .hasMessageContaining("leads out");
  }

  @Test
  void noSequenceOfPathsAndLinksTouchesAnythingOutside() throws IOException {
    Path kept = site.write("outside/kept", "kept");
    List<String> names =
        List.of("a", "b", "a/b", "a/kept", "b/a/x", "a/b/kept", "./a", "b/", "a/../../x", "kept");
    List<String> targets =
        List.of(
            ".",
            "..",
            "a",
            "b",
            "a/kept",
            "../..",
            "../../../outside",
            "b/../..",
            kept.toString(),
            kept.getParent().toString());
    Random random = new Random(20);
    int accepted = 0;
    for (int round = 0; round < 400; round++) {
      List<String> entries = new ArrayList<>();
      for (int count = 1 + random.nextInt(5); count > 0; count--) {
        String kind = List.of("", "", "->", "->", "=>").get(random.nextInt(5));
        entries.add(
            names.get(random.nextInt(names.size()))
                + kind
                + (kind.isEmpty() ? "" : targets.get(random.nextInt(targets.size()))));
      }
      writeTar(entries);
      try {
        unpack("p.tar");
        accepted++;
        assertThat(build.toFile().list()).as("%s", entries).containsExactly("main");
      } catch (Failure refused) {
        assertThat(build).as("%s", entries).isEmptyDirectory();
      }
      assertThat(kept).as("%s", entries).hasContent("kept");
      assertThat(Files.getAttribute(kept, "unix:nlink")).isEqualTo(1);
      assertThat(kept.getParent().toFile().list()).as("%s", entries).containsExactly("kept");
      assertThat(site.root().resolve("x")).doesNotExist();
      Deletion.tree(build);
    }
    assertThat(accepted).isBetween(50, 350);
  }

  /** Entries are NAME, NAME/ for a folder, NAME->TARGET, or NAME=>TARGET for a hard link. */
  private void writeTar(List<String> entries) throws IOException {
    try (TarArchiveOutputStream tar =
        new TarArchiveOutputStream(Files.newOutputStream(site.root().resolve("p.tar")))) {
      tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_GNU);
      for (String written : entries) {
        String[] parts = written.split("[-=]>");
        byte type =
            written.contains("->")
                ? TarConstants.LF_SYMLINK
                : written.contains("=>") ? TarConstants.LF_LINK : TarConstants.LF_NORMAL;
        TarArchiveEntry entry = new TarArchiveEntry(parts[0], type, true);
        entry.setLinkName(parts.length > 1 ? parts[1] : "");
        tar.putArchiveEntry(entry);
        tar.closeArchiveEntry();
      }
    }
  }
}
