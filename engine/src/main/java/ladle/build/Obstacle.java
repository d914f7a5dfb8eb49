package ladle.build;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import ladle.build.Walls.Level;
import ladle.host.sandbox.Sandboxes;

/** What a build may do on the host, and harms nobody, but cannot do in a sandbox. */
enum Obstacle {
  HARD_LINK(
      "ross-device link",
      "(?i)hard.?link|(?<!device )\\blink[ (]|create_link",
      Obstacle.SEPARATE_MOUNTS,
      "copy the file"),
  RENAME("ross-device link", "", Obstacle.SEPARATE_MOUNTS, "copy the file, or move it with mv"),
  MOUNT_POINT(
      "esource busy",
      "(?i)remov|mov(e|ing)|renam|rmdir|delet",
      "the prefix's parent and other software are mount points, which cannot be moved or removed",
      "change only what is in the prefix"),
  STRAY(
      Obstacle.BESIDE_PREFIX,
      "",
      "only the prefix itself is published from the stage",
      "make it install inside its prefix"),
  GROUP(
      "nvalid argument",
      "(?i)ch(grp|own)|facl|owner|group",
      "only your own user and one group exist",
      "leave groups to the setting 'group' or a policy's restrict"),
  FOREIGN_OWNER(
      "Bad owner or permissions on ",
      "",
      "root's files seem to be nobody's, which ssh refuses",
      "declare what it fetches as a source"),
  SET_UID(
      "sudo: ",
      "owned by uid|effective uid|no new priv|setuid",
      "set-uid programs gain no rights",
      "do that outside the build"),
  NO_START(Sandboxes.CANNOT_START, "", "this host cannot make its mounts", "see  ladle doctor");

  static final String BESIDE_PREFIX = "it changed something beside its prefix: ";

  private static final String SEPARATE_MOUNTS =
      "the prefix, the build folder and other software are separate mounts, with no hard links or renames between them";
  private static final int BLOCK = 1 << 18;

  /** Python names the call two lines above its error. */
  private static final int REACH = 200;

  /** An obstacle, with the log's line that shows it. */
  record Met(Obstacle obstacle, String line) {}

  private final String mark;
  private final Pattern nearby;

  /** Completes "in the sandbox, …". */
  final String cause;

  final String fix;

  Obstacle(String mark, String nearby, String cause, String fix) {
    this.mark = mark;
    this.nearby = Pattern.compile(nearby);
    this.cause = cause;
    this.fix = fix;
  }

  /** Where a build that met it at this level can work. No rename is worth a dependency's guard. */
  Optional<Level> wayRound(Level level) {
    return switch (this) {
      case HARD_LINK -> Optional.of(level == Level.STAGED ? Level.IN_PLACE : Level.NONE);
      case RENAME, MOUNT_POINT, STRAY ->
          Optional.of(Level.IN_PLACE).filter(next -> level == Level.STAGED);
      default -> Optional.of(Level.NONE);
    };
  }

  /** Whether the text tells of a rename that failed between two mounts. */
  static boolean isRename(String text) {
    return in(text, EnumSet.of(HARD_LINK, RENAME))
        .filter(met -> met.obstacle() == RENAME)
        .isPresent();
  }

  /** Root needs no user namespace, and so keeps every user and group. */
  static Set<Obstacle> possible(boolean inUserNamespace) {
    return inUserNamespace
        ? EnumSet.allOf(Obstacle.class)
        : EnumSet.complementOf(EnumSet.of(GROUP, FOREIGN_OWNER, SET_UID));
  }

  static Optional<Met> inLog(Path log, long fromByte, Set<Obstacle> possible) throws IOException {
    try (InputStream in = new FileInputStream(log.toFile())) {
      in.skipNBytes(fromByte);
      String text = "";
      for (byte[] block = in.readNBytes(BLOCK); block.length > 0; block = in.readNBytes(BLOCK)) {
        text = text.substring(Math.max(0, text.length() - REACH)) + new String(block, ISO_8859_1);
        Optional<Met> met = in(text, possible);
        if (met.isPresent()) {
          return met;
        }
      }
      return Optional.empty();
    }
  }

  static Optional<Met> in(String text, Set<Obstacle> possible) {
    for (Obstacle obstacle : possible) {
      for (int at = text.indexOf(obstacle.mark);
          at >= 0;
          at = text.indexOf(obstacle.mark, at + 1)) {
        String line = Refusal.lineAt(text, at);
        String before = text.substring(Math.max(0, at - REACH), at);
        String around = line.contains("[Errno") ? before + line : line;
        if (!line.startsWith("$ ") && obstacle.nearby.matcher(around).find()) {
          return Optional.of(new Met(obstacle, line));
        }
      }
    }
    return Optional.empty();
  }
}
