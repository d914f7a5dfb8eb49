package ladle.dsl;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import ladle.catalog.GeneralParameters;
import ladle.catalog.Policy;
import ladle.catalog.Reading;
import ladle.catalog.RecipeIndex;
import ladle.catalog.Rule;
import ladle.catalog.Selector;
import ladle.dsl.language.AllowList;
import ladle.dsl.language.Argument;
import ladle.dsl.language.Block;
import ladle.dsl.language.BlockCopies;
import ladle.dsl.language.Call;
import ladle.dsl.language.Interpreter;
import ladle.dsl.language.Place;
import ladle.dsl.language.Scope;
import ladle.dsl.language.Script;
import ladle.dsl.language.Vocabulary;
import ladle.dsl.language.Watchdog;
import ladle.dsl.language.WordTable;
import ladle.fs.Digests;
import ladle.model.Dependency;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Platform;
import ladle.model.RecipeRequest;
import ladle.model.Suggestions;
import ladle.model.TextFiles;
import ladle.model.VersionRange;
import org.jspecify.annotations.Nullable;

/** Reads the files of a site's policy into rules. */
@Internal
public final class PolicyReader {
  private static final Set<String> IDENTITY =
      Set.of("name", "version", "versionprefix", "versionsuffix", "modaltsoftname");

  private static final WordTable<PolicyReader> WORDS =
      new WordTable<PolicyReader>()
          .does("amend", PolicyReader::amend)
          .does("options", PolicyReader::options)
          .does("acceptLicense", PolicyReader::acceptLicense)
          .does("useSystem", PolicyReader::useSystem)
          .does("swap", PolicyReader::swap)
          .does("drop", PolicyReader::drop)
          .does("forbid", PolicyReader::forbid)
          .does("restrict", PolicyReader::restrict)
          .gives("external", (unused, call) -> Needs.external(call))
          .gives("user", PolicyReader::user)
          .gives("platform", (reader, call) -> Map.of("arch", reader.arch));

  private final Supplier<Policy.User> user;
  private final String arch;
  private final List<Rule> rules = new ArrayList<>();
  private final StringBuilder inputs = new StringBuilder();
  private final Vocabulary words = WORDS.on(this, "at the top of a policy");

  private PolicyReader(Supplier<Policy.User> user, String arch) {
    this.arch = arch;
    inputs.append(arch);
    this.user = user;
  }

  public static Policy read(List<Path> files, Supplier<Policy.User> user, String arch) {
    PolicyReader reader = new PolicyReader(user, arch);
    for (Path file : new LinkedHashSet<>(files)) {
      if (!Files.isRegularFile(file)) {
        throw Failure.request("there is no policy file " + file)
            .withFix("correct --policy; 'ladle config' tells where a setting came from");
      }
      Watchdog.run(file, () -> reader.run(file));
    }
    return new Policy(
        List.copyOf(reader.rules), Digests.crcs(reader.inputs.toString().getBytes(UTF_8)));
  }

  static boolean isRule(String word) {
    return Set.of(
            "amend", "options", "acceptLicense", "useSystem", "swap", "drop", "forbid", "restrict")
        .contains(word);
  }

  private Script run(Path file) {
    Script script = Evaluation.parse(file, TextFiles.read(file, Reading.MOST_BYTES));
    inputs.append(file).append('\0').append(script.text()).append('\0');
    AllowList.NamesSeen names = new AllowList.NamesSeen();
    AllowList.check(script, names);
    new Interpreter(wordsOf(words)).run(script, Scope.topOf(script));
    RecipeRequest any =
        new RecipeRequest(Map.of(), new Platform("", Platform.GENERIC, List.of(), List.of()), null);
    new Evaluation(new Reading(file, any, RecipeIndex.of(List.of())), new GroovyReader(), false)
        .refuseUnknownWords(names, words.names());
    return script;
  }

  private static Interpreter.Words wordsOf(Vocabulary vocabulary) {
    return new Interpreter.Words() {
      @Override
      public boolean knows(String name) {
        return vocabulary.has(name);
      }

      @Override
      public @Nullable Object perform(Call call) {
        if (!vocabulary.has(call.name())) {
          throw call.mistake(
              "'" + call.name() + "' is no word " + vocabulary.where(),
              Suggestions.didYouMean(
                  call.name(),
                  vocabulary.names(),
                  "a recipe's words go inside amend('NAME') { … }; docs/policy.md lists the rules"));
        }
        return vocabulary.perform(call);
      }
    };
  }

  private void amend(Call call) {
    String usage = "amend('NAME') { module { setenv 'KEY', 'value' } }";
    Block block = call.allows("versions", "except", "in", "toolchain").requireBlock(usage);
    add(call, usage, "in", head -> new Rule.Amend(head, block));
  }

  private void options(Call call) {
    String usage = "options 'GCCcore', nvptx: true";
    List<Rule.Head> heads = heads(call, usage, "in");
    if (call.allNamed().isEmpty()) {
      throw call.mistake("options sets nothing", "write " + usage);
    }
    call.allNamed()
        .forEach(
            (written, value) -> {
              String name = GeneralParameters.usualName(written);
              if (IDENTITY.contains(name)) {
                throw value.mistake(
                    "a rule cannot change " + name + ", by which the package is found",
                    "swap it for another package, or copy its file");
              }
              UnaryOperator<@Nullable Object> edit =
                  value.data() instanceof Block block ? editBy(block, call.place()) : null;
              if (edit == null) {
                ParameterWords.requireEarly(value);
              }
              heads.forEach(
                  head ->
                      rules.add(
                          new Rule.Choose(
                              head,
                              name,
                              edit == null ? value.data() : null,
                              edit,
                              head.target().isPattern())));
            });
  }

  private static UnaryOperator<@Nullable Object> editBy(Block block, Place place) {
    return old ->
        Watchdog.run(
            place.script().file(),
            () -> {
              Interpreter interpreter =
                  new Interpreter(
                      wordsOf(new WordTable<Block>().on(block, "in the closure of an option")));
              Object value =
                  new BlockCopies(interpreter).of(block).call(Collections.singletonList(old), true);
              ParameterWords.requireEarly(new Argument(value, place));
              return value;
            });
  }

  private void acceptLicense(Call call) {
    add(
        call.allows("versions", "except"),
        "acceptLicense 'CUDA'",
        "in",
        head -> new Rule.Choose(head, Policy.ACCEPT_LICENSE, true, null, true));
  }

  private void useSystem(Call call) {
    call.allows("versions", "except", "from", "in", "toolchain", "root");
    String root = call.text("root", "/usr");
    if (!root.startsWith("/")) {
      throw call.mistake("the root '" + root + "' is no absolute path", "write root: '/opt/NAME'");
    }
    add(call, "useSystem 'OpenSSL'", "from", head -> new Rule.UseSystem(head, root));
  }

  private void swap(Call call) {
    String usage = "swap 'zlib/1.3.1', with: 'zlib/1.3.2'";
    call.allows("versions", "except", "from", "in", "toolchain", "with");
    Argument with =
        call.named("with")
            .orElseThrow(() -> call.mistake("swap lacks its with:", "write " + usage));
    Dependency other = with.placing(() -> Needs.wanted(with));
    add(call, usage, "from", head -> new Rule.Swap(head, other));
  }

  private void drop(Call call) {
    add(
        call.allows("versions", "except", "from", "in", "toolchain"),
        "drop 'SciPy-bundle', from: 'GROMACS'",
        "from",
        Rule.Drop::new);
  }

  private void forbid(Call call) {
    String because = call.allows("versions", "except", "because").text("because", "");
    add(call, "forbid 'impi', because: '…'", "in", head -> new Rule.Forbid(head, because));
  }

  private void restrict(Call call) {
    String usage = "restrict 'Gaussian', group: 'gaussian'";
    Argument group =
        call.allows("versions", "except", "group")
            .named("group")
            .orElseThrow(() -> call.mistake("restrict lacks its group:", "write " + usage));
    if (group.text().isBlank()) {
      throw group.mistake("the group has no name", "write " + usage);
    }
    add(call, usage, "in", head -> new Rule.Restrict(head, group.text().strip()));
  }

  private Object user(Call call) {
    Policy.User who = user.get();
    inputs.append(who);
    return Map.of("name", who.name(), "groups", who.groups());
  }

  private void add(Call call, String usage, String withinWord, Function<Rule.Head, Rule> rule) {
    heads(call, usage, withinWord).forEach(head -> rules.add(rule.apply(head)));
  }

  private static List<Rule.Head> heads(Call call, String usage, String withinWord) {
    call.takes(1, Call.MANY, usage);
    if (call.named("from").isPresent()
        && (withinWord.equals("in") || call.named("in").isPresent())) {
      throw call.mistake("this rule cannot take from: here", "write in: alone");
    }
    // An empty list names no package, rather than all.
    boolean reachesNothing =
        Stream.of("versions", "from", "in", "toolchain")
            .anyMatch(key -> call.named(key).filter(given -> given.items().isEmpty()).isPresent());
    List<VersionRange> ranges = new ArrayList<>();
    for (Argument range : call.take("versions").map(Argument::items).orElse(List.of())) {
      ranges.add(range.placing(() -> VersionRange.parse(range.text())));
    }
    List<Selector> except = plain(call.take("except"));
    List<Selector> within = plain(call.take(withinWord).or(() -> call.take("in")));
    List<Selector> toolchains = plain(call.take("toolchain"));
    Place place = call.place();
    List<Rule.Head> heads = new ArrayList<>();
    for (Argument name : call.from(0)) {
      heads.add(
          new Rule.Head(
              place.script().file(),
              place.node().at().line(),
              place::location,
              name.placing(() -> Selector.parse(name.text(), ranges, except)),
              within,
              toolchains));
    }
    return reachesNothing ? List.of() : heads;
  }

  private static List<Selector> plain(Optional<Argument> names) {
    List<Selector> selectors = new ArrayList<>();
    for (Argument name : names.map(Argument::items).orElse(List.of())) {
      selectors.add(name.placing(() -> Selector.parse(name.text(), List.of(), List.of())));
    }
    return selectors;
  }
}
