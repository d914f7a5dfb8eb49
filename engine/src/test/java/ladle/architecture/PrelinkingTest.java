package ladle.architecture;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import ladle.testing.Site;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PrelinkingTest {
  private static final ClassLoader TESTS = PrelinkingTest.class.getClassLoader();

  /** Each way of calling and converting, and each kind of component. */
  public static final class Sample implements Supplier<List<Object>> {
    private final long own = 7;

    private record Empty() {}

    private record Mixed(int count, long size, double ratio, boolean flag, Object other) {}

    private interface Greeter {
      String name();

      default Supplier<String> greeting() {
        return () -> "hello " + name();
      }
    }

    @Override
    public List<Object> get() {
      List<Object> results = new ArrayList<>();
      double wide = own / 2.0;
      Consumer<Object> dropsResult = results::add;
      dropsResult.accept(((Supplier<Object>) () -> own + wide).get());
      results.add(((Function<String, Object>) String::length).apply("four"));
      results.add(((ToLongFunction<String>) String::length).applyAsLong("four"));
      results.add(((ToIntFunction<Character>) Character::valueOf).applyAsInt('a'));
      results.add(((ToLongFunction<String>) Integer::valueOf).applyAsLong("12"));
      results.add(((IntToLongFunction) Long::reverse).applyAsLong(1));
      results.add(((BiFunction<Long, Integer, Long>) Long::rotateLeft).apply(1L, 2));
      results.add(((Function<String, StringBuilder>) StringBuilder::new).apply("new").toString());
      results.add(((IntFunction<String[]>) String[]::new).apply(3).length);
      results.add(((Function<List<?>, Integer>) List::size).apply(results));
      results.add(((Greeter) () -> "you").greeting().get());
      List<Object> records =
          List.of(
              new Empty(),
              new Empty(),
              new Mixed(1, 1L << 40, Double.NaN, true, null),
              new Mixed(1, 1L << 40, Double.NaN, true, null),
              new Mixed(1, 1L << 40, Double.NaN, true, "other"),
              new Mixed(2, 1L << 40, 0.0, false, "other"),
              new Mixed(2, 1L << 40, -0.0, false, "other"));
      for (Object one : records) {
        results.add(one + " " + one.hashCode() + " " + records.indexOf(one));
      }
      return results;
    }
  }

  @Test
  void prelinkedCodeGivesWhatTheCompilersCodeGave(@TempDir Path folder) throws Exception {
    Path plain = Files.createDirectories(folder.resolve("plain/ladle/architecture"));
    Path compiled = Path.of(TESTS.getResource("ladle/architecture").toURI());
    for (Path file : filesIn(compiled, "PrelinkingTest")) {
      Files.copy(file, plain.resolve(file.getFileName()));
    }
    Path linked = folder.resolve("linked");
    try (URLClassLoader engine = loaderOf(Site.CHECKOUT.resolve("target/classes"), TESTS)) {
      engine
          .loadClass("ladle.prelink.Prelinker")
          .getMethod("main", String[].class)
          .invoke(null, (Object) new String[] {folder + "/plain", linked.toString()});
    }

    try (URLClassLoader loader = loaderOf(linked, ClassLoader.getPlatformClassLoader())) {
      Object sample = loader.loadClass(Sample.class.getName()).getConstructor().newInstance();
      assertThat(((Supplier<?>) sample).get()).isEqualTo(new Sample().get());
    }
    assertThat(Files.readString(linked.resolve(fileOf(Sample.class)), ISO_8859_1))
        .doesNotContain("LambdaMetafactory");
  }

  /** The launcher turns verification off. */
  @Test
  void theJvmVerifiesEveryClassThatShips() throws Exception {
    Path shipped = Site.CHECKOUT.resolve("target/prelinked");
    List<Path> files = filesIn(shipped, "");
    assertThat(files).hasSizeGreaterThan(1000);
    for (Path file : files) {
      String name = shipped.relativize(file).toString().replace(".class", "").replace('/', '.');
      // Listing its methods links a class.
      assertThat(TESTS.loadClass(name).getDeclaredMethods()).isNotNull();
    }
  }

  @Test
  void theJarHoldsThePrelinkedClasses() throws IOException {
    try (ZipFile jar = new ZipFile(Site.CHECKOUT.resolve("target/ladle.jar").toFile())) {
      assertThat(jar.stream().map(ZipEntry::getName))
          .anyMatch(name -> name.startsWith("ladle/cli/Main$$"))
          .noneMatch(name -> name.startsWith("ladle/prelink/"));
    }
  }

  private static String fileOf(Class<?> type) {
    return type.getName().replace('.', '/') + ".class";
  }

  private static List<Path> filesIn(Path folder, String start) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files
          .filter(file -> file.getFileName().toString().matches(start + ".*\\.class"))
          .toList();
    }
  }

  private static URLClassLoader loaderOf(Path folder, ClassLoader parent) throws IOException {
    return new URLClassLoader(new URL[] {folder.toUri().toURL()}, parent);
  }
}
