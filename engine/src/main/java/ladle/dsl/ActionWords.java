package ladle.dsl;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ladle.catalog.Chores;
import ladle.catalog.Shell;
import ladle.dsl.language.Argument;
import ladle.dsl.language.Block;
import ladle.dsl.language.Call;
import ladle.dsl.language.Late;
import ladle.dsl.language.Operators;
import ladle.dsl.language.Values;
import ladle.dsl.language.Vocabulary;
import ladle.dsl.language.WordTable;
import ladle.model.Action;
import ladle.model.Location;
import ladle.model.Value;
import org.jspecify.annotations.Nullable;

/** The words of a step: each adds an action. */
final class ActionWords {
  static final WordTable<ActionWords> WORDS =
      new WordTable<ActionWords>()
          .does("run", (step, call) -> step.actions.add(run(call, call.from(0), null)))
          .does("shell", ActionWords::shell)
          .does("make", ActionWords::make)
          .gives("capture", (step, call) -> step.draft.captures().inStep(call, step.actions))
          .does("copy", ActionWords::copy)
          .does("symlink", ActionWords::symlink)
          .does(
              "remove",
              (step, call) ->
                  step.actions.add(
                      new Action.Remove(
                          paths(
                              call.allows()
                                  .takes(1, Call.MANY, "remove prefix / 'share/man'")
                                  .from(0)))))
          .does(
              "mkdir",
              (step, call) ->
                  step.actions.add(
                      new Action.Mkdir(
                          call.allows().takes(1, Call.MANY, "mkdir prefix / 'bin'").values())))
          .does("chmod", ActionWords::chmod)
          .does("substitute", ActionWords::substitute)
          .does("write", ActionWords::write)
          .does("unpack", ActionWords::unpack)
          .does("applyPatch", ActionWords::applyPatch)
          .does("fixShebangs", ActionWords::fixShebangs)
          .does("inside", ActionWords::inside)
          .does(
              "fail",
              (step, call) -> step.actions.add(Chores.fail(call.only("fail 'the reason'").value())))
          .with(LateLogic.WORDS, step -> new LateLogic(step.draft, step.actions))
          .with(EnvWords.WORDS, step -> step.actions::add);

  private final Draft draft;
  private final List<Action> actions;

  ActionWords(Draft draft, List<Action> actions) {
    this.draft = draft;
    this.actions = actions;
  }

  /** The actions of a word's block, in the folder that its {@code in:} names. */
  static List<Action> collect(Draft draft, Block block, Optional<Argument> folder) {
    List<Action> actions = new ArrayList<>();
    draft.run(new ActionWords(draft, actions).vocabulary("inside a step"), block);
    return folder.map(it -> Relocation.into(it.value(), actions)).orElse(actions);
  }

  Vocabulary vocabulary(String where) {
    return WORDS.on(this, where);
  }

  static Action.Run run(Call call, List<Argument> argv, @Nullable String captureAs) {
    call.allows("prints", "stdin", "in", "env");
    if (argv.isEmpty()) {
      throw call.mistake(call.name() + " lacks its program", "write run 'make', 'install'");
    }
    if (argv.size() == 1 && isCommandLine(argv.get(0).value())) {
      throw argv.get(0)
          .mistake(
              "run takes a list of arguments, and no shell splits this one",
              "write run 'program', 'argument', or run 'sh', '-c', '…'");
    }
    return command(call, Argument.valuesOf(argv), captureAs);
  }

  /** A command with what the call's named arguments say of it. */
  static Action.Run command(Call call, List<Value> argv, @Nullable String captureAs) {
    return new Action.Run(
        List.copyOf(argv),
        call.named("in").map(Argument::value).orElse(null),
        call.named("stdin").map(Argument::value).orElse(null),
        call.named("prints").map(Argument::value).orElse(null),
        call.named("env").map(it -> EnvWords.settings(it.entries())).orElse(List.of()),
        captureAs);
  }

  /** A space before any slash cannot be part of a program's path. */
  private static boolean isCommandLine(Value word) {
    return Values.parts(word).get(0) instanceof Value.Text text
        && text.text().split("/", -1)[0].contains(" ");
  }

  private void shell(Call call) {
    Value line =
        Shell.line(
            call.allows("stdin").takes(1, Call.MANY, "shell 'make && make install'").values());
    Optional<Argument> input = call.named("stdin");
    actions.addAll(
        input.isPresent()
            ? List.of(Shell.fed(line, input.get().value(), draft.roots()))
            : Shell.actions(line, draft.roots()));
  }

  private void make(Call call) {
    List<Argument> argv = new ArrayList<>();
    argv.add(new Argument("make", call.place()));
    argv.add(new Argument(new Late(Values.prefixed("-j", new Value.Jobs(0))), call.place()));
    argv.addAll(call.from(0));
    actions.add(run(call, argv, null));
  }

  private static List<Value> paths(List<Argument> arguments) {
    return arguments.stream().map(Argument::value).map(Values::globbed).toList();
  }

  private void copy(Call call) {
    call.allows("from", "to", "into", "follow");
    List<Argument> sources = new ArrayList<>(call.from(0));
    call.named("from").ifPresent(from -> sources.addAll(0, from.items()));
    Optional<Argument> named = call.named("to", "into");
    if (sources.size() < (named.isPresent() ? 1 : 2)) {
      throw call.mistake(
          "copy needs what to copy and where to", "write copy 'tool', into: prefix / 'bin'");
    }
    Value to = named.orElseGet(() -> sources.remove(sources.size() - 1)).value();
    List<Value> from = paths(sources);
    // How many files a pattern matches must not decide whether the target is a folder.
    boolean isFolder =
        call.named("into").isPresent()
            || Values.globbed(sources.get(0).value()) instanceof Value.Glob;
    Action.Copy.Follow follow =
        call.named("follow")
            .map(
                it ->
                    Action.Copy.Follow.valueOf(
                        it.oneOf("a choice of links", List.of("named", "all"))
                            .toUpperCase(Locale.ROOT)))
            .orElse(null);
    boolean lacksSlash = isFolder && !Values.knownText(to).endsWith("/");
    actions.add(new Action.Copy(from, lacksSlash ? to.resolve("") : to, follow));
  }

  private void symlink(Call call) {
    String usage = "symlink 'TARGET', prefix / 'LINK', in the order of ln -s";
    call.allows("target", "link", "as", "at", "to").takes(0, 2, usage);
    Optional<Argument> to = call.named("to");
    if (to.isPresent()) {
      Value one = call.require(0, usage, "link").value();
      Value other = to.get().value();
      // "A, to: B" is read both ways round, so it counts only when just one can be the link.
      if (Values.isRelative(other) && Values.mentionsPrefix(one)) {
        actions.add(new Action.Symlink(other, one));
      } else if (Values.isRelative(one) && Values.mentionsPrefix(other)) {
        actions.add(new Action.Symlink(one, other));
      } else {
        throw call.mistake(
            "it is not clear which of the two is the link", "write symlink target: …, link: …");
      }
      return;
    }
    int linkAt = call.named("target").isPresent() ? 0 : 1;
    actions.add(
        new Action.Symlink(
            call.require(linkAt == 0 ? 2 : 0, usage, "target").value(),
            call.require(linkAt, usage, "link", "as", "at").value()));
  }

  private void chmod(Call call) {
    call.allows("mode");
    List<Argument> paths = new ArrayList<>(call.from(0));
    if (paths.size() < (call.named("mode").isPresent() ? 1 : 2)) {
      throw call.mistake("chmod needs a mode and a path", "write chmod '755', prefix / 'bin/tool'");
    }
    int last = paths.size() - 1;
    Argument mode =
        call.named("mode")
            .orElseGet(
                () -> paths.remove(!isMode(paths.get(0)) && isMode(paths.get(last)) ? last : 0));
    actions.add(new Action.Chmod(mode(mode), paths(paths)));
  }

  private static boolean isMode(Argument argument) {
    return argument.data() instanceof Integer
        || (argument.data() instanceof String text
            && text.matches("[0-7]{3,4}|[ugoa]*([-+=][rwxXst]*)+(,[ugoa]*([-+=][rwxXst]*)+)*"));
  }

  private static String mode(Argument mode) {
    if (mode.data() instanceof Integer) {
      // 0755 and 755 are different numbers and mean the same, so the spelling counts.
      Location written = mode.place().location();
      Matcher digits = Pattern.compile("[0-7]{3,5}\\b").matcher(written.lineText());
      if (digits
          .region(Math.max(0, written.column() - 1), written.lineText().length())
          .lookingAt()) {
        return digits.group().replaceFirst("^0(?=\\d{3})", "");
      }
    } else if (isMode(mode)) {
      return mode.text();
    }
    throw mode.mistake(
        "this is not a mode", "write it in quotes as chmod takes it: '755' or 'u+x'");
  }

  private void substitute(Call call) {
    String usage = "substitute 'Makefile', 'old text', 'new text'";
    // As a pair, 'optional': 'text' replaces that word.
    Boolean optional =
        call.named("optional")
            .filter(it -> it.data() instanceof Boolean)
            .flatMap(it -> call.take("optional"))
            .map(Argument::truth)
            .filter(wanted -> wanted)
            .orElse(null);
    Optional<Argument> in = call.named("in", "file");
    Optional<Argument> pattern =
        call.named("from", "pattern", "old", "replace")
            .or(() -> call.named("regex").filter(it -> !(it.data() instanceof Boolean)));
    List<Argument> files = new ArrayList<>(call.from(0));
    in.ifPresent(it -> files.addAll(0, it.items()));
    if (pattern.isEmpty()
        && in.isEmpty()
        && call.size() == 1
        && call.named("to", "with").isEmpty()
        && !call.allNamed().isEmpty()) {
      call.allNamed()
          .forEach(
              (old, replacement) ->
                  actions.add(
                      new Action.Substitute(
                          paths(files), Value.of(old), false, replacement.value(), optional)));
      return;
    }
    call.allows(
        "in",
        "file",
        "from",
        "pattern",
        "old",
        "replace",
        "regex",
        "to",
        "with",
        "new",
        "replacement");
    Optional<Argument> replacement = call.named("to", "with", "new", "replacement");
    if (files.size() < 1 + (pattern.isEmpty() ? 1 : 0) + (replacement.isEmpty() ? 1 : 0)) {
      throw call.mistake(
          "substitute needs a file, what to find and what to put there", "write " + usage);
    }
    Value put = replacement.orElseGet(() -> files.remove(files.size() - 1)).value();
    Argument find = pattern.orElseGet(() -> files.remove(files.size() - 1));
    boolean regex =
        find.data() instanceof Pattern
            || call.named("regex").filter(it -> !Boolean.FALSE.equals(it.data())).isPresent();
    Value sought =
        regex && !(find.data() instanceof Late)
            ? Value.of(find.placing(() -> Operators.pattern(find.data())).pattern())
            : find.value();
    if (sought instanceof Value.Text text && text.text().isEmpty()) {
      throw find.mistake("there is nothing to find", "write " + usage);
    }
    actions.add(new Action.Substitute(paths(files), sought, regex, put, optional));
  }

  private void write(Call call) {
    String usage = "write prefix / 'FILE', 'text'";
    call.allows("to", "file", "text", "content", "append", "mode").takes(0, 2, usage);
    boolean fileIsNamed = call.named("to", "file").isPresent();
    Value file = call.require(fileIsNamed ? 2 : 0, usage, "file", "to").value();
    Value content = call.require(fileIsNamed ? 0 : 1, usage, "text", "content").value();
    actions.add(new Action.Write(file, content, call.truth("append", false)));
    call.named("mode").ifPresent(mode -> actions.add(new Action.Chmod(mode(mode), List.of(file))));
  }

  private void unpack(Call call) {
    String usage = "unpack 'SOURCE', into: prefix";
    Argument source = call.allows("into", "strip").takes(1, 1, usage).get(0);
    actions.add(
        new Action.Unpack(
            draft.sources().find(source).name(),
            call.require(1, usage, "into").value(),
            call.named("strip").map(Argument::count).orElse(0)));
  }

  private void applyPatch(Call call) {
    Argument name = call.allows("in", "level").takes(1, 1, "applyPatch 'FILE', in: prefix").get(0);
    draft.ownFile(name);
    actions.add(
        new Action.ApplyPatch(
            name.text(),
            call.named("in").map(Argument::value).orElse(Value.of(".")),
            call.named("level").map(Argument::count).orElse(null)));
  }

  private void fixShebangs(Call call) {
    call.allows().takes(2, Call.MANY, "fixShebangs 'python', 'bin/*'");
    actions.add(
        Chores.fixShebangs(
            call.get(0).oneOf("a language of scripts", List.of("bash", "perl", "python")),
            call.from(1).stream().map(Argument::value).toList()));
  }

  private void inside(Call call) {
    String usage = "inside('folder') { run 'make' }";
    actions.addAll(collect(draft, call.requireBlock(usage), Optional.of(call.only(usage))));
  }
}
