package ladle.easyconfig;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import ladle.easyconfig.python.Py;
import ladle.easyconfig.python.Python;
import org.jspecify.annotations.Nullable;

/** The names that every easyconfig may use without defining them. */
final class Constants implements Python.World {
  static final String EXTERNAL_MODULE = "EXTERNAL_MODULE";
  static final String HEADER_PATHS = "CPP_HEADERS";
  static final String PYPI = "pypi:%(name)s";

  private static final String GITHUB = "https://github.com/%(github_account)s/";
  private static final String BITBUCKET =
      "https://bitbucket.org/%(bitbucket_account)s/%(namelower)s/";
  private static final Map<String, String> FILE_STEMS =
      Map.of(
          "SOURCE_", "%(name)s-%(version)s",
          "SOURCELOWER_", "%(namelower)s-%(version)s",
          "SOURCE_LOWER_", "%(namelower)s-%(version)s",
          "VERSION_", "%(version)s",
          "V_VERSION_", "v%(version)s");

  private final String architecture;
  private final Map<String, String> environment;
  private final Set<String> variablesRead = new TreeSet<>();

  Constants(String architecture, Map<String, String> environment) {
    this.architecture = architecture;
    this.environment = environment;
  }

  @Override
  public String architecture() {
    return architecture;
  }

  @Override
  public Map<String, String> environment() {
    return environment;
  }

  @Override
  public void asksFor(String variable) {
    variablesRead.add(variable);
  }

  List<String> variablesRead() {
    return List.copyOf(variablesRead);
  }

  @Override
  public @Nullable Py constant(String name) {
    return switch (name) {
      case "SYSTEM" -> {
        Py.Dict system = new Py.Dict();
        system.entries().put(Py.of("name"), Py.of("system"));
        system.entries().put(Py.of("version"), Py.of("system"));
        yield system;
      }
      case "OS_PKG_IBVERBS_DEV" ->
          packages("libibverbs-dev", "libibverbs-devel", "rdma-core-devel");
      case "OS_PKG_OPENSSL_LIB" -> packages("libssl", "libopenssl");
      case "OS_PKG_OPENSSL_DEV" -> packages("openssl-devel", "libssl-dev", "libopenssl-devel");
      case "OS_PKG_PAM_DEV" -> packages("pam-devel", "libpam0g-dev");
      default -> {
        String text = text(name);
        yield text == null ? null : Py.of(text);
      }
    };
  }

  private static Py packages(String... names) {
    return Py.strings(Py.Seq.Kind.TUPLE, List.of(names));
  }

  private @Nullable String text(String name) {
    return switch (name) {
      case "ARCH" -> architecture;
      case EXTERNAL_MODULE -> EXTERNAL_MODULE;
      case "HOME" -> {
        asksFor(name);
        yield environment.getOrDefault(name, "/");
      }
      case "MODULE_LOAD_ENV_HEADERS" -> HEADER_PATHS;
      case "OS_TYPE" -> "Linux";
      case "OS_NAME" -> release("NAME");
      case "OS_VERSION" -> release("VERSION_ID");
      case "OS_PKG_OPENSSL_BIN" -> "openssl";
      case "SHLIB_EXT" -> "so";
      case "SYS_PYTHON_VERSION" -> systemPython();
      default -> {
        String url = url(name);
        yield url != null ? url : fileName(name);
      }
    };
  }

  private static @Nullable String url(String name) {
    return switch (name) {
      case "APACHE_SOURCE", "APACHE_URL" -> "https://archive.apache.org/dist/%(namelower)s";
      case "BITBUCKET_SOURCE", "BITBUCKET_GET_URL" -> BITBUCKET + "get";
      case "BITBUCKET_DOWNLOADS", "BITBUCKET_DOWNLOADS_URL" -> BITBUCKET + "downloads";
      case "CRAN_SOURCE", "CRAN_URL" -> "https://cran.r-project.org/src/contrib";
      case "FTPGNOME_SOURCE", "FTP_GNOME_URL" ->
          "https://ftp.gnome.org/pub/GNOME/sources/%(namelower)s/%(version_major_minor)s";
      case "GITHUB_SOURCE", "GITHUB_URL" -> GITHUB + "%(name)s/archive";
      case "GITHUB_LOWER_SOURCE", "GITHUB_URL_LOWER" -> GITHUB + "%(namelower)s/archive";
      case "GITHUB_RELEASE", "GITHUB_RELEASE_URL" ->
          GITHUB + "%(name)s/releases/download/v%(version)s";
      case "GITHUB_LOWER_RELEASE", "GITHUB_RELEASE_URL_LOWER" ->
          GITHUB + "%(namelower)s/releases/download/v%(version)s";
      case "GNU_SAVANNAH_SOURCE", "GNU_SAVANNAH_URL" ->
          "https://download-mirror.savannah.gnu.org/releases/%(namelower)s";
      case "GNU_SOURCE", "GNU_URL" -> "https://ftpmirror.gnu.org/gnu/%(namelower)s";
      case "GNU_FTP_SOURCE", "GNU_FTP_URL" -> "https://ftp.gnu.org/gnu/%(namelower)s";
      case "GOOGLECODE_SOURCE", "GOOGLECODE_URL" -> "http://%(namelower)s.googlecode.com/files";
      case "LAUNCHPAD_SOURCE", "LAUNCHPAD_URL" ->
          "https://launchpad.net/%(namelower)s/%(version_major_minor)s.x/%(version)s/+download/";
      case "PYPI_SOURCE", "PYPI_URL" -> PYPI;
      case "PYPI_LOWER_SOURCE", "PYPI_URL_LOWER" -> PYPI.replace(")s", "lower)s");
      case "R_SOURCE", "R_URL" -> "https://cran.r-project.org/src/base/R-%(version_major)s";
      case "SOURCEFORGE_SOURCE", "SOURCEFORGE_URL" ->
          "https://download.sourceforge.net/%(namelower)s";
      case "XORG_DATA_SOURCE",
          "XORG_DATA_URL",
          "XORG_LIB_SOURCE",
          "XORG_LIB_URL",
          "XORG_PROTO_SOURCE",
          "XORG_PROTO_URL",
          "XORG_UTIL_SOURCE",
          "XORG_UTIL_URL",
          "XORG_XCB_SOURCE",
          "XORG_XCB_URL" ->
          "https://xorg.freedesktop.org/archive/individual/"
              + name.split("_")[1].toLowerCase(Locale.ROOT)
              + "/";
      default -> null;
    };
  }

  /** SOURCE_TAR_GZ and its kin: a stem, then an ending. */
  private static @Nullable String fileName(String name) {
    for (Map.Entry<String, String> stem : FILE_STEMS.entrySet()) {
      String ending =
          name.startsWith(stem.getKey()) ? ending(name.substring(stem.getKey().length())) : null;
      if (ending != null) {
        return stem.getValue() + ending;
      }
    }
    return null;
  }

  private static @Nullable String ending(String kind) {
    return switch (kind) {
      case "TAR_GZ", "TAR_XZ", "TAR_BZ2", "TGZ", "TXZ", "TBZ2", "TB2", "GTGZ", "ZIP", "TAR", "XZ" ->
          "." + kind.toLowerCase(Locale.ROOT).replace('_', '.');
      case "TAR_Z" -> ".tar.Z";
      case "WHL" -> "-py2.py3-none-any.whl";
      case "PY2_WHL" -> "-py2-none-any.whl";
      case "PY3_WHL" -> "-py3-none-any.whl";
      default -> null;
    };
  }

  private static String release(String key) {
    try {
      for (String line : Files.readAllLines(Path.of("/etc/os-release"))) {
        if (line.startsWith(key + "=")) {
          return line.substring(key.length() + 1).replace("\"", "");
        }
      }
      return "UNKNOWN";
    } catch (IOException e) {
      return "UNKNOWN";
    }
  }

  /** Read from the name of the file that python3 links to, since a plan starts no process. */
  private static String systemPython() {
    try {
      return Path.of("/usr/bin/python3").toRealPath().toString().replaceFirst(".*python", "");
    } catch (IOException e) {
      return "3";
    }
  }
}
