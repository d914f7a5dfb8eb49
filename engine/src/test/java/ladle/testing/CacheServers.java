package ladle.testing;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A real nginx that takes PUT and a real registry, both on loopback. */
public final class CacheServers implements AutoCloseable {
  public static final String LOGIN = "cook:saucepan42";

  /** The second port stands for another host, and notes the logins that reach it. */
  private static final String NGINX =
      """
      daemon off; master_process off; pid %1$s/nginx.pid; error_log stderr; events {}
      http {
        log_format logins '$request_method $http_authorization';
        access_log %1$s/requests logins;
        client_max_body_size 0;
        client_body_temp_path %1$s/tmp; proxy_temp_path %1$s/tmp; fastcgi_temp_path %1$s/tmp;
        uwsgi_temp_path %1$s/tmp; scgi_temp_path %1$s/tmp;
        root %1$s/www;
        server {
          listen 127.0.0.1:%2$d;
          auth_basic cache; auth_basic_user_file %1$s/logins;
          dav_methods PUT; create_full_put_path on;
          location /moved/ { rewrite ^/moved/(.*) http://127.0.0.1:%3$d/$1 redirect; }
        }
        server { listen 127.0.0.1:%3$d; access_log %1$s/elsewhere logins; }
      }
      """;

  private static final String REGISTRY =
      """
      version: 0.1
      storage: {filesystem: {rootdirectory: %s/registry}}
      http: {addr: "127.0.0.1:%d"}
      """;

  private final Servers servers = new Servers("caches");
  private final int webPort = Servers.freePort();
  private final int registryPort = Servers.freePort();

  public CacheServers() throws IOException {
    Path folder = servers.folder();
    Files.writeString(folder.resolve("logins"), LOGIN.replace(":", ":{PLAIN}"));
    Path web =
        Files.writeString(
            folder.resolve("nginx.conf"), NGINX.formatted(folder, webPort, Servers.freePort()));
    Path registry =
        Files.writeString(folder.resolve("registry.yml"), REGISTRY.formatted(folder, registryPort));
    try {
      servers.start(
          List.of("/usr/sbin/nginx", "-e", "stderr", "-c", web.toString()), () -> answers(webPort));
      servers.start(
          List.of("docker-registry", "serve", registry.toString()), () -> answers(registryPort));
    } catch (IOException | RuntimeException | AssertionError e) {
      servers.close();
      throw e;
    }
  }

  public String web() {
    return "127.0.0.1:" + webPort;
  }

  public String registry() {
    return "127.0.0.1:" + registryPort;
  }

  /** The method and the login of each request, at the cache or {@code elsewhere}. */
  public List<String> requests(boolean elsewhere) {
    return Site.read(servers.folder().resolve(elsewhere ? "elsewhere" : "requests"))
        .lines()
        .toList();
  }

  private static boolean answers(int port) {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      return socket.isConnected();
    } catch (IOException notYet) {
      return false;
    }
  }

  @Override
  public void close() {
    servers.close();
  }
}
