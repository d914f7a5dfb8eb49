package ladle.catalog;

import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import ladle.model.Internal;
import ladle.model.Location;
import ladle.model.Sha256;
import ladle.model.Value;
import org.jspecify.annotations.Nullable;

/** What a kind is asked to build: a package, a component of a bundle, or an extension. */
@Internal
public interface Subject {
  /** Which of the three it is. */
  enum Role {
    PACKAGE,
    COMPONENT,
    EXTENSION
  }

  /** One of its sources; {@code folder} is where the file lands if it is left packed. */
  record Archive(String source, String fileName, Value folder, Supplier<List<Sha256>> checksums) {}

  Role role();

  String name();

  String version();

  /** Text with its templates still in it, a late value, a truth, a number, a list or a map. */
  @Nullable Object parameter(String name);

  /** Whether it was written at all, if only as nothing. */
  boolean isGiven(String name);

  /** Gives a parameter a value where none was written, or with {@code force} in any case. */
  void presume(String name, @Nullable Object value, boolean force);

  Location location(String parameter);

  Templates templates();

  List<Archive> archives();

  /**
   * Adds sources that are written as a .eb file's, to be unpacked in a folder of the build's. A
   * file that it has already is not added again.
   */
  List<Archive> addSources(List<Map<?, ?>> entries, String into);

  void addPatches(List<String> names);

  /** Of those that a .eb file lists; a recipe lists only what it wants. */
  default void leaveOutPatches(List<String> names) {}

  /**
   * Has it built so many times for each item of its lists of options; returns which time this is.
   */
  int repeat(int times);

  /** Where its first source is unpacked. */
  Value root();

  /** Where its commands run. */
  Value start();

  /** The most jobs that its build can stand; 0 for any number. */
  int maxJobs();
}
