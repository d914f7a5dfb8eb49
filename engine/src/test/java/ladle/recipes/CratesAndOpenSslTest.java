package ladle.recipes;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import ladle.model.Sha256;
import ladle.testing.Result;
import ladle.testing.SiteTest;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The kinds whose work only a real Cargo, Go or OpenSSL can judge. */
class CratesAndOpenSslTest extends SiteTest {
  private static final String REPOSITORY = "https://example.org/team/tools.git";

  /** JUnit warns of each link that leads out of its folder. */
  @AfterEach
  void removeLinksToTheHost() {
    site.shell("rm -rf " + site.software("OpenSSL")).succeeds();
  }

  private Result install(String name, String version, String body) {
    String head =
        """
        name = '%s'
        version = '%s'
        homepage = 'https://example.org'
        description = 'A package for tests'
        toolchain = SYSTEM
        source_urls = ['https://example.org']
        """
            .formatted(name, version);
    return site.ladle("install", site.recipe(name + "-" + version + ".eb", head + body).toString());
  }

  private static String manifest(String name, String rest) {
    return "[package]\nname = \"%s\"\nversion = \"1.0.0\"\nedition = \"2021\"\n%s"
        .formatted(name, rest);
  }

  private Sha256 wordCrate() {
    return site.publish(
        "word-1.0.0",
        Map.of(
            "Cargo.toml", manifest("word", ""), "src/lib.rs", "pub const IT: &str = \"listed\";"));
  }

  /** Its member takes its version from the workspace, and reads a file outside its own folder. */
  private Sha256 workspaceInGit() throws IOException {
    Sha256 digest =
        site.publish(
            "tools",
            Map.of(
                "Cargo.toml",
                "[workspace]\nmembers = [\"crates/*\"]\n[workspace.package]\nversion = \"1.0.0\"",
                "WORD",
                "from git",
                "crates/inner/Cargo.toml",
                "[package]\nname = \"member\"\nversion.workspace = true\n",
                "crates/inner/src/lib.rs",
                "pub const IT: &str = include_str!(\"../../../WORD\");"));
    Files.move(
        site.mirror().resolve("tools.tar.gz"),
        site.mirror().resolve("member-1.0.0-abc1234.tar.xz"));
    return digest;
  }

  @Test
  void aRustProgramIsBuiltFromItsListedCratesAndFromAWorkspaceInGit() throws IOException {
    Sha256 word = wordCrate();
    String lock =
        """
        version = 3
        [[package]]
        name = "member"
        version = "1.0.0"
        source = "git+%s?branch=next#abc1234%s"
        [[package]]
        name = "toy"
        version = "1.0.0"
        dependencies = ["member", "word"]
        [[package]]
        name = "word"
        version = "1.0.0"
        source = "registry+https://github.com/rust-lang/crates.io-index"
        checksum = "%s"
        """
            .formatted(REPOSITORY, "0".repeat(33), word);
    String needs = "[dependencies]\nword = \"1\"\nmember = { git = \"%s\", branch = \"next\" }";
    Sha256 toy =
        site.publish(
            "toy-1",
            Map.of(
                "Cargo.toml",
                manifest("toy", needs.formatted(REPOSITORY)),
                "Cargo.lock",
                lock,
                "src/main.rs",
                "fn main() { println!(\"{}, {}\", word::IT, member::IT); }"));

    install(
            "toy",
            "1",
            """
            easyblock = 'Cargo'
            sources = [SOURCE_TAR_GZ]
            crates = [('word', '1.0.0'), ('member', '1.0.0', '%s', 'abc1234')]
            checksums = ['%s', '%s', '%s']
            installopts = '--locked'
            """
                .formatted(REPOSITORY, toy, word, workspaceInGit()))
        .succeeds();

    site.withModule("toy/1", "toy").prints("listed, from git");
  }

  @Test
  void theExtensionsOfABundleFindItsCrates() {
    Sha256 toy =
        site.publish(
            "toy-1",
            Map.of(
                "Cargo.toml",
                manifest("toy", "[dependencies]\nword = \"1\""),
                "src/main.rs",
                "fn main() { println!(\"word = '{}'\", word::IT); }",
                "setup.py",
                """
                import setuptools, subprocess
                subprocess.run('cargo run > toy.py', shell=True, check=True)
                setuptools.setup(name='toy', version='1', py_modules=['toy'])
                """));

    install(
            "toy",
            "1",
            """
            easyblock = 'CargoPythonBundle'
            crates = [('word', '1.0.0')]
            checksums = ['%s']
            exts_list = [(name, version, {'checksums': ['%s']})]
            """
                .formatted(wordCrate(), toy))
        .succeeds();

    site.withModule("toy/1", "python3 -c 'import toy; print(toy.word)'").prints("listed");
  }

  @Test
  void aGoProgramIsBuiltFromItsVendoredModules() {
    Sha256 toy =
        site.publish(
            "toy-1",
            Map.of(
                "go.mod",
                "module example.org/toy\ngo 1.16\nrequire example.org/word v1.0.0\n",
                "vendor/modules.txt",
                "# example.org/word v1.0.0\n## explicit\nexample.org/word\n",
                "vendor/example.org/word/word.go",
                "package word\nconst It = \"vendored\"\n",
                "cmd/toy/main.go",
                "package main\nimport \"example.org/word\"\nfunc main() { println(word.It) }\n"));

    install(
            "toy",
            "1",
            "easyblock = 'GoPackage'\nsources = [SOURCE_TAR_GZ]\noffline = True\ninstallopts = './cmd/toy'\nchecksums = ['%s']"
                .formatted(toy))
        .succeeds();

    site.withModule("toy/1", "toy 2>&1").prints("vendored");
  }

  private Result installWrapper(String series, String source, Sha256 digest, String more) {
    return install(
        "OpenSSL",
        series,
        """
        easyblock = 'EB_OpenSSL_wrapper'
        components = [(name, '%s', {'sources': [SOURCELOWER_TAR_GZ], 'checksums': ['%s'],
            'start_dir': '%%(namelower)s-%%(version)s'})]
        %s
        """
            .formatted(source, digest, more));
  }

  @Test
  void theHostsOpenSslIsWrappedWithNoDownload() {
    installWrapper("3", "3.2.1", new Sha256("0".repeat(64)), "").succeeds();
    site.write(
        "use.c", "#include <openssl/ssl.h>\nint main(void) { return !SSL_CTX_new(TLS_method()); }");

    site.withModule(
            "OpenSSL/3",
            "gcc use.c $(pkg-config --cflags --libs openssl) && ./a.out && pkg-config --variable=prefix libssl")
        .prints(site.software("OpenSSL/3").toString());
    assertThat(site.software("OpenSSL/3").resolve("lib/libssl.so.3")).isSymbolicLink();
  }

  @Test
  void aHostWhoseOpenSslIsTooOldIsToldHowToBuildOne() {
    installWrapper("3", "3.2.1", new Sha256("0".repeat(64)), "minimum_openssl_version = '3.99'")
        .fails()
        .says("from 3.99 on", "wrap_system_openssl");
  }

  @Test
  void aSeriesThatTheHostLacksIsBuiltAndTrustsTheHostsCertificates() {
    site.write("trust/certs/authority.pem", "");
    String makefile =
        """
        include config.mk
        all: ;
        install: ; mkdir -p $(P)/bin $(P)/ssl/certs $(P)/include/openssl $(P)/lib/pkgconfig && cp openssl $(P)/bin && \
        cd $(P) && touch include/openssl/ssl.h lib/pkgconfig/openssl.pc lib/libssl.so lib/libssl.so.1 lib/libcrypto.so lib/libcrypto.so.1
        """;
    Sha256 digest =
        site.publish(
            "openssl-1.0.2u",
            Map.of(
                "config",
                "#!/bin/sh\necho \"P = ${1#*=}\" > config.mk",
                "Makefile",
                makefile,
                "openssl",
                "#!/bin/sh\necho OpenSSL 1.0.2u ba7816bf8f01cfea"));
    String certificates = site.recipes().resolveSibling("trust/certs").toString();

    installWrapper(
            "1.0",
            "1.0.2u",
            digest,
            "default_component_specs = {'ssl_certificates': '" + certificates + "'}")
        .succeeds();

    assertThat(site.software("OpenSSL/1.0").resolve("ssl/certs/authority.pem")).exists();
  }
}
