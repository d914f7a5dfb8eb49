package ladle.fetch;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.regex.Pattern;
import ladle.model.Internal;
import ladle.model.TextFiles;
import okhttp3.HttpUrl;

/** The logins in ~/.netrc, where pip and the conda clients look too. */
@Internal
public final class Netrc {
  private static final int LARGEST = 1 << 20;
  private static final Pattern WORD = Pattern.compile("\"([^\"]*)\"|\\S+");

  private Netrc() {}

  /** The URL with its host's login, unless it has one. */
  public static String withLogin(String typedUrl, Map<String, String> environment) {
    Path file =
        Path.of(
            environment.getOrDefault("NETRC", environment.getOrDefault("HOME", "") + "/.netrc"));
    HttpUrl url =
        Files.isRegularFile(file) && Files.isReadable(file) ? HttpUrl.parse(typedUrl) : null;
    if (url == null || !url.username().isEmpty()) {
      return typedUrl;
    }
    Iterator<String> words =
        WORD.matcher(TextFiles.read(file, LARGEST).replaceAll("(?m)^\\s*#.*", ""))
            .results()
            .map(word -> word.group(word.group(1) == null ? 0 : 1))
            .iterator();
    Map<String, String> entry = new HashMap<>();
    boolean ours = false;
    while (words.hasNext()) {
      String key = words.next();
      String value = key.equals("default") || !words.hasNext() ? "" : words.next();
      if (key.equals("machine") || key.equals("default")) {
        ours = value.equalsIgnoreCase(url.host());
      } else if (ours) {
        entry.putIfAbsent(key, value);
      }
    }
    String user = entry.getOrDefault("login", "");
    return user.isEmpty()
        ? typedUrl
        : url.newBuilder().username(user).password(entry.getOrDefault("password", "")).toString();
  }
}
