package ladle.build.source;

/** Why a patch cannot be applied, and the line of the patch where that shows; 0 for none. */
final class Rejected extends Exception {
  private final int patchLine;

  Rejected(int patchLine, String reason) {
    super(reason, null, false, false);
    this.patchLine = patchLine;
  }

  int patchLine() {
    return patchLine;
  }
}
