package ladle.dsl;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import ladle.catalog.GeneralParameters;
import ladle.catalog.Subject;
import ladle.catalog.Templates;
import ladle.catalog.Work;
import ladle.dsl.language.Argument;
import ladle.dsl.language.Block;
import ladle.dsl.language.Call;
import ladle.dsl.language.Late;
import ladle.dsl.language.WordTable;
import ladle.model.Extension;
import ladle.model.VersionRange;
import org.jspecify.annotations.Nullable;

/** The words by which a recipe uses a kind, and a kind learns what it builds. */
final class KindWords {
  static final WordTable<KindWords> AT_THE_TOP =
      new WordTable<KindWords>()
          .does("kind", KindWords::kind)
          .does("build", (kinds, call) -> kinds.draft.builds().perform(call))
          .does("stage", KindWords::stage)
          .does("waitsFor", KindWords::waitsFor)
          .does("loads", KindWords::loads)
          .does(
              "defaults overrides",
              (kinds, call) ->
                  kinds.presume(call, call.pairs(call.name() + " NAME: value"), call.name()))
          .gives("passes", KindWords::passes);

  static final WordTable<KindWords> EVERYWHERE =
      new WordTable<KindWords>()
          .gives("param", (kinds, call) -> new ParameterWords(kinds.draft).read(call))
          .gives(
              "given",
              (kinds, call) ->
                  kinds.require(call).subject.isGiven(call.only("given('NAME')").text()))
          .gives("part", (kinds, call) -> new PartHandle(kinds.draft, kinds.require(call)))
          .does("template", KindWords::template)
          .gives("fill", KindWords::fill)
          .gives("unique", KindWords::unique);

  private final Draft draft;
  private final List<KindRun> runs = new ArrayList<>();
  private Set<String> folders = new HashSet<>();
  private @Nullable KindRun current;

  KindWords(Draft draft) {
    this.draft = draft;
  }

  /** Null outside a kind. */
  @Nullable KindRun current() {
    return current;
  }

  /** Inside a kind these are of what it builds, which may be one extension. */
  String subjectName() {
    return current == null ? draft.recipe().name : current.subject.name();
  }

  String subjectVersion() {
    return current == null ? draft.recipe().version : current.subject.version();
  }

  KindRun require(Call call) {
    if (current == null) {
      throw call.mistake(
          "'" + call.name() + "' counts only in a kind",
          "a recipe has option(…); docs/kinds.md tells more");
    }
    return current;
  }

  List<KindRun> runs() {
    return runs;
  }

  /** For a file that only describes; {@code taken} holds the names that other parts were given. */
  KindRun run(Subject subject, List<String> kinds, Set<String> taken) {
    folders = taken;
    KindRun run = open(subject);
    for (String kind : kinds) {
      run.run(kind, () -> subject.location("easyblock"));
    }
    return run;
  }

  private KindRun open(Subject subject) {
    current = new KindRun(draft, subject);
    runs.add(current);
    return current;
  }

  /** For a recipe's {@code build}. */
  KindRun run(RecipeSubject subject, String kind, Call call) {
    KindRun run = open(subject);
    for (String name : subject.kindsFor(kind)) {
      run.run(name, call.place()::location);
    }
    if (subject.role() != Subject.Role.PACKAGE) {
      draft.rules().amend(subject, false);
    }
    current = null;
    return run;
  }

  /** Frees the names of build folders, once the folders are gone. */
  void forgetFolders() {
    folders.clear();
  }

  private void kind(Call call) {
    call.allows("extend", "versions", "revision", "defaults", "overrides");
    if (current == null) {
      throw call.mistake(
          "a kind is no recipe",
          "keep it in kinds/NAME.groovy, and write build 'NAME' in a recipe");
    }
    Subject subject = current.subject;
    for (String key : List.of("defaults", "overrides")) {
      presume(call, call.named(key).map(Argument::entries).orElse(Map.of()), key);
    }
    List<Argument> ranges = call.named("versions").map(Argument::items).orElse(List.of());
    if (!ranges.isEmpty()
        && ranges.stream()
            .noneMatch(
                range ->
                    range
                        .placing(() -> VersionRange.parse(range.text()))
                        .contains(subject.version()))) {
      current.outOfRange = true;
      draft
          .recipe()
          .obstacles
          .add(
              "the kind "
                  + current.lineage.current()
                  + " is for the versions "
                  + String.join(", ", ranges.stream().map(Argument::text).toList())
                  + ", and not for "
                  + subject.name()
                  + " "
                  + subject.version());
    }
    current.lineage.declare(call);
  }

  private void presume(Call call, Map<String, Argument> values, String word) {
    KindRun run = require(call);
    values.forEach(
        (written, value) -> {
          ParameterWords.requireEarly(value);
          String name = GeneralParameters.usualName(written);
          if (GeneralParameters.isReadBeforeKinds(name)) {
            throw value.mistake(
                "a kind cannot set " + name + ", which is read before any kind runs",
                "use the kind's own words, such as dep, addSources or conventions");
          }
          run.subject.presume(name, value.data(), word.equals("overrides"));
          run.presumed.put(name, value);
        });
  }

  private @Nullable Object passes(Call call) {
    String usage = "def precision = passes(['single', 'double'])";
    Subject subject = require(call).subject;
    if (!(call.only(usage).data() instanceof List<?> items) || items.isEmpty()) {
      throw call.mistake("passes needs a list with something in it", "write " + usage);
    } else if (items.size() > 1
        && subject.role() != Subject.Role.PACKAGE
        && draft.description() != null) {
      draft
          .recipe()
          .obstacles
          .add(
              "its part "
                  + subject.name()
                  + " must be built several times, as only a whole package can be");
      return items.get(0);
    }
    return items.get(subject.repeat(items.size()));
  }

  private void stage(Call call) {
    String usage = "stage { args '--with-pic' }";
    Block block = call.allows().takes(0, 1, usage).requireBlock(usage);
    Amending amending = draft.rules().amending();
    Stage stage =
        call.size() == 1
            ? draft.steps().stageNamed(call.get(0))
            : current != null ? current.stage : draft.steps().mainStage(amending != null);
    if (stage == null && amending != null && amending.passesOver()) {
      return;
    } else if (stage == null) {
      throw call.mistake(
          draft.kinds().subjectName() + " has no stage to add to",
          "start one with autotools, cmake, meson, make or pip, or edit steps with before and after");
    } else if (amending == null) {
      StageWords.reopen(draft, stage, block);
    } else {
      Overruling overruling = new Overruling(stage);
      StageWords.reopen(draft, stage, block);
      overruling.settle((option, word) -> amending.claim(call.place(), option, word));
    }
  }

  private void loads(Call call) {
    String usage = "loads name, by: 'perl -e \"require %(ext_name)s\"'";
    call.allows("by", "stdin").takes(1, 1, usage);
    require(call).loading =
        new Work.Loading(call.get(0).text(), call.text("by", ""), call.text("stdin", ""));
  }

  private void waitsFor(Call call) {
    String usage = "waitsFor namedIn: 'DESCRIPTION'";
    call.allows("namedIn", "within", "always").takes(0, 0, usage);
    KindRun run = require(call);
    run.extension =
        new Extension(
            run.subject.name(),
            draft.sources().firstRoot(),
            call.require(0, usage, "namedIn").texts(),
            call.named("within").map(Argument::regex).orElse(null),
            call.named("always").map(Argument::texts).orElse(List.of()));
  }

  private void template(Call call) {
    Templates templates = require(call).subject.templates();
    call.pairs("template NAME: value")
        .forEach((name, value) -> templates.define(name, value.value()));
  }

  private Object fill(Call call) {
    Templates templates = new Templates(require(call).subject.templates());
    call.allNamed().forEach((name, value) -> templates.define(name, value.value()));
    return Late.parameter(
        templates.late(call.takes(1, 1, "fill('%(installdir)s/bin')").get(0).text()));
  }

  private Object unique(Call call) {
    String stem = call.only("unique('objects')").text();
    String name = stem;
    for (int count = 0; !folders.add(name); count++) {
      name = stem + "_" + count;
    }
    return name;
  }
}
