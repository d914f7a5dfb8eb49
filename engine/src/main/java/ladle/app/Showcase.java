package ladle.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import ladle.app.Shelf.Offer;
import ladle.host.Sharing;
import ladle.model.Failure;
import ladle.model.Internal;

/** Writes the web site of what is installed. It replaces and removes only files of its own. */
@Internal
public final class Showcase {
  @Internal
  public record Result(String index, int packages, int modules) {}

  private static final int HEAD_BYTES = 400;

  private final Sharing sharing;

  public Showcase(Sharing sharing) {
    this.sharing = sharing;
  }

  public Result write(Path folder, String title, List<Offer> offers) {
    Map<String, List<Offer>> packages = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    offers.forEach(
        offer ->
            packages.computeIfAbsent(offer.recipe().name(), name -> new ArrayList<>()).add(offer));
    ShowcasePages pages = new ShowcasePages(title);
    Path index = folder.resolve("index.html");
    try {
      Map<Path, String> files = new LinkedHashMap<>();
      for (String name : List.of("catalog.css", "catalog.js")) {
        try (InputStream in = requireNonNull(Showcase.class.getResourceAsStream(name))) {
          files.put(
              folder.resolve(name),
              "/* " + ShowcasePages.MARK + " */\n" + new String(in.readAllBytes(), UTF_8));
        }
      }
      packages.forEach(
          (name, its) ->
              files.put(folder.resolve(ShowcasePages.pathOf(name)), pages.ofPackage(name, its)));
      files.put(index, pages.index(packages));
      for (Path file : files.keySet()) {
        if (Files.exists(file) && !isOwn(file)) {
          throw Failure.work(file + " was not written by Ladle, so it is left alone")
              .withFix("give the catalogue a folder of its own");
        }
      }
      for (Map.Entry<Path, String> file : files.entrySet()) {
        sharing.write(file.getKey(), file.getValue());
      }
      removeFormerPages(folder.resolve(ShowcasePages.FOLDER), files);
    } catch (IOException e) {
      throw Failure.io("write the catalogue in " + folder, e);
    }
    long modules = offers.stream().map(offer -> offer.recipe().module()).distinct().count();
    return new Result(index.toString(), packages.size(), (int) modules);
  }

  private static void removeFormerPages(Path folder, Map<Path, String> current) throws IOException {
    for (Path page :
        Stream.ofNullable(folder.toFile().list())
            .flatMap(Stream::of)
            .map(folder::resolve)
            .toList()) {
      if (!current.containsKey(page) && isOwn(page)) {
        Files.delete(page);
      }
    }
  }

  private static boolean isOwn(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      return false;
    }
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(HEAD_BYTES), UTF_8).contains(ShowcasePages.MARK);
    }
  }
}
