package ladle.report;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ladle.model.Failure;
import ladle.model.TextFiles;

/** Finds the token for a forge, and sees that no token goes to two hosts. */
public final class Tokens {
  static final String ANY_FORGE = "LADLE_FORGE_TOKEN";

  private static final int MOST_FILE_BYTES = 64 * 1024;
  private static final String ANY_HOST = "";
  private static final List<String> GITHUB_COM = List.of("GITHUB_TOKEN", "GH_TOKEN");
  private static final Map<ForgeAddress.Kind, List<String>> SELF_HOSTED =
      Map.of(
          ForgeAddress.Kind.GITHUB, List.of("GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"),
          ForgeAddress.Kind.GITLAB, List.of("GITLAB_TOKEN"),
          ForgeAddress.Kind.GITEA, List.of("GITEA_TOKEN", "FORGEJO_TOKEN"));

  private final Map<String, String> environment;
  private final Optional<Path> file;
  private final Map<String, String> hostOfToken = new HashMap<>();

  /** The file holds one token, or lines of HOST TOKEN. */
  public Tokens(Map<String, String> environment, Optional<Path> file) {
    this.environment = environment;
    this.file = file;
  }

  /** The variables that may hold a forge's token. */
  public static Map<String, String> variablesIn(Map<String, String> environment) {
    List<String> names = new ArrayList<>(GITHUB_COM);
    names.add(ANY_FORGE);
    SELF_HOSTED.values().forEach(names::addAll);
    return names.stream()
        .filter(environment::containsKey)
        .collect(Collectors.toMap(name -> name, environment::get));
  }

  /** The file's tokens, for masking. A file that is not there has none to give away. */
  public Collection<String> inFile() {
    return file.filter(Files::isReadable).map(Tokens::read).orElse(Map.of()).values();
  }

  Optional<String> find(ForgeAddress address, ForgeAddress.Kind kind) {
    String host = address.authority();
    Map<String, String> filed = file.map(Tokens::read).orElse(Map.of());
    if (filed.containsKey(host)) {
      return Optional.of(filed.get(host));
    }
    return Stream.concat(
            Stream.of(filed.getOrDefault(ANY_HOST, "")),
            variables(address, kind).stream()
                .map(name -> checked(environment.getOrDefault(name, "").strip(), name)))
        .filter(
            token ->
                !token.isEmpty() && hostOfToken.computeIfAbsent(token, unused -> host).equals(host))
        .findFirst();
  }

  static String advice(ForgeAddress address, ForgeAddress.Kind kind) {
    return "set "
        + variables(address, kind).get(1)
        + " or "
        + ANY_FORGE
        + ", or name a file with --forge-token-file";
  }

  /** github.com's token is not for a host whose pages only look like GitHub's. */
  private static List<String> variables(ForgeAddress address, ForgeAddress.Kind kind) {
    List<String> names = new ArrayList<>(List.of(ANY_FORGE));
    names.addAll(
        address.authority().equals("github.com")
            ? GITHUB_COM
            : SELF_HOSTED.getOrDefault(kind, List.of()));
    return names;
  }

  private static Map<String, String> read(Path file) {
    Map<String, String> tokens = new HashMap<>();
    List<String> lines = TextFiles.read(file, MOST_FILE_BYTES).lines().map(String::strip).toList();
    for (int i = 0; i < lines.size(); i++) {
      if (lines.get(i).isEmpty() || lines.get(i).startsWith("#")) {
        continue;
      }
      // No Location: it would print the line.
      String place = file + ":" + (i + 1);
      String[] words = lines.get(i).split("\\s+");
      String host =
          words.length == 1
              ? ANY_HOST
              : words[0].toLowerCase(Locale.ROOT).replaceAll("^https?://|/$", "");
      if (words.length > 2 || tokens.put(host, checked(words[words.length - 1], place)) != null) {
        throw Failure.request(
            place + ": expected one token, or a line of HOST TOKEN for each host");
      }
    }
    return tokens;
  }

  private static String checked(String token, String origin) {
    if (!token.matches("\\p{Graph}*")) {
      throw Failure.request(origin + ": the token holds a space or a character that is not ASCII");
    }
    return token;
  }
}
