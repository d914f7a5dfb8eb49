package ladle.policy;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import ladle.model.Toolchain;
import ladle.testing.PlainEasyconfig;
import ladle.testing.Result;
import ladle.testing.Site;
import ladle.testing.SiteTest;
import org.junit.jupiter.api.BeforeEach;

/**
 * A site with a policy, and packages of both syntaxes whose configure scripts only tell what they
 * got.
 */
abstract class PolicySite extends SiteTest {
  static final Map<String, String> PROJECT =
      Map.of(
          "configure",
          "#!/bin/sh\nfor word; do case $word in --prefix=*) echo \"PREFIX = ${word#*=}\" > config.mk;; *) echo \"$word\";; esac; done > got\n",
          "Makefile",
          "-include config.mk\nall: ; @true\ncheck: ; touch tested\ninstall: ; mkdir -p $(PREFIX) && cp got note $(PREFIX)\n",
          "note",
          "old\n");

  @BeforeEach
  void anEmptyPolicy() {
    site.with("LADLE_POLICY", policy("").toString());
  }

  Path policy(String text) {
    return site.write("policy.groovy", text);
  }

  /** NAME-1.eb, whose body starts on line 11. */
  void file(String name, String body) {
    PlainEasyconfig.add(
        site,
        name,
        PROJECT,
        "easyblock = 'ConfigureMake'\nsanity_check_paths = {'files': ['note'], 'dirs': []}\n"
            + body);
  }

  void recipe(String name, String version, String body) {
    site.recipe(
        name + "-" + version,
        "recipe '%1$s', '%2$s'\nsource 'https://example.org/%1$s-%2$s.tar.gz', sha256: '%3$s'\n%4$s\ncheck { files 'note' }\n"
            .formatted(
                name,
                version,
                site.publish(name + "-" + version, PROJECT),
                body.contains("autotools") ? body : body + "\nautotools {}"));
  }

  /** A file that builds nothing. */
  void bundle(String name, String version, String toolchain, String body) {
    String[] parts = toolchain.split("/");
    site.recipe(
        name + "-" + Toolchain.parse(toolchain).moduleFor(name, version, "").version() + ".eb",
        "easyblock = 'Bundle'\nname = '%s'\nversion = '%s'\nhomepage = description = 'x'\ntoolchain = %s\n%s\n"
            .formatted(
                name,
                version,
                parts.length == 1
                    ? "SYSTEM"
                    : "{'name': '" + parts[0] + "', 'version': '" + parts[1] + "'}",
                body));
  }

  List<String> got(String module) {
    return Site.read(site.software(module).resolve("got")).lines().toList();
  }

  List<String> planned(String... specs) {
    return modules(
        site.ladle(
            Stream.concat(Stream.of("plan", "--json"), Stream.of(specs)).toArray(String[]::new)),
        "builds");
  }

  static List<String> modules(Result answer, String list) {
    return answer.succeeds().json().getAsJsonArray(list).asList().stream()
        .map(item -> item.getAsJsonObject().get("module").getAsString())
        .toList();
  }
}
