package ladle.build;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import ladle.testing.SiteTest;
import org.junit.jupiter.api.Test;

class LongFirstLinesTest extends SiteTest {
  private static final String DEEP = "d".repeat(150) + "/" + "e".repeat(150);

  /** Installs bin/script, whose first line names the system's interpreter by a very long path. */
  private Path install(String interpreter, String rest) throws IOException {
    Path link = Files.createDirectories(site.root().resolve(DEEP)).resolve(interpreter);
    Files.createSymbolicLink(link, Path.of("/usr/bin", interpreter));
    return installText("#! " + link + rest);
  }

  private Path installText(String text) throws IOException {
    Path script = Files.writeString(site.root().resolve("script"), text, ISO_8859_1);
    site.recipe(
        "thing-1",
        "recipe 'thing', '1'\nstep('install') { run 'install', '-D', '%s', prefix / 'bin/script' }"
            .formatted(script));
    site.ladle("install", "thing", "--rebuild").succeeds();
    return site.software("thing/1").resolve("bin/script");
  }

  @Test
  void pythonKeepsItsCodingLineDocstringOptionAndLineNumbers() throws IOException {
    install(
        "python3",
        """
         -O
        # -*- coding: latin-1 -*-
        "caf\u00e9"
        import sys
        print(ascii(__doc__), sys._getframe().f_lineno, __debug__, sys.argv[1:], input())
        """);
    site.withModule("thing/1", "echo in | script 'a b' '*'")
        .prints("'caf\\xe9' 5 False ['a b', '*'] in");
  }

  @Test
  void perlKeepsItsSwitchesAndDataHoweverItIsStarted() throws IOException {
    install("perl", " -w -l\nprint join ' ', __LINE__, $^W, <DATA>;\n__DATA__\nlast");
    site.withModule("thing/1", "script; perl \"$(which script)\"").prints("2 1 last", "2 1 last");
  }

  @Test
  void rubyKeepsItsMagicComments() throws IOException {
    install(
        "ruby",
        """
         -w
        # encoding: iso-8859-1
        # frozen_string_literal: true
        puts [__ENCODING__, 'a'.frozen?, __LINE__, $VERBOSE].join(' ')
        """);
    site.withModule("thing/1", "script; ruby \"$(which script)\"")
        .prints("ISO-8859-1 true 4 true", "ISO-8859-1 true 4 true");
  }

  @Test
  void aShellScriptFindsItsPayloadAndTheCallersFunctions() throws IOException {
    install("bash", "\ngreet; tail -n +3 \"$0\"; exit\npayload\n");
    site.withModule("thing/1", "greet() { echo hello; }; export -f greet; script")
        .prints("hello", "payload");
  }

  @Test
  void aCopyRunsAnywhereWithNoPath() throws IOException {
    Path script = install("awk", " -f\nBEGIN { print \"ran\" }\n");
    site.shell("cp " + script + " 'a copy'; env -i PATH=/nowhere './a copy'").prints("ran");
  }

  @Test
  void anOldKernelReadsAllOfTheRelay() throws IOException {
    Path script = install("perl", " -w\nprint __LINE__, $^W;\n");
    String read = Files.readString(script).substring("#!/usr/bin/env ".length(), 127);
    site.launch(List.of("/usr/bin/env", read, script.toString())).finish().prints("21");
  }

  @Test
  void aMendedScriptAndAFileThatIsNoScriptAreLeftAlone() throws IOException {
    String mended = Files.readString(install("sh", "\necho\n"));
    assertThat(installText(mended)).hasContent(mended);
    String rust = "#![allow(" + "unused, ".repeat(30) + ")]\n";
    assertThat(installText(rust)).hasContent(rust);
  }
}
