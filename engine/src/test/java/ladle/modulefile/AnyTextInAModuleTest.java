package ladle.modulefile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ladle.model.About;
import ladle.model.EnvChange;
import ladle.model.ShellWords;
import ladle.testing.ModuleSystem;
import ladle.testing.Result;
import ladle.testing.Site;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class AnyTextInAModuleTest {
  private static final int MODULES = 12;
  private static final List<String> PIECES =
      List.of(
          "]]",
          "]=]",
          "]==]",
          "]===]",
          "[[",
          "$x",
          "${HOME}",
          "$(touch ran)",
          "`touch ran`",
          "\ntouch ran\n",
          "[exec touch ran]",
          "\"",
          "'",
          "\\",
          "\\n",
          "{",
          "}",
          ";",
          "#",
          "--",
          "%s",
          "%1",
          "*",
          "~",
          "!",
          "&",
          "|",
          "<",
          " ",
          "  ",
          "\t",
          "\n",
          "\r",
          "\u001a",
          "\u0001",
          "é",
          "日本",
          "😀",
          "//",
          "/./",
          "-d",
          "0x10",
          "a",
          "7");

  @TempDir Path root;
  private final Random random = new Random(20_250_101);

  private String anyText() {
    return random
        .ints(1 + random.nextInt(8), 0, PIECES.size())
        .mapToObj(PIECES::get)
        .collect(Collectors.joining());
  }

  private String anyLine() {
    return "x" + anyText().replace("\n", "") + "y";
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "LMOD_READING_TCL")
  void valuesComeBackTheSameAndUnloadingRestoresTheEnvironment(ModuleSystem system) {
    Shelf shelf = new Shelf(root, system, false);
    Map<String, String> expected = new TreeMap<>();
    StringBuilder script = new StringBuilder();
    StringBuilder names = new StringBuilder();
    for (int i = 0; i < MODULES; i++) {
      String id = String.valueOf(i);
      String users = anyLine();
      script.append(
          "export FRONT"
              + id
              + "="
              + ShellWords.quote(users)
              + " BACK"
              + id
              + "="
              + ShellWords.quote(users)
              + "\n");
      names.append(" m" + id + "/1");
      shelf.add(
          "m" + id + "/1",
          module -> {
            for (int k = 0; k < 10; k++) {
              module.sets("VALUE" + id + "_" + k, anyText());
            }
            module.environment.forEach(change -> expected.put(change.name(), change.value()));
            String flag = anyLine();
            String folder = "/" + anyLine().replace("/", "");
            module.environment.add(
                new EnvChange(EnvChange.Operation.PREPEND, "FRONT" + id, flag, " "));
            module.environment.add(
                new EnvChange(EnvChange.Operation.APPEND, "BACK" + id, flag, ";;"));
            module.environment.add(EnvChange.prependPath("FOLDERS" + id, folder));
            expected.putAll(
                Map.of(
                    "FRONT" + id,
                    flag + " " + users,
                    "BACK" + id,
                    users + ";;" + flag,
                    "FOLDERS" + id,
                    folder));
            module.family = anyText() + id;
            module.extensions.add(anyText());
          });
    }

    shelf
        .shell(
            script
                + "env -0 >before; module load"
                + names
                + "; env -0 >during; module unload"
                + names
                + "; env -0 >after")
        .succeeds();

    assertThat(variablesIn("during")).containsAllEntriesOf(expected);
    assertThat(variablesIn("after")).isEqualTo(variablesIn("before"));
    assertThat(root.resolve("ran")).doesNotExist();
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "LMOD_READING_TCL")
  void descriptionsMessagesAndAliasesComeBackTheSame(ModuleSystem system) {
    Shelf shelf = new Shelf(root, system, false);
    List<String> texts = Stream.generate(() -> "x" + anyText() + "y").limit(MODULES).toList();
    StringBuilder names = new StringBuilder();
    for (int i = 0; i < MODULES; i++) {
      String text = texts.get(i);
      String alias = "alias" + i;
      names.append(" m" + i + "/1");
      shelf.add(
          "m" + i + "/1",
          module -> {
            module.recipe.about = new About(text, text, text);
            module.message = text;
            module.aliases.put(alias, text);
          });
    }

    Result loaded =
        shelf.shell("module load" + names + "; printf '%s\\0' \"${BASH_ALIASES[@]}\"").succeeds();

    assertThat(loaded.out().split("\0")).containsExactlyInAnyOrderElementsOf(texts);
    assertThat(loaded.err()).contains(texts);
    assertThat(shelf.shell("module help" + names).succeeds().err()).contains(texts);
    assertThat(shelf.shell("module whatis" + names).succeeds().err())
        .contains(texts.stream().map(text -> text.lines().findFirst().orElseThrow()).toList());
    assertThat(root.resolve("ran")).doesNotExist();
  }

  @Test
  void lmodLoadsTclModulesWhateverTheyHoldAndRunsNoneOfIt() {
    Shelf shelf = new Shelf(root, ModuleSystem.LMOD_READING_TCL, false);
    // Lmod's own translation of Tcl garbles carriage returns and all that is not ASCII.
    String text =
        String.join("", PIECES).replaceAll("[\\r\\P{ASCII}]", "")
            + "]===]) os.execute('touch ran') --";
    String line = "/" + text.replaceAll("[\n/]", "");
    shelf.add(
        "m/1",
        module -> {
          module.recipe.about = new About(text, "", "");
          module.message = text;
          module.sets("VALUE", text).environment.add(EnvChange.prependPath("FOLDERS", line));
          module.environment.add(
              new EnvChange(EnvChange.Operation.PREPEND, "FLAGS", "--say=\"a\\b\"", " "));
        });

    shelf
        .shell(
            "module help m/1; module whatis m/1; module load m/1; env -0 >during; module unload m/1")
        .succeeds();

    assertThat(variablesIn("during"))
        .containsEntry("VALUE", text)
        .containsEntry("FOLDERS", line)
        .containsEntry("FLAGS", "--say=\"a\\b\"");
    assertThat(root.resolve("ran")).doesNotExist();
  }

  @Test
  void whatNoShellCouldTakeIsRefused() {
    Shelf shelf = new Shelf(root, ModuleSystem.LMOD, false);
    assertThatThrownBy(() -> shelf.add("m/1", module -> module.sets("A;B", "x")))
        .hasMessageContaining("'A;B' cannot be the name of a variable");
    assertThatThrownBy(() -> shelf.add("m/1", module -> module.aliases.put("a b", "x")))
        .hasMessageContaining("'a b' cannot be the name of an alias");
    assertThatThrownBy(() -> shelf.add("m/1", module -> module.sets("A", "\0")))
        .hasMessageContaining("NUL");
    assertThatThrownBy(
            () ->
                shelf.add(
                    "m/1", module -> module.environment.add(EnvChange.prependPath("A", "/a\nb"))))
        .hasMessageContaining("line break");
  }

  /** Less what the tools keep for themselves. */
  private Map<String, String> variablesIn(String file) {
    return Stream.of(Site.read(root.resolve(file)).split("\0"))
        .map(entry -> entry.split("=", 2))
        .filter(entry -> !entry[0].matches("_.*|LMOD_.*|LOADEDMODULES"))
        .collect(Collectors.toMap(entry -> entry[0], entry -> entry[1]));
  }
}
