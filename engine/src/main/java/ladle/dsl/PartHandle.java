package ladle.dsl;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import ladle.catalog.Description;
import ladle.catalog.Subject;
import ladle.dsl.language.Call;
import ladle.dsl.language.Handle;
import ladle.dsl.language.Late;
import ladle.model.Names;
import ladle.model.Sha256;
import ladle.model.Value;
import org.jspecify.annotations.Nullable;

/** What a kind is building, as its word {@code part} gives it. */
final class PartHandle extends Handle {
  private static final List<String> PROPERTIES =
      List.of("main", "component", "extension", "root", "sources", "maxJobs", "variable", "whole");

  private final Draft draft;
  private final KindRun run;

  PartHandle(Draft draft, KindRun run) {
    this.draft = draft;
    this.run = run;
  }

  @Override
  protected String kind() {
    return "part";
  }

  @Override
  protected List<String> properties() {
    return PROPERTIES;
  }

  @Override
  protected Object read(String property) {
    Subject subject = run.subject;
    return switch (property) {
      case "main" -> subject.role() == Subject.Role.PACKAGE;
      case "component" -> subject.role() == Subject.Role.COMPONENT;
      case "extension" -> subject.role() == Subject.Role.EXTENSION;
      case "root" -> new Late(subject.root());
      case "maxJobs" -> subject.maxJobs();
      case "variable" -> Names.asVariable(subject.name());
      case "whole" -> {
        Description file = draft.description();
        yield new LinkedHashMap<>(
            Map.of(
                "name",
                file == null ? draft.recipe().name : file.main().name(),
                "version",
                draft.asVersion(draft.rules().wholePackage().version())));
      }
      default -> {
        List<Object> sources = new ArrayList<>();
        subject.archives().forEach(archive -> sources.add(new ArchiveHandle(run, archive)));
        yield sources;
      }
    };
  }

  /** One of its sources. */
  static final class ArchiveHandle extends Handle {
    private final KindRun run;
    private final Subject.Archive archive;

    ArchiveHandle(KindRun run, Subject.Archive archive) {
      this.run = run;
      this.archive = archive;
    }

    @Override
    protected String kind() {
      return "the source " + archive.fileName();
    }

    @Override
    protected List<String> properties() {
      return List.of("fileName", "file", "path", "root", "sha256");
    }

    @Override
    protected @Nullable Object read(String property) {
      return switch (property) {
        case "root" -> new Late(new Value.SourceRoot(archive.source()));
        case "sha256" ->
            archive.checksums().get().stream().findFirst().map(Sha256::hex).orElse(null);
        case "fileName" -> archive.fileName();
        case "file" -> new Late(new Value.SourceFile(archive.source()));
        default -> new Late(archive.folder().resolve(archive.fileName()));
      };
    }

    @Override
    protected @Nullable Object call(Call call) {
      if (!call.name().equals("keepPacked")) {
        return super.call(call);
      }
      run.packed.add(archive.source());
      return null;
    }
  }
}
