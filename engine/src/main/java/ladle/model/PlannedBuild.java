package ladle.model;

import java.util.List;

/**
 * Everything that one build needs but its sources' bytes, so that it can be sent to a batch job.
 *
 * @param request what the recipe was evaluated for, to evaluate it again in the same way
 * @param modules the toolchain, then the recipe's dependencies but the external ones, by exact name
 * @param attachments its patches and own files
 * @param explicit whether a user named it, as opposed to its being a dependency
 */
public record PlannedBuild(
    Recipe recipe,
    RecipeRequest request,
    List<Dependency.OnModule> modules,
    List<Attachment> attachments,
    boolean explicit) {
  public ModuleName module() {
    return recipe.module();
  }

  public Platform target() {
    return request.platform();
  }

  public Attachment attachment(String name) {
    return attachments.stream()
        .filter(attachment -> attachment.name().equals(name))
        .findFirst()
        .orElseThrow(() -> Failure.request(module() + " has no file named " + name));
  }

  public PlannedBuild withRecipe(Recipe edited) {
    return new PlannedBuild(edited, request, modules, attachments, explicit);
  }
}
