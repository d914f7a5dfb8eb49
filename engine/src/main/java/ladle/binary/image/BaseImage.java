package ladle.binary.image;

import static java.util.Objects.requireNonNullElse;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import ladle.binary.place.Oci;
import ladle.binary.place.Oci.Descriptor;
import ladle.model.Failure;
import ladle.model.Json;
import ladle.model.Sha256;
import org.apache.commons.io.IOUtils;

/** The image that another is built on, with its blobs in a folder and their digests checked. */
record BaseImage(JsonObject config, List<Descriptor> layers, Path folder) {
  private static final Map<String, String> ARCHITECTURES =
      Map.of("x86_64", "amd64", "aarch64", "arm64");

  static BaseImage fetch(ImageName name, String arch, Path folder) throws IOException {
    String wanted = ARCHITECTURES.getOrDefault(arch, arch);
    Oci.Manifest manifest = manifestOf(name, name.reference());
    if (manifest.manifests() != null) {
      Descriptor ours =
          manifest.manifests().stream()
              .filter(each -> new Oci.Machine(wanted, "linux").equals(each.platform()))
              .findFirst()
              .orElseThrow(() -> notFor(name, arch));
      manifest = manifestOf(name, ours.digest());
    }
    if (manifest.config() == null) {
      throw new IOException("it is no image");
    }
    JsonObject config =
        Json.read(Files.readString(download(name, manifest.config(), folder)), JsonObject.class);
    if (!String.valueOf(config.get("architecture")).equals('"' + wanted + '"')) {
      throw notFor(name, arch);
    }
    List<Descriptor> layers = new ArrayList<>();
    for (Descriptor layer : requireNonNullElse(manifest.layers(), List.<Descriptor>of())) {
      download(name, layer, folder);
      String type =
          layer
              .mediaType()
              .replace("docker.image.rootfs.diff.tar.gzip", "oci.image.layer.v1.tar+gzip");
      layers.add(new Descriptor(type, layer.digest(), layer.size(), null, null));
    }
    return new BaseImage(config, layers, folder);
  }

  Path fileOf(Descriptor layer) {
    return folder.resolve(layer.hex());
  }

  private static Oci.Manifest manifestOf(ImageName name, String reference) throws IOException {
    return name.store()
        .manifest(reference)
        .orElseThrow(
            () ->
                Failure.request("there is no image " + name)
                    .withFix(
                        "write oci://HOST/NAME:TAG, or FOLDER:TAG for a folder in OCI's layout"));
  }

  private static Path download(ImageName name, Descriptor blob, Path folder) throws IOException {
    Path file = folder.resolve(blob.hex());
    try (InputStream in =
            name.store()
                .blob(blob)
                .orElseThrow(() -> new IOException("it lacks " + blob.digest()));
        OutputStream out = Files.newOutputStream(file)) {
      IOUtils.copyLarge(in, out, 0, blob.size());
    }
    if (!Sha256.of(file).hex().equals(blob.hex())) {
      throw new IOException("its blob " + blob.digest() + " has another digest");
    }
    return file;
  }

  private static Failure notFor(ImageName name, String arch) {
    return Failure.request("the base " + name + " is not for Linux on " + arch);
  }
}
