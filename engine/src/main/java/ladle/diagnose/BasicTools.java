package ladle.diagnose;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import ladle.model.Action;
import ladle.model.Language;
import ladle.model.Recipe;
import ladle.model.Requirement;
import ladle.model.Step;
import ladle.model.Value;

/** The compilers and make, which recipes use without declaring them. */
final class BasicTools {
  static final Requirement.Os C = command("gcc", "gcc", "gcc", "cc", "clang");
  static final Requirement.Os CXX = command("g++", "gcc-c++", "g++", "c++", "clang++");
  static final Requirement.Os FORTRAN = command("gfortran", "gcc-gfortran", "gfortran", "flang");
  static final Requirement.Os MAKE = command("make", "make", "make");

  static final Requirement.Os LMOD = command("lmod", "Lmod", "lmod");

  private BasicTools() {}

  /** Those that the recipe's steps use, and that are not in their usual place. */
  static List<Requirement> inDoubtFor(Recipe recipe) {
    List<Requirement> doubtful = new ArrayList<>();
    List<Requirement.Os> tools =
        recipe.usesHostCompilers() ? List.of(C, CXX, FORTRAN, MAKE) : List.of(MAKE);
    for (Requirement.Os tool : tools) {
      if (!new File("/usr/bin", tool.anyOf().get(0)).exists() && uses(recipe, tool)) {
        doubtful.add(tool);
      }
    }
    return doubtful;
  }

  private static boolean uses(Recipe recipe, Requirement.Os tool) {
    if (recipe.dependencies().stream().anyMatch(each -> tool.anyOf().contains(each.name()))) {
      return false;
    }
    for (Step step : recipe.steps()) {
      for (Action action :
          step.actions().stream().flatMap(each -> each.withInner().stream()).toList()) {
        if (action instanceof Action.Run run
            && !run.argv().isEmpty()
            && runs(run.argv().get(0), tool)) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean runs(Value program, Requirement.Os tool) {
    if (program instanceof Value.CompilerPath compiler) {
      return tool.equals(compilerOf(compiler.language()));
    }
    if (program instanceof Value.Concat concat) {
      return runs(concat.parts().get(concat.parts().size() - 1), tool);
    }
    if (!(program instanceof Value.Text text)) {
      return false;
    }
    boolean configures =
        text.text().endsWith("/configure") || List.of("cmake", "meson").contains(text.text());
    return configures ? tool.equals(C) : tool.anyOf().get(0).equals(text.text());
  }

  private static Requirement.Os compilerOf(Language language) {
    return switch (language) {
      case C -> C;
      case CXX -> CXX;
      case FORTRAN -> FORTRAN;
    };
  }

  private static Requirement.Os command(String deb, String rpm, String... names) {
    return new Requirement.Os(Requirement.Kind.COMMAND, List.of(names), deb, rpm);
  }
}
