package ladle.stack;

import static java.util.Objects.requireNonNull;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import ladle.fs.Atomic;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Json;
import ladle.model.ModuleName;
import ladle.model.Plan;
import ladle.model.Platform;
import ladle.model.Sha256;
import ladle.model.TextFiles;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes a stack's lock: JSON, sorted by module, with a build once for all its targets.
 */
@Internal
public final class LockFile {
  private static final int FORMAT = 1;
  private static final int LARGEST = 512 << 20;
  private static final String RENEW =
      "take it from version control, or write it anew: ladle sync --lock-only";

  private record Header(Platform platform, String optimize, List<ModuleName> requested) {}

  private record Content(
      int format, @Nullable String name, Map<String, Header> targets, List<LockedBuild> builds) {}

  private record Variant(LockedBuild build, JsonArray targets) {}

  private final Path file;
  private final Path folder;
  private final BriefJson brief = new BriefJson();

  public LockFile(Path file) {
    this.file = file;
    this.folder = file.resolveSibling(".").normalize();
  }

  public Lock read() {
    JsonObject json = parse();
    try {
      Content content = Json.read(brief.expand(json, Content.class).toString(), Content.class);
      SortedMap<String, Lock.Target> targets = new TreeMap<>();
      content
          .targets()
          .forEach((name, header) -> targets.put(name, target(name, header, content.builds())));
      if (targets.isEmpty()) {
        throw new IOException("it has no target");
      }
      return new Lock(content.name(), targets);
    } catch (IOException | RuntimeException e) {
      throw damaged(e);
    }
  }

  /** What writing it would change, each as a line. */
  public List<String> differences(Lock lock) {
    if (Files.notExists(file)) {
      return List.of("there is no such file yet");
    }
    String now = text(lock);
    try {
      return holds(now)
          ? List.of()
          : LockChanges.between(parse(), JsonParser.parseString(now).getAsJsonObject());
    } catch (IllegalStateException | ClassCastException e) {
      throw damaged(e);
    }
  }

  /** Returns whether it changed. Other line ends, as git may give it, are no change. */
  public boolean write(Lock lock) {
    String text = text(lock);
    if (holds(text)) {
      return false;
    }
    try {
      Atomic.replace(file, draft -> Files.writeString(draft, text));
      return true;
    } catch (IOException e) {
      throw Failure.io("write " + file, e).withFix("--locked and --frozen leave it as it is");
    }
  }

  private boolean holds(String text) {
    return Files.isRegularFile(file) && TextFiles.read(file, LARGEST).equals(text);
  }

  private JsonObject parse() {
    if (Files.notExists(file)) {
      throw Failure.request("there is no lock " + file).withFix("ladle sync writes it");
    }
    String text = TextFiles.read(file, LARGEST);
    JsonObject json;
    int format;
    try {
      json = JsonParser.parseString(text).getAsJsonObject();
      format = requireNonNull(json.get("format"), "it has no format").getAsInt();
    } catch (RuntimeException e) {
      throw damaged(text.contains("\n<<<<<<< ") ? new IOException("it holds a merge conflict") : e);
    }
    if (format != FORMAT) {
      throw Failure.request(file + " has the format " + format + ", and this Ladle knows " + FORMAT)
          .withFix("use the Ladle that wrote it");
    }
    return json;
  }

  private Failure damaged(Exception cause) {
    String why =
        String.valueOf(cause.getMessage())
            .lines()
            .findFirst()
            .orElse("")
            .replaceFirst("^[\\w.]+Exception: ", "");
    return Failure.request("cannot use the lock " + file + ": " + StringUtils.abbreviate(why, 200))
        .withFix(RENEW);
  }

  private Lock.Target target(String name, Header header, List<LockedBuild> builds) {
    Set<ModuleName> requested = Set.copyOf(header.requested());
    Map<ModuleName, Plan.Node> nodes = new HashMap<>();
    for (LockedBuild build : builds) {
      if (build.targets().isEmpty() || build.targets().contains(name)) {
        nodes.put(
            build.module(),
            build.node(requested.contains(build.module()), header.platform(), folder));
      }
    }
    List<ModuleName> order =
        Installations.deepestFirst(
            header.requested(),
            module ->
                requireNonNull(nodes.get(module), () -> "it lacks " + module).needs().stream()
                    .map(need -> need.module())
                    .toList());
    return new Lock.Target(
        header.platform(), header.optimize(), new Plan(order.stream().map(nodes::get).toList()));
  }

  /** A build is JSON only while it is written, since that takes ten times the room of its text. */
  private String text(Lock lock) {
    Map<String, Header> headers = new HashMap<>();
    Map<String, List<Variant>> variants = new TreeMap<>();
    lock.targets()
        .forEach(
            (name, target) -> {
              List<ModuleName> requested =
                  target.plan().requested().stream().map(Plan.Node::module).sorted().toList();
              headers.put(name, new Header(target.platform(), target.optimize(), requested));
              Map<ModuleName, Sha256> asked = target.asked();
              for (Plan.Node node : target.plan().nodes()) {
                add(
                    variants.computeIfAbsent(node.module().toString(), first -> new ArrayList<>()),
                    LockedBuild.of(node, asked.get(node.module()), folder),
                    name);
              }
            });
    return JsonLines.of(
        brief.write(new Content(FORMAT, lock.name(), headers, List.of())).getAsJsonObject(),
        "builds",
        variants.values().stream().flatMap(List::stream).toList(),
        variant -> json(variant, headers.size()));
  }

  private JsonObject json(Variant variant, int allTargets) {
    JsonObject build = brief.write(variant.build()).getAsJsonObject();
    JsonObject json = new JsonObject();
    json.add("module", build.get("module"));
    if (variant.targets().size() < allTargets) {
      json.add("targets", variant.targets());
    }
    json.asMap().putAll(build.asMap());
    return json;
  }

  private void add(List<Variant> variants, LockedBuild build, String target) {
    for (Variant variant : variants) {
      if (brief.write(variant.build()).equals(brief.write(build))) {
        variant.targets().add(target);
        return;
      }
    }
    variants.add(new Variant(build, new JsonArray()));
    variants.get(variants.size() - 1).targets().add(target);
  }
}
