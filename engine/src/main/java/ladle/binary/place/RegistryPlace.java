package ladle.binary.place;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import ladle.binary.place.Oci.Descriptor;
import ladle.model.Sha256;
import org.apache.commons.lang3.StringUtils;

/** A registry in which each file is an artifact of one layer, under a tag made from its name. */
record RegistryPlace(Registry registry) implements Place {
  private static final int READABLE_PART = 100;
  private static final int UNIQUE_PART = 24;

  @Override
  public Optional<InputStream> open(String name) throws IOException {
    Optional<Descriptor> layer = layerOf(name);
    return layer.isEmpty() ? Optional.empty() : registry.blob(layer.get());
  }

  @Override
  public OptionalLong sizeOf(String name) throws IOException {
    Optional<Descriptor> layer = layerOf(name);
    return layer.isPresent() && registry.has(layer.get())
        ? OptionalLong.of(layer.get().size())
        : OptionalLong.empty();
  }

  @Override
  public void put(String name, Path file) throws IOException {
    Path empty = Files.writeString(file.resolveSibling("empty.json"), "{}");
    Descriptor config = Descriptor.of("application/vnd.ladle.config.v1+json", empty);
    Descriptor layer = Descriptor.of("application/vnd.ladle.file.v1", file);
    registry.put(config, empty);
    registry.put(layer, file);
    registry.put(tagOf(name), new Oci.Manifest(config, List.of(layer)));
  }

  private Optional<Descriptor> layerOf(String name) throws IOException {
    return registry
        .manifest(tagOf(name))
        .map(Oci.Manifest::layers)
        .flatMap(layers -> layers.stream().findFirst());
  }

  /** A tag is short, and takes fewer characters than a module's name. */
  private static String tagOf(String name) {
    return StringUtils.left(name.replaceAll("[^\\w.-]", "_"), READABLE_PART)
        + "-"
        + Sha256.of(name).hex().substring(0, UNIQUE_PART);
  }

  @Override
  public String toString() {
    return registry.toString();
  }
}
