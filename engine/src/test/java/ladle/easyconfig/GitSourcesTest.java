package ladle.easyconfig;

import static org.assertj.core.api.Assertions.assertThat;

import ladle.testing.SiteTest;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The checksums are of the archives that EasyBuild 5.2 made of this repository. */
class GitSourcesTest extends SiteTest {
  private static final String PLAIN =
      "ca49c298a9c289746d3e297849e51632d6de0222c2929dbb57311426a898e012";
  private String shortCommit;

  @BeforeEach
  void aRepositoryWithLongNamesLinksAndASubmodule() {
    shortCommit =
        site.shell(
                """
        git() { command git -c user.name=t -c user.email=t@example.org -c protocol.file.allow=always "$@"; }
        git init -q lib; echo lib >lib/lib.c; git -C lib add .; git -C lib commit -qm lib
        git init -q repo.git; cd repo.git
        long=$(printf 'n%.0s' $(seq 120))
        mkdir -p a/$long; echo 1 >a/$long/$long; echo 2 >a-b; echo 3 >.hidden; echo 4 >"$(printf '\\303\\251')"
        echo '#!/bin/sh' >run; chmod +x run; ln -s a link; ln -s a/$long/$long a/$long/far
        git submodule -q add ../lib lib; git add .; git commit -qm first; git tag v1
        git rev-parse --short HEAD
        echo later >a-b; git commit -qam second
        """)
            .succeeds()
            .out()
            .strip();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          tar.xz | 'recursive': True                                    | 6c8886f513678c19747df873e2c5e8eb537e3b94e4676a1af50ad216fd30d1c1
          tar    | 'clone_into': 'other', 'recurse_submodules': ['lib'] | 578f81615b07232e4a378273a07d2210c57295a3d9ee843af408e258806cb34e
          """)
  void aTagIsPackedToTheFilesChecksum(String ending, String more, String checksum) {
    add(ending, "'tag': 'v%(version)s', " + more, checksum);

    site.ladle("install", "toy").succeeds();

    assertThat(site.software("toy/1").resolve("lib/lib.c")).hasContent("lib");
  }

  @Test
  void soIsAnAbbreviatedCommit() {
    add("tar.xz", "'commit': '" + shortCommit + "'", PLAIN);

    site.ladle("install", "toy").succeeds();

    assertThat(site.software("toy/1").resolve("a-b")).hasContent("2");
  }

  @Test
  void aTagThatWasMovedIsRefused() {
    site.shell("git -C repo.git tag -f v1").succeeds();
    add("tar.xz", "'tag': 'v1'", PLAIN);

    site.ladle("fetch", "toy").fails().says("cannot fetch toy-1.tar.xz", PLAIN);
  }

  private void add(String ending, String revision, String checksum) {
    site.recipe(
        "toy-1.eb",
        """
        easyblock = 'Tarball'; name = 'toy'; version = '1'; toolchain = SYSTEM
        sources = [{'filename': 'toy-1.%s', 'git_config': {'url': '%s', 'repo_name': 'repo', %s}}]
        checksums = ['%s']
        sanity_check_paths = {'files': ['run'], 'dirs': ['a']}
        """
            .formatted(ending, site.root(), revision, checksum));
  }
}
