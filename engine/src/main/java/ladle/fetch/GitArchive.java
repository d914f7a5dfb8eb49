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
  private interface Packer {
    void pack(Path checkout) throws IOException, Unavailable;
  }

  private static final Duration LONGEST_CLONE = Duration.ofHours(4);

  /** Zip tools, and so Python's wheels, refuse times before 1980. */
  private static final long FILE_TIME_MILLIS = 946_684_800_000L;

  private final String url;
  private final Map<String, String> environment;
  private final Duration timeout;

  GitArchive(String url, Map<String, String> environment, Duration timeout) {
    this.url = url;
    this.timeout = timeout;
    this.environment = new HashMap<>(environment);
    // Inside a git hook, these would point at the caller's repository.
    this.environment.keySet().removeAll(List.of("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"));
    this.environment.keySet().removeAll(List.of("XZ_DEFAULTS", "XZ_OPT"));
    this.environment.put("GIT_TERMINAL_PROMPT", "0");
    this.environment.put("GIT_LFS_SKIP_SMUDGE", "1");
    this.environment.put("LC_ALL", "C");
    boolean local = Urls.scheme(url).equals("file");
    this.environment.put("GIT_ALLOW_PROTOCOL", "https:http:ssh:git" + (local ? ":file" : ""));
  }

  void write(Download.Git git, String fileName, Partial file) throws Unavailable {
    inCheckout(
        git,
        file,
        checkout -> {
          updateSubmodules(checkout, true, List.of());
          try (TarArchiveOutputStream tar =
              new TarArchiveOutputStream(compressed(fileName, file.path()), UTF_8.name())) {
            tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_GNU);
            tar.setBigNumberMode(TarArchiveOutputStream.BIGNUMBER_STAR);
            add(tar, checkout, "source");
          }
        });
  }

  void write(Download.Packing packing, String fileName, Partial file) throws Unavailable {
    boolean compress = fileName.endsWith("xz");
    if (compress) {
      requireProgram("xz");
    }
    inCheckout(
        new Download.Git(packing.revision()),
        file,
        checkout -> {
          if (packing.recursive() || !packing.submodules().isEmpty()) {
            updateSubmodules(checkout, packing.recursive(), packing.submodules());
          }
          Path tar = checkout.resolve(".git/archive");
          EasyBuildArchive.write(checkout, packing.top(), tar);
          Path whole = compress ? byXz(tar) : tar;
          try (OutputStream out = Files.newOutputStream(file.path())) {
            Files.copy(whole, out);
          }
        });
  }

  /** Only liblzma with one thread gives the bytes that Python does. */
  private Path byXz(Path tar) throws Unavailable {
    List<String> argv = List.of("xz", "-6", "--threads=1", tar.toString());
    Processes.Output output =
        Processes.capture(new Invocation(argv, tar.resolveSibling(""), environment), LONGEST_CLONE);
    if (!output.succeeded()) {
      throw new Unavailable(output.stderr().strip());
    }
    return tar.resolveSibling(tar.getFileName() + ".xz");
  }

  private void requireProgram(String name) throws Unavailable {
    if (Processes.which(name, environment).isEmpty()) {
      throw new Unavailable(name + " is not installed");
    }
  }

  private void inCheckout(Download.Git git, Partial file, Packer packer) throws Unavailable {
    requireProgram("git");
    try {
      Path checkout = file.scratchFolder();
      try {
        checkOut(git, checkout);
        packer.pack(checkout);
      } finally {
        Deletion.quietly(checkout);
      }
    } catch (IOException e) {
      throw file.cannotWrite(e);
    }
  }

  private void checkOut(Download.Git git, Path folder) throws Unavailable {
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
  }

  private void updateSubmodules(Path folder, boolean recursive, List<String> pathspecs)
      throws Unavailable {
    List<String> words =
        new ArrayList<>(List.of("submodule", "-q", "update", "--init", "--checkout"));
    if (recursive) {
      words.add("--recursive");
    }
    words.add("--");
    pathspecs.forEach(pathspec -> words.add(":" + pathspec));
    require(run(folder, words.toArray(String[]::new)));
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
