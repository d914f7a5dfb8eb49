package ladle.dsl;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import ladle.catalog.Subject;
import ladle.dsl.language.Argument;
import ladle.dsl.language.Call;
import ladle.dsl.language.WordTable;
import ladle.model.Names;

/** The words by which a kind turns its parameters into sources and patches. */
final class AddedInputs {
  static final WordTable<Draft> WORDS =
      new WordTable<Draft>()
          .gives("addSources", AddedInputs::sources)
          .does("addPatches", AddedInputs::patches)
          .does(
              "withoutPatches",
              (draft, call) ->
                  draft.kinds().require(call).subject.leaveOutPatches(call.allows().texts()));

  private AddedInputs() {}

  private static Object sources(Draft draft, Call call) {
    String usage =
        "addSources([[filename: 'x.tar.gz', source_urls: ['https://…']]], into: 'vendor')";
    KindRun run = draft.kinds().require(call);
    List<Argument> entries = call.allows("into").takes(1, 1, usage).from(0);
    for (Argument entry : entries) {
      ParameterWords.requireEarly(entry);
      if (!entry.entries().containsKey("filename")) {
        throw entry.mistake("a source lacks its filename", "write " + usage);
      }
    }
    String into = Names.requireInside("a source's folder", call.text("into", "."));
    List<Object> handles = new ArrayList<>();
    for (Subject.Archive archive :
        run.subject.addSources(
            entries.stream()
                .<Map<?, ?>>map(entry -> (Map<?, ?>) requireNonNull(entry.data()))
                .toList(),
            into)) {
      handles.add(new PartHandle.ArchiveHandle(run, archive));
    }
    return handles;
  }

  private static void patches(Draft draft, Call call) {
    draft
        .kinds()
        .require(call)
        .subject
        .addPatches(call.allows().takes(1, Call.MANY, "addPatches 'NAME.patch'").texts());
  }
}
