package ladle.binary.image;

import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ladle.binary.place.LayoutFolder;
import ladle.binary.place.Oci;
import ladle.binary.place.Registry;
import ladle.fetch.Urls;
import ladle.host.Sharing;
import ladle.model.Failure;
import ladle.model.Internal;
import org.apache.commons.lang3.StringUtils;

/** An image in a registry or a layout folder; {@code reference} is its tag or its digest. */
@Internal
public record ImageName(Oci store, String reference) {
  private static final Pattern TYPED =
      Pattern.compile("(.+?)(?:@(sha256:[0-9a-f]{64})|:(\\w[\\w.-]{0,127}))?");

  /** oci://HOST/NAME or a folder, with :TAG or @DIGEST or neither. */
  public static ImageName of(
      String typed, Path folder, Map<String, String> environment, Sharing sharing) {
    Matcher parts = TYPED.matcher(typed.replaceFirst("^oci:(?!//)", ""));
    if (!parts.matches() || typed.matches("(?i)(?!oci|docker)\\w+://.*")) {
      throw Failure.request("'" + Urls.mask(typed) + "' is no place for an image")
          .withFix("write oci://HOST/NAME:TAG, or FOLDER:TAG for a folder in OCI's layout");
    }
    String place = parts.group(1);
    return new ImageName(
        place.contains("://")
            ? new Registry(place, environment)
            : new LayoutFolder(folder.resolve(place).normalize(), sharing),
        StringUtils.firstNonEmpty(parts.group(2), parts.group(3), "latest"));
  }

  boolean isByDigest() {
    return reference.contains(":");
  }

  @Override
  public String toString() {
    return store + (isByDigest() ? "@" : ":") + reference;
  }
}
