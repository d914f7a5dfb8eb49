package ladle.dsl;

import java.util.List;
import ladle.dsl.language.Values;
import ladle.model.Action;
import ladle.model.Value;

/** Makes actions behave as if they ran in another folder than their step's. */
final class Relocation {
  private final Value folder;

  private Relocation(Value folder) {
    this.folder = folder;
  }

  static List<Action> into(Value folder, List<Action> actions) {
    return actions.stream().map(new Relocation(folder)::move).toList();
  }

  private Action move(Action action) {
    if (action instanceof Action.Run run) {
      Value directory = run.directory() == null ? folder : path(run.directory());

      return new Action.Run(
          run.argv(), directory, run.stdin(), run.prints(), run.environment(), run.captureAs());
    } else if (action instanceof Action.Copy copy) {
      return new Action.Copy(paths(copy.from()), path(copy.to()), copy.follow());
    } else if (action instanceof Action.Symlink link) {
      return new Action.Symlink(link.target(), path(link.link()));
    } else if (action instanceof Action.Remove remove) {
      return new Action.Remove(paths(remove.paths()));
    } else if (action instanceof Action.Mkdir mkdir) {
      return new Action.Mkdir(paths(mkdir.paths()));
    } else if (action instanceof Action.Chmod chmod) {
      return new Action.Chmod(chmod.mode(), paths(chmod.paths()));
    } else if (action instanceof Action.Substitute edit) {
      return new Action.Substitute(
          paths(edit.files()), edit.pattern(), edit.regex(), edit.replacement(), edit.optional());
    } else if (action instanceof Action.Write write) {
      return new Action.Write(path(write.file()), write.content(), write.append());
    } else if (action instanceof Action.Unpack unpack) {
      return new Action.Unpack(unpack.source(), path(unpack.into()), unpack.strip());
    } else if (action instanceof Action.ApplyPatch patch) {
      return new Action.ApplyPatch(patch.name(), path(patch.directory()), patch.level());
    } else if (action instanceof Action.When when) {
      Action.Condition condition =
          when.condition() instanceof Action.Condition.Exists exists
              ? new Action.Condition.Exists(path(exists.path()))
              : when.condition();
      return new Action.When(condition, into(folder, when.then()), into(folder, when.otherwise()));
    } else if (action instanceof Action.Each each) {
      return new Action.Each(each.name(), path(each.pattern()), into(folder, each.actions()));
    }
    return action;
  }

  private Value path(Value path) {
    return Values.under(folder, path);
  }

  private List<Value> paths(List<Value> paths) {
    return paths.stream().map(this::path).toList();
  }
}
