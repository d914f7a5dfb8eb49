package ladle.authoring;

import static java.util.Objects.requireNonNull;
import static ladle.authoring.GroovyActions.INDENT;
import static ladle.authoring.GroovyValues.quote;
import static ladle.authoring.GroovyValues.statement;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ladle.catalog.Anatomy;
import ladle.catalog.Description.Part;
import ladle.catalog.Subject;
import ladle.catalog.Work;
import ladle.model.Action;
import ladle.model.Check;
import ladle.model.Source;
import ladle.model.Step;
import ladle.model.Value;

/** Writes a {@code build} line for each part. Parts that look alike share a method. */
final class GroovyBuilds {
  /** What a method takes of each part, beside its name and version. */
  private enum Varying {
    CHECKSUM,
    ADDRESS_AND_CHECKSUM
  }

  /** The arguments of {@code build} that a method holds, apart from the kind's parameters. */
  private record Shape(Subject.Role role, Varying varying, List<String> arguments) {}

  private final Anatomy file;
  private final Part main;
  private final List<Part> built;
  private final GroovyValues values;
  private final GroovySources sources;
  private final KindArguments arguments;

  GroovyBuilds(Anatomy file, GroovyValues values, GroovySources sources) {
    this.file = file;
    this.values = values;
    this.sources = sources;
    main = file.parts().get(0);
    arguments = new KindArguments(file, values);
    built = builtParts(file);
  }

  /** Those that get a line. */
  static List<Part> builtParts(Anatomy file) {
    boolean skipsExtensions = file.parts().get(0).skips("extensions");
    return file.parts().stream()
        .filter(part -> file.work().containsKey(part) && !part.isOnlyChecked())
        .filter(part -> part.role() != Subject.Role.EXTENSION || !skipsExtensions)
        .toList();
  }

  /** What their kinds make of them. */
  Stream<Work> work() {
    return built.stream().map(file.work()::get);
  }

  List<Part> extensions() {
    return built.stream().filter(part -> part.role() == Subject.Role.EXTENSION).toList();
  }

  /** The checks that come with those lines. */
  List<Check> checks() {
    List<Check> checks = new ArrayList<>();
    for (Part part : built) {
      if (main.isChecked() && part.isChecked()) {
        checks.addAll(arguments.checksOfKind(part));
      }
    }
    return checks;
  }

  String ofPackage() {
    List<String> all = new ArrayList<>(List.of(quote(main.kind())));
    if (built.contains(main) && !main.root().equals(usualRoot(main))) {
      all.add("from: " + values.of(main.root()));
    }
    all.addAll(arguments.of(main));
    String line = statement("", "build", all);
    return built.contains(main) ? line : GroovyValues.comment(line);
  }

  private static Value usualRoot(Part part) {
    return part.archives().isEmpty()
        ? part.templates().late("%(builddir)s")
        : new Value.SourceRoot(part.archives().get(0).source());
  }

  String innerParts() {
    List<Part> parts = file.parts().subList(1, file.parts().size());
    Map<Part, String> blocks = new HashMap<>();
    parts.forEach(part -> blocks.put(part, afterInstalling(part)));
    List<Part> regular =
        new ArrayList<>(
            parts.stream()
                .filter(part -> "".equals(blocks.get(part)) && fitsAMethod(part))
                .toList());
    StringBuilder text = new StringBuilder();
    Map<Part, String> calls = new HashMap<>();
    Map<Subject.Role, Integer> methods = new EnumMap<>(Subject.Role.class);
    for (Varying varying : Varying.values()) {
      Map<Shape, List<Part>> alike =
          regular.stream()
              .collect(
                  Collectors.groupingBy(
                      part -> shapeOf(part, varying), LinkedHashMap::new, Collectors.toList()));
      alike.values().removeIf(group -> group.size() < 3);
      alike.forEach(
          (shape, group) -> {
            int count = methods.merge(shape.role(), 1, Integer::sum);
            text.append(
                method(roleWord(shape.role()) + (count == 1 ? "" : count), shape, group, calls));
          });
      regular.removeIf(calls::containsKey);
    }
    for (Part part : parts) {
      text.append(
          calls.containsKey(part)
              ? calls.get(part)
              : writtenOut(part, requireNonNull(blocks.get(part))));
      text.append(sources.patches(part));
    }
    return text.toString();
  }

  private boolean fitsAMethod(Part part) {
    List<Source> own = sources.of(part);
    return built.contains(part)
        && !part.version().isEmpty()
        && own.size() == 1
        && !values.isReferredTo(own.get(0))
        && !GroovySources.checksums(own.get(0)).isEmpty();
  }

  private Shape shapeOf(Part part, Varying varying) {
    Map<String, String> words = new HashMap<>();
    words.put(part.name().toLowerCase(Locale.ROOT), "pkg.toLowerCase()");
    words.put(part.name().replace('-', '_'), "pkg.replace('-', '_')");
    words.put(part.name().replace("::", ""), "pkg.replace('::', '')");
    words.put(part.name(), "pkg");
    words.put(part.version(), "release");
    words.remove("");
    UnaryOperator<String> spell = text -> GroovyValues.withVariables(text, words);
    Source source = sources.of(part).get(0);
    List<String> addresses =
        varying == Varying.CHECKSUM ? sources.addresses(source, spell) : List.of("url");
    String call =
        sourceCall(sources.arguments(source, spell, addresses, "sha256"), INDENT + INDENT);
    return new Shape(part.role(), varying, opening(part, "\"${pkg}/${release}\"", List.of(call)));
  }

  /** Defines a method for the group, and notes each member's call of it. */
  private String method(String name, Shape shape, List<Part> group, Map<Part, String> calls) {
    List<String> common = new ArrayList<>(arguments.of(group.get(0)));
    group.forEach(part -> common.retainAll(arguments.of(part)));
    boolean takesMore = false;
    for (Part part : group) {
      Source source = sources.of(part).get(0);
      List<String> own = new ArrayList<>(List.of(quote(part.name()), quote(part.version())));
      if (shape.varying() == Varying.ADDRESS_AND_CHECKSUM) {
        own.add(GroovyValues.oneOrList(sources.addresses(source, GroovyValues::quote)));
      }
      own.add(GroovySources.checksums(source));
      List<String> more = arguments.of(part).stream().filter(it -> !common.contains(it)).toList();
      takesMore |= own.addAll(more);
      calls.put(
          part,
          shape.varying() == Varying.CHECKSUM && more.isEmpty()
              ? name + " " + String.join(", ", own) + "\n"
              : statement("", name, own));
    }
    List<String> all = new ArrayList<>(shape.arguments());
    all.addAll(common);
    all.addAll(takesMore ? List.of("more") : List.of());
    return "def "
        + name
        + (takesMore ? "(more = [:], pkg, release, " : "(pkg, release, ")
        + (shape.varying() == Varying.CHECKSUM ? "sha256) {\n" : "url, sha256) {\n")
        + statement(INDENT, "build", all)
        + "}\n\n";
  }

  private String writtenOut(Part part, String block) {
    List<Source> own = sources.of(part);
    if (part.isOnlyChecked()) {
      return "";
    }
    boolean inline = built.contains(part) && own.size() == 1 && !values.isReferredTo(own.get(0));
    List<String> handles = new ArrayList<>();
    for (Source source : own) {
      handles.add(
          inline
              ? sourceCall(
                  sources.arguments(
                      source,
                      GroovyValues::quote,
                      sources.addresses(source, GroovyValues::quote),
                      GroovySources.checksums(source)),
                  INDENT)
              : quote(sources.nameOf(source.name())));
    }
    List<String> all =
        opening(
            part,
            quote(part.name() + (part.version().isEmpty() ? "" : "/" + part.version())),
            handles);
    all.addAll(arguments.of(part));
    String line = statement("", "build", all);
    if (!block.isEmpty()) {
      line = "build(" + line.substring("build ".length()).stripTrailing() + ") {\n" + block + "}\n";
    }
    return (inline ? "" : sources.statements(part))
        + (built.contains(part) ? line : GroovyValues.comment(line));
  }

  /** The kind, what it builds, and from what. */
  private List<String> opening(Part part, String identity, List<String> handles) {
    List<String> all =
        new ArrayList<>(List.of(quote(part.kind()), roleWord(part.role()) + ": " + identity));
    boolean usual = part.root().equals(usualRoot(part));
    if (!handles.isEmpty()) {
      all.add(
          (usual && handles.size() == 1 ? "from: " : "sources: ")
              + GroovyValues.oneOrList(handles));
    }
    if (!usual) {
      all.add("from: " + values.of(part.root()));
    }
    return all;
  }

  private static String sourceCall(List<String> arguments, String indent) {
    String folded = statement(indent, "from: source", arguments).strip();
    return "source(" + folded.substring("from: source ".length()) + ")";
  }

  private static String roleWord(Subject.Role role) {
    return role.name().toLowerCase(Locale.ROOT);
  }

  /** An extension's own post-install commands follow its last step. */
  private String afterInstalling(Part part) {
    List<Action> finish =
        part.role() == Subject.Role.EXTENSION ? part.afterInstalling() : List.of();
    if (finish.isEmpty()) {
      return "";
    }
    Work work = file.work().get(part);
    List<Step> steps =
        work == null
            ? List.of()
            : work.recipe().steps().stream().filter(step -> !part.skips(step.name())).toList();
    Step last =
        steps.isEmpty()
            ? new Step("install", part.start(), List.of(), true)
            : steps.get(steps.size() - 1);
    String place = part.start().equals(last.directory()) ? "" : ", in: " + values.of(part.start());
    return new GroovyActions(values)
        .block(INDENT, "after(" + quote(last.name()) + place + ")", finish);
  }
}
