package ladle.binary.place;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import ladle.model.Internal;
import ladle.model.Sha256;
import org.jspecify.annotations.Nullable;

/** A store of OCI manifests and blobs. */
@Internal
public interface Oci {
  String MANIFEST = "application/vnd.oci.image.manifest.v1+json";
  String INDEX = "application/vnd.oci.image.index.v1+json";
  int LARGEST_MANIFEST = 4 << 20;

  /** Names a blob or a manifest. */
  @Internal
  record Descriptor(
      String mediaType,
      String digest,
      long size,
      @Nullable Map<String, String> annotations,
      @Nullable Machine platform) {
    public Descriptor {
      if (digest != null && !digest.matches("sha256:[0-9a-f]{64}")) {
        throw new IllegalArgumentException("a digest is not of SHA-256");
      }
    }

    public static Descriptor of(String mediaType, Path file) throws IOException {
      return new Descriptor(mediaType, "sha256:" + Sha256.of(file), Files.size(file), null, null);
    }

    public String hex() {
      return digest.substring("sha256:".length());
    }
  }

  @Internal
  record Machine(String architecture, String os) {}

  /** An image's manifest, or with {@code manifests} an index of them. */
  @Internal
  record Manifest(
      int schemaVersion,
      @Nullable String mediaType,
      @Nullable Descriptor config,
      @Nullable List<Descriptor> layers,
      @Nullable List<Descriptor> manifests) {
    public Manifest(Descriptor config, List<Descriptor> layers) {
      this(2, MANIFEST, config, layers, null);
    }
  }

  /** By a tag or a digest. */
  Optional<Manifest> manifest(String reference) throws IOException;

  Optional<InputStream> blob(Descriptor blob) throws IOException;

  boolean has(Descriptor blob) throws IOException;

  /** Sends nothing if it is there. */
  void put(Descriptor blob, Path file) throws IOException;

  void put(String tag, Manifest manifest) throws IOException;
}
