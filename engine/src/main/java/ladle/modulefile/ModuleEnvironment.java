package ladle.modulefile;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import ladle.model.Action;
import ladle.model.Bindings;
import ladle.model.EnvChange;
import ladle.model.Failure;
import ladle.model.Handover;
import ladle.model.Internal;
import ladle.model.Names;
import ladle.model.Recipe;
import ladle.model.Value;

/** Works out what loading an installation's module does to the environment. */
public final class ModuleEnvironment {

  private static final List<String> DESKTOP_DATA =
      List.of("applications", "gir-1.0", "glib-2.0", "icons", "mime");

  private final Path prefix;
  private final List<EnvChange> changes = new ArrayList<>();

  private ModuleEnvironment(Path prefix) {
    this.prefix = prefix;
  }

  /** Search paths for what is really in {@code prefix}, EasyBuild's variables, the recipe's own. */
  public static List<EnvChange> of(Recipe recipe, Path prefix, Bindings bindings) {
    ModuleEnvironment environment = new ModuleEnvironment(prefix);
    if (recipe.moduleSpec().searchPaths()) {
      environment.addSearchPaths();
      if (recipe.followsEasyBuild()) {
        environment.addJavaArchives();
        environment.addPythonPrefix();
      }
    }
    return environment.withOwn(recipe, bindings);
  }

  /** The same before the build, with the usual folders for a prefix that is not there yet. */
  @Internal
  public static List<EnvChange> expected(Recipe recipe, Path prefix, Bindings bindings) {
    if (Files.isDirectory(prefix)
        || recipe.steps().isEmpty()
        || !recipe.moduleSpec().searchPaths()) {
      return of(recipe, prefix, bindings);
    }
    ModuleEnvironment environment = new ModuleEnvironment(prefix);
    environment.addUsualSearchPaths();
    return environment.withOwn(recipe, bindings);
  }

  private List<EnvChange> withOwn(Recipe recipe, Bindings bindings) {
    changes.add(EnvChange.set(rootVariable(recipe.name()), prefix.toString()));
    changes.add(EnvChange.set("EBVERSION" + Names.asVariable(recipe.name()), recipe.version()));
    if (recipe.origins().handover() != null) {
      addEasyBuilds(bindings);
    }
    for (Action.Env own : recipe.moduleSpec().environment()) {
      if (addsNothing(own, bindings)) {
        continue;
      }
      EnvChange change = own.bind(bindings);
      changes.remove(change);
      changes.add(change);
    }
    return List.copyOf(changes);
  }

  private void addEasyBuilds(Bindings bindings) {
    String text;
    try {
      text = bindings.lookUp(new Value.Captured(Handover.MODULE));
    } catch (Failure adoptedOrNotBuiltYet) {
      return;
    }
    for (EnvChange change : EasyBuildModule.changesIn(text, prefix)) {
      changes.remove(change);
      changes.add(change);
    }
  }

  /** Whether it would extend a path by the matches of a pattern that has none. */
  private static boolean addsNothing(Action.Env change, Bindings bindings) {
    if (change.operation() == EnvChange.Operation.SET
        || !(change.value() instanceof Value.Join join
            && join.parts().size() == 1
            && join.parts().get(0) instanceof Value.Glob glob)) {
      return false;
    }
    String pattern = bindings.text(glob.pattern());
    try {
      return bindings.glob(pattern).isEmpty();
    } catch (Failure noMatch) {
      return true;
    }
  }

  /** The variable in which EasyBuild looks for a package's prefix, as EBROOTUTILMINLINUX. */
  public static String rootVariable(String name) {
    return "EBROOT" + Names.asVariable(name);
  }

  private void addSearchPaths() {
    addIfFilled("PATH", "sbin", "bin");
    addIfFilled("CPATH", "include");
    addIfFilled("MANPATH", "man", "share/man");
    addIfFilled("ACLOCAL_PATH", "share/aclocal");
    addIfFilled("PKG_CONFIG_PATH", "share/pkgconfig");
    // Where one is a link to the other, lib is enough.
    if (!isSameFolder(prefix.resolve("lib"), prefix.resolve("lib64"))) {
      addLibraryFolder("lib64");
    }
    addLibraryFolder("lib");
    // Setting XDG_DATA_DIRS hides its default, /usr/share, so only desktop data is worth it.
    if (DESKTOP_DATA.stream()
        .anyMatch(name -> Files.isDirectory(prefix.resolve("share/" + name)))) {
      add("XDG_DATA_DIRS", prefix.resolve("share"));
    }
    if (!changes.isEmpty()
        || !Folders.names(prefix.resolve("share")).isEmpty()
        || Stream.of("lib/cmake", "lib64/cmake")
            .map(prefix::resolve)
            .anyMatch(Files::isDirectory)) {
      add("CMAKE_PREFIX_PATH", prefix);
    }
    addInterpretersFolders();
  }

  private void addLibraryFolder(String name) {
    Path folder = prefix.resolve(name);
    List<String> entries = Folders.names(folder);
    boolean shared =
        entries.stream().anyMatch(entry -> entry.endsWith(".so") || entry.contains(".so."));
    if (shared) {
      add("LD_LIBRARY_PATH", folder);
    }
    if (shared || entries.stream().anyMatch(entry -> entry.endsWith(".a"))) {
      add("LIBRARY_PATH", folder);
    }
    addIfFilled("PKG_CONFIG_PATH", name + "/pkgconfig");
    addIfFilled("GI_TYPELIB_PATH", name + "/girepository-1.0");
    InterpreterFolders.python(folder).forEach(packages -> add("PYTHONPATH", packages));
  }

  /** Unless told otherwise, Debian's Python puts all below local. */
  private void addInterpretersFolders() {
    for (Path packages : InterpreterFolders.python(prefix.resolve("local/lib"))) {
      add("PYTHONPATH", packages);
      addIfFilled("PATH", "local/bin");
    }
    InterpreterFolders.perl(prefix).forEach(modules -> add("PERL5LIB", modules));
  }

  private void addJavaArchives() {
    Folders.names(prefix).stream()
        .filter(name -> name.endsWith(".jar"))
        .forEach(name -> add("CLASSPATH", prefix.resolve(name)));
  }

  /** PYTHONPATH does not read .pth files. EasyBuild's Python does, for the prefixes listed here. */
  private void addPythonPrefix() {
    if (InterpreterFolders.python(prefix.resolve("lib")).stream()
        .flatMap(packages -> Folders.names(packages).stream())
        .anyMatch(name -> name.endsWith(".pth"))) {
      add("EBPYTHONPREFIXES", prefix);
    }
  }

  private void addUsualSearchPaths() {
    add("PATH", prefix.resolve("bin"));
    add("CPATH", prefix.resolve("include"));
    add("LD_LIBRARY_PATH", prefix.resolve("lib"));
    add("LIBRARY_PATH", prefix.resolve("lib"));
    add("CMAKE_PREFIX_PATH", prefix);
  }

  private void addIfFilled(String variable, String... folders) {
    for (String name : folders) {
      if (!Folders.names(prefix.resolve(name)).isEmpty()) {
        add(variable, prefix.resolve(name));
      }
    }
  }

  private void add(String variable, Path folder) {
    changes.add(EnvChange.prependPath(variable, folder.toString()));
  }

  private static boolean isSameFolder(Path one, Path other) {
    try {
      return Files.isSameFile(one, other);
    } catch (IOException e) {
      return false;
    }
  }
}
