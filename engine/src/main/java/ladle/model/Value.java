package ladle.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Text in a recipe, parts of which may be known only at build time. {@link Bindings} fills it. */
public sealed interface Value {
  /** Plain text. */
  record Text(String text) implements Value {}

  /** The parts one after the other, as one word. */
  record Concat(List<Value> parts) implements Value {}

  /** Every word of every part, with a separator between them, as one word. */
  record Join(String separator, List<Value> parts) implements Value {}

  /** The paths that match a pattern: as an argument, one word each. It fails when none does. */
  record Glob(Value pattern) implements Value {}

  /** A path with its symbolic links followed. */
  record RealPath(Value path) implements Value {}

  /** Whichever of lib64 and lib under a root holds its libraries. */
  record LibDir(Value root) implements Value {}

  /** The first group of a regular expression's first match, or all of it. It fails with none. */
  @Internal
  record Match(Value text, String pattern) implements Value {}

  /** Arguments that are there only if a regular expression is found in a text. */
  @Internal
  record OnlyIf(Value text, String pattern, List<Value> words) implements Value {}

  /** Text that only the build knows, written as one word of a shell's line. */
  @Internal
  record Quoted(Value text) implements Value {}

  /** The folder that is being installed into. */
  record Prefix() implements Ref {}

  /** How many jobs a command may run; fewer if each needs {@code megabytesEach} (0: no need). */
  record Jobs(int megabytesEach) implements Ref {}

  /** The folder that holds the sources' roots. */
  record BuildDir() implements Ref {}

  /** An empty folder for temporary files; checks run in it. */
  record Scratch() implements Ref {}

  /** The absolute path of the toolchain's compiler. */
  record CompilerPath(Language language) implements Ref {}

  /** Where the named source was unpacked. */
  record SourceRoot(String source) implements Ref {}

  /** The named source's verified file in the cache. */
  record SourceFile(String source) implements Ref {}

  /** A copy of one of {@link Recipe#files}. */
  record RecipeFile(String name) implements Ref {}

  /** Where a dependency, the toolchain or an external module is installed, by package name. */
  record DependencyRoot(String name) implements Ref {}

  /** What a command printed, less its last line end. */
  record Captured(String name) implements Ref {}

  /** A variable of the command's environment; empty when it is not set. */
  record Variable(String name) implements Ref {}

  /** A value that only a build or its receipt can give. */
  sealed interface Ref extends Value {}

  static Value of(String text) {
    return new Text(text);
  }

  static List<Value> words(String... texts) {
    return Arrays.stream(texts).map(Value::of).toList();
  }

  /** Concatenates, merging neighbouring texts so that equal words are equal values. */
  static Value concat(List<? extends Value> values) {
    List<Value> merged = new ArrayList<>(values.size());
    for (int i = 0; i < values.size(); i++) {
      if (values.get(i) instanceof Concat nested) {
        for (int part = 0; part < nested.parts().size(); part++) {
          append(merged, nested.parts().get(part));
        }
      } else {
        append(merged, values.get(i));
      }
    }
    if (merged.isEmpty()) {
      return new Text("");
    }
    return merged.size() == 1 ? merged.get(0) : new Concat(List.copyOf(merged));
  }

  private static void append(List<Value> merged, Value part) {
    int last = merged.size() - 1;
    if (part instanceof Text text && text.text().isEmpty()) {
      return;
    }
    if (part instanceof Text text && last >= 0 && merged.get(last) instanceof Text before) {
      merged.set(last, new Text(before.text() + text.text()));
    } else {
      merged.add(part);
    }
  }

  default Value resolve(String child) {
    return concat(List.of(this, of("/" + child)));
  }

  /** The references anywhere inside this value. */
  default Stream<Ref> refs() {
    List<Value> inner = List.of();
    if (this instanceof Ref ref) {
      return Stream.of(ref);
    } else if (this instanceof Concat concat) {
      inner = concat.parts();
    } else if (this instanceof Join join) {
      inner = join.parts();
    } else if (this instanceof Glob glob) {
      inner = List.of(glob.pattern());
    } else if (this instanceof RealPath real) {
      inner = List.of(real.path());
    } else if (this instanceof LibDir lib) {
      inner = List.of(lib.root());
    } else if (this instanceof Match match) {
      inner = List.of(match.text());
    } else if (this instanceof Quoted quoted) {
      inner = List.of(quoted.text());
    } else if (this instanceof OnlyIf optional) {
      return Stream.concat(Stream.of(optional.text()), optional.words().stream())
          .flatMap(Value::refs);
    }
    return inner.stream().flatMap(Value::refs);
  }
}
