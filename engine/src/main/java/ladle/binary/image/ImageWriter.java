package ladle.binary.image;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.GZIPOutputStream;
import ladle.binary.Packer;
import ladle.binary.Scratch;
import ladle.binary.place.Oci;
import ladle.binary.place.Oci.Descriptor;
import ladle.host.HostLibraries;
import ladle.model.Circumstances;
import ladle.model.Circumstances.HostLibrary;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Json;
import ladle.model.Receipt;
import ladle.model.Sha256;
import ladle.model.Units;
import ladle.store.Layers;
import org.apache.commons.lang3.StringUtils;

/** Writes an OCI image: a base, a layer for each installation, and their modules' variables. */
@Internal
public final class ImageWriter {
  private static final String USUAL_PATH =
      "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin";

  /** What container engines can mount. */
  private static final int MOST_LAYERS = 125;

  @Internal
  public record Written(String image, String digest, int layers) {}

  private final Layers trees;
  private final Scratch scratch;
  private final Events events;

  public ImageWriter(Layers trees, Scratch scratch, Events events) {
    this.trees = trees;
    this.scratch = scratch;
    this.events = events;
  }

  /** Each of the {@code receipts} comes after those that it loads. The tag is written last. */
  public Written write(List<Receipt> receipts, ImageName from, ImageName to) {
    if (to.isByDigest()) {
      throw Failure.request("an image is written under a tag, and not under a digest");
    }
    String doing = "read the base " + from;
    try (Scratch.Folder folder = scratch.open()) {
      String arch = receipts.get(0).build().target().arch();
      BaseImage base = BaseImage.fetch(from, arch, folder.path());
      requireLibraries(receipts, new BaseLibraries(base, arch), from);
      doing = "write the image " + to;
      Oci.Manifest manifest = send(receipts, base, to.store());
      to.store().put(to.reference(), manifest);
      int layers = base.layers().size() + receipts.size();
      if (layers > MOST_LAYERS) {
        events.warn(
            "the image has "
                + layers
                + " layers; Apptainer takes that, but Docker and Podman may not");
      }
      return new Written(to.toString(), "sha256:" + Sha256.of(Json.write(manifest)), layers);
    } catch (IOException e) {
      throw Failure.io(doing, e);
    } catch (IllegalStateException | ClassCastException malformed) {
      throw Failure.work("cannot " + doing + ": the base's configuration is not OCI's");
    }
  }

  private void requireLibraries(List<Receipt> receipts, BaseLibraries base, ImageName name) {
    List<String> lacks = new ArrayList<>();
    for (Receipt receipt : receipts) {
      Circumstances seen = receipt.circumstances();
      for (HostLibrary library :
          seen != null ? seen.hostLibraries() : librariesOfOld(receipt, receipts)) {
        HostLibraries.unmetBy(library, base.find(library), "the base")
            .forEach(clause -> lacks.add(receipt.module() + ": " + clause));
      }
    }
    if (!lacks.isEmpty()) {
      throw Failure.work(
              "the base " + name + " lacks libraries that the software took from its host")
          .withDetails(lacks)
          .withFix("choose a base of the host's distribution, with those libraries' packages");
    }
  }

  /** A receipt of release 0.1, or of adopted software, does not list them. */
  private static List<HostLibrary> librariesOfOld(Receipt receipt, List<Receipt> all) {
    Map<String, String> loaded = new HashMap<>();
    all.forEach(each -> each.environment().forEach(change -> change.applyTo(loaded)));
    return HostLibraries.neededBy(
        Path.of(receipt.prefix()),
        all.stream().map(each -> Path.of(each.prefix())).toList(),
        loaded,
        Path.of("/nonexistent"));
  }

  private Oci.Manifest send(List<Receipt> receipts, BaseImage base, Oci store) throws IOException {
    List<Packer> packers = new ArrayList<>();
    for (Receipt receipt : receipts) {
      packers.add(new Packer(receipt, trees));
    }
    List<Descriptor> layers = new ArrayList<>(base.layers());
    for (Descriptor layer : base.layers()) {
      store.put(layer, base.fileOf(layer));
    }
    JsonObject config = base.config();
    Path file = base.folder().resolve("blob");
    for (int i = 0; i < receipts.size(); i++) {
      MessageDigest plain = Sha256.newDigest();
      packers
          .get(i)
          .writeLayer(
              new DigestOutputStream(
                  new GZIPOutputStream(Files.newOutputStream(file), 1 << 16), plain));
      Descriptor layer = Descriptor.of("application/vnd.oci.image.layer.v1.tar+gzip", file);
      store.put(layer, file);
      layers.add(layer);
      array(object(config, "rootfs"), "diff_ids").add("sha256:" + Sha256.from(plain.digest()));
      if (config.has("history")) {
        JsonObject made = new JsonObject();
        made.addProperty("created_by", "ladle " + receipts.get(i).module());
        array(config, "history").add(made);
      }
      events.notice(receipts.get(i).module() + ": a layer of " + Units.size(layer.size()));
    }
    addVariables(object(config, "config"), receipts);
    Descriptor written =
        Descriptor.of(
            "application/vnd.oci.image.config.v1+json",
            Files.writeString(file, Json.write(config)));
    store.put(written, file);
    return new Oci.Manifest(written, layers);
  }

  private static void addVariables(JsonObject config, List<Receipt> receipts) {
    Map<String, String> variables = new TreeMap<>(Map.of("PATH", USUAL_PATH));
    for (JsonElement each : array(config, "Env")) {
      String line = each.getAsJsonPrimitive().getAsString();
      variables.put(StringUtils.substringBefore(line, "="), StringUtils.substringAfter(line, "="));
    }
    receipts.forEach(receipt -> receipt.environment().forEach(change -> change.applyTo(variables)));
    JsonArray lines = new JsonArray();
    variables.forEach((name, value) -> lines.add(name + "=" + value));
    config.add("Env", lines);
  }

  private static JsonObject object(JsonObject parent, String key) {
    return parent
        .asMap()
        .compute(key, (name, old) -> old == null || old.isJsonNull() ? new JsonObject() : old)
        .getAsJsonObject();
  }

  private static JsonArray array(JsonObject parent, String key) {
    return parent
        .asMap()
        .compute(key, (name, old) -> old == null || old.isJsonNull() ? new JsonArray() : old)
        .getAsJsonArray();
  }
}
