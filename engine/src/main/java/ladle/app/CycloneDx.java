package ladle.app;

import com.google.gson.annotations.SerializedName;
import java.util.List;
import ladle.model.Internal;
import org.jspecify.annotations.Nullable;

/** A bill of materials, in those parts of CycloneDX 1.6 that Ladle fills. */
@Internal
public record CycloneDx(
    String bomFormat,
    String specVersion,
    String serialNumber,
    int version,
    Metadata metadata,
    List<Component> components,
    List<Dependency> dependencies) {
  record Metadata(String timestamp, Tools tools) {}

  record Tools(List<Component> components) {}

  record Dependency(String ref, List<String> dependsOn) {}

  record Reference(
      String type, String url, @Nullable String comment, @Nullable List<Hash> hashes) {}

  record Hash(String alg, String content) {}

  record Property(String name, String value) {}

  record Licensing(License license) {}

  record License(String name) {}

  record Pedigree(List<Patch> patches) {}

  record Patch(String type, Diff diff) {}

  record Diff(String url) {}

  /** What is not set is left out. */
  static final class Component {
    final String type;

    @SerializedName("bom-ref")
    final String reference;

    final String name;
    final @Nullable String version;
    @Nullable String description;
    @Nullable String scope;
    @Nullable String purl;
    @Nullable List<Licensing> licenses;
    @Nullable List<Reference> externalReferences;
    @Nullable Pedigree pedigree;
    @Nullable List<Property> properties;

    Component(String type, String reference, String name, String version) {
      this.type = type;
      this.reference = reference;
      this.name = name;
      this.version = version.isEmpty() ? null : version;
    }
  }
}
