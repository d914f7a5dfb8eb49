package ladle.host.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A sandbox that stays open while an idle shell sits in it, which ends with its input, however
 * Ladle does. Each command joins it with nsenter, which becomes the command. So signals, exit codes
 * and descriptors need no relay, and a server that one command starts is there for the next.
 */
final class Namespace {
  private static final String READY = "ready ";

  static final String HOLD = "trap '' HUP INT TERM; echo " + READY + "$$; read -r _ || :";

  private final Process holder;
  private final List<String> nsenter;
  private volatile @Nullable String pid;
  private volatile String complaint = "";

  /** {@code command} runs {@link #HOLD}. Others' work can go on while it sets the sandbox up. */
  Namespace(List<String> command, String searchPath, List<String> nsenter) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(command).directory(new File("/")).redirectErrorStream(true);
    builder.environment().clear();
    builder.environment().put("PATH", searchPath);
    this.holder = builder.start();
    this.nsenter = nsenter;
  }

  /** {@code folder} has no link in it, since nsenter opens it before it enters. */
  List<String> entrance(Path folder) throws IOException {
    String target = awaitHolder();
    List<String> words = new ArrayList<>(nsenter);
    Collections.addAll(words, "--target", target, "--wd=/proc/" + target + "/cwd" + folder, "--");
    return words;
  }

  private synchronized String awaitHolder() throws IOException {
    BufferedReader output = holder.inputReader(UTF_8);
    if (pid == null) {
      CompletableFuture.delayedExecutor(1, TimeUnit.MINUTES, Runnable::run).execute(this::giveUp);
    }
    while (pid == null) {
      String line = output.readLine();
      if (line == null) {
        throw new IOException(Sandboxes.CANNOT_START + complaint);
      } else if (line.startsWith(READY)) {
        pid = line.substring(READY.length());
      } else if (complaint.isEmpty()) {
        // The kernel's word for this has nothing to do with disks.
        complaint = line.replace("No space left on device", "no more namespaces are allowed");
      }
    }
    return pid;
  }

  /** Mounting waits for ever on a file server that is down. */
  private void giveUp() {
    if (pid == null) {
      complaint = "its mounts were not made within a minute";
      holder.descendants().forEach(ProcessHandle::destroyForcibly);
      holder.toHandle().destroyForcibly();
    }
  }

  void close() {
    try {
      holder.getOutputStream().close();
    } catch (IOException endedAlready) {
      holder.destroy();
    }
  }
}
