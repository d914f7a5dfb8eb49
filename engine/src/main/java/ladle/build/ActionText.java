package ladle.build;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ladle.model.Action;
import ladle.model.Bindings;
import ladle.model.EnvChange;
import ladle.model.ShellWords;
import ladle.model.Value;

/** An action as the shell command that would do the same, for logs and dry runs. */
final class ActionText {
  static final String INDENT = "  ";

  private ActionText() {}

  /** With the actions inside it, indented. */
  static List<String> lines(Action action, Bindings bindings) {
    List<String> lines = new ArrayList<>(List.of(of(action, bindings)));
    if (action instanceof Action.When when) {
      lines.addAll(indented(when.then(), bindings));
      if (!when.otherwise().isEmpty()) {
        lines.add("else");
        lines.addAll(indented(when.otherwise(), bindings));
      }
      lines.add("fi");
    } else if (action instanceof Action.Each each) {
      lines.addAll(indented(each.actions(), bindings));
      lines.add("done");
    }
    return lines;
  }

  private static List<String> indented(List<Action> actions, Bindings bindings) {
    return actions.isEmpty()
        ? List.of(INDENT + ":")
        : actions.stream()
            .flatMap(inner -> lines(inner, bindings).stream())
            .map(line -> INDENT + line)
            .toList();
  }

  /** Of a condition or a loop, only the opening line. */
  static String of(Action action, Bindings bindings) {
    if (action instanceof Action.Run run) {
      return of(run, bindings);
    } else if (action instanceof Action.Env env) {
      return (env.operation() == EnvChange.Operation.UNSET
          ? "unset " + env.name()
          : "export " + assignment(env, bindings));
    } else if (action instanceof Action.Copy copy) {
      return "cp -a"
          + (copy.follow() == null ? " " : copy.follow() == Action.Copy.Follow.ALL ? "L " : "H ")
          + words(copy.from(), bindings)
          + " "
          + word(copy.to(), bindings);
    } else if (action instanceof Action.Symlink link) {
      return "ln -sfn " + word(link.target(), bindings) + " " + word(link.link(), bindings);
    } else if (action instanceof Action.Remove remove) {
      return "rm -rf " + words(FileActions.stillThere(remove.paths(), bindings), bindings);
    } else if (action instanceof Action.Mkdir mkdir) {
      return "mkdir -p " + words(mkdir.paths(), bindings);
    } else if (action instanceof Action.Chmod chmod) {
      return "chmod " + ShellWords.quote(chmod.mode()) + " " + words(chmod.paths(), bindings);
    } else if (action instanceof Action.Substitute edit) {
      return "substitute "
          + (edit.regex() ? "--regex " : "")
          + (edit.isOptional() ? "--optional " : "")
          + word(edit.pattern(), bindings)
          + " "
          + word(edit.replacement(), bindings)
          + " "
          + words(edit.files(), bindings);
    } else if (action instanceof Action.Unpack unpack) {
      return "unpack "
          + word(new Value.SourceFile(unpack.source()), bindings)
          + " -C "
          + word(unpack.into(), bindings)
          + (unpack.strip() == 0 ? "" : " --strip-components=" + unpack.strip());
    } else if (action instanceof Action.ApplyPatch patch) {
      return "patch -d "
          + word(patch.directory(), bindings)
          + (patch.level() == null ? "" : " -p" + patch.level())
          + " -i "
          + word(new Value.RecipeFile(patch.name()), bindings);
    } else if (action instanceof Action.When when) {
      return "if " + test(when.condition(), bindings) + "; then";
    } else if (action instanceof Action.Each each) {
      return "for " + each.name() + " in " + wildcards(each.pattern(), bindings) + "; do";
    }
    Action.Write write = (Action.Write) action;
    return "printf %s "
        + word(write.content(), bindings)
        + (write.append() ? " >> " : " > ")
        + word(write.file(), bindings);
  }

  private static String of(Action.Run run, Bindings bindings) {
    StringBuilder text = new StringBuilder();
    if (run.stdin() != null) {
      text.append("printf %s ").append(word(run.stdin(), bindings)).append(" | ");
    }
    for (Action.Env env : run.environment()) {
      text.append(
              env.operation() == EnvChange.Operation.UNSET
                  ? "env -u " + env.name()
                  : assignment(env, bindings))
          .append(' ');
    }
    text.append(words(run.argv(), bindings));
    if (run.directory() != null) {
      text.insert(0, "(cd " + word(run.directory(), bindings) + " && ").append(')');
    }
    if (run.captureAs() != null) {
      text.append("  # captured as ").append(run.captureAs());
    }
    if (run.prints() != null) {
      text.append("  # must print ").append(word(run.prints(), bindings));
    }
    return text.toString();
  }

  private static String test(Action.Condition condition, Bindings bindings) {
    if (condition instanceof Action.Condition.Exists exists) {
      return "[ -e " + wildcards(exists.path(), bindings) + " ]";
    }
    Action.Condition.Matches matches = (Action.Condition.Matches) condition;
    return "grep -qP "
        + ShellWords.quote(matches.pattern())
        + " <<< "
        + word(matches.text(), bindings);
  }

  /** Quotes all of a pattern but its wildcards. */
  private static String wildcards(Value path, Bindings bindings) {
    return Pattern.compile("[^*?\\[\\]{},]+")
        .matcher(Globs.patternOf(path, bindings))
        .replaceAll(plain -> Matcher.quoteReplacement(ShellWords.quote(plain.group())));
  }

  private static String assignment(Action.Env env, Bindings bindings) {
    String old = "\"$" + env.name() + "\"";
    String value = bindings.text(env.value());
    return env.name()
        + "="
        + switch (env.operation()) {
          case PREPEND -> ShellWords.quote(value + env.separator()) + old;
          case APPEND -> old + ShellWords.quote(env.separator() + value);
          case SET, UNSET -> ShellWords.quote(value);
        };
  }

  private static String word(Value value, Bindings bindings) {
    return ShellWords.quote(bindings.text(value));
  }

  private static String words(List<Value> values, Bindings bindings) {
    return ShellWords.join(bindings.words(values));
  }
}
