package ladle.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ladle.model.CheckResult;
import ladle.model.Conventions;
import ladle.model.Internal;
import ladle.model.Language;
import ladle.model.Toolchain;

/** The checks that every installation's programs and shared libraries get. */
public final class BinaryAudit {
  /** The name of the check that binaries find their libraries in an empty environment. */
  @Internal public static final String LIBRARIES_RESOLVE = "shared libraries resolve";

  private static final int MOST_FINDINGS_SHOWN = 5;
  private static final int LONGEST_FIRST_LINE = 4096;

  /** A long line has a relay in front of it. */
  private static final Pattern INTERPRETER = Pattern.compile("(?:#!.* )?#! *(/[^\\s\\x00]+)");

  private BinaryAudit() {}

  /**
   * One result for each audit that applies; none for a prefix without binaries or links.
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
    Linkage linkage = new Linkage(prefix, environment, buildFolder);
    InstalledFiles files = linkage.files;
    List<Elf> binaries = linkage.binaries;
    List<CheckResult> results = new ArrayList<>();
    List<String> scripts = scriptsRunFromBuildFolder(linkage);
    if (!files.links().isEmpty() || !scripts.isEmpty()) {
      results.add(links(linkage, scripts));
    }
    if (binaries.isEmpty()) {
      return results;
    }
    results.add(
        result(
            "no stub libraries in run paths",
            stubs(files, binaries),
            List.of(),
            "link with -L for the stubs, and keep their folder out of -rpath and LD_RUN_PATH"));
    if (conventions.prebuilt()) {
      return results;
    }
    UnresolvedLibraries unresolved = new UnresolvedLibraries(linkage);
    results.add(
        result(
            LIBRARIES_RESOLVE,
            unresolved.missing,
            unresolved.doubtful,
            unresolved.missing.isEmpty()
                ? "make the build link with LDFLAGS"
                : "declare what provides it with dep, and make the build link with LDFLAGS"));
    if (!toolchain.isSystem() && !conventions.ownCompiler()) {
      strangers(files, binaries, compilers, environment)
          .map(
              found ->
                  result(
                      "built by " + toolchain,
                      found,
                      List.of(),
                      "make the build use CC, CXX and FC, or declare  conventions ownCompiler: true"))
          .ifPresent(results::add);
    }
    return results;
  }

  private static CheckResult links(Linkage linkage, List<String> scripts) {
    List<String> needed = new ArrayList<>();
    List<String> others = new ArrayList<>(scripts);
    for (Path link : linkage.files.links()) {
      Path target = InstalledFiles.targetOf(link);
      if (!linkage.lasts(target)) {
        String name = linkage.files.nameOf(link);
        (name.matches("(?s)(s?bin|lib|lib64)(/.*)?") ? needed : others)
            .add(name + " is a link to " + target + ", which goes with the build folder");
      }
    }
    return result("no links into the build folder", needed, others, "install the file itself");
  }

  private static List<String> scriptsRunFromBuildFolder(Linkage linkage) {
    List<String> findings = new ArrayList<>();
    for (Path script : linkage.files.candidates()) {
      interpreterOf(script)
          .filter(interpreter -> !linkage.lasts(interpreter))
          .map(it -> " is run by " + it + ", which goes with the build folder")
          .ifPresent(finding -> findings.add(linkage.files.nameOf(script) + finding));
    }
    return findings;
  }

  private static Optional<Path> interpreterOf(Path script) {
    try (BinaryFile file = new BinaryFile(script)) {
      Matcher line = INTERPRETER.matcher(UTF_8.decode(file.read(0, LONGEST_FIRST_LINE)));
      return line.lookingAt() ? Optional.of(script.resolve(line.group(1))) : Optional.empty();
    } catch (IOException | InvalidPathException unreadable) {
      return Optional.empty();
    }
  }

  private static List<String> stubs(InstalledFiles files, List<Elf> binaries) {
    List<String> findings = new ArrayList<>();
    for (Elf elf : binaries) {
      for (Path folder : LibrarySearch.runPathOf(elf)) {
        if (folder.endsWith("lib64/stubs")
            || folder.endsWith("lib/stubs")
            || (folder.endsWith("stubs") && Files.exists(folder.resolve("libcuda.so")))) {
          findings.add(
              files.nameOf(elf.file())
                  + " has "
                  + folder
                  + " in its run path, which hides the driver");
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
        Optional<String> mark = CompilerMarks.of(language, compiler, environment);
        if (mark.isEmpty() && language == Language.FORTRAN && Files.exists(Path.of(compiler))) {
          // As with Intel's, whose programs then bear only the mark of the start files.
          return Optional.empty();
        }
        mark.ifPresent(expected::add);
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
                    files.nameOf(elf.file())
                        + " was compiled by '"
                        + String.join("' and '", CompilerMarks.in(elf))
                        + "', not by the toolchain's '"
                        + expected.iterator().next()
                        + "'")
            .toList());
  }

  private static CheckResult result(
      String name, List<String> faults, List<String> doubts, String advice) {
    List<String> findings = faults.isEmpty() ? doubts : faults;
    if (findings.isEmpty()) {
      return new CheckResult(name, CheckResult.Status.PASSED, "");
    }
    int shown = Math.min(findings.size(), MOST_FINDINGS_SHOWN);
    List<String> lines = new ArrayList<>(findings.subList(0, shown));
    if (shown < findings.size()) {
      lines.add("and " + (findings.size() - shown) + " more");
    }
    lines.add(advice);
    return new CheckResult(
        name,
        faults.isEmpty() ? CheckResult.Status.WARNED : CheckResult.Status.FAILED,
        String.join("\n", lines));
  }
}
