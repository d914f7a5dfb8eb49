package ladle.model;

/**
 * Which of the engine's habits a build follows.
 *
 * @param optimize whether CFLAGS and its kin start with the site's optimisation level and CPU
 * @param prebuilt the binaries were compiled elsewhere, so neither their compiler nor their
 *     unresolved libraries count against them
 * @param ownCompiler the recipe compiles with something other than its toolchain on purpose
 * @param maxJobs the most jobs that its build can stand; 0 for any number
 */
public record Conventions(boolean optimize, boolean prebuilt, boolean ownCompiler, int maxJobs) {
  public static final Conventions USUAL = new Conventions(true, false, false, 0);
}
