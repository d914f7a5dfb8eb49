package ladle.dsl;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import ladle.catalog.Definitions;
import ladle.dsl.language.Argument;
import ladle.dsl.language.Call;
import ladle.dsl.language.Scope;
import ladle.dsl.language.Script;
import ladle.model.Failure;
import ladle.model.Location;
import ladle.model.Provenance;
import ladle.model.Suggestions;
import org.jspecify.annotations.Nullable;

/**
 * Runs a kind or a toolchain after those that it extends, each of them once. Each has variables of
 * its own, and inherits only methods.
 */
final class Lineage {
  private static final class Member {
    final Definitions.Text text;
    final Map<String, @Nullable Object> methods = new HashMap<>();
    int revision = -1;

    Member(Definitions.Text text) {
      this.text = text;
    }
  }

  private final Draft draft;
  private final Definitions.Folder folder;
  private final Map<String, Member> finished = new LinkedHashMap<>();
  private final List<Member> open = new ArrayList<>();

  Lineage(Draft draft, Definitions.Folder folder) {
    this.draft = draft;
    this.folder = folder;
  }

  /** The name of the one that is running; null outside them all. */
  @Nullable String current() {
    return open.isEmpty() ? null : open.get(open.size() - 1).text.name();
  }

  /** Whether the one that is running was asked for itself, and not as another's parent. */
  boolean isOutermost() {
    return open.size() == 1;
  }

  List<Provenance.Definition> members() {
    List<Provenance.Definition> members = new ArrayList<>();
    for (Member member : finished.values()) {
      members.add(
          new Provenance.Definition(
              member.text.name(), member.text.file().toString(), member.revision));
    }
    return members;
  }

  boolean declaresSomewhere(String parameter) {
    return finished.values().stream()
        .map(member -> KindSummaries.of(member.text.name(), draft.reader().script(member.text)))
        .flatMap(kind -> kind.parameters().stream())
        .anyMatch(declared -> declared.name().equals(parameter));
  }

  /** Returns the methods that it offers. */
  Map<String, @Nullable Object> run(String name) {
    Member member = finished.get(name);
    if (member != null) {
      return member.methods;
    }
    refuseCycle(name);
    member = new Member(find(name));
    Script script = draft.reader().script(member.text);
    Scope scope = Scope.topOf(script);
    open.add(member);
    draft.evaluation().runDefinition(script, scope);
    open.remove(member);
    if (member.revision < 0) {
      throw Failure.request("the file has not said which " + folder.word + " it is")
          .at(Location.of(script.file()))
          .withFix("start it with: " + usage(name));
    }
    for (String method : script.methodNames()) {
      member.methods.put(method, scope.get(method));
    }
    finished.put(name, member);
    return member.methods;
  }

  private Definitions.Text find(String name) {
    return draft
        .reading()
        .definition(folder, name)
        .orElseThrow(
            () ->
                Failure.request("no " + folder.word + " is named '" + name + "'")
                    .withFix(
                        Suggestions.didYouMean(
                            name,
                            draft.reading().index().definitions(folder).names(),
                            "write "
                                + folder.fileName()
                                + "/"
                                + name
                                + ".groovy in a folder of recipes")));
  }

  private void refuseCycle(String name) {
    for (int i = 0; i < open.size(); i++) {
      if (open.get(i).text.name().equals(name)) {
        List<String> cycle =
            open.subList(i, open.size()).stream().map(member -> member.text.name()).toList();
        throw Failure.request("a cycle of extend: " + String.join(" -> ", cycle) + " -> " + name)
            .withFix("extend another " + folder.word + ", or give this one a name of its own");
      }
    }
  }

  /** The file's first line, which runs its parents. */
  void declare(Call call) {
    if (open.isEmpty()) {
      throw call.mistake(
          "a " + folder.word + " is no recipe",
          "keep it in " + folder.fileName() + "/NAME.groovy, where files find it by name");
    }
    Member member = open.get(open.size() - 1);
    String expected = member.text.name();
    Argument name = call.takes(1, 1, usage(expected)).get(0);
    if (member.revision >= 0) {
      throw call.mistake(
          "this file is the " + folder.word + " " + expected + " already",
          "give each a file of its own");
    } else if (!name.text().equals(expected)) {
      throw name.mistake(
          "the file's name says that it is the " + folder.word + " " + expected,
          "write " + usage(expected) + ", or rename the file");
    }
    member.revision = call.named("revision").map(Argument::count).orElse(1);
    for (Argument parent : call.named("extend").map(Argument::items).orElse(List.of())) {
      member.methods.putAll(parent.placing(() -> run(parent.text())));
    }
    for (Map.Entry<String, @Nullable Object> method : member.methods.entrySet()) {
      if (call.scope().holding(method.getKey()) == null) {
        call.scope().set(method.getKey(), method.getValue());
      }
    }
  }

  private String usage(String name) {
    return folder.word + " '" + name + "'";
  }
}
