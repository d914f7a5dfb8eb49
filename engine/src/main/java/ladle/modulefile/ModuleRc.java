package ladle.modulefile;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import ladle.host.Sharing;
import ladle.model.Failure;
import ladle.model.ModuleMark;
import ladle.model.Versions;

/**
 * The modulerc files in one package's folder. Ladle's lines there are gathered from the claims that
 * its module files carry, so they are right whichever settings or process wrote each module. The
 * site's lines are kept.
 */
final class ModuleRc {
  static final String LUA_ALIAS = ".lua-alias";
  static final String TCL_ALIAS = ".tcl-alias";

  private static final String TAG = "kept by Ladle";
  private static final String TCL_MAGIC = "#%Module";
  private static final int MOST_HEAD_LINES = 5;
  private static final Pattern SETS_DEFAULT =
      Pattern.compile("^\\s*module[-_]version\\b.*[\\s\"']default\\b");

  private final Path folder;
  private final Sharing sharing;
  private final Syntax lua = new Lua();
  private final Syntax tcl = new Tcl();

  ModuleRc(Path folder, Sharing sharing) {
    this.folder = folder;
    this.sharing = sharing;
  }

  boolean exists() {
    return folder.resolve(lua.rcName()).toFile().exists()
        || folder.resolve(tcl.rcName()).toFile().exists();
  }

  /** Where several versions claim to be the default, one among {@code latest} wins. */
  void refresh(List<Claim> latest) {
    try {
      // Another process may overwrite a file with what it gathered earlier, so look once more.
      if (rewrite(latest)) {
        rewrite(List.of());
      }
    } catch (IOException e) {
      throw Failure.io("update the modulerc file in " + folder, e);
    }
  }

  private boolean rewrite(List<Claim> latest) throws IOException {
    Set<Claim> inLua = new LinkedHashSet<>();
    Set<Claim> inTcl = new LinkedHashSet<>();
    for (String name : Folders.names(folder)) {
      Path file = folder.resolve(name);
      if (ModuleMark.isOn(file)) {
        (name.endsWith(".lua") || name.endsWith(LUA_ALIAS) ? inLua : inTcl).addAll(claimsIn(file));
      }
    }
    // Lmod reads only the Lua file where there are both, so a new one would silence the site's.
    if (read(lua).isEmpty() && !isBare(siteLines(read(tcl)))) {
      inTcl.addAll(inLua);
      inLua.clear();
    }
    boolean luaChanged = rewrite(lua, inLua, latest);
    return rewrite(tcl, inTcl, latest) || luaChanged;
  }

  private boolean rewrite(Syntax syntax, Set<Claim> claims, List<Claim> latest) throws IOException {
    String old = read(syntax);
    String site = siteLines(old);
    List<Claim> kept =
        new ArrayList<>(
            claims.stream().filter(claim -> claim.kind() != Claim.Kind.DEFAULT).toList());
    List<String> unseen = linesOfClosedModules(old);
    if (latest.stream().anyMatch(claim -> claim.kind() == Claim.Kind.DEFAULT)) {
      unseen.removeIf(SETS_DEFAULT.asPredicate());
    }
    if (!siteChoseDefault(site) && unseen.stream().noneMatch(SETS_DEFAULT.asPredicate())) {
      claims.stream()
          .filter(claim -> claim.kind() == Claim.Kind.DEFAULT)
          .max(
              Comparator.<Claim, Boolean>comparing(latest::contains)
                  .thenComparing(claim -> old.contains(syntax.rcLine(claim, TAG)))
                  .thenComparing(Claim::version, Versions::compare))
          .ifPresent(kept::add);
    }
    Set<String> lines = new LinkedHashSet<>();
    kept.forEach(claim -> lines.add(syntax.rcLine(claim, TAG)));
    lines.addAll(unseen);
    Path file = folder.resolve(syntax.rcName());
    if (lines.isEmpty() && isBare(site)) {
      return !site.equals(old) && Files.deleteIfExists(file);
    }
    StringBuilder text =
        new StringBuilder(site.isBlank() && syntax instanceof Tcl ? TCL_MAGIC + "\n" : site);
    if (!lines.isEmpty() && !text.isEmpty() && text.charAt(text.length() - 1) != '\n') {
      text.append('\n');
    }
    lines.forEach(line -> text.append(line).append('\n'));
    if (old.contentEquals(text)) {
      return false;
    }
    sharing.write(file, text.toString());
    return true;
  }

  /** This user cannot read those modules' claims, so what others made of them stands. */
  private List<String> linesOfClosedModules(String text) {
    List<String> lines = new ArrayList<>();
    for (String name : Folders.names(folder)) {
      if (Folders.isClosed(folder.resolve(name))) {
        String naming =
            ".*/" + Pattern.quote(name.replaceFirst("\\.lua$", "")) + "[\"\\s}].*" + TAG;
        text.lines().filter(line -> line.matches(naming)).forEach(lines::add);
      }
    }
    return lines;
  }

  private boolean siteChoseDefault(String site) {
    return site.lines().anyMatch(SETS_DEFAULT.asPredicate())
        || Files.exists(folder.resolve("default"))
        || Files.exists(folder.resolve(".version"));
  }

  private String read(Syntax syntax) throws IOException {
    Path file = folder.resolve(syntax.rcName());
    return Files.exists(file) ? Files.readString(file) : "";
  }

  private static String siteLines(String text) {
    return text.replaceAll("(?m)^.* " + TAG + "$\\R?", "");
  }

  private static boolean isBare(String site) {
    return site.isBlank() || site.strip().equals(TCL_MAGIC);
  }

  static List<Claim> claimsIn(Path file) throws IOException {
    try (Stream<String> lines = Files.lines(file, ISO_8859_1)) {
      return lines.limit(MOST_HEAD_LINES).map(Claim::in).flatMap(Optional::stream).toList();
    }
  }
}
