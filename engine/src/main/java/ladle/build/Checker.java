package ladle.build;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ladle.fs.Deletion;
import ladle.host.BinaryAudit;
import ladle.host.DeviceCode;
import ladle.model.Action;
import ladle.model.Bindings;
import ladle.model.Check;
import ladle.model.CheckResult;
import ladle.model.CompilerCommands;
import ladle.model.Conventions;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.model.GpuVendor;
import ladle.model.Json;
import ladle.model.Language;
import ladle.model.ModuleName;
import ladle.model.Receipt;
import ladle.model.Recipe;
import ladle.model.Value;
import org.apache.commons.io.FilenameUtils;

/** Runs an installation's checks: the recipe's own, then the audit of its binaries. */
final class Checker {
  /** The loader ends with the same status for a missing library, but in other words. */
  private static final Pattern NO_SUCH_TOOL =
      Pattern.compile("(?ms)exited with status 127$.*?([^\\s:]+): (?:command )?not found$");

  private static final Map<String, Language> LANGUAGES =
      Map.of("c", Language.C, "cpp", Language.CXX, "f90", Language.FORTRAN);

  /** Begins the reason of a build that its checks stopped. */
  static final String FAILED = "check failed: ";

  private final ActionRunner runner;
  private final BuildLog log;
  private final Scopes scopes;

  Checker(ActionRunner runner, BuildLog log, Scopes scopes) {
    this.runner = runner;
    this.log = log;
    this.scopes = scopes;
  }

  /** What the module's users have, in fresh folders. */
  static Scope prepare(Scopes scopes, Receipt receipt, Provided loaded, Folders folders)
      throws IOException {
    Deletion.tree(folders.scratch());
    folders.fill(receipt.build());
    return scopes.forChecks(receipt, loaded, folders, 1);
  }

  List<CheckResult> run(Receipt receipt, Scope scope) {
    List<CheckResult> results = new ArrayList<>();
    for (Check check : receipt.recipe().checks()) {
      CheckResult result = run(check, scope.in(scope.directory()));
      results.add(receipt.binaryOrigin().isPresent() ? excused(result, check, receipt) : result);
      if (Thread.currentThread().isInterrupted()) {
        throw Failure.work("interrupted");
      }
    }
    Recipe recipe = receipt.recipe();
    // A package needs no compilers to run, but a toolchain's module is there for nothing else.
    for (CompilerCommands named :
        recipe.namedCompilers().filter(it -> recipe.toolchain().isSystem()).stream().toList()) {
      String absence =
          named.absenceAmong(scope.context().compilers()).map(Failure::what).orElse("");
      results.add(
          new CheckResult(
              "compilers " + named,
              absence.isEmpty() ? CheckResult.Status.PASSED : CheckResult.Status.FAILED,
              absence));
    }
    Conventions stated = recipe.conventions();
    // A compiler builds its own libraries.
    Conventions conventions =
        new Conventions(
            stated.optimize(),
            stated.prebuilt() || receipt.adopted(),
            stated.ownCompiler() || recipe.compilers() != null,
            stated.maxJobs());
    results.addAll(
        BinaryAudit.of(
            scope.context().prefix(),
            conventions,
            recipe.toolchain(),
            receipt.compilers(),
            scope.environment(),
            scopes.layout().buildFolderOf(receipt.module())));
    results.forEach(
        result ->
            log.line(
                "check "
                    + result.status()
                    + ": "
                    + result.name()
                    + (result.detail().isEmpty() ? "" : ": " + result.detail())));
    return results;
  }

  /** Throws if any failed, and tells of those that did not simply pass. */
  static void judge(ModuleName module, List<CheckResult> checks, Events events) {
    List<String> failed =
        checks.stream()
            .filter(check -> check.status() == CheckResult.Status.FAILED)
            .map(check -> FAILED + check.name() + ": " + check.detail())
            .toList();
    if (!failed.isEmpty()) {
      throw Failure.work(String.join("\n", failed));
    }
    for (CheckResult check : checks) {
      if (check.status() == CheckResult.Status.SKIPPED) {
        events.notice(module + ": skipped the check '" + check.name() + "': " + check.detail());
      } else if (check.status() == CheckResult.Status.WARNED) {
        events.warn(module + ": " + check.detail().replace("\n", "\n  "));
      }
    }
  }

  private CheckResult run(Check check, Scope scope) {
    String name = nameOf(check, new PreviewBindings(scope));
    try {
      if (check instanceof Check.Exists exists) {
        requireOne(exists, scope);
      } else if (check instanceof Check.DeviceCode code) {
        requireDeviceCode(code, scope.in(scope.context().prefix()));
      } else if (check instanceof Check.Script script) {
        if (script.needs() != null && !hostHas(script.needs())) {
          String which = String.join(" or ", script.needs().targets());
          return new CheckResult(
              name,
              CheckResult.Status.SKIPPED,
              "this host has no "
                  + script.needs().vendor()
                  + " GPU"
                  + (which.isEmpty() ? "" : " of kind " + which));
        }
        for (Action action : script.actions()) {
          runner.perform(action, scope, false);
        }
      }
      return new CheckResult(name, CheckResult.Status.PASSED, "");
    } catch (Failure failure) {
      return new CheckResult(name, CheckResult.Status.FAILED, failure.getMessage());
    } catch (IOException e) {
      return new CheckResult(name, CheckResult.Status.FAILED, Failure.reason(e));
    }
  }

  /**
   * A binary needs no compiler or build tool, so a check that failed for want of one is skipped.
   */
  private CheckResult excused(CheckResult result, Check check, Receipt receipt) {
    if (result.status() != CheckResult.Status.FAILED || !(check instanceof Check.Script script)) {
      return result;
    }
    Matcher missing = NO_SUCH_TOOL.matcher(result.detail());
    List<Value> words =
        script.actions().stream().flatMap(action -> action.values().stream()).toList();
    String absent = missing.find() && calls(words, missing.group(1)) ? missing.group(1) : null;
    if (result.detail().contains("has no compiler for")
        || words.stream().flatMap(Value::refs).anyMatch(ref -> lacksCompilerFor(ref, receipt))) {
      absent = "its compiler";
    }
    return absent == null
        ? result
        : new CheckResult(result.name(), CheckResult.Status.SKIPPED, "this host lacks " + absent);
  }

  /** What the package's own programs call is no tool of the check. */
  private static boolean calls(List<Value> words, String command) {
    return Pattern.compile("(?<![\\w-])" + Pattern.quote(command) + "(?![\\w-])")
        .matcher(Json.write(words))
        .find();
  }

  /** A wrapper such as mpicc calls the compiler that built it. */
  private static boolean lacksCompilerFor(Value.Ref ref, Receipt receipt) {
    Language language =
        ref instanceof Value.RecipeFile file
            ? LANGUAGES.get(FilenameUtils.getExtension(file.name()))
            : null;
    String compiler = language == null ? null : receipt.compilers().get(language);
    return compiler != null && !Files.isExecutable(Path.of(compiler));
  }

  static String nameOf(Check check, Bindings bindings) {
    if (check instanceof Check.Exists exists) {
      return (exists.folder() ? "folder " : "file ")
          + String.join(" or ", bindings.words(exists.anyOf()));
    } else if (check instanceof Check.DeviceCode code) {
      String targets =
          code.gpus().targets().isEmpty()
              ? code.gpus().vendor() + " GPUs"
              : String.join(", ", code.gpus().targets());
      return "device code for "
          + targets
          + " in "
          + String.join(", ", bindings.words(code.files()));
    }
    return ((Check.Script) check).name();
  }

  private static void requireOne(Check.Exists exists, Scope scope) {
    Path prefix = scope.context().prefix();
    for (Value value : exists.anyOf()) {
      String path = Globs.patternOf(value, scope);
      for (String pattern : spellings(path, prefix)) {
        if (Globs.paths(prefix, pattern).stream()
            .anyMatch(
                found ->
                    exists.folder()
                        ? !Globs.matches(found, "*").isEmpty()
                        : Files.isRegularFile(found))) {
          return;
        }
      }
    }
    throw Failure.work((exists.folder() ? "missing or empty in " : "missing in ") + prefix);
  }

  private static void requireDeviceCode(Check.DeviceCode code, Scope scope) {
    for (Path file : scope.paths(code.files())) {
      Path found =
          spellings(file.toString(), scope.directory()).stream()
              .map(scope.directory()::resolve)
              .filter(Files::exists)
              .findFirst()
              .orElse(file);
      List<String> missing = DeviceCode.missingTargets(found, code.gpus());
      if (!missing.isEmpty()) {
        throw Failure.work(file + " holds no code for " + String.join(", ", missing));
      }
    }
  }

  /** In a prefix, lib and lib64 stand for each other. */
  private static List<String> spellings(String path, Path prefix) {
    String relative =
        path.startsWith(prefix + "/") ? path.substring(prefix.toString().length() + 1) : path;
    return List.of(
        relative,
        relative.replaceFirst("^lib(?=/|$)", "lib64"),
        relative.replaceFirst("^lib64(?=/|$)", "lib"));
  }

  private boolean hostHas(Check.Gpus wanted) {
    List<String> present =
        wanted.vendor() == GpuVendor.NVIDIA ? scopes.host().nvidiaGpus() : scopes.host().amdGpus();
    return present.stream()
        .anyMatch(gpu -> wanted.targets().isEmpty() || wanted.targets().contains(gpu));
  }
}
