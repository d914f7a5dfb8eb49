package ladle.cli;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "sbom", description = "Print a bill of materials, as CycloneDX JSON.")
final class SbomCommand extends LadleCommand {
  @Parameters(paramLabel = "SPEC", description = "Only these and what they were built with.")
  private List<String> specs = new ArrayList<>();

  @Override
  int run(Wiring wiring, Console console) {
    console.json(wiring.sbom().of(wiring.installedSpecs().withBases().orAll(specs)));
    return 0;
  }
}
