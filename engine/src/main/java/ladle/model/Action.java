package ladle.model;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One thing that a step or a check does. Relative paths start in the step's folder. */
public sealed interface Action {
  /**
   * Runs a program, with no shell.
   *
   * @param directory where to run, if not in the step's folder; it is created if missing
   * @param prints text that its output must contain
   * @param environment changes for this command alone
   * @param captureAs the name under which its standard output becomes a {@link Value.Captured}
   */
  record Run(
      List<Value> argv,
      @Nullable Value directory,
      @Nullable Value stdin,
      @Nullable Value prints,
      List<Env> environment,
      @Nullable String captureAs)
      implements Action {
    public static Run of(List<Value> argv) {
      return new Run(List.copyOf(argv), null, null, null, List.of(), null);
    }
  }

  /** Changes a variable for the rest of the step, the whole build, or the module's users. */
  record Env(EnvChange.Operation operation, String name, Value value, String separator)
      implements Action {
    public static Env set(String name, Value value) {
      return new Env(EnvChange.Operation.SET, name, value, ":");
    }

    public EnvChange bind(Bindings bindings) {
      return new EnvChange(operation, name, bindings.text(value), separator);
    }
  }

  /**
   * Copies files and folders, keeping modes. They go into {@code to} if it is a folder, ends in a
   * slash, or there are several; missing parents are created.
   *
   * @param follow which links are replaced by what they point to; without it, none
   */
  record Copy(List<Value> from, Value to, @Internal @Nullable Follow follow) implements Action {
    /** The links among {@code from}, or also those inside its folders. One that dangles is kept. */
    @Internal
    public enum Follow {
      NAMED,
      ALL
    }

    public Copy(List<Value> from, Value to) {
      this(from, to, null);
    }
  }

  /** Makes {@code link} point to {@code target}, replacing a file or link that is there. */
  record Symlink(Value target, Value link) implements Action {}

  /** Removes files and whole folders; one that is not there is no error. */
  record Remove(List<Value> paths) implements Action {}

  /** Creates folders with their parents. */
  record Mkdir(List<Value> paths) implements Action {}

  /** Changes modes; {@code mode} is what chmod(1) takes, as 755 or u+x. */
  record Chmod(String mode, List<Value> paths) implements Action {}

  /**
   * Replaces every match in each file, and fails for a file with none. With {@code regex}, ^ and $
   * match at each line, and $1 in the replacement's own text (not in late values) is a group.
   */
  record Substitute(
      List<Value> files,
      Value pattern,
      boolean regex,
      Value replacement,
      @Internal @Nullable Boolean optional)
      implements Action {
    public Substitute(List<Value> files, Value pattern, boolean regex, Value replacement) {
      this(files, pattern, regex, replacement, null);
    }

    /** Whether a file with no match is no error. */
    @Internal
    public boolean isOptional() {
      return Boolean.TRUE.equals(optional);
    }
  }

  /** Writes a file, or adds to its end. */
  record Write(Value file, Value content, boolean append) implements Action {}

  /** Unpacks a source's archive into a folder, less {@code strip} leading folders of each path. */
  @Internal
  record Unpack(String source, Value into, int strip) implements Action {}

  /** Applies one of the recipe's {@link Patch#byStep} patches in a folder. */
  @Internal
  record ApplyPatch(String name, Value directory, @Nullable Integer level) implements Action {}

  /** Performs one list of actions or the other. */
  @Internal
  record When(Condition condition, List<Action> then, List<Action> otherwise) implements Action {}

  /** Performs actions for each path that matches, if any, as the {@link Value.Captured} name. */
  @Internal
  record Each(String name, Value pattern, List<Action> actions) implements Action {}

  /** A question that only the build can answer. */
  @Internal
  sealed interface Condition {
    /** Some file or folder matches the path, which may hold wildcards. */
    record Exists(Value path) implements Condition {}

    /** The regular expression is found in the text. */
    record Matches(Value text, String pattern) implements Condition {}
  }

  /** This action, and those inside it. */
  @Internal
  default List<Action> withInner() {
    List<Action> all = new ArrayList<>(List.of(this));
    if (this instanceof When when) {
      when.then().forEach(inner -> all.addAll(inner.withInner()));
      when.otherwise().forEach(inner -> all.addAll(inner.withInner()));
    } else if (this instanceof Each each) {
      each.actions().forEach(inner -> all.addAll(inner.withInner()));
    }
    return all;
  }

  /** Every value in this action. */
  default List<Value> values() {
    List<@Nullable Value> all = new ArrayList<>();
    if (this instanceof Run run) {
      all.addAll(run.argv());
      Collections.addAll(all, run.directory(), run.stdin(), run.prints());
      run.environment().forEach(env -> all.add(env.value()));
    } else if (this instanceof Env env) {
      all.add(env.value());
    } else if (this instanceof Copy copy) {
      all.addAll(copy.from());
      all.add(copy.to());
    } else if (this instanceof Symlink symlink) {
      Collections.addAll(all, symlink.target(), symlink.link());
    } else if (this instanceof Remove remove) {
      all.addAll(remove.paths());
    } else if (this instanceof Mkdir mkdir) {
      all.addAll(mkdir.paths());
    } else if (this instanceof Chmod chmod) {
      all.addAll(chmod.paths());
    } else if (this instanceof Substitute substitute) {
      all.addAll(substitute.files());
      Collections.addAll(all, substitute.pattern(), substitute.replacement());
    } else if (this instanceof Write write) {
      Collections.addAll(all, write.file(), write.content());
    } else if (this instanceof Unpack unpack) {
      Collections.addAll(all, new Value.SourceFile(unpack.source()), unpack.into());
    } else if (this instanceof ApplyPatch patch) {
      Collections.addAll(all, new Value.RecipeFile(patch.name()), patch.directory());
    } else if (this instanceof When when) {
      all.add(
          when.condition() instanceof Condition.Exists exists
              ? exists.path()
              : ((Condition.Matches) when.condition()).text());
      when.then().forEach(inner -> all.addAll(inner.values()));
      when.otherwise().forEach(inner -> all.addAll(inner.values()));
    } else if (this instanceof Each each) {
      all.add(each.pattern());
      each.actions().forEach(inner -> all.addAll(inner.values()));
    }
    all.removeIf(Objects::isNull);
    return Collections.unmodifiableList(all);
  }
}
