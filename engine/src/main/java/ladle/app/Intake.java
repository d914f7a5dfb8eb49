package ladle.app;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.report.ChangedTree;
import ladle.report.Contribution;
import ladle.report.Entry;
import ladle.store.Store;

/** Accepts an order: checks access to the forge before any long work, and adds a pull request. */
@Internal
public final class Intake {
  /**
   * {@code consent} puts a question to the user, whose rights the pull request's code will have.
   */
  @Internal
  public record Proposal(String url, Predicate<String> consent) {}

  static final String PULLS = "pulls";

  private final Supplier<Reporting> reporting;
  private final Store store;
  private final Events events;

  public Intake(Supplier<Reporting> reporting, Store store, Events events) {
    this.reporting = reporting;
    this.store = store;
    this.events = events;
  }

  public Order accept(Order order, Optional<Proposal> proposal) {
    order.report().checkAccess();
    return proposal.isEmpty() ? order : withPullRequest(order, proposal.get());
  }

  /** Its recipes come before all others, and are built even if they are installed. */
  private Order withPullRequest(Order order, Proposal proposal) {
    Contribution contribution = reporting.get().forges().contribution(proposal.url());
    ChangedTree tree = checkOut(contribution, proposal.consent());
    List<Path> recipes = tree.recipes();
    if (recipes.isEmpty()) {
      throw Failure.request(contribution.pullRequest().url() + " adds or changes no recipe");
    }
    order.report().isAbout(contribution.pullRequest());
    Planning planning = order.planning().withFolder(tree.recipeFolder());
    List<String> specs = plannable(recipes, planning.withOptions(List.of()), order.report());
    specs.addAll(order.specs());
    if (specs.isEmpty()) {
      throw order.report().deliverWithNothingLeft();
    }
    return new Order(
        planning, specs, new Order.Manner(true, order.manner().resume(), true), order.report());
  }

  private ChangedTree checkOut(Contribution contribution, Predicate<String> consent) {
    contribution.description().forEach(events::notice);
    if (!consent.test("Run this code with your rights, replacing installations of its recipes?")) {
      throw Failure.request("the pull request was not built")
          .withFix("read its changes, then answer y or give --yes");
    }
    store.prepare();
    return contribution.checkOut(store.layout().state().resolve(PULLS), store.sharing());
  }

  /** One that cannot be planned is a failure of its own, and the others are still tested. */
  private List<String> plannable(List<Path> recipes, Planning planning, RunReport report) {
    List<String> specs = new ArrayList<>();
    for (Path recipe : recipes) {
      try {
        planning.plan(List.of(recipe.toString()), planning.platform(), true, false);
        specs.add(recipe.toString());
      } catch (Failure mistake) {
        events.error(mistake);
        report.leaveOut(Entry.unplanned(recipe, mistake));
      }
    }
    return specs;
  }
}
