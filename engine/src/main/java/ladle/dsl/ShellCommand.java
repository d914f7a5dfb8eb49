package ladle.dsl;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringTokenizer;
import ladle.catalog.Shell;
import ladle.dsl.language.Call;
import ladle.dsl.language.Values;
import ladle.model.Action;
import ladle.model.Value;
import org.jspecify.annotations.Nullable;

/** Shell text around one command of a stage, or in place of its program. */
final class ShellCommand {
  private static final Value NOTHING = Value.of("");

  Value before = NOTHING;
  Value after = NOTHING;
  Value last = NOTHING;
  @Nullable Value program;
  private final Set<String> leftOut = new HashSet<>();

  /**
   * What a rule says is added to what is there, and what it leaves out goes from the file's text
   * too.
   */
  void set(Call call, boolean byRule) {
    call.named("without")
        .ifPresent(names -> names.texts().forEach(name -> leftOut.add(optionOf(name + "="))));
    if (byRule) {
      overrule(leftOut);
    }
    call.named("program").ifPresent(text -> program = Shell.line(text.values()));
    call.named("before")
        .ifPresent(
            text ->
                before = Shell.line(List.of(Shell.line(text.values()), byRule ? before : NOTHING)));
    call.named("after")
        .ifPresent(
            text ->
                after = Shell.line(List.of(byRule ? after : NOTHING, Shell.line(text.values()))));
    call.named("last")
        .ifPresent(
            text -> last = Shell.line(List.of(byRule ? last : NOTHING, Shell.line(text.values()))));
  }

  /** Takes these options out of the text around the command. */
  void overrule(Set<String> options) {
    after = Shell.withoutWords(after, word -> options.contains(keyOf(word)));
    last = Shell.withoutWords(last, word -> options.contains(keyOf(word)));
  }

  private static String keyOf(String word) {
    String option = optionOf(word);
    return option.isEmpty() ? word : option;
  }

  boolean leavesOut(String option) {
    return leftOut.contains(option);
  }

  /** Whether its text may write to the prefix, although its step is not the one that installs. */
  boolean mayInstall() {
    return Values.mentionsPrefix(before) || Values.knownText(before).contains("install");
  }

  /** {@code usual} is the stage's program, and {@code own} what the stage's words add to it. */
  List<Action> actions(List<Value> usual, List<Value> own, Stage stage, Map<String, Value> roots) {
    List<Value> words = new ArrayList<>(program == null ? usual : List.of());
    Set<String> named = namedOptions();
    for (Value word : own) {
      if (named.isEmpty() || !named.contains(keyOf(Values.knownText(word)))) {
        words.add(word);
      }
    }
    if (program == null
        && Values.isEmpty(before)
        && Values.isEmpty(after)
        && Values.isEmpty(last)) {
      return List.of(Action.Run.of(words));
    }
    List<Value> line =
        new ArrayList<>(List.of(before, program == null ? NOTHING : asStageSays(program, stage)));
    words.forEach(word -> line.add(Shell.quoted(word)));
    Collections.addAll(line, after, last);
    return Shell.actions(Shell.line(line), roots);
  }

  /** What the file names wins over what a kind would add. */
  private Set<String> namedOptions() {
    Set<String> named = new HashSet<>(leftOut);
    for (StringTokenizer words = new StringTokenizer(Values.knownText(after), " \t\n'\"");
        words.hasMoreTokens(); ) {
      named.add(optionOf(words.nextToken()));
    }
    named.remove("");
    return named;
  }

  /** The option that a word sets by itself, whichever way; empty if it sets none. */
  static String optionOf(String word) {
    int equals = word.indexOf('=');
    String name = equals < 0 ? word : word.substring(0, equals);
    if (name.startsWith("--disable-") || name.startsWith("--enable-")) {
      return "--enable" + name.substring(name.indexOf('-', 2));
    } else if (name.startsWith("--without-") || name.startsWith("--with-")) {
      return "--with" + name.substring(name.indexOf('-', 2));
    }
    // CMake's types are in capitals, unlike the options of Meson's subprojects.
    int type = name.lastIndexOf(':');
    boolean typed =
        type > 0 && type + 1 < name.length() && Character.isUpperCase(name.charAt(type + 1));
    return equals < 0 ? "" : typed ? name.substring(0, type) : name;
  }

  /** So that installTo and jobs reach a program that a parent kind wrote out. */
  private static Value asStageSays(Value program, Stage stage) {
    List<Value> parts = new ArrayList<>(Values.parts(program));
    parts.replaceAll(
        part ->
            part instanceof Value.Prefix
                ? stage.prefix
                : part instanceof Value.Jobs ? stage.jobs : part);
    return Value.concat(parts);
  }
}
