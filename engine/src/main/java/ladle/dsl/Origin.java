package ladle.dsl;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import ladle.dsl.language.Handle;
import ladle.dsl.language.Library;
import ladle.model.Download;
import ladle.model.Source;

/** Where a source is published, as a URL or a helper such as {@code gnu(…)} gives it. */
final class Origin extends Handle {
  private final Download download;
  private final Source.Unpack unpack;

  Origin(Download download, Source.Unpack unpack) {
    this.download = download;
    this.unpack = unpack;
  }

  static Origin of(String fileName, List<String> urls) {
    return new Origin(
        Download.of(fileName, urls, List.of()),
        fileName.endsWith(".whl") ? Source.Unpack.COPY : Source.Unpack.STRIP_TOP);
  }

  /** The last part of the URL that looks like an archive's name, else its path's last part. */
  static String fileNameOf(String url) {
    String address = url.replaceFirst("#.*", "").replaceFirst("^\\w+://[^/]*", "");
    String path = address.replaceFirst("\\?.*", "");
    String name = path.substring(path.lastIndexOf('/') + 1);
    if (!isArchive(name)) {
      name =
          Stream.of(address.split("[/?&;=]"))
              .filter(Origin::isArchive)
              .reduce(name, (earlier, later) -> later);
    }
    String encoded = name.replace("+", "%2B");
    return Library.guarded(() -> URLDecoder.decode(encoded, UTF_8)).replace('/', '_');
  }

  private static boolean isArchive(String name) {
    return name.contains(".tar") || name.endsWith(".tgz") || name.endsWith(".zip");
  }

  Download download() {
    return download;
  }

  Source.Unpack unpack() {
    return unpack;
  }

  @Override
  protected String kind() {
    return "a download";
  }

  @Override
  protected List<String> properties() {
    return List.of("fileName", "urls");
  }

  @Override
  protected Object read(String property) {
    return property.equals("urls") ? new ArrayList<>(download.urls()) : download.fileName();
  }
}
