package ladle.catalog;

import java.util.List;
import java.util.Map;
import ladle.model.Action;
import ladle.model.Internal;
import ladle.model.Recipe;

/**
 * A described file with what became of it, for writing it out again.
 *
 * @param parts the package first, then its components and extensions
 * @param work that of each part's first pass; a part whose kind is missing has none
 * @param preparation what the engine cannot unpack and patch before the first step
 */
@Internal
public record Anatomy(
    Description description,
    Recipe recipe,
    List<Description.Part> parts,
    Map<Description.Part, Work> work,
    List<Action> preparation) {}
