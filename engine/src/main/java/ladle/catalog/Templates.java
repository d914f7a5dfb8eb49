package ladle.catalog;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Value;
import org.jspecify.annotations.Nullable;

/** Fills in {@code %(name)s} and its kin, with text or with values that only the build knows. */
@Internal
public final class Templates {
  private static final int DEEPEST = 8;
  private static final long MOST_CHARACTERS = 32L << 20;
  private static final Map<String, String> SYNONYMS =
      GeneralParameters.pairs(
          """
      build_dir=builddir cuda_cc_comma_sep=cuda_compute_capabilities install_dir=installdir \
      name_letter=nameletter name_letter_lower=nameletterlower name_lower=namelower \
      toolchain_ver=toolchain_version ver_maj=version_major ver_maj_min=version_major_minor \
      ver_maj_min_patch=version_major_minor_patch ver_min=version_minor \
      ver_min_patch=version_minor_patch ver_patch=version_patch version_prefix=versionprefix \
      version_suffix=versionsuffix""");

  /** What a file's templates share with those of its components and extensions. */
  private static final class Shared {
    final Set<String> unknown = new LinkedHashSet<>();
    long characters;
  }

  private final Map<String, Value> values = new HashMap<>();
  private final @Nullable Templates parent;
  private final Shared shared;

  public Templates() {
    parent = null;
    shared = new Shared();
  }

  /** Templates that add to, and hide, those of {@code parent}. */
  public Templates(Templates parent) {
    this.parent = parent;
    shared = parent.shared;
  }

  /** The text may itself hold templates. */
  public Templates define(String key, String text) {
    return define(key, Value.of(text));
  }

  public Templates define(String key, Value value) {
    values.put(key, value);
    return this;
  }

  /** Defines %(pyshortver)s and its kin, if the dependency is one of those that have them. */
  public void defineVersionOf(String dependency, String version) {
    String prefix = versionPrefixOf(dependency);
    if (prefix != null && !version.isEmpty()) {
      String[] parts = version.split("\\.", -1);
      String shortVersion = parts.length > 1 ? parts[0] + "." + parts[1] : version;
      define(prefix + "ver", version).define(prefix + "_ver", version);
      define(prefix + "majver", parts[0]).define(prefix + "_maj_ver", parts[0]);
      define(prefix + "shortver", shortVersion).define(prefix + "_short_ver", shortVersion);
      if (parts.length > 1) {
        define(prefix + "minver", parts[1]);
      }
    }
  }

  /** As in "py" for %(pyver)s; null for a dependency that has no such templates. */
  public static @Nullable String versionPrefixOf(String dependency) {
    return PackageTables.entry("versionTemplate", dependency.toLowerCase(Locale.ROOT));
  }

  public void defineGpus(List<String> nvidia, List<String> amd) {
    if (!nvidia.isEmpty()) {
      String dotted = String.join(" ", nvidia);
      String plain = dotted.replace(".", "");
      define("cuda_compute_capabilities", dotted.replace(' ', ','));
      define("cuda_cc_space_sep", dotted).define("cuda_cc_semicolon_sep", dotted.replace(' ', ';'));
      define("cuda_cc_space_sep_no_period", plain).define("cuda_int_space_sep", plain);
      define("cuda_cc_cmake", plain.replace(' ', ';'))
          .define("cuda_int_semicolon_sep", plain.replace(' ', ';'));
      define("cuda_int_comma_sep", plain.replace(' ', ','))
          .define("cuda_cc_nvhpc", "cc" + plain.replace(" ", ",cc"));
      define("cuda_sm_comma_sep", "sm_" + plain.replace(" ", ",sm_"))
          .define("cuda_sm_space_sep", "sm_" + plain.replace(" ", " sm_"));
    }
    if (!amd.isEmpty()) {
      define("amdgcn_capabilities", String.join(",", amd));
      define("amdgcn_cc_space_sep", String.join(" ", amd))
          .define("amdgcn_cc_semicolon_sep", String.join(";", amd));
    }
  }

  public boolean has(String key) {
    return lookUp(key) != null;
  }

  /** The templates that were met and had no value. */
  public Set<String> unknown() {
    return shared.unknown;
  }

  /** The text with all its templates filled in; one without a value stays, and is noted. */
  public Value late(String text) {
    return fill(text, false, 0);
  }

  /** The same for text that is needed before the build: a late template counts as unknown. */
  public String early(String text) {
    return text.indexOf('%') < 0 ? text : ((Value.Text) fill(text, true, 0)).text();
  }

  /** The same for prose, where a template without a value does no harm. */
  public String prose(String text) {
    if (text.indexOf('%') < 0) {
      return text;
    }
    Set<String> before = Set.copyOf(shared.unknown);
    String filled = early(text);
    shared.unknown.retainAll(before);
    return filled;
  }

  /** A path as a file wrote it, which starts in {@code base} unless it is absolute. */
  public Value path(Value base, String text) {
    return under(base, late(text));
  }

  public static Value under(Value base, Value path) {
    if (path instanceof Value.Text plain && List.of("", ".", "./").contains(plain.text())) {
      return base;
    }
    boolean relative =
        Shell.parts(path).get(0) instanceof Value.Text first && !first.text().startsWith("/");
    return relative ? Value.concat(List.of(base, Value.of("/"), path)) : path;
  }

  private Value fill(String text, boolean early, int depth) {
    shared.characters += text.length();
    if (shared.characters > MOST_CHARACTERS || depth > DEEPEST) {
      throw Failure.request("the file's templates refer to themselves, or grow without end");
    }
    int percent = text.indexOf("%(");
    if (percent < 0) {
      return Value.of(text);
    }
    List<Value> parts = new ArrayList<>();
    StringBuilder literal = new StringBuilder();
    int done = 0;
    for (; percent >= 0; percent = text.indexOf("%(", percent + 1)) {
      int end = percent + 2;
      while (end < text.length()
          && (text.charAt(end) == '_' || Character.isLetterOrDigit(text.charAt(end)))) {
        end++;
      }
      if (end == percent + 2 || !text.startsWith(")s", end)) {
        continue;
      }
      // Percent signs before a template pair up, and only an odd one starts it.
      int first = percent;
      while (first > done && text.charAt(first - 1) == '%') {
        first--;
      }
      int signs = percent - first + 1;
      literal.append(text, done, first + signs / 2);
      done = end + 2;
      Value value =
          signs % 2 == 0
              ? Value.of(text.substring(percent + 1, done))
              : valueOf(text.substring(percent + 2, end), early, depth);
      if (value instanceof Value.Text known) {
        literal.append(known.text());
      } else {
        parts.add(Value.of(literal.toString()));
        parts.add(value);
        literal.setLength(0);
      }
    }
    parts.add(Value.of(literal.append(text, done, text.length()).toString()));
    return parts.size() == 1 ? parts.get(0) : Value.concat(parts);
  }

  private Value valueOf(String key, boolean early, int depth) {
    Value value = lookUp(SYNONYMS.getOrDefault(key, key));
    if (value instanceof Value.Text text) {
      return fill(text.text(), early, depth + 1);
    }
    if (value != null && !early) {
      return value;
    }
    shared.unknown.add(key);
    return Value.of("%(" + key + ")s");
  }

  private @Nullable Value lookUp(String key) {
    Value value = values.get(key);
    if (value == null && key.startsWith("name") && values.get("name") instanceof Value.Text name) {
      value = fromName(key, name.text());
    }
    if (value == null
        && key.startsWith("version_")
        && values.get("version") instanceof Value.Text version) {
      value = fromVersion(key, version.text());
    }
    return value != null || parent == null ? value : parent.lookUp(key);
  }

  private static @Nullable Value fromName(String key, String name) {
    String letter = name.substring(0, Math.min(1, name.length()));
    return switch (key) {
      case "namelower" -> Value.of(name.toLowerCase(Locale.ROOT));
      case "nameletter" -> Value.of(letter);
      case "nameletterlower" -> Value.of(letter.toLowerCase(Locale.ROOT));
      default -> null;
    };
  }

  private static @Nullable Value fromVersion(String key, String version) {
    List<String> parts = List.of(version.split("\\.", -1));
    return switch (key) {
      case "version_major" -> range(parts, 0, 1);
      case "version_minor" -> range(parts, 1, 2);
      case "version_patch" -> range(parts, 2, 3);
      case "version_major_minor" -> range(parts, 0, 2);
      case "version_minor_patch" -> range(parts, 1, 3);
      case "version_major_minor_patch" -> range(parts, 0, 3);
      default -> null;
    };
  }

  private static @Nullable Value range(List<String> parts, int from, int to) {
    return to > parts.size() ? null : Value.of(String.join(".", parts.subList(from, to)));
  }
}
