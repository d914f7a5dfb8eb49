package ladle.binary.place;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import ladle.binary.place.Oci.Descriptor;
import ladle.host.Locks;
import ladle.host.Sharing;
import ladle.model.Internal;
import ladle.model.Json;
import ladle.model.Sha256;
import ladle.store.Manifest;

/** A folder in OCI's image layout. */
@Internal
public final class LayoutFolder implements Oci {
  private static final String TAG = "org.opencontainers.image.ref.name";
  private static final String INDEX_FILE = "index.json";

  private final FolderPlace files;

  public LayoutFolder(Path folder, Sharing sharing) {
    this.files = new FolderPlace(folder, sharing);
  }

  /** The tag latest also finds an only image, whatever it is called. */
  @Override
  public Optional<Manifest> manifest(String reference) throws IOException {
    if (reference.matches("sha256:[0-9a-f]{64}")) {
      return parse(nameOf(reference));
    }
    List<Descriptor> all = images();
    for (Descriptor image : all) {
      if (reference.equals(tagOf(image)) || (all.size() == 1 && reference.equals("latest"))) {
        return manifest(image.digest());
      }
    }
    return Optional.empty();
  }

  @Override
  public Optional<InputStream> blob(Descriptor blob) throws IOException {
    return files.open(nameOf(blob.digest()));
  }

  @Override
  public boolean has(Descriptor blob) throws IOException {
    return files.sizeOf(nameOf(blob.digest())).orElse(-1) == blob.size();
  }

  @Override
  public void put(Descriptor blob, Path file) throws IOException {
    if (!has(blob)) {
      files.put(nameOf(blob.digest()), file);
    }
  }

  @Override
  public void put(String tag, Manifest manifest) throws IOException {
    String text = Json.write(manifest);
    String digest = "sha256:" + Sha256.of(text);
    Descriptor image =
        new Descriptor(MANIFEST, digest, text.getBytes(UTF_8).length, Map.of(TAG, tag), null);
    write(nameOf(digest), text);
    write("oci-layout", "{\"imageLayoutVersion\":\"1.0.0\"}");
    Locks locks = new Locks(files.folder().resolve(".locks"), files.sharing());
    try (Locks.Held held = locks.take("index", List.of(), busy -> {})) {
      write(INDEX_FILE, Json.write(indexWith(image)));
    }
  }

  /** Edits the JSON, since other tools say more of their images than a descriptor here holds. */
  private JsonObject indexWith(Descriptor image) throws IOException {
    String text =
        files
            .read(INDEX_FILE, LARGEST_MANIFEST)
            .map(bytes -> new String(bytes, UTF_8))
            .orElse(Json.write(new Manifest(2, INDEX, null, null, List.of())));
    List<Descriptor> known =
        Objects.requireNonNullElse(Json.read(text, Manifest.class).manifests(), List.of());
    JsonObject index = Json.read(text, JsonObject.class);
    JsonArray images = new JsonArray();
    for (int at = 0; at < known.size(); at++) {
      if (!tagOf(known.get(at)).equals(tagOf(image))) {
        images.add(index.getAsJsonArray("manifests").get(at));
      }
    }
    images.add(JsonParser.parseString(Json.write(image)));
    index.add("manifests", images);
    return index;
  }

  private List<Descriptor> images() throws IOException {
    return Files.notExists(files.folder())
        ? List.of()
        : parse(INDEX_FILE).map(Manifest::manifests).orElse(List.of());
  }

  private Optional<Manifest> parse(String name) throws IOException {
    Optional<byte[]> bytes = files.read(name, LARGEST_MANIFEST);
    return bytes.isEmpty()
        ? Optional.empty()
        : Optional.of(Json.read(new String(bytes.get(), UTF_8), Manifest.class));
  }

  private void write(String name, String text) throws IOException {
    files.sharing().write(files.folder().resolve(name), text);
  }

  private static String tagOf(Descriptor image) {
    return Objects.requireNonNullElse(image.annotations(), Map.<String, String>of())
        .getOrDefault(TAG, "");
  }

  private static String nameOf(String digest) {
    return "blobs/" + digest.replace(':', '/');
  }

  @Override
  public String toString() {
    return files.toString();
  }
}
