package ladle.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.Set;

/** A shell that kills a build's processes when its input closes, as it does however Ladle dies. */
final class Watchdog {
  // Several quiet rounds are awaited, since a command that was just being started has no marker
  // yet.
  private static final String SCRIPT =
      """
      trap '' HUP INT TERM
      while read -r line; do
        [ "$line" = dismissed ] && exit
        sessions=$line
      done
      quiet=0 rounds=0
      while [ $quiet -lt 3 ] && [ $((rounds += 1)) -lt 300 ]; do
        quiet=$((quiet + 1))
        for session in $sessions; do kill -s KILL -- "-$session"; done
        marked=" $(grep -lsxzF "$1" /proc/[0-9]*/environ | tr '\\n' ' ')"
        for process in /proc/[0-9]*; do
          read -r stat <"$process/stat" || continue
          read -r state _ _ session _ <<END
      ${stat##*) }
      END
          case "$marked $sessions " in
            *" $process/environ "* | *" $session "*)
              [ "$state" = Z ] || { kill -s KILL "${process#/proc/}" && quiet=0; } ;;
          esac
        done
        sleep 0.05
      done
      """;

  private final Process shell;

  Watchdog(String setsid, String marker) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(setsid, "/bin/sh", "-c", SCRIPT, "ladle-watchdog", marker)
            .directory(new File("/"))
            .redirectOutput(Redirect.DISCARD)
            .redirectError(Redirect.DISCARD);
    builder.environment().clear();
    builder.environment().put("PATH", Supervisor.SYSTEM_PATH);
    shell = builder.start();
  }

  void watch(Set<Long> sessions) {
    StringBuilder line = new StringBuilder();
    for (long session : sessions) {
      line.append(session).append(' ');
    }
    send(line.toString());
  }

  void dismiss() {
    send("dismissed");
  }

  private void send(String line) {
    try {
      shell.getOutputStream().write((line + "\n").getBytes(UTF_8));
      shell.getOutputStream().flush();
    } catch (IOException killed) {
      // The build can go on: should Ladle die too, recovery ends what is left.
      shell.destroyForcibly();
    }
  }
}
