package ladle.authoring;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ladle.model.Value;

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
      static step super switch test this toolchain trait try var version void while with write"""
              .split(" "));

  private final String version;
  private final Map<String, String> variables = new HashMap<>();

  GroovyValues(String version) {
    this.version = version;
  }

  /** "def NAME = " if a value has referred to this source or dependency, else nothing. */
  String declaration(String kind, String name) {
    String variable = variables.get(kind + " " + name);
    return variable == null ? "" : "def " + variable + " = ";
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
    } else if (value instanceof Value.SourceRoot root) {
      return variable("source", root.source());
    } else if (value instanceof Value.SourceFile file) {
      return variable("source", file.source()) + ".file";
    } else if (value instanceof Value.DependencyRoot root) {
      return variable("dep", root.name()) + ".root";
    } else if (value instanceof Value.RecipeFile file) {
      return "file(" + quote(file.name()) + ")";
    } else if (value instanceof Value.Captured captured) {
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
    String[] around = text.split("(?<![\\d.])" + Pattern.quote(version) + "(?!\\.?\\d)", -1);
    if (around.length == 1 || version.length() < 3) {
      return quote(text);
    }
    return enclose(
        Stream.of(around)
            .map(part -> escape(part, "\"$"))
            .collect(Collectors.joining("${version}")),
        "\"");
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

  /** A word with its arguments, folded where the line would be too long. */
  static String statement(String indent, String word, List<String> arguments) {
    StringBuilder text = new StringBuilder(indent + word);
    for (int i = 0; i < arguments.size(); i++) {
      String argument = arguments.get(i);
      int column = text.length() - text.lastIndexOf("\n");
      boolean folds = i > 0 && column + argument.length() > WIDTH && !argument.contains("\n");
      text.append(i == 0 ? " " : folds ? ",\n" + indent + "    " : ", ").append(argument);
    }
    return text.append('\n').toString();
  }
}
