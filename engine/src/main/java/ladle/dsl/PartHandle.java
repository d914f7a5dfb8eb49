package ladle.dsl;

import java.util.ArrayList;
import java.util.List;
import ladle.catalog.Subject;
import ladle.dsl.language.Call;
import ladle.dsl.language.Handle;
import ladle.dsl.language.Late;
import ladle.model.Names;
import ladle.model.Value;
import org.jspecify.annotations.Nullable;

/** What a kind is building, as its word {@code part} gives it. */
final class PartHandle extends Handle {
  private static final List<String> PROPERTIES =
      List.of("main", "component", "extension", "root", "sources", "maxJobs", "variable");

  private final KindRun run;

  PartHandle(KindRun run) {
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
      default -> {
        List<Object> sources = new ArrayList<>();
        subject.archives().forEach(archive -> sources.add(new ArchiveHandle(archive)));
        yield sources;
      }
    };
  }

  private final class ArchiveHandle extends Handle {
    private final Subject.Archive archive;

    ArchiveHandle(Subject.Archive archive) {
      this.archive = archive;
    }

    @Override
    protected String kind() {
      return "the source " + archive.fileName();
    }

    @Override
    protected List<String> properties() {
      return List.of("fileName", "file", "path");
    }

    @Override
    protected Object read(String property) {
      return switch (property) {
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
