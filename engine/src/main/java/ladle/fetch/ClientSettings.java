package ladle.fetch;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import ladle.host.Invocation;
import ladle.host.Processes;
import ladle.model.TextFiles;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The registries that this machine's pip and conda client would use. Each is asked once. */
final class ClientSettings {
  private static final String CHANNEL = "conda-forge";
  private static final String MASK = "*****";
  private static final int LARGEST_FILE = 1 << 20;

  private final Map<String, String> environment;
  private @Nullable Pip pip;
  private @Nullable List<String> condaChannels;

  ClientSettings(Map<String, String> environment) {
    this.environment = new HashMap<>(environment);
    this.environment.put("COLUMNS", "1000");
  }

  /** Where pip looks for files: pages or folders for all projects, and simple repositories. */
  record Pip(List<String> findLinks, List<String> indexes) {}

  synchronized Pip pip() {
    if (pip == null) {
      pip =
          Stream.of("python3 -m pip", "pip3", "pip")
              .flatMap(it -> ask(it + " config list").map(all -> pipBy(all, it)).stream())
              .findFirst()
              .orElse(new Pip(List.of(), List.of()));
    }
    return pip;
  }

  private Pip pipBy(String settings, String command) {
    List<String> indexes = new ArrayList<>();
    if (!pipValue(settings, "no-index").orElse("").matches("(?i)1|y|yes|t|true|on")) {
      pipValue(settings, "index-url")
          // Only its help shows the index that is built in; one with a login it would show masked.
          .or(
              () ->
                  ask(command + " download -h")
                      .flatMap(help -> find("Package Index \\(default:? ([^)\\s]+)\\)", help)))
          .ifPresent(indexes::add);
      indexes.addAll(pipValues(settings, "extra-index-url"));
    }
    return new Pip(pipValues(settings, "find-links"), indexes);
  }

  private static List<String> pipValues(String settings, String key) {
    return List.of(StringUtils.split(pipValue(settings, key).orElse("").replace("\\n", " ")));
  }

  private static Optional<String> pipValue(String settings, String key) {
    return Stream.of(":env:", "download", "install", "global")
        .flatMap(
            section ->
                find("(?m)^" + section + "\\." + key + "=['\"](.+)['\"]$", settings).stream())
        .findFirst();
  }

  /** Where conda-forge is to be had; empty with no client. */
  synchronized List<String> condaChannels() {
    if (condaChannels == null) {
      condaChannels =
          Stream.of(
                  "micromamba config list --all --json",
                  "mamba config list --all --json",
                  "conda config --show --json")
              .map(this::channelsBy)
              .filter(urls -> !urls.isEmpty())
              .findFirst()
              .orElse(List.of());
    }
    return condaChannels;
  }

  private List<String> channelsBy(String command) {
    JsonObject settings;
    try {
      settings = object(JsonParser.parseString(ask(command).orElse("{}")));
    } catch (JsonParseException e) {
      return List.of();
    }
    List<String> urls = new ArrayList<>();
    urls.addAll(urlsIn(object(settings.get("mirrored_channels")).get(CHANNEL)));
    urlsIn(settings.get("channels")).stream()
        .filter(url -> url.endsWith("/" + CHANNEL))
        .forEach(urls::add);
    urls.addAll(urlsIn(object(settings.get("custom_multichannels")).get(CHANNEL)));
    JsonElement custom = object(settings.get("custom_channels")).get(CHANNEL);
    if (custom != null || urls.isEmpty()) {
      for (String above : urlsIn(custom != null ? custom : settings.get("channel_alias"))) {
        urls.add(above.endsWith("/" + CHANNEL) ? above : above + "/" + CHANNEL);
      }
    }
    String client = command.substring(0, command.indexOf(' '));
    return urls.stream().map(url -> url.contains(MASK) ? unmasked(url, client) : url).toList();
  }

  /** Mamba gives a URL as text, and conda in parts. */
  private static List<String> urlsIn(@Nullable JsonElement value) {
    if (value instanceof JsonArray several) {
      return several.asList().stream().flatMap(each -> urlsIn(each).stream()).toList();
    }
    String url =
        value instanceof JsonObject parts
            ? part(parts, "scheme", "%s://")
                + part(parts, "auth", "%s@")
                + part(parts, "location", "%s")
                + part(parts, "token", "/t/%s")
                + part(parts, "name", "/%s")
            : value != null && value.isJsonPrimitive() ? value.getAsString() : "";
    return url.contains("://") || url.startsWith("/")
        ? List.of(url.replaceFirst("/+$", ""))
        : List.of();
  }

  private static String part(JsonObject parts, String key, String form) {
    JsonElement value = parts.get(key);
    return value != null && value.isJsonPrimitive() ? form.formatted(value.getAsString()) : "";
  }

  private static JsonObject object(@Nullable JsonElement value) {
    return value instanceof JsonObject object ? object : new JsonObject();
  }

  /** Mamba masks passwords and tokens, so the URL is looked up where mamba read it. */
  private String unmasked(String url, String client) {
    List<String> texts = new ArrayList<>(environment.values());
    for (String line : ask(client + " config sources").orElse("").lines().toList()) {
      Path file = Path.of(line.strip().replace("~/", environment.getOrDefault("HOME", "") + "/"));
      if (file.isAbsolute() && Files.isRegularFile(file)) {
        texts.add(TextFiles.read(file, LARGEST_FILE).replaceAll("(?m)^\\s*#.*", ""));
      }
    }
    String start = url.replaceFirst("/" + CHANNEL + "$", "");
    String pattern = "(" + Pattern.quote(start).replace(MASK, "\\E[^/\\s\"',\\]]+\\Q") + ")";
    return find(pattern, withVariables(String.join("\n", texts)))
        .map(found -> found + url.substring(start.length()))
        .orElseGet(() -> Urls.withoutLogin(url));
  }

  private String withVariables(String text) {
    return Pattern.compile("\\$\\{?(\\w+)}?")
        .matcher(text)
        .replaceAll(
            it -> Matcher.quoteReplacement(environment.getOrDefault(it.group(1), it.group())));
  }

  private Optional<String> ask(String command) {
    List<String> argv = List.of(command.split(" "));
    return Processes.which(argv.get(0), environment)
        .map(
            found ->
                Processes.capture(
                    new Invocation(argv, Path.of("/"), environment), Duration.ofMinutes(1)))
        .filter(Processes.Output::succeeded)
        .map(Processes.Output::stdout);
  }

  private static Optional<String> find(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results().findFirst().map(it -> it.group(1));
  }
}
