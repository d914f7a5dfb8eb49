package ladle.dsl;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import ladle.catalog.Reading;
import ladle.catalog.RecipeIndex;
import ladle.model.Action;
import ladle.model.Bindings;
import ladle.model.Failure;
import ladle.model.Platform;
import ladle.model.Recipe;
import ladle.model.RecipeRequest;
import ladle.model.Value;

/** Evaluates recipe text in a folder, and shows the result as a dry run would. */
public final class Desk {
  public static final Platform X86 = new Platform("x86_64", "generic", List.of(), List.of());
  static final String HEAD =
      "recipe 'toy', '1.2.3'\nsource 'https://example.org/toy-1.2.3.tar.gz'\n";

  private static final Bindings PLACEHOLDERS =
      new Bindings() {
        @Override
        public String lookUp(Value.Ref ref) {
          return "<"
              + ref.toString().replaceAll("\\[\\w+=", " ").replaceAll("[\\[\\]]| 0]", "")
              + ">";
        }

        @Override
        public List<String> glob(String pattern) {
          return List.of("glob(" + pattern + ")");
        }

        @Override
        public String realPath(String path) {
          return "real(" + path + ")";
        }

        @Override
        public String libDir(String root) {
          return root + "/lib";
        }
      };

  private final Path folder;

  public Desk(Path folder) {
    this.folder = folder;
  }

  Path write(String name, String text) {
    try {
      return Files.writeString(folder.resolve(name), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Recipe read(String text, RecipeRequest request) {
    Path file = write("toy.groovy", text);
    return new GroovyReader().read(new Reading(file, request, RecipeIndex.of(List.of(folder))));
  }

  /** A recipe whose first two lines name toy/1.2.3 and its source. */
  Recipe toy(String rest) {
    return toy(rest, Map.of());
  }

  Recipe toy(String rest, Map<String, String> options) {
    return read(HEAD + rest, new RecipeRequest(options, X86, null));
  }

  /** The message that a wrong recipe gets. */
  String refusal(String rest) {
    try {
      toy(rest);
    } catch (Failure failure) {
      assertThat(failure.kind()).isEqualTo(Failure.Kind.REQUEST);
      assertThat(failure.getMessage()).doesNotContain("org.codehaus", "groovy.lang", "Exception");
      return failure.getMessage().replace(folder + "/", "");
    }
    throw new AssertionError("it was accepted: " + rest);
  }

  public static String text(Value value) {
    return PLACEHOLDERS.text(value);
  }

  public static List<String> lines(List<? extends Action> actions) {
    return actions.stream().map(Desk::line).toList();
  }

  /** Each action of each step, as "STEP: ACTION". */
  public static List<String> lines(Recipe recipe) {
    return recipe.steps().stream()
        .flatMap(step -> lines(step.actions()).stream().map(line -> step.name() + ": " + line))
        .toList();
  }

  private static String line(Action action) {
    if (action instanceof Action.Run run) {
      String folder = run.directory() == null ? "" : " in " + text(run.directory());
      return String.join(" ", PLACEHOLDERS.words(run.argv())) + folder;
    } else if (action instanceof Action.Env env) {
      return (env.operation() + " " + env.name() + " " + text(env.value())).strip();
    }
    String detail = action instanceof Action.Chmod chmod ? " " + chmod.mode() : "";
    detail = action instanceof Action.Substitute edit && edit.regex() ? " regex" : detail;
    return action.getClass().getSimpleName()
        + detail
        + " "
        + String.join(" ", PLACEHOLDERS.words(action.values()));
  }
}
