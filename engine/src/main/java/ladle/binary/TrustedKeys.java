package ladle.binary;

import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Location;
import ladle.model.TextFiles;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;

/** The Ed25519 keys of an allowed_signers file that may sign for Ladle now. */
@Internal
public final class TrustedKeys {
  private static final int LARGEST = 1 << 20;
  private static final Pattern LINE =
      Pattern.compile(
          "(?:(\"[^\"]*\"|\\S+)\\s+)??(?:((?:[^\\s\"]|\"[^\"]*\")+)\\s+)??((?:ssh|ecdsa|sk)-\\S+)\\s+(AAAA\\S+)(\\s.*)?");
  private static final Pattern OPTION = Pattern.compile("([^,=]+)(?:=\"([^\"]*)\")?");

  private final Map<String, String> signers;

  private TrustedKeys(Map<String, String> signers) {
    this.signers = signers;
  }

  static TrustedKeys only(SigningKey key) {
    return new TrustedKeys(Map.of(key.fingerprint(), key.fingerprint()));
  }

  public static TrustedKeys read(Path file) {
    Map<String, String> signers = new HashMap<>();
    List<String> lines = TextFiles.read(file, LARGEST).lines().map(String::strip).toList();
    for (int i = 0; i < lines.size(); i++) {
      try {
        take(lines.get(i), signers);
      } catch (IllegalArgumentException | DateTimeParseException e) {
        // The line is not shown, since the file may be a private key.
        throw Failure.request("this is no line of an allowed_signers file")
            .at(new Location(file.toString(), i + 1, 0, ""))
            .withFix("write a name, then the line of the key's .pub file");
      }
    }
    if (signers.isEmpty()) {
      throw Failure.request(
              file
                  + " allows no Ed25519 key to sign in the namespace "
                  + SshSignature.NAMESPACE
                  + " today")
          .withFix("add a line with a name, then the line of the key's .pub file");
    }
    return new TrustedKeys(signers);
  }

  /** Who holds the key. */
  Optional<String> signerOf(SshSignature signature) {
    return Optional.ofNullable(signers.get(signature.fingerprint()));
  }

  private static void take(String text, Map<String, String> signers) {
    if (text.isEmpty() || text.startsWith("#")) {
      return;
    }
    Matcher line = LINE.matcher(text);
    if (!line.matches()) {
      throw new IllegalArgumentException();
    }
    String fingerprint = SshSignature.fingerprintOf(Base64.getDecoder().decode(line.group(4)));
    boolean hasBoth = line.group(1) != null;
    String options = hasBoth ? StringUtils.defaultString(line.group(2)) : "";
    if (line.group(3).equals(SshWire.ED25519)
        && OPTION.matcher(options).results().allMatch(TrustedKeys::allows)) {
      signers.put(
          fingerprint, StringUtils.firstNonEmpty(line.group(1), line.group(2), fingerprint));
    }
  }

  private static boolean allows(MatchResult option) {
    String value = StringUtils.defaultString(option.group(2));
    return switch (option.group(1).toLowerCase(Locale.ROOT)) {
      case "namespaces" -> namesOurs(value, "") && !namesOurs(value, "!");
      case "valid-after" -> !Instant.now().isBefore(time(value));
      case "valid-before" -> !Instant.now().isAfter(time(value));
      case "cert-authority" -> false;
      default -> throw new IllegalArgumentException();
    };
  }

  private static boolean namesOurs(String patterns, String sign) {
    return Stream.of(patterns.split(","))
        .anyMatch(
            pattern ->
                pattern.startsWith(sign)
                    && FilenameUtils.wildcardMatch(
                        SshSignature.NAMESPACE, pattern.substring(sign.length())));
  }

  private static Instant time(String value) {
    String digits = StringUtils.rightPad(value.replace("Z", ""), "yyyyMMddHHmmss".length(), '0');
    return LocalDateTime.parse(digits, DateTimeFormatter.ofPattern("yyyyMMddHHmmss"))
        .atZone(value.endsWith("Z") ? ZoneOffset.UTC : ZoneId.systemDefault())
        .toInstant();
  }
}
