package ladle.dsl;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import ladle.catalog.Description;
import ladle.catalog.Shell;
import ladle.catalog.Templates;
import ladle.dsl.language.Argument;
import ladle.dsl.language.Budget;
import ladle.dsl.language.Call;
import ladle.dsl.language.Late;
import ladle.dsl.language.Values;
import ladle.dsl.language.Vocabulary;
import ladle.dsl.language.WordTable;
import ladle.model.Failure;
import ladle.model.Language;
import ladle.model.Location;
import ladle.model.ModuleNotes;
import ladle.model.ModuleSpec;
import ladle.model.Names;
import ladle.model.Recipe;
import ladle.model.Toolchain;
import ladle.model.Value;
import ladle.model.Versions;
import org.jspecify.annotations.Nullable;

/** The words that count in every block: early and late values, and what a build needs. */
final class ValueWords {
  private static final WordTable<Draft> WORDS =
      new WordTable<Draft>()
          .gives("name", (draft, call) -> bare(call, draft.kinds().subjectName()))
          .gives(
              "version",
              (draft, call) -> bare(call, draft.asVersion(draft.kinds().subjectVersion())))
          .gives("option", (draft, call) -> draft.options().declare(call))
          .gives("platform", (draft, call) -> bare(call, new PlatformHandle(draft.reading())))
          .gives("toolchain", (draft, call) -> toolchain(call, draft))
          .gives("versionAtLeast", (unused, call) -> versionAtLeast(call))
          .gives("suffix", ValueWords::suffix)
          .gives("moduleClass", ValueWords::moduleClass)
          .gives(
              "moduleVersion", (draft, call) -> bare(call, wholePackage(draft).module().version()))
          .does("refuse", (draft, call) -> refuse(call, draft))
          .does("cannotBuild", (draft, call) -> cannotBuild(call, draft))
          .gives("deps", (draft, call) -> bare(call, new DependenciesHandle(draft.needs())))
          .gives("buildDir", (draft, call) -> bare(call, new Late(buildDir(draft))))
          .gives("under", (unused, call) -> under(call))
          .gives(
              "quote",
              (draft, call) -> Late.parameter(Shell.quoted(call.only("quote(text)").value())))
          .gives("jobs", (draft, call) -> new Late(jobs(call)))
          .gives("sourceDir", (draft, call) -> bare(call, new Late(draft.steps().sourceFolder())))
          .gives("stageDir", (draft, call) -> bare(call, new Late(draft.steps().stageFolder())))
          .gives(
              "glob",
              (draft, call) -> new Late(new Value.Glob(call.only("glob('lib/*.a')").value())))
          .gives(
              "realPath",
              (draft, call) -> new Late(new Value.RealPath(call.only("realPath(cc)").value())))
          .gives("libDir", (unused, call) -> libDir(call))
          .gives(
              "variable",
              (draft, call) ->
                  new Late(new Value.Variable(EnvWords.name(call.only("variable('CFLAGS')")))))
          .gives("file", (draft, call) -> new Late(draft.ownFile(call.only("file('test.c')"))))
          .gives("join", (unused, call) -> join(call))
          .gives("capture captured", (draft, call) -> draft.captures().outsideSteps(call))
          .gives("prefix", late(Values.PREFIX))
          .gives("scratch", late(new Value.Scratch()))
          .gives("cc", late(new Value.CompilerPath(Language.C)))
          .gives("cxx", late(new Value.CompilerPath(Language.CXX)))
          .gives("fc", late(new Value.CompilerPath(Language.FORTRAN)))
          .does("include", (draft, call) -> draft.evaluation().include(call))
          .with(LateLogic.CONDITIONS, draft -> draft)
          .with(Needs.WORDS, Draft::needs)
          .with(Requirements.WORDS, Requirements::new)
          .with(Origins.WORDS, Origins::new)
          .with(KindWords.EVERYWHERE, Draft::kinds);

  private ValueWords() {}

  static Vocabulary of(Draft draft) {
    return WORDS.on(draft, "anywhere");
  }

  private static BiFunction<Draft, Call, @Nullable Object> late(Value value) {
    return (draft, call) -> bare(call, new Late(value));
  }

  private static Object bare(Call call, Object value) {
    if (call.size() > 0 || !call.allNamed().isEmpty()) {
      boolean namesRecipe = call.name().equals("name") || call.name().equals("version");
      throw call.mistake(
          call.name() + " is a value, and takes no arguments",
          namesRecipe ? "start with: recipe 'NAME', 'VERSION'" : "look for a missing comma or /");
    }
    return value;
  }

  static Value jobs(Call call) {
    call.allows("memoryEach").takes(0, 0, "jobs, or jobs(memoryEach: '4G')");
    return new Value.Jobs(call.named("memoryEach").map(Argument::megabytes).orElse(0));
  }

  private static Object libDir(Call call) {
    call.allows().takes(0, 1, "libDir(prefix)");
    Value root = Values.PREFIX;
    if (call.size() == 1) {
      root = call.get(0).data() instanceof Needs.Need need ? need.root() : call.get(0).value();
    }
    return new Late(new Value.LibDir(root));
  }

  private static Object join(Call call) {
    String separator = call.allows().takes(2, Call.MANY, "join(':', [a, b])").get(0).text();
    return Late.orText(join(separator, call.from(1).stream().map(Argument::value).toList()));
  }

  /** Only a glob needs the build to do the joining. */
  static Value join(String separator, List<Value> parts) {
    List<Value> joined = new ArrayList<>();
    for (Value part : parts) {
      if (part instanceof Value.Glob) {
        return new Value.Join(separator, parts);
      }
      Collections.addAll(joined, Value.of(joined.isEmpty() ? "" : separator), part);
    }
    Budget.requireSmall((double) separator.length() * parts.size());
    return Value.concat(joined);
  }

  private static Object versionAtLeast(Call call) {
    call.allows().takes(2, 2, "versionAtLeast(version, '14')");
    return Versions.isAtLeast(call.get(0).text(), call.get(1).text());
  }

  private static Recipe wholePackage(Draft draft) {
    Description file = draft.description();
    if (file == null) {
      draft.readToolchain();
    }
    return file == null ? draft.recipe().build() : file.outline();
  }

  private static @Nullable Object moduleClass(Draft draft, Call call) {
    if (call.size() > 0) {
      draft.module().note(ModuleNotes.classed(call.only("moduleClass 'mpi'").text()));
      return null;
    }
    Description file = draft.description();
    ModuleSpec own = draft.ownModule().finish();
    if (file != null) {
      own = own.withNotes(own.noted().and(file.module().noted()));
    }
    return bare(call, draft.rules().module(own).noted().classOrBase());
  }

  private static @Nullable Object suffix(Draft draft, Call call) {
    Recipe.Builder recipe = draft.recipe();
    if (call.size() == 0) {
      Description file = draft.description();
      return bare(call, file == null ? recipe.suffix : file.outline().suffix());
    } else if (recipe.module != null) {
      throw call.mistake(
          "a kind cannot rename the module of a .eb file", "set versionsuffix in the file");
    }
    recipe.suffix += call.only("suffix '-CUDA-12.6.0'").text();
    Names.requireVersion(recipe.version + recipe.suffix);
    return null;
  }

  private static Value buildDir(Draft draft) {
    KindRun kind = draft.kinds().current();
    return kind == null ? new Value.BuildDir() : kind.subject.templates().late("%(builddir)s");
  }

  private static Object under(Call call) {
    call.allows().takes(2, 2, "under(prefix, path)");
    return Late.orText(Templates.under(call.get(0).value(), call.get(1).value()));
  }

  private static void cannotBuild(Call call, Draft draft) {
    String reason = call.allows("at").takes(1, 1, "cannotBuild 'the reason'").get(0).text();
    draft
        .recipe()
        .obstacles
        .add(parameterAt(call, draft).map(where -> where.shortly() + ": ").orElse("") + reason);
  }

  /** Where the file sets the parameter that a kind objects to. */
  private static Optional<Location> parameterAt(Call call, Draft draft) {
    return call.named("at").map(name -> draft.kinds().require(call).subject.location(name.text()));
  }

  private static void refuse(Call call, Draft draft) {
    String reason =
        call.allows("fix", "at").takes(1, 1, "refuse 'the reason', fix: '…'").get(0).text();
    KindRun kind = draft.kinds().current();
    if (kind != null && kind.outOfRange) {
      return;
    }
    Location place = parameterAt(call, draft).orElseGet(call.place()::location);
    throw Failure.request(
            draft.recipe().name + "/" + draft.recipe().version + " is refused: " + reason)
        .at(new Location(place.file(), place.line(), 0, place.lineText()))
        .withFix(call.named("fix").map(Argument::text).orElse(null));
  }

  private static @Nullable Object toolchain(Call call, Draft draft) {
    call.allows().takes(0, 2, "toolchain 'system', or toolchain 'GCCcore/14.2.0'");
    if (call.size() == 0) {
      return ToolchainHandle.of(draft);
    }
    draft.pin(Toolchain.parse(String.join("/", call.texts())));
    return null;
  }
}
