package ladle.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import ladle.fs.Deletion;
import ladle.host.Invocation;
import ladle.host.Processes;
import ladle.model.Download;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZOutputStream;

/** Makes an archive of a revision and its submodules whose bytes depend on their files alone. */
final class GitArchive {
  private static final Duration LONGEST_CLONE = Duration.ofHours(4);

  /** Zip tools, and so Python's wheels, refuse times before 1980. */
  private static final long FILE_TIME_MILLIS = 946_684_800_000L;

  private final String url;
  private final Download.Git git;
  private final Map<String, String> environment;
  private final Duration timeout;

  GitArchive(String url, Download.Git git, Map<String, String> environment, Duration timeout) {
    this.url = url;
    this.git = git;
    this.timeout = timeout;
    this.environment = new HashMap<>(environment);
    // Inside a git hook, these would point at the caller's repository.
    this.environment.keySet().removeAll(List.of("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"));
    this.environment.put("GIT_TERMINAL_PROMPT", "0");
    this.environment.put("GIT_LFS_SKIP_SMUDGE", "1");
    this.environment.put("LC_ALL", "C");
    boolean local = Urls.scheme(url).equals("file");
    this.environment.put("GIT_ALLOW_PROTOCOL", "https:http:ssh:git" + (local ? ":file" : ""));
  }

  void write(String fileName, Partial file) throws Unavailable {
    if (Processes.which("git", environment).isEmpty()) {
      throw new Unavailable("git is not installed");
    }
    try {
      Path checkout = file.scratchFolder();
      try {
        checkOut(checkout);
        try (TarArchiveOutputStream tar =
            new TarArchiveOutputStream(compressed(fileName, file.path()), UTF_8.name())) {
          tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_GNU);
          tar.setBigNumberMode(TarArchiveOutputStream.BIGNUMBER_STAR);
          add(tar, checkout, "source");
        }
      } finally {
        Deletion.quietly(checkout);
      }
    } catch (IOException e) {
      throw file.cannotWrite(e);
    }
  }

  private void checkOut(Path folder) throws Unavailable {
    String revision = git.revision();
    if (!revision.matches("\\w[\\w./+@-]*")) {
      throw new Unavailable("'" + revision + "' is not a commit or a tag");
    }
    require(
        run(
            folder,
            "init",
            "-q",
            "--template=",
            revision.length() == 64 && git.isPinned() ? "--object-format=sha256" : "."));
    require(run(folder, "remote", "add", "--", "origin", url));
    String target = "FETCH_HEAD";
    Processes.Output shallow = run(folder, "fetch", "-q", "--depth=1", "origin", revision);
    if (shallow.stderr().contains("unable to access")) {
      require(shallow);
    }
    if (!shallow.succeeded()) {
      // Not every server hands out a single commit, and none an abbreviated one.
      require(run(folder, "fetch", "-q", "--tags", "origin"));
      target = revision;
    }
    if (!run(folder, "checkout", "-q", "--detach", target + "^{commit}").succeeded()) {
      throw new Unavailable("the repository has no commit or tag " + revision);
    }
    String head = run(folder, "rev-parse", "HEAD").stdout().strip();
    if (git.isPinned() && !head.equalsIgnoreCase(revision)) {
      throw new Unavailable("it gave the commit " + head + " for " + revision);
    }
    require(run(folder, "submodule", "-q", "update", "--init", "--recursive", "--checkout"));
  }

  private Processes.Output run(Path folder, String... arguments) {
    List<String> argv = new ArrayList<>(List.of("git"));
    // The user's own git settings must not change the files.
    for (String setting :
        List.of(
            "core.autocrlf=false",
            "core.eol=lf",
            "core.symlinks=true",
            "core.attributesFile=/dev/null",
            "core.hooksPath=/dev/null",
            "http.lowSpeedLimit=1",
            "http.lowSpeedTime=" + timeout.toSeconds())) {
      argv.addAll(List.of("-c", setting));
    }
    argv.addAll(List.of(arguments));
    return Processes.capture(new Invocation(argv, folder, environment), LONGEST_CLONE);
  }

  private static void require(Processes.Output output) throws Unavailable {
    if (!output.succeeded()) {
      throw new Unavailable(
          "git: "
              + output
                  .stderr()
                  .lines()
                  .filter(line -> line.matches("(fatal|error).*"))
                  .findFirst()
                  .orElse(output.stderr().strip()));
    }
  }

  private static OutputStream compressed(String fileName, Path file) throws IOException {
    OutputStream out = new BufferedOutputStream(Files.newOutputStream(file));
    if (fileName.endsWith("gz")) {
      return new GZIPOutputStream(out);
    }
    return fileName.endsWith("xz") ? new XZOutputStream(out, new LZMA2Options(1)) : out;
  }

  private static void add(TarArchiveOutputStream tar, Path path, String name) throws IOException {
    if (Files.isSymbolicLink(path)) {
      TarArchiveEntry link = entry(name, TarConstants.LF_SYMLINK, 0777);
      link.setLinkName(Files.readSymbolicLink(path).toString());
      tar.putArchiveEntry(link);
      tar.closeArchiveEntry();
    } else if (Files.isDirectory(path)) {
      tar.putArchiveEntry(entry(name + "/", TarConstants.LF_DIR, 0755));
      tar.closeArchiveEntry();
      try (Stream<Path> children = Files.list(path)) {
        for (Path child : children.filter(each -> !each.endsWith(".git")).sorted().toList()) {
          add(tar, child, name + "/" + child.getFileName());
        }
      }
    } else {
      boolean executable =
          Files.getPosixFilePermissions(path).contains(PosixFilePermission.OWNER_EXECUTE);
      TarArchiveEntry file = entry(name, TarConstants.LF_NORMAL, executable ? 0755 : 0644);
      file.setSize(Files.size(path));
      tar.putArchiveEntry(file);
      Files.copy(path, tar);
      tar.closeArchiveEntry();
    }
  }

  private static TarArchiveEntry entry(String name, byte type, int mode) {
    TarArchiveEntry entry = new TarArchiveEntry(name, type);
    entry.setMode(mode);
    entry.setModTime(FILE_TIME_MILLIS);
    entry.setUserName("");
    return entry;
  }
}
