package ladle.authoring;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import ladle.model.Source;
import ladle.model.Value;
import org.jspecify.annotations.Nullable;

/**
 * Spells the model's values as a recipe's author would, and notes the variables that this needs.
 */
final class GroovyValues {
  private static final int WIDTH = 100;
  private static final Set<String> TAKEN =
      Set.of(
          """
      args as assert boolean break byte case catch cc char check class cmake conda const copy cxx \
      def default define dep do double else enum env external fc file files final float for git \
      github glob gnu if import in include int interface it jobs join long make meson module name \
      native new null option package patch pip platform prefix pypi run scratch script short source \
      static step super unpack build shell kind param part deps each when unless stage template fill given quote under unique exists loads matches command extension component pkg release switch test this toolchain trait try var version void while with write"""
              .split(" "));

  private final String version;
  private final Set<String> captures = new HashSet<>();
  private final Map<String, String> variables = new HashMap<>();

  GroovyValues(String version) {
    this.version = version;
  }

  /** "def NAME = " if a value has referred to this source or dependency, else nothing. */
  String declaration(String kind, String name) {
    String variable = variables.get(kind + " " + name);
    return variable == null ? "" : "def " + variable + " = ";
  }

  boolean isCaptured(String name) {
    return captures.contains(name);
  }

  boolean isReferredTo(Source source) {
    return variables.containsKey("source " + source.name());
  }

  private String variable(String kind, String name) {
    String known = variables.get(kind + " " + name);
    if (known != null) {
      return known;
    }
    String stem =
        name.toLowerCase(Locale.ROOT)
            .replace("+", "p")
            .replaceAll("[^a-z0-9]", "")
            .replaceFirst("^(?=\\d|$)", "the");
    stem += kind.equals("source") ? "Source" : TAKEN.contains(stem) ? "Package" : "";
    String variable = stem;
    for (int count = 2; variables.containsValue(variable); count++) {
      variable = stem + count;
    }
    variables.put(kind + " " + name, variable);
    return variable;
  }

  List<String> all(List<Value> values) {
    return values.stream().map(this::of).toList();
  }

  String of(Value value) {
    if (value instanceof Value.Text text) {
      return quote(text.text());
    } else if (value instanceof Value.Concat concat) {
      return concatenation(concat.parts());
    } else if (value instanceof Value.Glob glob) {
      return "glob(" + of(glob.pattern()) + ")";
    } else if (value instanceof Value.Join join) {
      return "join(" + quote(join.separator()) + ", " + String.join(", ", all(join.parts())) + ")";
    } else if (value instanceof Value.Quoted quoted) {
      return "quote(" + of(quoted.text()) + ")";
    } else if (value instanceof Value.SourceRoot root) {
      return variable("source", root.source());
    } else if (value instanceof Value.SourceFile file) {
      return variable("source", file.source()) + ".file";
    } else if (value instanceof Value.DependencyRoot root) {
      return variable("dep", root.name()) + ".root";
    } else if (value instanceof Value.RecipeFile file) {
      return "file(" + quote(file.name()) + ")";
    } else if (value instanceof Value.Captured captured) {
      captures.add(captured.name());
      return "captured(" + quote(captured.name()) + ")";
    } else if (value instanceof Value.Variable variable) {
      return "variable(" + quote(variable.name()) + ")";
    } else if (value instanceof Value.Prefix) {
      return "prefix";
    } else if (value instanceof Value.BuildDir) {
      return "buildDir";
    } else if (value instanceof Value.Scratch) {
      return "scratch";
    } else if (value instanceof Value.Jobs) {
      return "jobs";
    }
    throw new IllegalArgumentException("no easyconfig gives " + value);
  }

  private String concatenation(List<Value> parts) {
    if (parts.size() == 2
        && parts.get(1) instanceof Value.Text rest
        && rest.text().matches("/[\\w*][^\\s]*")) {
      return of(parts.get(0)) + " / " + quote(rest.text().substring(1));
    }
    StringBuilder body = new StringBuilder();
    for (Value part : parts) {
      body.append(
          part instanceof Value.Text text ? escape(text.text(), "\"$") : "${" + of(part) + "}");
    }
    return enclose(body.toString(), "\"");
  }

  /** Text in which the version, where it stands by itself, follows the recipe's. */
  String withVersion(String text) {
    return withVariables(text, version.length() < 3 ? Map.of() : Map.of(version, "version"));
  }

  /** Text in which each of the given words, where it stands by itself, is an expression. */
  static String withVariables(String text, Map<String, String> expressions) {
    if (expressions.containsKey(text)) {
      return expressions.get(text);
    }
    StringBuilder body = new StringBuilder();
    int done = 0;
    String words =
        expressions.keySet().stream()
            .sorted(Comparator.comparing(String::length).reversed())
            .map(
                word ->
                    Character.isDigit(word.charAt(0))
                        ? "(?<![\\d.])" + Pattern.quote(word) + "(?!\\.?\\d)"
                        : "(?<![^/:])" + Pattern.quote(word) + "(?![^/_-])")
            .collect(Collectors.joining("|"));
    for (Matcher word = Pattern.compile(words).matcher(text);
        !words.isEmpty() && word.find();
        done = word.end()) {
      body.append(escape(text.substring(done, word.start()), "\"$"));
      body.append("${").append(expressions.get(word.group())).append('}');
    }
    return done == 0 ? quote(text) : enclose(body + escape(text.substring(done), "\"$"), "\"");
  }

  /** A parameter's value, after {@code text} has had its way with each string. */
  static String data(@Nullable Object data, UnaryOperator<String> text, String indent) {
    String inner = indent + GroovyActions.INDENT;
    List<String> items = new ArrayList<>();
    if (data instanceof Collection<?> list) {
      list.forEach(item -> items.add(data(item, text, inner)));
    } else if (data instanceof Map<?, ?> map) {
      map.forEach((name, item) -> items.add(key(name.toString()) + ": " + data(item, text, inner)));
    } else {
      return data instanceof String plain
          ? wrapped(text.apply(plain), inner)
          : String.valueOf(data);
    }
    String line =
        "[" + (data instanceof Map && items.isEmpty() ? ":" : String.join(", ", items)) + "]";
    return inner.length() + line.length() <= WIDTH - 10 && !line.contains("\n")
        ? line
        : items.stream()
            .map(item -> inner + item + ",\n")
            .collect(Collectors.joining("", "[\n", indent + "]"));
  }

  /** Long text goes on after a space, in another piece. */
  static String wrapped(String text, String indent) {
    if (text.contains("\n")) {
      return quote(text);
    }
    List<String> pieces = new ArrayList<>();
    StringBuilder piece = new StringBuilder();
    for (String word : text.split("(?<= )(?! )", -1)) {
      if (piece.length() + word.length() > WIDTH - 12 && piece.length() > WIDTH / 4) {
        pieces.add(quote(piece.toString()));
        piece.setLength(0);
      }
      piece.append(word);
    }
    pieces.add(quote(piece.toString()));
    return String.join(" +\n" + indent, pieces);
  }

  static String oneOrList(List<String> spelt) {
    return spelt.size() == 1 ? spelt.get(0) : "[" + String.join(", ", spelt) + "]";
  }

  static String comment(String text) {
    return text.lines()
        .map(line -> ("// " + line.replace("\\u", "\\ u")).stripTrailing() + "\n")
        .collect(Collectors.joining());
  }

  static String quote(String text) {
    boolean apostrophesOnly = text.contains("'") && !text.contains("\"") && !text.contains("$");
    return apostrophesOnly ? enclose(escape(text, ""), "\"") : enclose(escape(text, "'"), "'");
  }

  /** A map's key, which needs no quotes if it is a plain name. */
  static String key(String name) {
    return name.matches("[A-Za-z_]\\w*") ? name : quote(name);
  }

  private static String escape(String text, String special) {
    StringBuilder escaped = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '\\' || special.indexOf(c) >= 0) {
        escaped.append('\\').append(c);
      } else if (c < ' ' && c != '\n') {
        escaped.append(c == '\t' ? "\\t" : String.format("\\%03o", (int) c));
      } else {
        escaped.append(c);
      }
    }
    return escaped.toString();
  }

  /** A long command line goes on after each {@code &&}; an escaped line end adds nothing to it. */
  private static String enclose(String body, String mark) {
    String folded = body.length() > WIDTH ? body.replaceAll("&& (?=\\S)", "&& \\\\\n") : body;
    String marks = folded.contains("\n") ? mark.repeat(3) : mark;
    return marks + folded + marks;
  }

  /** On one line if it fits there. */
  static String block(String indent, String opening, String body) {
    String oneLine = indent + opening + " { " + (body.strip() + " }").strip() + "\n";
    return oneLine.lines().count() == 1 && oneLine.length() <= WIDTH
        ? oneLine
        : indent + opening + " {\n" + body + indent + "}\n";
  }

  /** A word with its arguments, folded where the line would be too long. */
  static String statement(String indent, String word, List<String> arguments) {
    StringBuilder text = new StringBuilder(indent + word);
    for (int i = 0; i < arguments.size(); i++) {
      String argument = arguments.get(i);
      int column = text.length() - text.lastIndexOf("\n");
      boolean folds = i > 0 && column + argument.lines().findFirst().orElse("").length() > WIDTH;
      text.append(i == 0 ? " " : folds ? ",\n" + indent + "    " : ", ").append(argument);
    }
    return text.append('\n').toString();
  }
}
