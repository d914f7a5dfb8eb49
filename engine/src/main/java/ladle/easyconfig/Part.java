package ladle.easyconfig;

import java.util.ArrayList;
import java.util.List;
import ladle.easyconfig.python.Py;
import ladle.model.Action;
import ladle.model.Source;
import ladle.model.Value;
import org.jspecify.annotations.Nullable;

/** One thing that a file builds: its package, a component of its bundle, or an extension. */
final class Part {
  /** Which of the three it is. */
  enum Kind {
    MAIN,
    COMPONENT,
    EXTENSION
  }

  /** The parameters for which a list means one build for each item. */
  static final List<String> REPEATED =
      List.of(
          "preconfigopts",
          "configopts",
          "prebuildopts",
          "buildopts",
          "preinstallopts",
          "installopts");

  private final Translation whole;
  private final Kind kind;
  private final @Nullable Easyblock block;
  private final Parameters parameters;
  private final Templates templates;
  private final String name;
  private final List<Source> sources = new ArrayList<>();
  private final List<Action> preparation = new ArrayList<>();
  private final List<Action> latePatches = new ArrayList<>();
  private Value root;
  private Value start;
  private int pass;

  Part(
      Translation whole,
      Kind kind,
      @Nullable Easyblock block,
      Parameters parameters,
      Templates templates,
      String name) {
    this.whole = whole;
    this.kind = kind;
    this.block = block;
    this.parameters = parameters;
    this.templates = templates;
    this.name = name;
    root = templates.late("%(builddir)s");
    start = root;
  }

  Translation whole() {
    return whole;
  }

  Kind kind() {
    return kind;
  }

  /** Null if Ladle does not have it. */
  @Nullable Easyblock block() {
    return block;
  }

  Parameters parameters() {
    return parameters;
  }

  Templates templates() {
    return templates;
  }

  String name() {
    return name;
  }

  String version() {
    return templates.early("%(version)s");
  }

  List<Source> sources() {
    return sources;
  }

  /** Unpacking and patching that the engine cannot do by itself; runs in the build folder. */
  List<Action> preparation() {
    return preparation;
  }

  /** Patches for the installation, applied after its post-install commands. */
  List<Action> latePatches() {
    return latePatches;
  }

  /** Where its first source was unpacked. */
  Value root() {
    return root;
  }

  /** Where its commands run. */
  Value start() {
    return start;
  }

  void place(Value sourceRoot, Value startFolder) {
    root = sourceRoot;
    start = startFolder;
    templates.define("start_dir", startFolder);
  }

  int passes() {
    int passes = 1;
    for (String option : kind == Kind.MAIN ? REPEATED : List.<String>of()) {
      passes = Math.max(passes, parameters.list(option).size());
    }
    return passes;
  }

  int pass() {
    return pass;
  }

  void startPass(int number) {
    pass = number;
  }

  /** One of the {@link #REPEATED} parameters, for the current pass. */
  String option(String parameter) {
    if (!(parameters.get(parameter) instanceof Py.Seq list)) {
      return parameters.text(parameter);
    }
    return kind == Kind.MAIN && pass < list.items().size()
        ? parameters.text(parameter, list.items().get(pass))
        : "";
  }

  boolean skips(String step) {
    return parameters.texts("skipsteps").contains(step);
  }

  Value late(String text) {
    return templates.late(text);
  }

  /** A path as the file wrote it, which starts in {@code base} unless it is absolute. */
  Value path(Value base, String text) {
    Value path = late(text);
    if (path instanceof Value.Text plain
        && (plain.text().isEmpty() || plain.text().equals(".") || plain.text().equals("./"))) {
      return base;
    }
    boolean relative =
        Shell.parts(path).get(0) instanceof Value.Text first && !first.text().startsWith("/");
    return relative ? Value.concat(List.of(base, Value.of("/"), path)) : path;
  }

  /** The actions of the command line that the pieces make, templates and shell syntax included. */
  List<Action> run(String... pieces) {
    StringBuilder line = new StringBuilder();
    for (String piece : pieces) {
      if (!piece.isEmpty()) {
        line.append(line.isEmpty() || line.charAt(line.length() - 1) == ' ' ? "" : " ")
            .append(piece);
      }
    }
    return Shell.actions(late(line.toString()), whole.variables());
  }
}
