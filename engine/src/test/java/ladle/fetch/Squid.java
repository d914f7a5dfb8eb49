package ladle.fetch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.List;
import ladle.testing.Site;

/** The real Squid on loopback. */
final class Squid implements AutoCloseable {
  private final Site.Started squid;
  private final int port;

  Squid(Site site, String... rules) throws IOException {
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    Path settings =
        site.write(
            "squid.conf",
            """
            http_port 127.0.0.1:%d
            visible_hostname localhost
            dns_nameservers 127.0.0.1
            %s
            http_access allow to_localhost
            cache deny all
            access_log none
            cache_log /dev/null
            pid_filename none
            mime_table /dev/null
            icon_directory /
            unlinkd_program /bin/true
            logfile_daemon /bin/true
            pinger_enable off
            """
                .formatted(port, String.join("\n", rules)));
    String program = Site.TOOLS.resolve("squid/usr/sbin/squid").toString();
    squid =
        site.launch(List.of(program, "-N", "-d1", "-n", "ladle" + port, "-f", settings.toString()));
    Site.await(
        "Squid listens",
        () -> {
          String log = Site.read(squid.outputFolder().resolve("err"));
          assertThat(squid.process().isAlive()).as(log).isTrue();
          return log.contains("Accepting HTTP");
        });
  }

  String address() {
    return "127.0.0.1:" + port;
  }

  @Override
  public void close() {
    squid.process().destroyForcibly().onExit().join();
  }
}
