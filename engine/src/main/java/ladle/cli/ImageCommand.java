package ladle.cli;

import java.util.ArrayList;
import java.util.List;
import ladle.app.Shipment;
import ladle.binary.image.ImageWriter;
import ladle.model.ModuleName;
import ladle.model.Units;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Write a container image of installations and all that they need to run.")
final class ImageCommand extends LadleCommand {
  @Parameters(paramLabel = "SPEC", arity = "1..*", description = "What the image is to hold.")
  private List<String> specs = new ArrayList<>();

  @Option(
      names = "--from",
      paramLabel = "BASE",
      required = true,
      description = "The base image: oci://HOST/NAME:TAG, or FOLDER:TAG in OCI's layout.")
  private String from = "";

  @Option(
      names = "--to",
      paramLabel = "PLACE",
      required = true,
      description = "Where to write it, in one of the same forms.")
  private String to = "";

  @Override
  int run(Wiring wiring, Console console) {
    List<ModuleName> modules =
        specs.stream().map(wiring.installedSpecs().withBases()::theOnly).distinct().toList();
    ImageWriter.Written written =
        wiring
            .imageWriter()
            .write(
                Shipment.whole(modules, wiring.installations()),
                wiring.image(from),
                wiring.image(to));
    if (console.isJson()) {
      console.json(written);
    } else {
      console.line(
          "wrote "
              + written.image()
              + " with "
              + Units.count(written.layers(), "layer")
              + ", "
              + written.digest());
    }
    return 0;
  }
}
