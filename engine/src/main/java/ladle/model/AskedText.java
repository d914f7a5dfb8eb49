package ladle.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes actions and values in the words of {@link Asked}, which follow no Java name. */
final class AskedText {
  private final StringBuilder text = new StringBuilder();

  AskedText line(String word) {
    text.append(text.isEmpty() ? "" : "\n").append(word);
    return this;
  }

  AskedText word(String word) {
    text.append(' ').append(word);
    return this;
  }

  AskedText wordIf(boolean wanted, String word) {
    return wanted ? word(word) : this;
  }

  AskedText quoted(Object plain) {
    return word(
        '"'
            + plain.toString().replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n")
            + '"');
  }

  AskedText named(String word, @Nullable Value value) {
    return value == null ? this : word(word).value(value);
  }

  static String nameOf(Language language) {
    return switch (language) {
      case C -> "c";
      case CXX -> "c++";
      case FORTRAN -> "fortran";
    };
  }

  AskedText actions(List<? extends Action> actions) {
    actions.forEach(this::action);
    return line("end");
  }

  private AskedText action(Action action) {
    if (action instanceof Action.Run run) {
      line("run")
          .values(run.argv())
          .named("in", run.directory())
          .named("stdin", run.stdin())
          .named("prints", run.prints());
      if (run.captureAs() != null) {
        word("as").quoted(run.captureAs());
      }
      return run.environment().isEmpty() ? this : word("with").actions(run.environment());
    } else if (action instanceof Action.Env env) {
      return switch (env.operation()) {
        case SET -> line("set").quoted(env.name()).value(env.value());
        case PREPEND ->
            line("prepend").quoted(env.name()).value(env.value()).quoted(env.separator());
        case APPEND -> line("append").quoted(env.name()).value(env.value()).quoted(env.separator());
        case UNSET -> line("unset").quoted(env.name());
      };
    } else if (action instanceof Action.Copy copy) {
      return line("copy")
          .values(copy.values())
          .wordIf(copy.follow() == Action.Copy.Follow.NAMED, "follow-named")
          .wordIf(copy.follow() == Action.Copy.Follow.ALL, "follow-all");
    } else if (action instanceof Action.Symlink link) {
      return line("link").value(link.target()).value(link.link());
    } else if (action instanceof Action.Remove remove) {
      return line("remove").values(remove.paths());
    } else if (action instanceof Action.Mkdir mkdir) {
      return line("mkdir").values(mkdir.paths());
    } else if (action instanceof Action.Chmod chmod) {
      return line("chmod").quoted(chmod.mode()).values(chmod.paths());
    } else if (action instanceof Action.Substitute edit) {
      return line("substitute")
          .values(edit.files())
          .named(edit.regex() ? "regex" : "text", edit.pattern())
          .value(edit.replacement())
          .wordIf(edit.isOptional(), "optional");
    } else if (action instanceof Action.Write write) {
      return line(write.append() ? "add-to" : "write").value(write.file()).value(write.content());
    } else if (action instanceof Action.Unpack unpack) {
      return line("unpack")
          .quoted(unpack.source())
          .value(unpack.into())
          .word("strip=" + unpack.strip());
    } else if (action instanceof Action.ApplyPatch patch) {
      return line("apply")
          .quoted(patch.name())
          .value(patch.directory())
          .wordIf(patch.level() != null, "level=" + patch.level());
    } else if (action instanceof Action.When when) {
      return line("when")
          .condition(when.condition())
          .actions(when.then())
          .actions(when.otherwise());
    }
    Action.Each each = (Action.Each) action;
    return line("each").quoted(each.name()).value(each.pattern()).actions(each.actions());
  }

  private AskedText condition(Action.Condition condition) {
    return condition instanceof Action.Condition.Matches matches
        ? named("matches", matches.text()).quoted(matches.pattern())
        : named("exists", ((Action.Condition.Exists) condition).path());
  }

  private AskedText values(List<Value> values) {
    values.forEach(this::value);
    return this;
  }

  private AskedText value(Value value) {
    if (value instanceof Value.Text plain) {
      return quoted(plain.text());
    }
    text.append(" (");
    (value instanceof Value.Ref ref ? reference(ref) : compound(value)).text.append(')');
    return this;
  }

  private AskedText opens(String word) {
    text.append(word);
    return this;
  }

  private AskedText compound(Value value) {
    if (value instanceof Value.Concat concat) {
      return opens("+").values(concat.parts());
    } else if (value instanceof Value.Join join) {
      return opens("join").quoted(join.separator()).values(join.parts());
    } else if (value instanceof Value.Glob glob) {
      return opens("glob").value(glob.pattern());
    } else if (value instanceof Value.RealPath real) {
      return opens("real").value(real.path());
    } else if (value instanceof Value.LibDir lib) {
      return opens("lib").value(lib.root());
    } else if (value instanceof Value.Quoted quoted) {
      return opens("quoted").value(quoted.text());
    } else if (value instanceof Value.Match match) {
      return opens("match").value(match.text()).quoted(match.pattern());
    }
    Value.OnlyIf optional = (Value.OnlyIf) value;
    return opens("if").value(optional.text()).quoted(optional.pattern()).values(optional.words());
  }

  private AskedText reference(Value.Ref ref) {
    if (ref instanceof Value.Prefix) {
      return opens("prefix");
    } else if (ref instanceof Value.Jobs jobs) {
      return opens("jobs").wordIf(jobs.megabytesEach() > 0, jobs.megabytesEach() + "MB");
    } else if (ref instanceof Value.BuildDir) {
      return opens("build");
    } else if (ref instanceof Value.Scratch) {
      return opens("scratch");
    } else if (ref instanceof Value.CompilerPath compiler) {
      return opens("compiler").word(nameOf(compiler.language()));
    } else if (ref instanceof Value.SourceRoot root) {
      return opens("source").quoted(root.source());
    } else if (ref instanceof Value.SourceFile file) {
      return opens("archive").quoted(file.source());
    } else if (ref instanceof Value.RecipeFile file) {
      return opens("file").quoted(file.name());
    } else if (ref instanceof Value.DependencyRoot root) {
      return opens("root").quoted(root.name());
    } else if (ref instanceof Value.Captured captured) {
      return opens("captured").quoted(captured.name());
    }
    return opens("variable").quoted(((Value.Variable) ref).name());
  }

  @Override
  public String toString() {
    return text.isEmpty() ? "" : text + "\n";
  }
}
