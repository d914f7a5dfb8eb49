package ladle.stack;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import java.util.List;
import java.util.stream.Stream;
import ladle.model.Sha256;
import ladle.testing.Site;
import ladle.testing.SiteTest;
import ladle.testing.Toy;
import org.junit.jupiter.api.Test;

class AskedTest extends SiteTest {
  private static final Toy BASE = Toy.named("base");
  private static final Toy TOP = Toy.toy().dependingOn(BASE);

  /** Receipts and locks hold digests of this text, so no release may word it otherwise. */
  @Test
  void theEncodingIsStable() {
    site.recipe(
        "toy-1.0",
        """
        recipe 'toy', '1.0'
        source 'https://example.org/toy.tar.gz', sha256: '%s'
        def loud = option('loud', default: false)
        step('install') {
            env WORD: 'say "hi"'
            run 'make', "-j${jobs}", "PREFIX=${prefix}", "LOUD=${loud}"
            when(exists('doc')) { copy glob('doc/*'), into: prefix } otherwise { mkdir prefix }
        }
        """
            .formatted("a".repeat(64)));

    String expected =
        """
        asked 1
        module "toy/1.0"
        toolchain "system"
        optimize "2"
        option "loud" "true"
        source "toy"
        form "%s"
        end
        unpack-content "toy" "toy"
        habits optimize jobs=0
        end
        step "install"
        set "WORD" "say \\"hi\\""
        run "make" (+ "-j" (jobs)) (+ "PREFIX=" (prefix)) "LOUD=true"
        when exists "doc"
        copy (glob "doc/*") (+ (prefix) "/")
        end
        mkdir (prefix)
        end
        end
        """
            .formatted("a".repeat(64));
    assertThat(asked(site, "--option", "loud=yes")).isEqualTo(Sha256.of(expected).hex());
  }

  @Test
  void itIsKnownBeforeTheBuildAndTheSameInAnyTree() {
    Site other = new Site(site.root().resolve("other"));
    other.add(BASE);
    other.add(TOP.with("module { setenv 'ONLY', 'here' }\ncheck { dirs 'bin' }"));
    site.add(BASE);

    site.install(TOP).succeeds();

    site.ladle("list", "--json").says(asked(other, "--cpu", "generic", "--nvidia-gpus", "8.0"));
  }

  @Test
  void itFollowsTheLevelAndEachDependency() {
    site.add(BASE);
    site.add(TOP);
    String usual = asked(site);
    String unoptimized = asked(site, "--optimize", "0");
    site.add(BASE.running("build", "true"));

    assertThat(List.of(usual, unoptimized, asked(site))).doesNotHaveDuplicates();
  }

  private static String asked(Site where, String... flags) {
    List<JsonElement> builds =
        where
            .ladle(
                Stream.concat(Stream.of("install", "toy", "--dry-run", "--json"), Stream.of(flags))
                    .toArray(String[]::new))
            .succeeds()
            .json()
            .getAsJsonArray("builds")
            .asList();
    return builds.get(builds.size() - 1).getAsJsonObject().get("asked").getAsString();
  }
}
