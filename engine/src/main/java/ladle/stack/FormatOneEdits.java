package ladle.stack;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import ladle.catalog.Reading;
import ladle.catalog.Shell;
import ladle.model.Action;
import ladle.model.Failure;
import ladle.model.ModuleNotes;
import ladle.model.ModuleSpec;
import ladle.model.Patch;
import ladle.model.Provenance;
import ladle.model.Receipt;
import ladle.model.Recipe;
import ladle.model.RecipeFiles;
import ladle.model.Step;
import ladle.model.TextFiles;
import ladle.model.Value;
import ladle.stack.RecipeChanges.Aspect;

/**
 * Tells a site's edits from Ladle's changes for a receipt of release 0.1, which kept no text of its
 * recipe. A file that was written since is judged by its words, less those that 0.1 put otherwise.
 */
final class FormatOneEdits {
  private static final Pattern MENDED_VARIABLES =
      Pattern.compile(
          "(OPT|PREC)FLAGS|(BLAS|LAPACK|BLAS_LAPACK)_INC_DIR|FFTW?_(INC|LIB)_DIR|LIBFFT_MT|CMAKE_(INCLUDE|LIBRARY)_PATH|EBEXTSLIST.*");
  private static final Pattern BETWEEN_WORDS = Pattern.compile("[\\s/;,()]+");

  /** What scripts did that late logic, the unpacker and the patcher do now. */
  private static final Pattern PLUMBING =
      Pattern.compile(
          "[\\W\\d]*|bash|-c|if|then|else|fi|-f|Makefile\\.PL|--binary|site-packages|trial[-_]\\d+");

  private final Receipt receipt;
  private final Recipe then;
  private final Recipe now;

  FormatOneEdits(Receipt receipt, Recipe now) {
    this.receipt = receipt;
    this.then = receipt.recipe();
    this.now = now;
  }

  boolean reach(Aspect aspect) {
    return !isUntouched() && differs(aspect, then, now);
  }

  private boolean isUntouched() {
    Instant installed = Instant.parse(receipt.installedAt());
    for (String file : now.origins().texts().keySet()) {
      try {
        // Unlike the time of modification, this one cannot be set back.
        if (!((FileTime) Files.getAttribute(Path.of(file), "unix:ctime"))
            .toInstant()
            .isBefore(installed)) {
          return false;
        }
      } catch (IOException e) {
        throw Failure.io("read " + file, e);
      }
    }
    return now.file().equals(then.file()) || now.origins().texts().isEmpty();
  }

  static boolean differs(Aspect aspect, Recipe then, Recipe now) {
    return switch (aspect) {
      case PATCHES ->
          !then.patches().stream()
              .map(Patch::name)
              .toList()
              .equals(now.patches().stream().map(Patch::name).toList());
      case DEPENDENCIES, COMPILERS -> true;
      case WORK -> !differingWords(then, now).isEmpty();
      case MODULE -> !then.about().equals(now.about()) || !ownPart(then).equals(ownPart(now));
    };
  }

  static Set<String> differingWords(Recipe then, Recipe now) {
    Set<String> old = wordsOf(then);
    Set<String> differing = wordsOf(now);
    Set<String> ofKinds = new HashSet<>();
    for (Provenance.Definition kind : now.origins().kinds()) {
      ofKinds.addAll(split(TextFiles.read(Path.of(kind.file()), Reading.MOST_BYTES)));
    }
    now.origins().texts().values().forEach(text -> split(text).forEach(ofKinds::remove));
    differing.removeIf(word -> old.remove(word) || ofKinds.contains(word));
    differing.addAll(old);
    return differing;
  }

  private static Set<String> wordsOf(Recipe recipe) {
    Set<String> words = new TreeSet<>(List.of(recipe.conventions().toString()));
    recipe.environment().forEach(change -> addWords(change, words));
    for (Step step : recipe.steps()) {
      if (!step.name().endsWith("prepare")) {
        words.add("step " + step.name().substring(step.name().lastIndexOf(':') + 1));
      }
      // The variables of a file's checks are Ladle's own.
      step.actions().stream()
          .filter(action -> !(action instanceof Action.Env && step.name().equals("sanity-check")))
          .forEach(action -> addWords(action, words));
    }
    return words;
  }

  private static void addWords(Action outer, Set<String> words) {
    for (Action action : outer.withInner()) {
      if (action instanceof Action.Env env) {
        words.addAll(
            MENDED_VARIABLES.matcher(env.name()).matches()
                ? List.of()
                : split(textOf(env.value())).stream()
                    .map(word -> env.name() + "=" + word)
                    .toList());
      } else if (action instanceof Action.Run run) {
        run.environment()
            .forEach(env -> words.addAll(split(env.name() + "=" + textOf(env.value()))));
        List<String> argv = run.argv().stream().map(FormatOneEdits::textOf).toList();
        boolean isScript = argv.size() > 3 && argv.get(1).equals("-ec");
        if (argv.stream()
            .noneMatch(word -> word.contains(".archives/") || word.equals("apply-patch"))) {
          words.addAll(split(String.join(" ", argv.subList(isScript ? 4 : 0, argv.size()))));
        }
      } else if (!(action instanceof Action.When
          || action instanceof Action.Each
          || action instanceof Action.Unpack
          || action instanceof Action.ApplyPatch)) {
        action.values().forEach(value -> words.addAll(split(textOf(value))));
      }
    }
  }

  private static List<String> split(String text) {
    return BETWEEN_WORDS
        .splitAsStream(text.replaceAll("[\"'{}]", ""))
        .filter(word -> !PLUMBING.matcher(word).matches())
        .toList();
  }

  private static String textOf(Value value) {
    if (value instanceof Value.Text text) {
      return text.text();
    } else if (value instanceof Value.Concat concat) {
      return concat.parts().stream().map(FormatOneEdits::textOf).collect(Collectors.joining());
    } else if (value instanceof Value.Join join) {
      return join.parts().stream().map(FormatOneEdits::textOf).collect(Collectors.joining(" "));
    } else if (value instanceof Value.Glob glob) {
      return textOf(glob.pattern());
    } else if (value instanceof Value.DependencyRoot root) {
      return "$" + Shell.rootVariable(root.name());
    }
    return value instanceof Value.Variable variable ? "$" + variable.name() : " ";
  }

  private static List<Object> ownPart(Recipe recipe) {
    ModuleSpec module = recipe.moduleSpec();
    if (RecipeFiles.isEasyconfig(recipe.file())) {
      module = module.withNotes(ModuleNotes.NONE); // Release 0.1 passed over a file's notes.
    }
    return List.of(
        module.withEnvironment(List.of()),
        module.environment().stream()
            .filter(
                change ->
                    !MENDED_VARIABLES.matcher(change.name()).matches()
                        && !textOf(change.value()).endsWith("/site-packages"))
            .collect(Collectors.toSet()));
  }
}
