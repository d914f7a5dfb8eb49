package ladle.recipes;

import java.util.List;
import java.util.Map;
import ladle.catalog.Catalog;
import ladle.catalog.RecipeReader;
import ladle.dsl.GroovyReader;
import ladle.model.Platform;
import ladle.model.Recipe;
import ladle.model.RecipeRequest;
import ladle.testing.Site;

/** The shipped recipes, evaluated. */
final class Shipped {
  private Shipped() {}

  static Recipe load(Site site, String name, Platform platform, Map<String, String> options) {
    RecipeReader reader = new GroovyReader();
    Catalog catalog =
        new Catalog(List.of(Site.CHECKOUT.resolve("recipes")), reader, reader, site.home());
    return catalog.load(
        catalog.find(name, null).orElseThrow(), new RecipeRequest(options, platform, null));
  }
}
