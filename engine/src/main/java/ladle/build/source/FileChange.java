package ladle.build.source;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** All that one section of a patch does to one file. Its parser fills it field by field. */
final class FileChange {
  enum Kind {
    EDIT,
    CREATE,
    DELETE,
    RENAME,
    COPY
  }

  static final int SYMBOLIC_LINK = 0120000;

  Kind kind = Kind.EDIT;

  /** The names as written, before any folder is stripped; empty for none. */
  String oldName = "";

  String newName = "";
  String indexName = "";

  /** Git's mode for the new file; 0 to leave it as it is. */
  int mode;

  final int patchLine;
  final List<Hunk> hunks = new ArrayList<>();

  FileChange(int patchLine) {
    this.patchLine = patchLine;
  }

  List<String> names() {
    return Stream.of(oldName, newName, indexName).filter(name -> !name.isEmpty()).toList();
  }

  /** The hunks decide: a plain diff may mark no new file, and a date of 1970 may be a real one. */
  boolean mayCreate() {
    return (kind == Kind.CREATE || hunks.size() == 1)
        && hunks.stream().allMatch(hunk -> hunk.oldStart() == 0 && hunk.before().isEmpty());
  }
}
