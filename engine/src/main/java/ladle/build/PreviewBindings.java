package ladle.build;

import java.util.List;
import ladle.model.Bindings;
import ladle.model.Failure;
import ladle.model.Value;

/** Shows what is known of each value, and a readable stand-in for the rest. */
final class PreviewBindings implements Bindings {
  private final Bindings known;

  PreviewBindings(Bindings known) {
    this.known = known;
  }

  @Override
  public String lookUp(Value.Ref ref) {
    try {
      return known.lookUp(ref);
    } catch (Failure notYet) {
      return standIn(ref);
    }
  }

  private static String standIn(Value.Ref ref) {
    if (ref instanceof Value.CompilerPath compiler) {
      return "<" + compiler.language().compilerVariable() + ">";
    } else if (ref instanceof Value.DependencyRoot dependency) {
      return "<root of " + dependency.name() + ">";
    } else if (ref instanceof Value.Captured captured) {
      return "<" + captured.name() + ">";
    }
    return "<" + ref.getClass().getSimpleName() + ">";
  }

  @Override
  public List<String> glob(String pattern) {
    return List.of(pattern);
  }

  @Override
  public String match(String text, String pattern) {
    return "<~/" + pattern + "/ in " + text + ">";
  }

  @Override
  public String realPath(String path) {
    try {
      return known.realPath(path);
    } catch (Failure notYet) {
      return path;
    }
  }

  @Override
  public String libDir(String root) {
    return known.libDir(root);
  }
}
