package ladle.catalog;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ladle.model.Action;
import ladle.model.Dependency;
import ladle.model.Internal;
import ladle.model.Names;
import ladle.model.ShellWords;
import ladle.model.Value;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Turns a shell's command line into actions. Most are plain words, which run with no shell, so that
 * {@code make} shares the machine's jobs. The rest go to bash.
 */
@Internal
public final class Shell {
  private static final Set<String> BUILT_IN =
      GeneralParameters.words(
          """
      ! . : [ alias case cd command declare eval exec exit export for function hash if local ml \
      module popd pushd read readonly set shopt source time trap type ulimit umask unset until \
      wait while""");
  private static final String SPECIAL = "|&;<>()$`*?[]{}~#\n";

  /** Stands for a late value while the text around it is read. */
  private static final char LATE = '\0';

  private final String text;
  private final Iterator<Value> lateValues;
  private final Map<String, Value> variables;
  private final List<List<Value>> commands = new ArrayList<>();
  private final List<Value> word = new ArrayList<>();
  private final StringBuilder letters = new StringBuilder();
  private boolean inWord;
  private int position;

  private Shell(String text, List<Value> lateValues, Map<String, Value> variables) {
    this.text = text;
    this.lateValues = lateValues.iterator();
    this.variables = variables;
  }

  /** {@code variables} are those whose value is known to be one word, such as EBROOTZLIB. */
  public static List<Action> actions(Value line, Map<String, Value> variables) {
    List<Value> late = new ArrayList<>();
    String text = flatten(line, late).strip();
    if (text.isEmpty()) {
      return List.of();
    }
    List<Action> plain = new Shell(text, late, variables).plainCommands();
    return plain != null
        ? plain
        : List.of(
            Action.Run.of(
                List.of(Value.of("bash"), Value.of("-c"), script(text, late.iterator()))));
  }

  /** One command that reads {@code input}, however many the line holds. */
  public static Action fed(Value line, Value input, Map<String, Value> variables) {
    List<Action> actions = actions(line, variables);
    Action.Run run =
        actions.size() == 1
            ? (Action.Run) actions.get(0)
            : Action.Run.of(List.of(Value.of("bash"), Value.of("-c"), line));
    return new Action.Run(run.argv(), null, input, null, run.environment(), null);
  }

  /** The pieces that are not empty, with a space between them. */
  public static Value line(List<Value> pieces) {
    List<Value> line = new ArrayList<>();
    boolean needsSpace = false;
    for (Value piece : pieces) {
      List<Value> parts = parts(piece);
      String end = parts.get(parts.size() - 1) instanceof Value.Text text ? text.text() : "late";
      if (!end.isEmpty()) {
        Collections.addAll(line, Value.of(needsSpace ? " " : ""), piece);
        needsSpace = !end.endsWith(" ");
      }
    }
    return Value.concat(line);
  }

  /**
   * The line less some words of its first command, which {@code unwanted} sees without their
   * quotes.
   */
  public static Value withoutWords(Value line, Predicate<String> unwanted) {
    List<Value> late = new ArrayList<>();
    String text = flatten(line, late);
    StringBuilder kept = new StringBuilder();
    List<Value> keptLate = new ArrayList<>();
    Matcher word =
        Pattern.compile(
                "\\G\\s*+((?:[^\\s'\"\\\\;&|#$`]++|\\$\\([^)]*+\\)|\\$|\\\\.|'[^']*+'|\"(?:[^\"\\\\]++|\\\\.)*+\")++)",
                Pattern.DOTALL)
            .matcher(text);
    int done = 0;
    int lateDone = 0;
    while (word.find()) {
      int count = StringUtils.countMatches(word.group(), LATE);
      if (!unwanted.test(word.group(1).replaceAll("['\"]", ""))) {
        kept.append(word.group());
        keptLate.addAll(late.subList(lateDone, lateDone + count));
      }
      done = word.end();
      lateDone += count;
    }
    keptLate.addAll(late.subList(lateDone, late.size()));
    return script(kept + text.substring(done), keptLate.iterator());
  }

  private static String flatten(Value line, List<Value> late) {
    StringBuilder flat = new StringBuilder();
    for (Value part : parts(line)) {
      if (part instanceof Value.Text text) {
        flat.append(text.text().replace(LATE, ' '));
      } else {
        flat.append(LATE);
        late.add(part);
      }
    }
    return flat.toString();
  }

  /** One word, written so that a shell reads it back. Ladle's own folders need no quotes. */
  public static Value quoted(Value word) {
    List<Value> quoted = new ArrayList<>();
    for (Value part : parts(word)) {
      if (part instanceof Value.Text text) {
        quoted.add(Value.of(ShellWords.quote(text.text())));
      } else if (part instanceof Value.Variable variable) {
        quoted.add(Value.of("\"$" + variable.name() + "\""));
      } else if (part instanceof Value.Captured
          || part instanceof Value.Match
          || part instanceof Value.Join
          || part instanceof Value.RealPath
          || part instanceof Value.Quoted) {
        quoted.add(new Value.Quoted(part));
      } else {
        quoted.add(part);
      }
    }
    return Value.concat(quoted);
  }

  /** The variables that name the dependencies' roots, for {@link #actions}. */
  public static Map<String, Value> rootsOf(List<Dependency> dependencies) {
    Map<String, Value> roots = new HashMap<>();
    for (Dependency dependency : dependencies) {
      if (!(dependency instanceof Dependency.External)) {
        roots.put(rootVariable(dependency.name()), new Value.DependencyRoot(dependency.name()));
      }
    }
    return roots;
  }

  public static String rootVariable(String name) {
    return "EBROOT" + Names.asVariable(name);
  }

  /** Runs one of Ladle's own scripts, which takes all that varies as $1, $2 and so on. */
  public static Action.Run helper(String name, String script, List<Value> arguments) {
    List<Value> argv =
        new ArrayList<>(
            List.of(Value.of("bash"), Value.of("-ec"), Value.of(script), Value.of(name)));
    argv.addAll(arguments);
    return Action.Run.of(argv);
  }

  /** The same command, run in another folder than its step's. */
  public static Action in(Value directory, Action action) {
    Action.Run run = (Action.Run) action;
    return new Action.Run(run.argv(), directory, null, null, run.environment(), null);
  }

  public static List<Value> parts(Value value) {
    return value instanceof Value.Concat concat ? concat.parts() : List.of(value);
  }

  private static Value script(String text, Iterator<Value> late) {
    List<Value> parts = new ArrayList<>();
    for (String piece : text.split(String.valueOf(LATE), -1)) {
      parts.add(Value.of(piece));
      parts.add(late.hasNext() ? late.next() : Value.of(""));
    }
    return Value.concat(parts);
  }

  /** Null unless the line is nothing but simple commands joined by {@code &&}. */
  private @Nullable List<Action> plainCommands() {
    commands.add(new ArrayList<>());
    while (position < text.length()) {
      if (!readUnquoted()) {
        return null;
      }
    }
    endWord();
    List<Action> actions = new ArrayList<>();
    for (List<Value> words : commands) {
      Action run = command(words);
      if (run == null) {
        return null;
      }
      actions.add(run);
    }
    return actions;
  }

  private boolean readUnquoted() {
    char c = text.charAt(position++);
    if (c == ' ' || c == '\t') {
      endWord();
    } else if (c == '&' && text.startsWith("&", position)) {
      position++;
      endWord();
      commands.add(new ArrayList<>());
    } else if (c == '\'' || c == '"') {
      return readQuoted(c);
    } else if (c == '$') {
      return readVariable(false);
    } else if (c == '\\' && position < text.length()) {
      addUnlessLineEnd(text.charAt(position++));
    } else if (c == '\\' || SPECIAL.indexOf(c) >= 0) {
      return false;
    } else {
      add(c);
    }
    return true;
  }

  private boolean readQuoted(char quote) {
    inWord = true;
    while (position < text.length()) {
      char c = text.charAt(position++);
      if (c == quote) {
        return true;
      } else if (quote == '\'') {
        add(c);
      } else if (c == '\\'
          && position < text.length()
          && "$`\"\\\n".indexOf(text.charAt(position)) >= 0) {
        addUnlessLineEnd(text.charAt(position++));
      } else if (c == '`' || (c == '$' && !readVariable(true))) {
        return false;
      } else if (c != '$') {
        add(c);
      }
    }
    return false;
  }

  /** Outside quotes the shell would split a variable into words, unless it holds just one. */
  private boolean readVariable(boolean quoted) {
    boolean braced = text.startsWith("{", position);
    int start = position + (braced ? 1 : 0);
    int end = nameEnd(text, start);
    String name = text.substring(start, end);
    Value known = variables.get(name);
    boolean fromEnvironment = quoted && name.length() > 1 && !isSetByBash(name);
    if ((known == null && !fromEnvironment)
        || (braced && !text.startsWith("}", end))
        || text.startsWith(String.valueOf(LATE), end)) {
      return false;
    }
    position = end + (braced ? 1 : 0);
    add(known != null ? known : new Value.Variable(name));
    return true;
  }

  private static boolean isSetByBash(String name) {
    return name.startsWith("BASH")
        || List.of(
                "PWD",
                "OLDPWD",
                "UID",
                "EUID",
                "PPID",
                "RANDOM",
                "HOSTNAME",
                "HOSTTYPE",
                "MACHTYPE",
                "OSTYPE")
            .contains(name);
  }

  /** The end of the variable's name that starts at {@code start}; there, if none does. */
  static int nameEnd(String text, int start) {
    int end = start;
    while (end < text.length()) {
      char c = text.charAt(end);
      if (c != '_'
          && (c > 'z' || !(Character.isLetter(c) || (end > start && Character.isDigit(c))))) {
        break;
      }
      end++;
    }
    return end;
  }

  private void addUnlessLineEnd(char escaped) {
    if (escaped != '\n') {
      add(escaped);
    }
  }

  private void add(char c) {
    inWord = true;
    if (c == LATE) {
      Value late = lateValues.next();
      add(late instanceof Value.Quoted quoted ? quoted.text() : late);
    } else {
      letters.append(c);
    }
  }

  private void add(Value late) {
    inWord = true;
    word.add(Value.of(letters.toString()));
    word.add(late);
    letters.setLength(0);
  }

  private void endWord() {
    if (inWord) {
      word.add(Value.of(letters.toString()));
      commands.get(commands.size() - 1).add(word.size() == 1 ? word.get(0) : Value.concat(word));
    }
    word.clear();
    letters.setLength(0);
    inWord = false;
  }

  private static @Nullable Action command(List<Value> words) {
    List<Action.Env> environment = new ArrayList<>();
    for (Value each : words) {
      List<Value> parts = new ArrayList<>(parts(each));
      String start = parts.get(0) instanceof Value.Text text ? text.text() : "";
      int end = nameEnd(start, 0);
      if (end == 0 || !start.startsWith("=", end)) {
        // The shell has its own rules for which words see an assignment before them.
        boolean needsShell =
            BUILT_IN.contains(start)
                || start.contains("+=")
                || (!environment.isEmpty() && usesVariables(words.subList(1, words.size())));
        return needsShell
            ? null
            : new Action.Run(
                List.copyOf(words.subList(environment.size(), words.size())),
                null,
                null,
                null,
                environment,
                null);
      }
      if (start.startsWith("PATH=")) {
        return null;
      }
      parts.set(0, Value.of(start.substring(end + 1)));
      environment.add(Action.Env.set(start.substring(0, end), Value.concat(parts)));
    }
    return null;
  }

  private static boolean usesVariables(List<Value> words) {
    return words.stream().flatMap(Value::refs).anyMatch(Value.Variable.class::isInstance);
  }
}
