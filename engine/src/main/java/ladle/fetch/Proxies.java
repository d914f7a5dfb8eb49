package ladle.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ladle.model.Failure;
import okhttp3.Credentials;
import org.apache.commons.net.util.SubnetUtils;

/** The proxies that http_proxy, https_proxy, ftp_proxy, all_proxy and no_proxy name. */
final class Proxies {
  private static final String FORM =
      "(?:(https?|socks5h?)://)?(?:([^:/]*)(?::(.*))?@)?([^:/@]+|\\[.*])(?::(\\d{1,5}))?/?";

  /** {@code user} is empty for a proxy that needs no login; {@code secure} is for https://. */
  record Route(
      Proxy.Type type, boolean secure, String host, int port, String user, String password) {
    Optional<String> login() {
      return user.isEmpty()
          ? Optional.empty()
          : Optional.of(Credentials.basic(user, password, UTF_8));
    }

    Proxy proxy() {
      return new Proxy(type, InetSocketAddress.createUnresolved(host, port));
    }
  }

  private final Map<String, String> environment;

  Proxies(Map<String, String> environment) {
    this.environment = environment;
  }

  Optional<Route> route(String scheme, String host, int port) {
    String name = variable(scheme + "_proxy").isEmpty() ? "all_proxy" : scheme + "_proxy";
    if (variable(name).isEmpty() || isExempt(host.toLowerCase(Locale.ROOT), port)) {
      return Optional.empty();
    }
    Matcher parts = Pattern.compile(FORM, Pattern.CASE_INSENSITIVE).matcher(variable(name));
    if (!parts.matches() || (parts.group(5) != null && Integer.parseInt(parts.group(5)) > 65535)) {
      throw Failure.request(name + " is not of the form http[s]://HOST:PORT or socks5://HOST:PORT");
    }
    String protocol = Objects.toString(parts.group(1), "http").toLowerCase(Locale.ROOT);
    boolean socks = protocol.startsWith("socks");
    boolean secure = protocol.equals("https");
    int usualPort = socks ? 1080 : secure ? 443 : 80;
    return Optional.of(
        new Route(
            socks ? Proxy.Type.SOCKS : Proxy.Type.HTTP,
            secure,
            parts.group(4),
            parts.group(5) == null ? usualPort : Integer.parseInt(parts.group(5)),
            Urls.decode(Objects.toString(parts.group(2), "")),
            Urls.decode(Objects.toString(parts.group(3), ""))));
  }

  private boolean isExempt(String host, int port) {
    for (String entry : variable("no_proxy").toLowerCase(Locale.ROOT).split("[,\\s]+")) {
      String domain = entry.replaceFirst("^\\*?\\.", "").replaceFirst(":" + port + "$", "");
      if (entry.equals("*") || ("." + host).endsWith("." + domain) || isInBlock(host, entry)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isInBlock(String host, String entry) {
    try {
      SubnetUtils block = new SubnetUtils(entry);
      block.setInclusiveHostCount(true);
      return block.getInfo().isInRange(host);
    } catch (IllegalArgumentException notAddresses) {
      return false;
    }
  }

  private String variable(String name) {
    return environment
        .getOrDefault(name, environment.getOrDefault(name.toUpperCase(Locale.ROOT), ""))
        .strip();
  }

  /** Why no connection came about, in words that name the proxy if there is one. */
  static String cannotConnect(IOException cause, Optional<Route> route) {
    String reason =
        cause instanceof UnknownHostException
            ? "the host's name is not known; is there a network?"
            : cause instanceof SocketTimeoutException ? "timed out" : Failure.reason(cause);
    return route.map(via -> "through the proxy " + via.host() + ":" + via.port() + ": ").orElse("")
        + reason;
  }
}
