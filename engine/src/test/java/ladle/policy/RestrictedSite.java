package ladle.policy;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.ArrayList;
import java.util.List;
import ladle.testing.Result;
import ladle.testing.Site;
import ladle.testing.Toy;
import org.junit.jupiter.api.BeforeEach;

/**
 * A tree that the group staff maintains, with a toy whose source, recipe, log, files and module all
 * hold a secret. Only the group games has its licence. No command here runs as root.
 */
abstract class RestrictedSite extends PolicySite {
  static final String SECRET = "s3cr3t";
  static final String RULE = "restrict 'toy/1.0', group: 'games'\n";

  /** Accounts that every Debian has. */
  enum User {
    BUILDER("daemon", "staff", "games"),
    COLLEAGUE("sys", "staff", "games"),
    /** A maintainer with no licence. */
    OUTSIDER("nobody", "staff", "staff"),
    LICENSEE("bin", "bin", "games");

    private final String name;
    private final List<String> switching;

    User(String name, String group, String other) {
      this.name = name;
      this.switching = List.of("setpriv", "--reuid", name, "--regid", group, "--groups", other);
    }
  }

  final Toy toy =
      Toy.toy()
          .running("install", "echo s3cr3t | tee $1/data")
          .with("module { setenv 'KEY', 's3cr3t'; prependPath 'PATH', '/s3cr3t' }");

  @BeforeEach
  void aSharedTree() {
    assumeTrue(System.getProperty("user.name").equals("root"));
    site.with("LADLE_GROUP", "staff").with("LADLE_UMASK", "002").with("LADLE_CLASS_DATA", "false");
    policy(RULE);
    // Other users may be unable to reach the checkout.
    site.shell(
            """
            mkdir -p ladle/bin ladle/libexec ladle/recipes prefix signals
            cp '%1$s/ladle' ladle/bin; cp -rL '%1$s'/target/{ladle.jar,lib} ladle/libexec
            chgrp -R staff prefix home; chmod -R a+rX .; chmod g+ws prefix; chmod 1777 home signals
            """
                .formatted(Site.CHECKOUT))
        .succeeds();
  }

  Site.Started start(User user, String script) {
    List<String> argv = new ArrayList<>(user.switching);
    argv.addAll(List.of("env", "HOME=" + site.home().resolve(user.name), "bash", "-c"));
    argv.add(
        """
        PATH=$PWD/ladle/bin:$PATH; source /usr/share/lmod/lmod/init/bash
        export MODULEPATH=$PWD/prefix/modules/all; set -e; umask 0
        """
            + script);
    return site.launch(argv);
  }

  Result as(User user, String script) {
    return start(user, script).finish();
  }

  /** A script that names each file that holds the secret or the toy's source, and can be read. */
  static String search() {
    return """
        grep -RlsaE -D skip '%s|toy 1\\.0' prefix home/{daemon,sys} || true
        find prefix home/{daemon,sys} -type f -readable \\( -name 'toy-1.0.tar.gz' -o -name '.partial-*' \\
          -o -path '*/toy/1.0.log*' -o -path '*/manifests/*toy@1.0*' \\) 2>/dev/null || true
        """
        .formatted(SECRET);
  }

  void assertClosed() {
    as(User.OUTSIDER, search()).prints();
  }
}
