package ladle.catalog;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import ladle.model.Dependency;
import ladle.model.Internal;
import ladle.model.Location;
import ladle.model.Toolchain;
import org.jspecify.annotations.Nullable;

/** One rule of a site's policy, for one of the packages that it names. */
@Internal
public sealed interface Rule {
  Head head();

  /**
   * Where it stands and what it reaches. With {@code within}, only what those packages need or
   * hold.
   */
  record Head(
      Path file,
      int line,
      Supplier<Location> location,
      Selector target,
      List<Selector> within,
      List<Selector> toolchains) {
    boolean suits(Toolchain toolchain) {
      return anyMatches(toolchains, toolchain.name(), toolchain.version(), toolchain.version());
    }

    public boolean reachesInto(String holder, String version, String label) {
      return anyMatches(within, holder, version, label);
    }

    private static boolean anyMatches(
        List<Selector> selectors, String name, String version, String label) {
      for (Selector each : selectors) {
        if (each.matches(name, version, label)) {
          return true;
        }
      }
      return selectors.isEmpty();
    }

    @Override
    public String toString() {
      return file + ":" + line;
    }
  }

  /** {@code code} is for the reader that made the rule. */
  record Amend(Head head, Object code) implements Rule {}

  /**
   * Gives an option or a parameter a value.
   *
   * @param value plain data, unless {@code edit} makes it from the old one
   * @param optional a package that lacks the option is left alone
   */
  record Choose(
      Head head,
      String name,
      @Nullable Object value,
      @Nullable UnaryOperator<@Nullable Object> edit,
      boolean optional)
      implements Rule {
    public @Nullable Object applyTo(@Nullable Object old) {
      if (edit == null) {
        return value;
      } else if (old instanceof List<?> passes && GeneralParameters.REPEATED.contains(name)) {
        return passes.stream().map(edit).toList();
      }
      return edit.apply(old);
    }
  }

  /** A rule about a dependency. */
  sealed interface OnNeed extends Rule {}

  record UseSystem(Head head, String root) implements OnNeed {}

  record Swap(Head head, Dependency with) implements OnNeed {
    /** It takes the role of what it replaces, and the options of another version. */
    public Dependency replacing(Dependency old) {
      if (with instanceof Dependency.External site) {
        return new Dependency.External(site.name(), site.module(), site.rootFrom(), old.role());
      }
      Dependency.OnRecipe wanted = (Dependency.OnRecipe) with;
      Map<String, String> options =
          old instanceof Dependency.OnRecipe same && same.name().equalsIgnoreCase(wanted.name())
              ? same.options()
              : Map.of();
      return new Dependency.OnRecipe(wanted.name(), wanted.version(), old.role(), options);
    }
  }

  record Drop(Head head) implements OnNeed {}

  record Forbid(Head head, String because) implements Rule {
    public String verdict() {
      return "is forbidden by " + head + (because.isEmpty() ? "" : ": " + because);
    }
  }

  record Restrict(Head head, String group) implements Rule {}
}
