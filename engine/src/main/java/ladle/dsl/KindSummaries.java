package ladle.dsl;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import ladle.catalog.KindSummary;
import ladle.dsl.language.Node;
import ladle.dsl.language.Script;
import ladle.model.RecipeFiles;
import org.jspecify.annotations.Nullable;

/** Reads a kind's or a toolchain's summary from the literal arguments of its words. */
final class KindSummaries {
  private KindSummaries() {}

  static KindSummary of(String name, Script script) {
    List<String> parents = new ArrayList<>();
    List<String> versions = new ArrayList<>();
    List<KindSummary.Parameter> parameters = new ArrayList<>();
    String description = "";
    int revision = 1;
    for (Node.Invocation call : script.wordCalls()) {
      String first =
          call.arguments().stream()
              .filter(Node.Constant.class::isInstance)
              .map(Node::wordOf)
              .findFirst()
              .orElse("");
      switch (call.method().name()) {
        case "kind", "toolchain" -> {
          addParts(call, name, parameters, "mpi", "blas", "fft");
          parents.addAll(literals(named(call, "extend")));
          versions.addAll(literals(named(call, "versions")));
          revision =
              named(call, "revision") instanceof Node.Constant given
                      && given.value() instanceof Integer number
                  ? number
                  : 1;
        }
        case "compilers" -> {
          if (RecipeFiles.isToolchain(script.file().toString())) {
            addParts(call, name, parameters, "c", "cxx", "fortran");
          }
        }
        case "compiler", "mpi", "blas", "fft", "useMpi", "useBlas" -> {
          if (!first.isEmpty()) {
            String part = call.method().name().replace("use", "").toLowerCase(Locale.ROOT);
            parameters.add(new KindSummary.Parameter(part, first, "", name));
          }
        }
        case "about" -> description = first;
        case "param" -> {
          Node help = named(call, "help");
          Node usual = named(call, "default");
          if (!first.isEmpty() && (help != null || usual != null)) {
            parameters.add(
                new KindSummary.Parameter(
                    first,
                    String.join(",", literals(usual)),
                    String.join("", literals(help)),
                    name));
          }
        }
        default -> {}
      }
    }
    return new KindSummary(
        name, script.file().toString(), description, parents, versions, revision, parameters);
  }

  private static void addParts(
      Node.Invocation call, String file, List<KindSummary.Parameter> parts, String... keys) {
    for (String key : keys) {
      if (named(call, key) != null) {
        parts.add(
            new KindSummary.Parameter(key, String.join("", literals(named(call, key))), "", file));
      }
    }
  }

  private static @Nullable Node named(Node.Invocation call, String key) {
    for (Node argument : call.arguments()) {
      for (Node.Entry entry :
          argument instanceof Node.MapOf map ? map.entries() : List.<Node.Entry>of()) {
        if (Node.wordOf(entry.key()).equals(key)) {
          return entry.value();
        }
      }
    }
    return null;
  }

  private static List<String> literals(@Nullable Node node) {
    if (node instanceof Node.ListOf list) {
      return list.items().stream()
          .filter(Node.Constant.class::isInstance)
          .map(Node::wordOf)
          .toList();
    }
    return node instanceof Node.Constant constant && constant.value() != null
        ? List.of(Node.wordOf(node))
        : List.of();
  }
}
