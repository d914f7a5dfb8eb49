package ladle.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import ladle.model.Failure;
import ladle.plan.Request;
import ladle.report.ChangedTree;
import ladle.report.Contribution;
import ladle.report.Entry;
import ladle.report.PullRequest;

/**
 * The recipes of a pull request. One that cannot be planned is a failure of its own in the report,
 * and does not keep the others from being tested.
 */
record ProposedRecipes(PullRequest pullRequest, List<String> specs, List<Entry> unplannable) {

  /** Asks the user unless {@code trusted}, then puts the pull request's tree before all recipes. */
  static ProposedRecipes fetch(Wiring wiring, Contribution contribution, boolean trusted) {
    contribution.description().forEach(wiring.events()::notice);
    if (!trusted
        && !wiring
            .console()
            .confirm("Run this code with your rights, replacing installations of its recipes?")) {
      throw Failure.request("the pull request was not built")
          .withFix("read its changes, then answer y or give --yes");
    }
    wiring.store().prepare();
    ChangedTree tree =
        contribution.checkOut(
            wiring.layout().state().resolve("pulls"), StoreWiring.sharing(wiring));
    List<Path> recipes = tree.recipes();
    if (recipes.isEmpty()) {
      throw Failure.request(contribution.pullRequest().url() + " adds or changes no recipe");
    }
    wiring.addRecipeFolder(tree.recipeFolder());
    List<String> specs = new ArrayList<>();
    List<Entry> unplannable = new ArrayList<>();
    for (Path recipe : recipes) {
      try {
        Request request =
            new SpecOptions()
                .request(wiring, List.of(recipe.toString()), wiring.platform(), true, false);
        wiring.planner().plan(request);
        specs.add(recipe.toString());
      } catch (Failure mistake) {
        wiring.console().error(mistake);
        unplannable.add(Entry.unplanned(recipe, mistake));
      }
    }
    return new ProposedRecipes(contribution.pullRequest(), specs, unplannable);
  }
}
