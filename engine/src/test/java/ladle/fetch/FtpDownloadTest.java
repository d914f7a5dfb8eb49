package ladle.fetch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.apache.ftpserver.FtpServer;
import org.apache.ftpserver.FtpServerFactory;
import org.apache.ftpserver.ftplet.FtpException;
import org.apache.ftpserver.listener.Listener;
import org.apache.ftpserver.listener.ListenerFactory;
import org.apache.ftpserver.usermanager.impl.BaseUser;
import org.apache.ftpserver.usermanager.impl.ConcurrentLoginPermission;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class FtpDownloadTest extends Fetching {
  private FtpServer ftp;
  private String address;

  @BeforeEach
  void start() throws FtpException, IOException {
    Files.write(site.mirror().resolve(NAME), FILE);
    ListenerFactory listeners = new ListenerFactory();
    listeners.setServerAddress("127.0.0.1");
    listeners.setPort(0);
    Listener listener = listeners.createListener();
    FtpServerFactory factory = new FtpServerFactory();
    factory.addListener("default", listener);
    for (String name : List.of("anonymous", "me")) {
      BaseUser user = new BaseUser();
      user.setName(name);
      user.setPassword("s3cret");
      user.setHomeDirectory(site.mirror().toString());
      user.setAuthorities(List.of(new ConcurrentLoginPermission(9, 9)));
      factory.getUserManager().save(user);
    }
    ftp = factory.createServer();
    ftp.start();
    address = "127.0.0.1:" + listener.getPort();
  }

  @AfterEach
  void stop() {
    ftp.stop();
  }

  @Test
  void anAnonymousDownloadFinishesWhatAMirrorBegan() throws IOException {
    Server cut = server(Server.dropping(FILE, 30_000));
    // Only a download that goes on from byte 30,000 gives the right file.
    byte[] spoiledStart = FILE.clone();
    spoiledStart[0]++;
    Files.write(site.mirror().resolve(NAME), spoiledStart);
    fetch("ftp://" + address + "/" + NAME, "--mirror", cut.url(""), "--download-retries=0")
        .succeeds();
    assertThat(cached()).hasBinaryContent(FILE);
  }

  @Test
  void squidIsAskedForTheUrlSinceItMakesNoTunnel() throws IOException {
    try (Squid squid = new Squid(site, "http_access deny CONNECT")) {
      site.with("ftp_proxy", "http://" + squid.address());
      fetch("ftp://" + address + "/gone/" + NAME).fails().says("HTTP 404");
      fetch("ftp://" + address + "/" + NAME).succeeds();
      fetch("ftp://me:wrong@" + address + "/" + NAME, "--sources-dir=other").fails();
      fetch("ftp://me:s3cret@" + address + "/" + NAME, "--sources-dir=other").succeeds();
    }
  }

  @Test
  void aProxyThatSpeaksNoFtpIsAskedForATunnel() throws IOException {
    try (Squid squid =
        new Squid(
            site, "acl ftp proto FTP", "deny_info 501:ERR_UNSUP_REQ ftp", "http_access deny ftp")) {
      site.with("ftp_proxy", "http://" + squid.address());
      fetch("ftp://" + address + "/" + NAME).succeeds();
    }
  }

  @Test
  void theServersRefusalsAreShown() {
    fetch("ftp://me:wrong@" + address + "/" + NAME).fails().says("FTP 530").doesNotSay("wrong");
    fetch("ftp://me:s3cret@" + address + "/gone/" + NAME).fails().says("FTP 550");
    fetch("ftp://me:s3cret@" + address + "/" + NAME).succeeds();
  }
}
