package ladle.host;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import ladle.model.CheckResult;
import ladle.model.Conventions;
import ladle.model.Language;
import ladle.model.Toolchain;

/** The checks that every installation's programs and shared libraries get. */
public final class BinaryAudit {
  private static final int MOST_FINDINGS_SHOWN = 5;

  private BinaryAudit() {}

  /**
   * One result for each audit that applies; none for a prefix without binaries.
   *
   * @param environment what the module's users have
   * @param buildFolder is about to be removed, so no library may be found in it
   */
  public static List<CheckResult> of(
      Path prefix,
      Conventions conventions,
      Toolchain toolchain,
      Map<Language, String> compilers,
      Map<String, String> environment,
      Path buildFolder) {
    InstalledFiles files = InstalledFiles.under(prefix);
    List<Elf> binaries = hostBinaries(files);
    List<CheckResult> results = new ArrayList<>();
    if (binaries.isEmpty()) {
      return results;
    }
    results.add(
        result(
            "no stub libraries in run paths",
            stubs(files, binaries),
            "link with -L for the stubs, and keep their folder out of -rpath and LD_RUN_PATH"));
    if (conventions.prebuilt()) {
      return results;
    }
    results.add(
        result(
            "shared libraries resolve",
            new UnresolvedLibraries(files, binaries, environment, buildFolder).find(),
            "declare what provides it with dep, and make the build link with LDFLAGS"));
    if (!toolchain.isSystem() && !conventions.ownCompiler()) {
      strangers(files, binaries, compilers, environment)
          .map(
              found ->
                  result(
                      "built by " + toolchain,
                      found,
                      "make the build use CC, CXX and FC, or declare  conventions ownCompiler: true"))
          .ifPresent(results::add);
    }
    return results;
  }

  /** Leaves out code for GPUs and other machines, as cross compilers install. */
  private static List<Elf> hostBinaries(InstalledFiles files) {
    List<Elf> binaries = new ArrayList<>();
    for (Path file : files.candidates()) {
      Elf.read(file).ifPresent(binaries::add);
    }
    if (!binaries.isEmpty()) {
      int host = Elf.read(Path.of("/proc/self/exe")).map(Elf::machine).orElse(-1);
      binaries.removeIf(elf -> elf.machine() != host);
    }
    return binaries;
  }

  private static List<String> stubs(InstalledFiles files, List<Elf> binaries) {
    List<String> findings = new ArrayList<>();
    for (Elf elf : binaries) {
      for (Path folder : LibrarySearch.runPathOf(elf)) {
        if (folder.endsWith("lib64/stubs")
            || folder.endsWith("lib/stubs")
            || (folder.endsWith("stubs") && Files.exists(folder.resolve("libcuda.so")))) {
          findings.add(
              files.nameOf(elf) + " has " + folder + " in its run path, which hides the driver");
        }
      }
    }
    return findings;
  }

  /**
   * Empty if nothing can be told: the binaries are stripped of marks, or the compilers leave none.
   */
  private static Optional<List<String>> strangers(
      InstalledFiles files,
      List<Elf> binaries,
      Map<Language, String> compilers,
      Map<String, String> environment) {
    List<Elf> suspects = new ArrayList<>(binaries);
    suspects.removeIf(elf -> CompilerMarks.in(elf).isEmpty());
    Set<String> expected = new LinkedHashSet<>();
    for (Language language : Language.values()) {
      String compiler = compilers.get(language);
      if (compiler != null && !suspects.isEmpty()) {
        CompilerMarks.of(language, compiler, environment).ifPresent(expected::add);
        suspects.removeIf(elf -> !Collections.disjoint(elf.producers(), expected));
      }
    }
    if (expected.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        suspects.stream()
            .map(
                elf ->
                    files.nameOf(elf)
                        + " was compiled by '"
                        + String.join("' and '", CompilerMarks.in(elf))
                        + "', not by the toolchain's '"
                        + expected.iterator().next()
                        + "'")
            .toList());
  }

  private static CheckResult result(String name, List<String> findings, String advice) {
    if (findings.isEmpty()) {
      return new CheckResult(name, CheckResult.Status.PASSED, "");
    }
    int shown = Math.min(findings.size(), MOST_FINDINGS_SHOWN);
    List<String> lines = new ArrayList<>(findings.subList(0, shown));
    if (shown < findings.size()) {
      lines.add("and " + (findings.size() - shown) + " more");
    }
    lines.add(advice);
    return new CheckResult(name, CheckResult.Status.FAILED, String.join("\n", lines));
  }
}
