package ladle.dsl.language;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Suggestions;
import ladle.model.Units;
import ladle.model.Value;
import org.jspecify.annotations.Nullable;

/** One use of a word, with its plain arguments, its named ones and its block. */
@Internal
public final class Call {
  public static final int MANY = Integer.MAX_VALUE;

  private final String name;
  private final Scope scope;
  private final Place place;
  private final boolean standsAlone;
  private final List<Argument> plain = new ArrayList<>();
  private final Map<String, Argument> named = new LinkedHashMap<>();
  private final List<Node.MapOf> literals = new ArrayList<>();
  private @Nullable Block block;
  private boolean blockTaken;

  Call(String name, Scope scope, Place place, boolean standsAlone) {
    this.name = name;
    this.scope = scope;
    this.place = place;
    this.standsAlone = standsAlone;
  }

  /** A map gives named arguments, whether it was written out or held in a variable. */
  void add(@Nullable Object data, Node written) {
    Argument argument = new Argument(data, written.at().line() > 0 ? scope.place(written) : place);
    if (data instanceof Block given) {
      block = given;
    } else if (data instanceof Map<?, ?> map) {
      addNamed(map, argument.place(), written instanceof Node.MapOf literal ? literal : null);
    } else {
      plain.add(argument);
    }
  }

  private void addNamed(Map<?, ?> map, Place whole, Node.@Nullable MapOf literal) {
    if (literal != null) {
      literals.add(literal);
    }
    for (Map.Entry<?, ?> given : map.entrySet()) {
      String key = new Argument(given.getKey(), whole).text();
      Node.Entry entry = literal == null ? null : literal.entry(key);
      named.put(
          key, new Argument(given.getValue(), entry == null ? whole : scope.place(entry.value())));
    }
  }

  private Place placeOfKey(String key) {
    for (int i = literals.size() - 1; i >= 0; i--) {
      Node.Entry entry = literals.get(i).entry(key);
      if (entry != null) {
        return scope.place(entry);
      }
    }
    return place;
  }

  /** The named argument {@code key: value} as if {@code key value} had been written. */
  public Call asWord(String key) {
    Call call = new Call(key, scope, placeOfKey(key), true);
    Argument value = requireNonNull(named.get(key));
    call.add(value.data(), value.place().node());
    return call;
  }

  public String name() {
    return name;
  }

  public Scope scope() {
    return scope;
  }

  public Place place() {
    return place;
  }

  /** Whether it is a statement, whose value nobody uses. */
  public boolean standsAlone() {
    return standsAlone;
  }

  public Failure mistake(String what, String fix) {
    return place.mistake(what, fix);
  }

  /** Refuses too few or too many plain arguments; {@code usage} shows a right call. */
  public Call takes(int fewest, int most, String usage) {
    if (plain.size() < fewest) {
      throw mistake(
          name + " needs " + (fewest == most ? "" : "at least ") + Units.count(fewest, "argument"),
          "write " + usage);
    } else if (plain.size() > most) {
      throw plain
          .get(most)
          .mistake(
              name
                  + " takes "
                  + (most == 0 ? "no plain arguments" : "at most " + Units.count(most, "argument")),
              "write " + usage);
    }
    return this;
  }

  /** Refuses any other named argument. */
  public Call allows(String... names) {
    if (named.isEmpty()) {
      return this;
    }
    List<String> known = Arrays.asList(names);
    for (String key : named.keySet()) {
      if (!known.contains(key)) {
        String offer =
            known.isEmpty() ? "it takes none" : "it takes " + String.join(":, ", known) + ":";
        throw placeOfKey(key)
            .mistake(
                name + " has no argument named '" + key + "'",
                Suggestions.didYouMean(key, known, offer));
      }
    }
    return this;
  }

  /** The one plain argument of a word that takes nothing else. */
  public Argument only(String usage) {
    return allows().takes(1, 1, usage).get(0);
  }

  /** The setting of a word that means true when it stands bare. */
  public boolean flag() {
    return allows().takes(0, 1, name + " true").size() == 0 || get(0).truth();
  }

  public int size() {
    return plain.size();
  }

  public Argument get(int index) {
    return plain.get(index);
  }

  /** The plain arguments from one on, with lists opened. */
  public List<Argument> from(int first) {
    List<Argument> items = new ArrayList<>(plain.size());
    for (int i = first; i < plain.size(); i++) {
      plain.get(i).addItemsTo(items);
    }
    return items;
  }

  public List<Value> values() {
    return Argument.valuesOf(from(0));
  }

  public List<String> texts() {
    return from(0).stream().map(Argument::text).toList();
  }

  /** The argument under the first of these spellings that was given, and is not null. */
  public Optional<Argument> named(String... spellings) {
    for (String spelling : spellings) {
      Argument argument = named.get(spelling);
      if (argument != null && argument.data() != null) {
        return Optional.of(argument);
      }
    }
    return Optional.empty();
  }

  /** A named argument that the rest of the word need not know. */
  public Optional<Argument> take(String key) {
    return Optional.ofNullable(named.remove(key)).filter(argument -> argument.data() != null);
  }

  /** The plain argument at {@code index}, else the named one. */
  public Optional<Argument> at(int index, String... spellings) {
    return index < plain.size() ? Optional.of(plain.get(index)) : named(spellings);
  }

  public Argument require(int index, String usage, String... spellings) {
    return at(index, spellings)
        .orElseThrow(() -> mistake(name + " lacks its " + spellings[0], "write " + usage));
  }

  public String text(String key, String otherwise) {
    return named(key).map(Argument::text).orElse(otherwise);
  }

  public boolean truth(String key, boolean otherwise) {
    return named(key).map(Argument::truth).orElse(otherwise);
  }

  public Map<String, Argument> allNamed() {
    return named;
  }

  /** Settings written as {@code NAME: value, …} or as {@code 'NAME', value}. */
  public Map<String, Argument> pairs(String usage) {
    Map<String, Argument> pairs = new LinkedHashMap<>();
    if (!plain.isEmpty()) {
      takes(2, 2, usage);
      pairs.put(get(0).text(), get(1));
    }
    pairs.putAll(named);
    return pairs;
  }

  public boolean hasBlock() {
    return block != null;
  }

  public Optional<Block> block() {
    blockTaken = true;
    return Optional.ofNullable(block);
  }

  public Block requireBlock(String usage) {
    return block().orElseThrow(() -> mistake(name + " needs a block", "write " + usage));
  }

  void refuseUnusedBlock() {
    if (block != null && !blockTaken) {
      throw mistake(name + " takes no block", "give it arguments only");
    }
  }
}
