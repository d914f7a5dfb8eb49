package ladle.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What Ladle needs to know of URLs, as people really write them. */
public final class Urls {
  /** A password may hold a slash that was not escaped. */
  private static final Pattern USER =
      Pattern.compile("(://)(?:[^/\\s]*|[^/\\s:@\\[]+:(?!\\d+/)\\S*)@");

  /** Conda's, which /t/toy/ of a mirror that is laid out by letter is not. */
  private static final Pattern TOKEN =
      Pattern.compile("(://\\S*?/t/)(?:[^/\\s]+(?=\\S*/conda-forge)|(?=[\\w-]*\\d)[\\w-]{24,})");

  private static final Pattern QUERY = Pattern.compile("([?&][^=&\\s]+=)[^&\\s]+");

  private Urls() {}

  /** The text with the login, token and query values of every URL in it hidden. */
  public static String mask(String text) {
    String noLogin = USER.matcher(text).replaceAll("$1***@");
    return QUERY.matcher(TOKEN.matcher(noLogin).replaceAll("$1***")).replaceAll("$1***");
  }

  public static String withoutLogin(String url) {
    return USER.matcher(url).replaceFirst("$1");
  }

  /** The path's segments, decoded, without the query and the fragment. */
  public static List<String> segments(String url) {
    String path = url.replaceFirst("[?#].*", "").replaceFirst("^[\\w+-]+:(//[^/]*)?", "");
    return Stream.of(path.split("/")).filter(part -> !part.isEmpty()).map(Urls::decode).toList();
  }

  static String lastSegment(String url) {
    List<String> segments = segments(url);
    return segments.isEmpty() ? "" : segments.get(segments.size() - 1);
  }

  static String scheme(String url) {
    return url.startsWith("/")
        ? "file"
        : url.substring(0, Math.max(0, url.indexOf(':'))).toLowerCase(Locale.ROOT);
  }

  /** The file that a file: URL or an absolute path names. */
  static Path localPath(String url) {
    return Path.of(url.startsWith("/") ? url : "/" + String.join("/", segments(url)));
  }

  /** The URL of {@code path} below {@code base}, whose query, such as a token, is kept. */
  static String below(String base, String path) {
    if (base.startsWith("/")) {
      return Path.of(base, path).toString();
    }
    String folder = base.replaceFirst("\\?.*", "");
    String encoded = URLEncoder.encode(path, UTF_8).replace("+", "%20").replace("%2F", "/");
    return folder.replaceFirst("/$", "") + "/" + encoded + base.substring(folder.length());
  }

  static String decode(String text) {
    return URLDecoder.decode(
        text.replace("+", "%2B").replaceAll("%(?!\\p{XDigit}{2})", "%25"), UTF_8);
  }
}
