package ladle.settings;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import ladle.model.Internal;

/** Binary caches to take from and to push to. */
@Internal
public final class BinarySettings {
  public static final Setting<List<String>> CACHES =
      Setting.places(
          "binary-cache",
          "PLACE",
          "Take the builds that fit from this folder, URL or oci://HOST/NAME; or none.");
  public static final Setting<Optional<Path>> TRUSTED_KEYS =
      Setting.path(
          "trusted-keys", "FILE", "The allowed_signers file of those whose binaries are taken.");
  public static final Setting<Boolean> ONLY =
      Setting.toggle("binary-only", false, "Build nothing: fail if a binary is missing or unfit.");
  public static final Setting<List<String>> PUSH_TO =
      Setting.places("push-to", "PLACE", "Push each build there as it ends.");
  public static final Setting<Optional<Path>> KEY =
      Setting.path("key", "FILE", "The OpenSSH Ed25519 key that signs what is pushed.");

  public static final List<Setting<?>> ALL = List.of(CACHES, TRUSTED_KEYS, ONLY, PUSH_TO, KEY);

  private BinarySettings() {}
}
