package ladle.stack;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ladle.model.Language;
import ladle.model.Value;

/** Writes a value as one text that a person can read: --with-zlib=%{root zlib}. */
final class ValueTemplates {
  private static final String OPEN = "%{";
  private static final Pattern REFERENCE = Pattern.compile("%\\{([a-z]+) ?([^}]*)}");

  private ValueTemplates() {}

  /** Absent for a value that would not come back the same. */
  static Optional<String> write(Value value) {
    if (value instanceof Value.Text plain) {
      return plain.text().contains(OPEN) ? Optional.empty() : Optional.of(plain.text());
    }
    StringBuilder text = new StringBuilder();
    boolean afterText = false;
    for (Value part : value instanceof Value.Concat concat ? concat.parts() : List.of(value)) {
      if (part instanceof Value.Text plain
          && !afterText
          && !plain.text().isEmpty()
          && !plain.text().contains(OPEN)) {
        text.append(plain.text());
      } else if (part instanceof Value.Ref ref && !wordsOf(ref).contains("}")) {
        text.append(OPEN).append(wordsOf(ref)).append('}');
      } else {
        return Optional.empty();
      }
      afterText = part instanceof Value.Text;
    }
    boolean isOdd = value instanceof Value.Concat concat && concat.parts().size() < 2;
    return isOdd ? Optional.empty() : Optional.of(text.toString());
  }

  static Value read(String text) {
    List<Value> parts = new ArrayList<>();
    int end = 0;
    for (Matcher found = REFERENCE.matcher(text); found.find(); end = found.end()) {
      parts.add(Value.of(text.substring(end, found.start())));
      parts.add(reference(found.group(1), found.group(2)));
    }
    parts.add(Value.of(text.substring(end)));
    return Value.concat(parts);
  }

  private static String wordsOf(Value.Ref ref) {
    if (ref instanceof Value.Prefix) {
      return "prefix";
    } else if (ref instanceof Value.Jobs jobs) {
      return jobs.megabytesEach() == 0 ? "jobs" : "jobs " + jobs.megabytesEach();
    } else if (ref instanceof Value.BuildDir) {
      return "build";
    } else if (ref instanceof Value.Scratch) {
      return "scratch";
    } else if (ref instanceof Value.CompilerPath compiler) {
      return "compiler " + compiler.language().name();
    } else if (ref instanceof Value.SourceRoot root) {
      return "source " + root.source();
    } else if (ref instanceof Value.SourceFile file) {
      return "archive " + file.source();
    } else if (ref instanceof Value.RecipeFile file) {
      return "file " + file.name();
    } else if (ref instanceof Value.DependencyRoot root) {
      return "root " + root.name();
    } else if (ref instanceof Value.Captured captured) {
      return "captured " + captured.name();
    }
    // A newer kind of reference keeps its long form.
    return ref instanceof Value.Variable variable ? "variable " + variable.name() : "}";
  }

  private static Value reference(String word, String of) {
    return switch (word) {
      case "prefix" -> new Value.Prefix();
      case "jobs" -> new Value.Jobs(of.isEmpty() ? 0 : Integer.parseInt(of));
      case "build" -> new Value.BuildDir();
      case "scratch" -> new Value.Scratch();
      case "compiler" -> new Value.CompilerPath(Language.valueOf(of));
      case "source" -> new Value.SourceRoot(of);
      case "archive" -> new Value.SourceFile(of);
      case "file" -> new Value.RecipeFile(of);
      case "root" -> new Value.DependencyRoot(of);
      case "captured" -> new Value.Captured(of);
      case "variable" -> new Value.Variable(of);
      default -> throw new IllegalArgumentException("no value is named " + word);
    };
  }
}
