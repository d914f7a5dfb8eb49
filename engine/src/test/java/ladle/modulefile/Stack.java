package ladle.modulefile;

import ladle.model.ModuleName;
import ladle.model.Toolchain;
import ladle.testing.ModuleSystem;
import ladle.testing.Result;
import ladle.testing.Site;

/** Compilers, MPIs and programs that are scripts, as .eb files in the shape of the public ones. */
record Stack(Site site) {
  void add(String name, String version, String toolchain, String lines) {
    ModuleName module = Toolchain.parse(toolchain).moduleFor(name, version, "");
    String[] words = toolchain.split("/", -1);
    site.recipe(
        name + "-" + module.version() + ".eb",
        """
        easyblock = 'Bundle'
        name = '%1$s'
        version = '%2$s'
        homepage = 'https://example.org'
        description = 'A package for tests'
        toolchain = %3$s
        postinstallcmds = ['mkdir -p %%(installdir)s/bin && cd %%(installdir)s/bin'
            ' && echo "echo %4$s" > %1$s && echo exec /usr/bin/gcc > gcc && chmod +x *']
        %5$s
        """
            .formatted(
                name,
                version,
                words.length == 1
                    ? "SYSTEM"
                    : "{'name': '%s', 'version': '%s'}".formatted(words[0], words[1]),
                module,
                lines));
  }

  /** The site's toolchain sitempi/N has GCC/N, over GCCcore/N, and the site's own MPI. */
  void addGeneration(String version) {
    site.write(
        site.recipes().resolve("toolchains/sitempi.groovy").toString(),
        "toolchain 'sitempi', extend: 'GCC'\nsubtoolchains GCC: version\nmpi 'ourmpi'\n");
    add("GCCcore", version, "system", "moduleclass = 'compiler'");
    add("zlib", "1", "GCCcore/" + version, "moduleclass = 'lib'");
    add(
        "GCC",
        version,
        "system",
        "dependencies = [('GCCcore', version)]\nmoduleclass = 'compiler'");
    add("ourmpi", "4", "GCC/" + version, "dependencies = [('zlib', '1')]\nmoduleclass = 'mpi'");
    add("blas", "2", "GCC/" + version, "moduleclass = 'numlib'");
    add(
        "sitempi",
        version,
        "system",
        """
        dependencies = [('GCC', version), ('ourmpi', '4', '', ('GCC', version)),
                        ('blas', '2', '', ('GCC', version))]
        moduleclass = 'toolchain'
        """);
    add("fft", "3", "sitempi/" + version, "moduleclass = 'numlib'");
    add(
        "app",
        "5",
        "sitempi/" + version,
        "dependencies = [('zlib', '1'), ('fft', '3')]\nmoduleclass = 'bio'");
  }

  Result files() {
    return site.shell("cd prefix/modules/all; find * -type f | LC_ALL=C sort");
  }

  Result shell(ModuleSystem system, String script) {
    return system.shell(site, site.layout().modules().resolve("Core"), script);
  }
}
