package ladle.stack;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.util.List;
import java.util.Map;
import ladle.host.CpuFlags;
import ladle.host.HostFacts;
import ladle.model.Platform;
import ladle.testing.SiteTest;
import ladle.testing.Toy;
import org.junit.jupiter.api.Test;

/** The CPU, the -O level and the host's libraries in a receipt, as commands tell of them. */
class WhatABuildUsedTest extends SiteTest {
  @Test
  void anotherCpuOrLevelThanTheInstallationHasIsSaid() {
    Scripts.recipe(site, "base/1");
    Scripts.recipe(site, "app/1", "dep 'base/1'");
    site.ladle("install", "base", "--cpu", "zen3", "--optimize", "3").succeeds();
    site.ladle("list").says("znver3 -O3");
    site.ladle("install", "base", "--cpu", "znver3", "--optimize", "3").doesNotSay("warning");
    site.ladle("install", "base", "--cpu", "generic")
        .succeeds()
        .says("the CPU znver3, not generic", "-O3, not -O2", "--rebuild");
    site.ladle("plan", "app").doesNotSay("warning");
    site.ladle("install", "app", "--cpu", "generic").succeeds().says("base/1: it was built for");
    site.ladle("install", "--rebuild", "base", "--cpu", "zen3").says("the rebuild changes that");
    site.ladle("list", "base").says("znver3 -O2");
  }

  @Test
  void outdatedMindsOnlyWhatAFlagOrSettingNames() {
    Scripts.recipe(site, "base/1");
    site.ladle("install", "base", "--cpu", "generic", "--optimize", "1").succeeds();
    site.ladle("outdated").prints("everything is up to date");
    site.ladle("outdated", "--cpu", "generic").prints("everything is up to date");
    site.ladle("outdated", "--cpu", "zen3").says("not znver3", "--cpu zen3 --optimize 1");
    site.with("LADLE_OPTIMIZE", "2").ladle("outdated").says("-O1, not -O2", "--cpu generic");
  }

  @Test
  void nativeMakesNothingOutdatedOnAnotherHost() {
    Scripts.install(site, "base/1");
    site.shell(
            "sed -i -E 's/(circumstances.:..cpu.:.)[^\"]*/\\1elsewhere/' prefix/state/receipts/*")
        .succeeds();
    site.ladle("outdated", "--cpu", "native").prints("everything is up to date");
    site.ladle("install", "base").succeeds().says("the CPU elsewhere, not " + nativeCpu());
  }

  @Test
  void aReceiptOfTheFirstReleaseIsComparedAsFarAsItTells() {
    Scripts.install(site, "base/1");
    site.shell("sed -i 's/,\"circumstances\":.*/}/' prefix/state/receipts/*").succeeds();
    site.ladle("list").succeeds().says("native").doesNotSay("-O");
    site.ladle("install", "base", "--optimize", "3").succeeds().doesNotSay("warning");
    site.ladle("outdated", "--cpu", nativeCpu()).prints("everything is up to date");
    site.ladle("outdated", "--cpu", "other").says("the CPU native, not other");
  }

  @Test
  void aHostLibraryOrSymbolVersionThatHasGoneIsNamed() {
    buildHostLibrary("HOSTLY_2");
    site.write("main.c", "int answer(void); int main(void) { return answer(); }");
    String link = "cd %s; cc -o $1/bin/user main.c -L. -lhostly -Wl,-rpath,$PWD";
    site.install(Toy.toy().running("install", link.formatted(site.root()))).succeeds();
    JsonObject entry =
        site.ladle("list", "--json").json().getAsJsonArray("installed").get(0).getAsJsonObject();
    assertThat(entry.get("cpu").getAsString()).isEqualTo(nativeCpu());
    assertThat(entry.get("sources").toString()).contains("toy-1.0.tar.gz");
    assertThat(entry.get("hostLibraries").toString()).contains("libhostly.so", "HOSTLY_2");
    assertThat(entry.getAsJsonArray("problems")).isEmpty();

    buildHostLibrary("HOSTLY_1");
    site.ladle("list").succeeds().says("libhostly.so lacks HOSTLY_2");
    site.shell("rm libhostly.so").succeeds();
    site.ladle("list", "--json").succeeds().says("libhostly.so is gone");
    site.ladle("verify", "--files-only").fails().says("libhostly.so is gone");

    // As in a tree that nodes of several architectures share.
    site.shell("sed -i 's/\"arch\":\"[^\"]*\"/\"arch\":\"riscv64\"/' prefix/state/receipts/*")
        .succeeds();
    site.ladle("list").succeeds().says("toy/1.0").doesNotSay("BROKEN");
  }

  private void buildHostLibrary(String symbolVersion) {
    site.write("hostly.c", "int answer(void) { return 0; }");
    site.write("hostly.map", symbolVersion + " { global: answer; };");
    site.shell("cc -shared -fPIC -o libhostly.so hostly.c -Wl,--version-script=hostly.map")
        .succeeds();
  }

  private static String nativeCpu() {
    HostFacts host = new HostFacts(Map.of());
    return CpuFlags.resolved(new Platform(host.arch(), "native", List.of(), List.of()), host);
  }

  @Test
  void aPlanForAnotherArchitectureIsNotComparedWithThisHostsCpu() {
    Scripts.recipe(site, "lone/1");
    site.ladle("install", "lone", "--cpu=generic").succeeds();
    site.ladle("plan", "lone", "--platform=ppc64le").succeeds().doesNotSay("built for the CPU");
  }
}
