package ladle.app;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static org.apache.commons.text.StringEscapeUtils.escapeHtml4;

import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import ladle.app.Shelf.Offer;
import ladle.model.About;
import ladle.model.ModuleNotes.Topic;
import ladle.model.Recipe;
import ladle.model.Units;
import ladle.stack.Contents;

/**
 * The HTML of the catalogue. Every text passes {@link #element}, or is escaped where it is used.
 */
record ShowcasePages(String title) {
  static final String MARK = "Written by ladle catalog";
  static final String FOLDER = "packages";

  private static final int VERSIONS_SHOWN = 6;

  /** A package's name holds nothing that a path or a URL would misread. */
  static String pathOf(String name) {
    return FOLDER + "/" + name + ".html";
  }

  String index(Map<String, List<Offer>> packages) {
    String count = Units.count(packages.size(), "package");
    return page(
        title,
        "",
        """
        %s
        <form role="search" hidden><input id="search" name="q" type="search" autofocus \
        autocomplete="off" aria-label="Search" placeholder="Search packages and extensions"></form>
        <p id="status" class="faint" role="status" data-all="%s">%2$s</p>
        <ul id="packages">
        %s</ul>
        """
            .formatted(
                element("h1", "", title),
                count,
                packages.entrySet().stream()
                    .map(it -> entry(it.getKey(), newestFirst(it.getValue())))
                    .collect(joining())));
  }

  private static String entry(String name, List<Offer> offers) {
    List<String> versions = offers.stream().map(it -> it.recipe().version()).distinct().toList();
    String shown = versions.stream().limit(VERSIONS_SHOWN).collect(joining(", "));
    String extensions =
        offers.stream().flatMap(it -> extensionsOf(it.recipe())).distinct().collect(joining("\n"));
    return "<li data-extensions=\"%s\"><a href=\"%s\">%s</a> %s %s<p class=\"found\" hidden></p></li>\n"
        .formatted(
            escapeHtml4(extensions),
            escapeHtml4(pathOf(name)),
            escapeHtml4(name),
            element("span", "faint", shown + (versions.size() > VERSIONS_SHOWN ? ", …" : "")),
            element("p", "summary", offers.get(0).recipe().about().description()));
  }

  String ofPackage(String name, List<Offer> unordered) {
    List<Offer> offers = newestFirst(unordered);
    About about = offers.get(0).recipe().about();
    StringBuilder body = new StringBuilder();
    body.append("<nav><a href=\"../index.html\">" + escapeHtml4(title) + "</a></nav>\n")
        .append(element("h1", "", name))
        .append(element("p", "", about.description()));
    if (about.homepage().matches("(?i)https?://\\S+")) {
      body.append(
          "<p><a href=\"%1$s\" rel=\"noreferrer\">%1$s</a></p>\n"
              .formatted(escapeHtml4(about.homepage())));
    }
    body.append(
        element("p", "faint", about.license().isEmpty() ? "" : "Licence: " + about.license()));
    grouped(offers, offer -> offer.recipe().module())
        .values()
        .forEach(its -> body.append(version(its)));
    return page(name + " – " + title, "../", body.toString());
  }

  private static String version(List<Offer> offers) {
    Recipe recipe = offers.get(0).recipe();
    StringBuilder html =
        new StringBuilder("<section>\n" + element("h2", "", recipe.module().version()));
    for (Map.Entry<List<String>, List<Offer>> way : grouped(offers, Offer::load).entrySet()) {
      String targets =
          way.getValue().stream()
              .map(offer -> element("span", "target", offer.target()))
              .collect(joining());
      html.append(targets.isEmpty() ? "" : "<p>" + targets + "</p>")
          .append(
              "<div class=\"load\">"
                  + element("pre", "", String.join("\n", way.getKey()))
                  + "</div>\n");
    }
    for (Topic topic : List.of(Topic.USAGE, Topic.EXAMPLES, Topic.CITING)) {
      html.append(element("p", "text", String.join("\n", recipe.moduleSpec().noted().on(topic))));
    }
    List<String> extensions =
        offers.stream()
            .flatMap(offer -> extensionsOf(offer.recipe()))
            .distinct()
            .sorted(String.CASE_INSENSITIVE_ORDER)
            .toList();
    if (!extensions.isEmpty()) {
      html.append("<details>" + element("summary", "", Units.count(extensions.size(), "extension")))
          .append(
              extensions.stream()
                  .map(it -> element("li", "", it))
                  .collect(joining("", "<ul>", "</ul>")))
          .append("</details>\n");
    }
    return html.append("</section>\n").toString();
  }

  private static String page(String heading, String top, String body) {
    return """
        <!doctype html>
        <!-- %s -->
        <html lang="en">
        <meta charset="utf-8">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        %s<link rel="stylesheet" href="%scatalog.css">
        <script defer src="%3$scatalog.js"></script>
        <main>
        %s</main>
        <footer>As of %s</footer>
        </html>
        """
        .formatted(
            MARK, element("title", "", heading), top, body, LocalDate.now(ZoneId.systemDefault()));
  }

  /** Nothing at all for an empty text. */
  private static String element(String tag, String style, String text) {
    String attribute = style.isEmpty() ? "" : " class=\"" + style + "\"";
    return text.isBlank()
        ? ""
        : "<" + tag + attribute + ">" + escapeHtml4(text.strip()) + "</" + tag + ">\n";
  }

  private static Stream<String> extensionsOf(Recipe recipe) {
    return Contents.of(recipe).stream()
        .filter(Contents.Part::isExtension)
        .map(part -> (part.name() + " " + part.version()).strip());
  }

  private static List<Offer> newestFirst(List<Offer> offers) {
    return offers.stream()
        .sorted(Comparator.comparing((Offer it) -> it.recipe().module()).reversed())
        .toList();
  }

  private static <K> Map<K, List<Offer>> grouped(List<Offer> offers, Function<Offer, K> key) {
    return offers.stream().collect(groupingBy(key, LinkedHashMap::new, toList()));
  }
}
