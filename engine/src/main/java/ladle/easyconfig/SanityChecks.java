package ladle.easyconfig;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import ladle.catalog.Subject;
import ladle.catalog.Templates;
import ladle.catalog.Work;
import ladle.easyconfig.python.Py;
import ladle.model.Action;
import ladle.model.Check;
import ladle.model.Names;
import ladle.model.Value;
import org.jspecify.annotations.Nullable;

/** Turns a part's sanity checks into checks. */
final class SanityChecks {
  private final FilePart part;
  private final Parameters parameters;
  private final Templates templates;
  private final List<Check> checks = new ArrayList<>();

  SanityChecks(FilePart part) {
    this.part = part;
    parameters = part.parameters();
    templates = part.templates();
  }

  List<Check> all(Work.@Nullable Loading loading) {
    addOwn();
    addLoading(loading);
    for (String test :
        part.role() == Subject.Role.PACKAGE ? parameters.texts("tests") : List.<String>of()) {
      boolean ownFile =
          templates.late(test) instanceof Value.Text name && !name.text().startsWith("/");
      checks.add(
          new Check.Script(
              templates.prose(test), null, ownFile ? runOwnFile(test) : part.run(test)));
    }
    return checks;
  }

  private List<Action> runOwnFile(String name) {
    List<Value> script =
        List.of(new Value.RecipeFile(Names.requireInside("a test's name", templates.early(name))));
    return List.of(new Action.Chmod("u+x", script), Action.Run.of(script));
  }

  private void addOwn() {
    if (parameters.own().containsKey("sanity_check_paths")) {
      for (Map.Entry<Py, Py> kind : parameters.dict("sanity_check_paths").entries().entrySet()) {
        boolean folders = kind.getKey().str().equals("dirs");
        if (!folders && !kind.getKey().str().equals("files")) {
          throw parameters.wrong("sanity_check_paths", "'files' or 'dirs'", kind.getKey());
        }
        for (Py entry : Parameters.items(kind.getValue())) {
          addPath(part.whole().file().forArchitecture(entry), folders);
        }
      }
    }
    for (Py entry :
        parameters.own().containsKey("sanity_check_commands")
            ? parameters.list("sanity_check_commands")
            : List.<Py>of()) {
      List<Py> pair =
          entry instanceof Py.Seq tuple && tuple.items().size() == 2
              ? tuple.items()
              : List.of(Py.none(), Py.none());
      String command =
          entry instanceof Py.Str
              ? entry.str()
              : or(pair.get(0), "%(namelower)s") + " " + or(pair.get(1), "-h");
      checks.add(
          new Check.Script(
              templates.prose(command).strip().lines().findFirst().orElse(""),
              null,
              part.run(command)));
    }
  }

  private static String or(Py value, String fallback) {
    return value instanceof Py.None ? fallback : value.str();
  }

  private void addPath(Py entry, boolean folder) {
    List<Value> choices = new ArrayList<>();
    for (String path : parameters.texts("sanity_check_paths", entry)) {
      choices.add(templates.late(path.isEmpty() ? "." : path));
    }
    if (!choices.isEmpty()) {
      checks.add(new Check.Exists(choices, folder));
    }
  }

  /** The proof that an interpreter finds the package. */
  private void addLoading(Work.@Nullable Loading ofKind) {
    boolean extension = part.role() == Subject.Role.EXTENSION;
    Py named =
        extension && parameters.own().containsKey("modulename")
            ? parameters.get("modulename")
            : parameters.dict("options").get("modulename");
    Work.Loading usual = ofKind != null ? ofKind : new Work.Loading(part.name(), "", "");
    List<String> filter = List.of(usual.command(), usual.input());
    if (parameters.isSet("exts_filter") && (extension || ofKind != null)) {
      filter =
          parameters.list("exts_filter").stream()
              .map(each -> each.truth() ? each.str() : "")
              .toList();
    }
    if (filter.get(0).isEmpty() || (named instanceof Py.Bool && !named.truth())) {
      return;
    }
    for (String name :
        named.truth() ? parameters.texts("modulename", named) : List.of(usual.name())) {
      checks.add(
          new Work.Loading(name, filter.get(0), filter.size() > 1 ? filter.get(1) : "")
              .check(templates, part.whole().roots()));
    }
  }
}
