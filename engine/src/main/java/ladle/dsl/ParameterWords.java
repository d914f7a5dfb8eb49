package ladle.dsl;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import ladle.catalog.GeneralParameters;
import ladle.catalog.Subject;
import ladle.catalog.Templates;
import ladle.dsl.language.Argument;
import ladle.dsl.language.Block;
import ladle.dsl.language.Call;
import ladle.dsl.language.Handle;
import ladle.dsl.language.Late;
import ladle.dsl.language.Library;
import ladle.dsl.language.Operators;
import ladle.dsl.language.Values;
import ladle.model.Failure;
import ladle.model.Suggestions;
import ladle.model.Value;
import org.jspecify.annotations.Nullable;

/** The word {@code param}: what a file, a recipe or the user tells a kind. */
final class ParameterWords {
  private static final String USAGE = "param('NAME', default: true, help: '…')";

  private final Draft draft;

  ParameterWords(Draft draft) {
    this.draft = draft;
  }

  /** Its default gives it a type; with none, it is whatever was written. */
  @Nullable Object read(Call call) {
    KindRun run = draft.kinds().require(call);
    Argument named = call.allows("default", "help", "raw").takes(1, 1, USAGE).get(0);
    String name = GeneralParameters.usualName(named.text());
    Argument fallback = call.allNamed().get("default");
    boolean declares = fallback != null || call.allNamed().containsKey("help");
    boolean general = GeneralParameters.isCommon(name);
    if (general && declares) {
      throw named.mistake(
          "every file has a parameter named '" + named.text() + "'",
          "choose another name, or read it with param('" + name + "')");
    } else if (!general && !declares && !run.declared.contains(name)) {
      throw named.mistake(
          "the parameter '" + name + "' is not declared",
          Suggestions.didYouMean(name, run.declared, "write " + USAGE));
    }
    run.actedOn.add(name);
    Object usual = fallback != null ? fallback.data() : isAroundACommand(name) ? "" : null;
    Object value = typed(run.subject, name, usual);
    if (declares && run.declared.add(name) && run.subject.role() == Subject.Role.PACKAGE) {
      Object chosen = draft.options().offer(name, value, usual == null, call.text("help", ""));
      if (chosen != null) {
        run.subject.presume(name, chosen, true);
        value = typed(run.subject, name, usual);
      }
    }
    return call.truth("raw", false) ? value : filled(value, run.subject.templates());
  }

  /** The words that the file puts around the command of a step. */
  static Value around(Subject subject, String name) {
    return Values.of(filled(typed(subject, name, ""), subject.templates()));
  }

  private static boolean isAroundACommand(String name) {
    return name.endsWith("opts")
        && !name.equals("toolchainopts")
        && GeneralParameters.isCommon(name);
  }

  private static @Nullable Object typed(Subject subject, String name, @Nullable Object usual) {
    Object value = subject.parameter(name);
    if (value == null || usual == null) {
      return value == null ? usual : value;
    }
    boolean isSet = value instanceof Late || Operators.isTrue(value);
    if (usual instanceof Boolean) {
      return isSet;
    } else if (usual instanceof Integer) {
      return value.toString().matches("-?\\d{1,9}")
          ? Integer.valueOf(value.toString())
          : wrong(subject, name, "a whole number", value);
    } else if (usual instanceof BigDecimal) {
      return value.toString().matches("-?\\d+(\\.\\d+)?")
          ? new BigDecimal(value.toString())
          : wrong(subject, name, "a number", value);
    } else if (value.equals(false)) {
      return usual;
    } else if (!isSet && !(value instanceof Number)) {
      return usual instanceof Collection ? List.of() : usual instanceof Map ? Map.of() : "";
    } else if (usual instanceof Collection) {
      return value instanceof Collection ? value : List.of(value);
    } else if (usual instanceof Map) {
      return value instanceof Map ? value : wrong(subject, name, "a dictionary", value);
    } else if (value instanceof String || value instanceof Late) {
      return value;
    }
    return value instanceof Number ? value.toString() : wrong(subject, name, "a string", value);
  }

  private static Object wrong(Subject subject, String name, String wanted, Object found) {
    throw Failure.request(name + " needs " + wanted + " where it has " + Library.kindOf(found))
        .at(subject.location(name));
  }

  private static @Nullable Object filled(@Nullable Object data, Templates templates) {
    if (data instanceof String text) {
      return text.contains("%(") ? Late.parameter(templates.late(text)) : text;
    } else if (data instanceof Late late) {
      return Late.parameter(late.value());
    } else if (data instanceof Collection<?> items) {
      List<@Nullable Object> all = new ArrayList<>();
      items.forEach(item -> all.add(filled(item, templates)));
      return all;
    } else if (data instanceof Map<?, ?> entries) {
      Map<Object, @Nullable Object> all = new LinkedHashMap<>();
      entries.forEach((key, item) -> all.put(key, filled(item, templates)));
      return all;
    }
    return data;
  }

  static void requireEarly(Argument value) {
    for (Argument item : value.items()) {
      if (item.data() instanceof Map) {
        item.entries().values().forEach(ParameterWords::requireEarly);
      } else if (item.data() instanceof Late
          || item.data() instanceof Handle
          || item.data() instanceof Block) {
        throw value.mistake(
            "a default must be plain data",
            "write a late value as a template, such as '%(installdir)s/bin'");
      }
    }
  }
}
