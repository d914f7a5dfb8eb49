package ladle.fetch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import ladle.testing.Result;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class GitSourceTest extends Fetching {
  private String commit;

  @BeforeEach
  void makeRepository() {
    commit =
        site.shell(
                """
        git() { command git -c user.name=t -c user.email=t@example.org -c protocol.file.allow=always "$@"; }
        git init -q lib; echo library >lib/lib.c; git -C lib add .; git -C lib commit -qm lib
        git init -q repo; cd repo
        echo first >main.c; echo '#!/bin/sh' >run; chmod +x run; ln -s main.c link
        git submodule -q add ../lib lib; git add .; git commit -qm first; git tag v1
        git rev-parse HEAD
        echo second >main.c; git commit -qam second
        """)
            .succeeds()
            .out()
            .strip();
  }

  private Result fetchRevision(String revision, String... flags) {
    recipe("toy", "source git('file://" + site.root().resolve("repo") + "', " + revision + ")");
    return site.ladle(
        Stream.concat(Stream.of("fetch", "toy", "--json"), Stream.of(flags))
            .toArray(String[]::new));
  }

  private static String field(Result result, String name) {
    return result
        .succeeds()
        .json()
        .getAsJsonArray("sources")
        .get(0)
        .getAsJsonObject()
        .get(name)
        .getAsString();
  }

  @Test
  void aCommitComesWithItsSubmodulesAndHasTheSameDigestEachTime() {
    Result first = fetchRevision("commit: '" + commit + "'");
    site.shell(
            "tar xf "
                + field(first, "path")
                + "; cd source; cat link lib/lib.c; ./run; find . -name .git")
        .prints("first", "library");
    site.write("home/.gitconfig", "[core]\nautocrlf = true\n");
    Result elsewhere = fetchRevision("commit: '" + commit + "'", "--sources-dir=other");
    assertThat(field(elsewhere, "origin")).isEqualTo("upstream");
    assertThat(field(elsewhere, "sha256")).isEqualTo(field(first, "sha256"));
  }

  @Test
  void aCachedCommitNeedsNoRepositoryUnlessItIsCorrupt() throws IOException {
    Path file = Path.of(field(fetchRevision("commit: '" + commit + "'"), "path"));
    assertThat(field(fetchRevision("commit: '" + commit + "'", "--no-upstream"), "origin"))
        .isEqualTo("cache");
    Files.writeString(file, "rot");
    assertThat(field(fetchRevision("commit: '" + commit + "'"), "origin")).isEqualTo("upstream");
  }

  @Test
  void anUnknownCommitIsNamed() {
    fetchRevision("commit: '" + "a".repeat(40) + "'")
        .fails()
        .says("no commit or tag " + "a".repeat(40));
  }

  @Test
  void aCommitThatWasLeftBehindWhenTheVersionWasRaisedIsWarnedOf() {
    String source =
        "source git('file://%s/repo', commit: '%s', saveAs: 'toy.tar')"
            .formatted(site.root(), commit);
    recipe("toy", "1.0", source);
    recipe("toy", "1.1", source);
    site.ladle("fetch", "toy/1.0").succeeds().doesNotSay("warning");
    site.ladle("fetch", "toy/1.1").succeeds().says("warning", "was fetched for version 1.0");
  }
}
