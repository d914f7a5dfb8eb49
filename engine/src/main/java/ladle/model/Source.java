package ladle.model;

import java.util.List;

/**
 * Something that a build starts from.
 *
 * @param downloads upstream's file, then alternatives such as Debian's repack; the first that can
 *     be had is used
 * @param into its folder, relative to the build folder; usually its name
 * @param bundled whether it belongs to an extension or component, not to the package itself
 */
public record Source(
    String name, List<Download> downloads, String into, Unpack unpack, boolean bundled) {
  public Source {
    Names.requirePlain("a source's name", name);
    Names.requireInside("a source's folder", into);
    downloads = List.copyOf(downloads);
  }

  public Source(String name, List<Download> downloads, String into, Unpack unpack) {
    this(name, downloads, into, unpack, false);
  }

  /** How the file becomes the source's root. A file that is no archive is always copied. */
  public enum Unpack {
    /** The content of the archive's single top folder, if it has one, fills {@code into}. */
    STRIP_TOP,
    /** Unpacked as it is; the root is its single top folder if it has one, else {@code into}. */
    KEEP_TOP,
    /** The file itself is put in {@code into}. */
    COPY
  }
}
