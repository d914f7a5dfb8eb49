package ladle.catalog;

import java.util.List;
import java.util.Map;
import java.util.Set;
import ladle.model.Action;
import ladle.model.Check;
import ladle.model.Dependency;
import ladle.model.Internal;
import ladle.model.ModuleSpec;
import ladle.model.Patch;
import ladle.model.Recipe;
import ladle.model.Requirement;
import ladle.model.Source;
import ladle.model.Toolchain;
import ladle.model.Value;
import org.jspecify.annotations.Nullable;

/**
 * What a file says, with no word on how to build it. A part's methods are asked after its kind has
 * run, since a kind may give defaults and templates.
 */
@Internal
public interface Description {
  /** One thing that the file builds. */
  interface Part extends Subject {
    /** What a file may ask of its build, whatever its kind. */
    enum Habit {
      BUILDS_IN_PREFIX,
      /** Its installer wants the prefix not to be there yet. */
      CREATES_PREFIX,
      ONLY_A_MODULE,
      MAY_HAVE_LIBRARIES,
      /** It has commands of its own, which may compile though its kind does not. */
      RUNS_COMMANDS,
      /** It says where its sources are, and nothing of how to build them. */
      SETS_ONLY_SOURCES,
      /** It has no patches, and each source has a checksum. */
      NEEDS_ONLY_CHECKED_SOURCES
    }

    String kind();

    /** What the policy's options gave its parameters. */
    Choices choices();

    /** The parameters that the file sets for it. */
    Set<String> written();

    boolean has(Habit habit);

    /** Whether it only names an extension that comes with the package. */
    boolean isOnlyChecked();

    /** How often it is built, each time with the next of its lists of options. */
    int passes();

    void startPass(int number);

    boolean skips(String step);

    /** Whether the file's own commands for this step may write to the prefix. */
    boolean installsIn(String step);

    /** {@code packed} names the sources that its kind wants as files. */
    Inputs inputs(Set<String> packed);

    /** Objects to what a component or an extension sets for itself and its kind does not act on. */
    void objectToAllBut(Set<String> actedOn);

    List<Action> afterInstalling();

    /** Whether its checks, and those of its kind, are wanted at all. */
    boolean isChecked();

    /** Those of its kind's usual checks that the file's own do not replace. */
    List<Check> keptOf(List<Check> usual);

    List<Check> checks(Work.@Nullable Loading loading);

    List<Action.Env> moduleChanges();
  }

  /** {@code preparation} is what the engine cannot unpack and patch before the first step. */
  record Inputs(
      List<Source> sources,
      List<Patch> patches,
      List<Action> preparation,
      List<Requirement> requirements) {}

  /** Identity, needs and conventions, with no sources, steps, checks or module. */
  Recipe outline();

  /** The module that a dependency means for this file, if the file had listed it. */
  Dependency resolve(Dependency wanted);

  /** The version that the file asks of each dependency, by name. */
  Map<String, String> versions();

  /** The dependencies that the file lists and rules have taken out, by name. */
  Set<String> leftOut();

  List<String> obstaclesToHandingOver();

  /** Its toolchain, then the subtoolchains in which its dependencies are looked for. */
  List<Toolchain> toolchains();

  Part main();

  List<Part> components();

  List<Part> extensions();

  /** The variables that hold its dependencies' roots. */
  Map<String, Value> roots();

  Map<String, @Nullable Object> toolchainOptions();

  /** Whether it counts on a toolchain's variables, as one for the system toolchain does not. */
  boolean wantsToolchainVariables();

  boolean mentions(String text);

  /** The file's own part of its module, less the changes that its parts make. */
  ModuleSpec module();

  /** Objects to what the file sets and nothing acts on; {@code work} is absent with no kind. */
  void review(@Nullable Work work, List<Part> parts);

  /** Why the recipe that was made from it cannot be built. */
  List<String> obstacles(Recipe made);

  List<String> warnings();

  List<Reading.Fact> factsRead();
}
