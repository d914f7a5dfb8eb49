package ladle.stack;

import java.util.List;
import java.util.stream.Stream;
import ladle.testing.Result;
import ladle.testing.Site;
import ladle.testing.SiteTest;

/** A test with a stack file, and recipes that note each of their builds. */
abstract class StackSite extends SiteTest {
  void recipe(String name, String version, String body) {
    site.recipe(
        name + "-" + version,
        """
        recipe '%s', '%s'
        step('build') { run 'sh', '-c', 'echo %1$s/%2$s >> %s/built; test ! -e %3$s/%1$s.fails' }
        step('install') { write prefix / 'file', '%1$s' }
        """
                .formatted(name, version, site.root())
            + body);
  }

  /** top needs lib, which was built with tool; other stands alone. */
  void usualStack() {
    recipe("tool", "1", "");
    recipe("lib", "1", "buildDep 'tool/1'\ndef fast = option('fast', default: false)\n");
    recipe("top", "1", "dep 'lib'\n");
    recipe("other", "1", "");
    stack("specs = ['top', 'other']");
  }

  void stack(String text) {
    site.write("stack.toml", text + "\n");
  }

  Result sync(String... flags) {
    site.write("built", "");
    return site.ladle(Stream.concat(Stream.of("sync"), Stream.of(flags)).toArray(String[]::new));
  }

  /** By the last sync. */
  List<String> built() {
    return Site.read(site.root().resolve("built")).lines().toList();
  }

  List<String> builtBy(String... flags) {
    sync(flags).succeeds();
    return built();
  }

  String lock() {
    return Site.read(site.root().resolve("stack.lock"));
  }
}
