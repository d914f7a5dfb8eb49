package ladle.dsl.language;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import ladle.catalog.Catalog;
import ladle.dsl.Desk;
import ladle.dsl.GroovyReader;
import ladle.easyconfig.EasyconfigReader;
import ladle.model.Failure;
import ladle.model.RecipeFiles;
import ladle.model.RecipeRequest;
import ladle.model.Release;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Loading Groovy's parser or its runtime costs more than the rest of a small plan. */
class WithoutGroovyTest {
  private static final String EASYCONFIG =
      """
      easyblock = '%s'
      name = 'toy'
      version = '1.2.3'
      toolchain = {'name': '%s', 'version': '%s'}
      sources = ['toy-1.2.3.tar.gz']
      """;

  /** Gives a file's recipe as text, or its mistake. */
  public static final class Reader implements Function<Path, String> {
    private Catalog catalog;

    @Override
    public String apply(Path file) {
      if (catalog == null) {
        catalog =
            new Catalog(
                List.of(),
                new GroovyReader(),
                new EasyconfigReader(Map.of(), module -> false, event -> {}),
                file.resolveSibling("cache"));
      }
      try {
        return catalog.load(file, new RecipeRequest(Map.of(), Desk.X86, null)).toString();
      } catch (Failure mistake) {
        return mistake.getMessage();
      }
    }
  }

  @TempDir private Path folder;
  private URLClassLoader loader;
  private Function<Path, String> reader;

  @BeforeEach
  @SuppressWarnings("unchecked")
  void hideGroovy() throws Exception {
    List<URL> path = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
      path.add(Path.of(entry).toUri().toURL());
    }
    loader =
        new URLClassLoader(path.toArray(URL[]::new), ClassLoader.getPlatformClassLoader()) {
          @Override
          protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (name.contains("groovy")) {
              throw new ClassNotFoundException(name);
            }
            return super.findClass(name);
          }
        };
    reader =
        (Function<Path, String>)
            loader.loadClass(Reader.class.getName()).getConstructor().newInstance();
  }

  @AfterEach
  void close() throws IOException {
    loader.close();
  }

  @Test
  void anEverydayRecipeNeedsNoClassOfGroovy() throws IOException {
    String recipe =
        """
        recipe 'toy', '1.2.3'
        source 'https://example.org/toy-1.2.3.tar.gz'
        def parts = version.tokenize('.')[0..1] + ['x', 'x'].unique() << 'Y'.toLowerCase()
        def sizes = parts.findAll { it != 'x' }.collectEntries { [it, it.size() + 1] } + [z: 0]
        sizes.each { key, size -> if (size > 1 && key in parts) parts[0] += key }
        about "${parts.join('-')} $sizes ${parts[-1] == 'y'} ${parts.length}"
        cmake { define A: parts.any { it ==~ /\\d+/ }, B: "${prefix}/b" }
        """;

    assertThat(read("toy.groovy", recipe)).contains("112y-2-x-y [1:2, 2:2, y:2, z:0] true 4");
    assertThatThrownBy(() -> read("rare.groovy", recipe + "about 'a'.center(3)"))
        .hasRootCauseInstanceOf(ClassNotFoundException.class);
  }

  @Test
  void noShippedKindOrToolchainDoes() throws IOException {
    Map<Path, String> users = new TreeMap<>();
    for (Path kind : shipped("kinds")) {
      users.put(kind, EASYCONFIG.formatted(nameOf(kind), "system", "system"));
    }
    for (Path toolchain : shipped("toolchains")) {
      users.put(toolchain, EASYCONFIG.formatted("ConfigureMake", nameOf(toolchain), "2024a"));
    }
    int ranToTheEnd = 0;
    for (Map.Entry<Path, String> user : users.entrySet()) {
      Path file = user.getKey();
      assertThat(QuickParser.parse(Files.readString(file))).as("%s, parsed", file).isNotNull();
      try {
        String recipe = read(nameOf(file) + ".eb", user.getValue());
        ranToTheEnd += recipe.startsWith("Recipe[") ? 1 : 0;
      } catch (IllegalStateException e) {
        throw new AssertionError(file + " uses a method or an operator that Everyday lacks", e);
      }
    }
    // Some refuse a file that says so little.
    assertThat(ranToTheEnd).isGreaterThan(users.size() * 3 / 4);
  }

  private static List<Path> shipped(String name) throws IOException {
    try (Stream<Path> files = Files.list(Release.recipes().resolve(name))) {
      return files.filter(file -> RecipeFiles.isGroovy(file.toString())).toList();
    }
  }

  private static String nameOf(Path file) {
    return RecipeFiles.stem(file.getFileName().toString());
  }

  private String read(String name, String text) throws IOException {
    return reader.apply(Files.writeString(folder.resolve(name), text));
  }
}
