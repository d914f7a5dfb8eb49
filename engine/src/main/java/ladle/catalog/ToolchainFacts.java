package ladle.catalog;

import java.util.List;
import java.util.Map;
import ladle.model.Action;
import ladle.model.Internal;
import ladle.model.Provenance;
import ladle.model.Ruled;

/**
 * What a toolchain's file says, for one version and one set of options.
 *
 * @param below its direct subtoolchains in the order in which they are tried, each with the version
 *     that it usually has; empty text if there is no custom
 * @param parts the package that gives each of compiler, mpi, blas and fft, as far as it has them
 * @param environment what .eb files count on beyond the engine's own variables
 */
@Internal
public record ToolchainFacts(
    Map<String, String> below,
    Map<String, String> parts,
    List<Action.Env> environment,
    List<String> obstacles,
    List<Provenance.Definition> files,
    List<Ruled.Mark> marks) {}
