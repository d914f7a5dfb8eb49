package ladle.settings;

import java.io.StringReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import ladle.model.Failure;
import ladle.model.Location;
import ladle.model.Provenance;
import ladle.model.RecipeFiles;
import ladle.model.Toolchain;
import ladle.model.Wish;
import ladle.settings.SettingsFile.Entry;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/** Reads one of EasyBuild's easystack files. Every option is followed or refused. */
final class Easystack {
  private static final String USAGE =
      "write  easyconfigs:  and below it a line  - NAME.eb  for each";

  /** EasyBuild gives these to one entry. Here they hold for all, so entries must agree. */
  private static final Map<String, Setting<?>> SETTINGS =
      Map.of(
          "cuda-compute-capabilities", BuildSettings.NVIDIA_GPUS,
          "amdgcn-capabilities", BuildSettings.AMD_GPUS,
          "parallel", BuildSettings.JOBS,
          "accept-eula-for", PlaceSettings.ACCEPT_EULA_FOR);

  private final Path file;
  private final String text;
  private final List<String> lines;
  private final Map<Setting<?>, Entry> settings = new LinkedHashMap<>();

  Easystack(Path file, String text) {
    this.file = file;
    this.text = text;
    this.lines = text.lines().toList();
  }

  StackFile read() {
    List<Wish> wishes = null;
    for (NodeTuple pair : pairs(parse())) {
      switch (name(pair)) {
        case "easyconfigs" -> wishes = items(pair.getValueNode()).stream().map(this::wish).toList();
        case "robot" -> requireRobot(pair);
        // It says which EasyBuild the file was written for, and changes no build.
        case "easybuild-version" -> word(pair.getValueNode());
        default ->
            throw mistake(
                pair.getKeyNode(), "an easystack file has no '" + name(pair) + "'", USAGE);
      }
    }
    if (wishes == null) {
      throw Failure.request("the stack has no easyconfigs").at(Location.of(file)).withFix(USAGE);
    }
    return new StackFile(
        file, null, new StackFile.Section(wishes, List.copyOf(settings.values())), Map.of());
  }

  private @Nullable Node parse() {
    try {
      return new Yaml().compose(new StringReader(text));
    } catch (MarkedYAMLException e) {
      throw Failure.request("not valid YAML: " + e.getProblem()).at(locationOf(e.getProblemMark()));
    } catch (YAMLException e) {
      throw Failure.request("not valid YAML: " + e.getMessage()).at(Location.of(file));
    }
  }

  private Wish wish(Node entry) {
    List<NodeTuple> named = entry instanceof MappingNode ? pairs(entry) : List.of();
    if (named.size() > 1) {
      throw mistake(
          named.get(1).getKeyNode(),
          "this is not part of the entry above",
          "indent  options:  further than the file's name");
    }
    Node name = named.isEmpty() ? entry : named.get(0).getKeyNode();
    String spec = word(name);
    List<String> options = new ArrayList<>();
    Toolchain toolchain = null;
    for (NodeTuple option : named.isEmpty() ? List.<NodeTuple>of() : optionsOf(named.get(0))) {
      switch (name(option)) {
        case "try-toolchain" -> toolchain = toolchain(option.getValueNode());
        case "hidden" -> options.add(Provenance.HIDDEN + "=" + isTrue(option.getValueNode()));
        case "robot" -> requireRobot(option);
        default -> setting(option);
      }
    }
    return new Wish(
        RecipeFiles.isRecipe(spec) ? spec : spec + RecipeFiles.EASYCONFIG,
        options,
        toolchain,
        locationOf(name.getStartMark()));
  }

  private List<NodeTuple> optionsOf(NodeTuple entry) {
    List<NodeTuple> options = List.of();
    for (NodeTuple pair : pairs(entry.getValueNode())) {
      if (!name(pair).equals("options")) {
        throw mistake(
            pair.getKeyNode(), "an entry has no '" + name(pair) + "'", "put it below  options:");
      }
      options = pairs(pair.getValueNode());
    }
    return options;
  }

  private void setting(NodeTuple option) {
    Setting<?> setting = SETTINGS.get(name(option));
    if (setting == null) {
      throw mistake(
          option.getKeyNode(),
          "Ladle lacks EasyBuild's option '" + name(option) + "'",
          "remove it; a policy, or a flag of ladle sync, may say the same");
    }
    List<String> words = words(option.getValueNode());
    Entry earlier = settings.get(setting);
    if (earlier != null && setting == PlaceSettings.ACCEPT_EULA_FOR) {
      words = Stream.concat(earlier.words().stream(), words.stream()).toList();
    } else if (earlier != null && !earlier.words().equals(words)) {
      throw mistake(
          option.getKeyNode(),
          name(option)
              + " holds for the whole stack, and line "
              + earlier.location().line()
              + " gives another value",
          "make them agree, or keep two stack files");
    }
    settings.put(
        setting, new Entry(setting, words, locationOf(option.getKeyNode().getStartMark())));
  }

  private void requireRobot(NodeTuple pair) {
    if (!isTrue(pair.getValueNode())) {
      throw mistake(pair.getKeyNode(), "Ladle always installs what a package needs", "remove it");
    }
  }

  private Toolchain toolchain(Node value) {
    List<String> words = words(value);
    try {
      return words.get(0).equalsIgnoreCase("system")
          ? Toolchain.SYSTEM
          : Toolchain.parse(String.join("/", words));
    } catch (Failure wrong) {
      throw mistake(value, "this is no toolchain", "write NAME,VERSION");
    }
  }

  private boolean isTrue(Node value) {
    if (!value.getTag().equals(Tag.BOOL)) {
      throw mistake(
          value,
          "this is neither true nor false",
          "write true; folders of recipes go after --recipes");
    }
    return word(value).matches("(?i)true|yes|on");
  }

  private List<String> words(Node value) {
    List<Node> items =
        value instanceof SequenceNode list && !list.getValue().isEmpty()
            ? list.getValue()
            : List.of(value);
    return items.stream().flatMap(item -> Stream.of(word(item).split("\\s*,\\s*", -1))).toList();
  }

  private String name(NodeTuple pair) {
    return word(pair.getKeyNode()).toLowerCase(Locale.ROOT).replace('_', '-');
  }

  private String word(Node node) {
    if (node instanceof ScalarNode scalar && !scalar.getValue().isBlank()) {
      return scalar.getValue().strip();
    }
    throw mistake(node, "a word belongs here", null);
  }

  private List<Node> items(Node node) {
    if (node instanceof SequenceNode list) {
      return list.getValue();
    }
    throw mistake(node, "a list belongs here", USAGE);
  }

  private List<NodeTuple> pairs(@Nullable Node node) {
    if (node == null || node.getTag().equals(Tag.NULL)) {
      return List.of();
    }
    if (!(node instanceof MappingNode mapping)) {
      throw mistake(node, "lines of the form  KEY: VALUE  belong here", USAGE);
    }
    Set<String> seen = new HashSet<>();
    for (NodeTuple pair : mapping.getValue()) {
      if (!seen.add(name(pair))) {
        throw mistake(pair.getKeyNode(), name(pair) + " is given twice", "keep one of the two");
      }
    }
    return mapping.getValue();
  }

  private Failure mistake(Node node, String what, @Nullable String fix) {
    return Failure.request(what).at(locationOf(node.getStartMark())).withFix(fix);
  }

  private Location locationOf(Mark mark) {
    String line = mark.getLine() < lines.size() ? lines.get(mark.getLine()) : "";
    return new Location(file.toString(), mark.getLine() + 1, mark.getColumn() + 1, line);
  }
}
