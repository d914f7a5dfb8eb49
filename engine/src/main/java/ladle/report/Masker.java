package ladle.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Hides tokens and passwords: the values that it was told of, and whatever looks like one. */
public final class Masker {
  private static final String MASK = "***";

  /** Shorter values, such as 1 or yes, are switches, and hiding them would garble every line. */
  private static final int SHORTEST_SECRET = 6;

  private static final String SECRET_WORD =
      "(?:token|secret|passw(?:or)?d|passphrase|credentials?|api[_-]?key|(?:access|private|license)[_-]key)";
  private static final Pattern SECRET_NAME =
      Pattern.compile(
          "(?i)" + SECRET_WORD + "|(?:^|_)(?:pass|pw|pat|key|auth|jwt|cookie)(?:$|_)|._pwd$");
  private static final Pattern NAMES_A_PLACE = Pattern.compile("(?i)_(?:file|path|dir|sock|env)$");
  private static final Pattern URL_PASSWORD = Pattern.compile("://[^/\\s:@]*+:([^/\\s]+)@");
  private static final Pattern TERMINAL_CODE = Pattern.compile("\\e\\[[0-9;?]*+[@-~]");

  /** In each, the first group stays and the rest of the match is hidden. */
  private static final List<Pattern> SHAPES =
      Stream.of(
              "(://)[^/\\s'\"]+(?=@)",
              "(?i)([?&](?:[\\w-]{0,40}(?:signature|credential)|sig|key|auth)=)[^&\\s'\"]+",
              "(?i)((?:authorization|private-token|job-token|cookie): *+(?:(?:bearer|basic|token) +)?)[^\\s'\"]+",
              "(?i)((?:"
                  + SECRET_WORD
                  + "|_pass)=)(?:'[^'\\n]*+'|\"[^\"\\n]*+\"|['\"]?[^&\\s'\"]+)",
              "(?i)(" + SECRET_WORD + "\": *+\")[^\"]+",
              "(?i)(--[\\w-]{0,40}(?:token|password) +)[^-\\s]\\S*",
              "()\\b(?:gh[pousr]_|github_pat_|gl(?:pat|dt|rt|cbt)-|hf_|pypi-)[\\w-]{20,}")
          .map(Pattern::compile)
          .toList();

  private final List<String> secrets;

  /** Knows the secrets of {@code environment}, and {@code others} such as a file's tokens. */
  public Masker(Map<String, String> environment, Collection<String> others) {
    List<String> found = new ArrayList<>(others);
    environment.forEach(
        (name, value) -> {
          if (SECRET_NAME.matcher(name).find() && !NAMES_A_PLACE.matcher(name).find()) {
            found.add(value);
          }
          found.addAll(passwordsIn(value));
        });
    secrets =
        found.stream()
            .flatMap(String::lines)
            .map(String::strip)
            .filter(secret -> secret.length() >= SHORTEST_SECRET)
            .flatMap(secret -> Stream.of(secret, URLEncoder.encode(secret, UTF_8)))
            .distinct()
            .sorted(Comparator.comparing(String::length).reversed())
            .toList();
  }

  /** The passwords of the URLs in a text, which a log may repeat on their own. */
  public static List<String> passwordsIn(String text) {
    return URL_PASSWORD.matcher(text).results().map(match -> match.group(1)).toList();
  }

  public Report mask(Report report) {
    return Texts.rewrite(report, this::mask);
  }

  String mask(String text) {
    String masked = TERMINAL_CODE.matcher(text).replaceAll("");
    for (String secret : secrets) {
      masked = masked.replace(secret, MASK);
    }
    for (Pattern shape : SHAPES) {
      masked = shape.matcher(masked).replaceAll("$1" + MASK);
    }
    return masked;
  }
}
