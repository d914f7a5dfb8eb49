package ladle.testing;

import java.util.Map;

/** Version 1 of a package as a .eb file, with the system's toolchain and one source. */
public final class PlainEasyconfig {
  private PlainEasyconfig() {}

  public static void add(Site site, String name, Map<String, String> files, String body) {
    site.recipe(
        name + "-1.eb",
        """
        name = '%s'
        version = '1'
        homepage = 'https://example.org'
        description = 'A package for tests'
        toolchain = SYSTEM
        source_urls = ['https://example.org']
        sources = [SOURCE_TAR_GZ]
        checksums = ['%s']
        %s
        """
            .formatted(name, site.publish(name + "-1", files), body));
  }
}
