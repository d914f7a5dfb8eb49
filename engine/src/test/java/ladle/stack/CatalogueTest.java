package ladle.stack;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import ladle.testing.Site;
import ladle.testing.SiteTest;
import org.junit.jupiter.api.Test;

/** The site's users find what is installed in a browser, and how to load it. */
class CatalogueTest extends SiteTest {
  private static final String MARKUP = "<script>document.title=1</script><img src=x> \"&amp;";

  private void install(String name, String version, String lines, String... flags) {
    site.recipe(
        name + "-" + version,
        """
        recipe '%s', '%s'
        step('install') { write prefix / 'f', '' }
        check { files 'f' }
        %s
        """
            .formatted(name, version, lines));
    site.ladle("install", name + "/" + version, flags.length == 0 ? "-j1" : flags[0]).succeeds();
  }

  /** The page as Chromium has it, once its script has run. */
  private String browse(String page) {
    return site.launch(
            List.of(
                "chromium",
                "--headless",
                "--no-sandbox",
                "--disable-gpu",
                "--host-resolver-rules=MAP * ~NOTFOUND",
                "--dump-dom",
                site.root().resolve("web").toUri() + page))
        .finish()
        .succeeds()
        .out();
  }

  private static List<String> shownIn(String page) {
    return Pattern.compile("<li data-extensions=\"[^\"]*\"><a [^>]*>([^<]*)")
        .matcher(page)
        .results()
        .map(match -> match.group(1))
        .toList();
  }

  @Test
  void theSearchFindsNamesAndExtensionsAndARecipesTextStaysText() {
    install("Aardvark", "1.0", "about 'Plots for scikit-learn'");
    install("bundle", "1.9", "module { extensions 'scikit_learn/1.6', 'other/2' }");
    install("C++lib", "1.0", "about '" + MARKUP + "', homepage: 'javascript:alert(1)'");
    site.ladle("catalog", "web", "--title", "<b>Ours").succeeds().says("3 packages");

    String found = browse("index.html?q=Scikit.Learn");
    assertThat(shownIn(found)).containsExactly("bundle", "Aardvark");
    assertThat(found)
        .contains("Has scikit_learn 1.6<", "2 of 3 packages")
        .doesNotContain("<img", "<b>");
    assertThat(browse("packages/C++lib.html"))
        .contains("&lt;img src=x&gt; \"&amp;amp;", "<title>C++lib", "<button>Copy")
        .doesNotContain("<img", "javascript:");
  }

  @Test
  void aPageHasEachVersionWithLinesThatLoadIt() {
    site.with("LADLE_NAMING", "hierarchical");
    install("toy", "1.9", "");
    install("toy", "1.10", "module { setenv 'WHICH', 'ten' }");
    site.ladle("catalog", "web").succeeds();
    String page = Site.read(site.root().resolve("web/packages/toy.html"));
    assertThat(page).containsSubsequence("<h2>1.10", "<h2>1.9").doesNotContain("//");
    String lines = page.substring(page.indexOf("<pre>") + "<pre>".length(), page.indexOf("</pre>"));
    site.shell("unset MODULEPATH\n" + lines + "\necho $WHICH").prints("ten");
  }

  @Test
  void eachVersionNamesTheTargetsThatHaveIt() {
    install("toy", "1.0", "", "--prefix=zen");
    install("toy", "1.0", "", "--prefix=arm");
    install("toy", "2.0", "", "--prefix=zen");
    site.write(
        "stack.toml",
        "specs = ['toy']\n[targets.zen]\nprefix = 'zen'\n[targets.arm]\nprefix = 'arm'\n");
    site.environment().remove("LADLE_PREFIX");
    site.ladle("catalog", "web", "--stack", "stack.toml").succeeds().says("1 package, 2 modules");
    String[] versions = Site.read(site.root().resolve("web/packages/toy.html")).split("<h2>", -1);
    assertThat(versions[1]).startsWith("2.0").contains(">zen<").doesNotContain(">arm<");
    assertThat(versions[2]).containsSubsequence(">zen<", "zen/modules", ">arm<", "arm/modules");
  }

  @Test
  void hiddenAndRestrictedSoftwareIsLeftOutAndOthersFilesAreLeftAlone() {
    List.of("open", "licensed").forEach(name -> install(name, "1.0", ""));
    install("quiet", "1.0", "module { hidden() }");
    install("dotted", ".1.0", "");
    install("bysetting", "1.0", "", "--hidden-module=bysetting");
    Path theirs = site.write("web/packages/notes.html", "ours");
    site.ladle("catalog", "web").succeeds().says("2 packages");

    String group = site.shell("id -gn").out().strip();
    site.write("policy.groovy", "restrict 'licensed', group: '" + group + "'");
    site.ladle("install", "--rebuild", "licensed", "--policy=policy.groovy").succeeds();
    site.ladle("catalog", "web").succeeds();
    site.shell("grep -rlE 'licensed|quiet|dotted|bysetting' web || ls web/packages")
        .prints("notes.html", "open.html");

    site.write("web/index.html", "ours");
    site.ladle("catalog", "web").fails().says("index.html was not written by Ladle");
    assertThat(List.of(theirs, site.root().resolve("web/index.html")))
        .allMatch(file -> Site.read(file).equals("ours"));
  }
}
