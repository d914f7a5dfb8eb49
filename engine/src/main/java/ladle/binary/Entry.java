package ladle.binary;

import static java.util.Objects.requireNonNull;

import java.util.List;
import ladle.model.Circumstances;
import ladle.model.ModuleName;
import ladle.model.Receipt;
import ladle.model.Sha256;
import ladle.store.Manifest;

/**
 * The signed record of one installation in a cache.
 *
 * @param asked the text whose digest the receipt has
 * @param times of the manifest's entries in seconds, since the archive has none
 */
record Entry(
    int format,
    Archive archive,
    List<String> asked,
    Receipt receipt,
    Manifest manifest,
    List<Long> times) {
  static final int FORMAT = 1;

  record Archive(Sha256 sha256, long bytes) {}

  ModuleName module() {
    return receipt.module();
  }

  Circumstances seen() {
    return requireNonNull(receipt.circumstances());
  }

  /** What a build that wants exactly this one can work out without a list. */
  static String key(Sha256 asked, String prefix, String arch, String cpu) {
    return Sha256.of(String.join("\n", asked.hex(), prefix, arch, cpu)).hex();
  }

  static String keyOf(Receipt receipt) {
    Circumstances seen = requireNonNull(receipt.circumstances());
    return key(seen.asked(), receipt.prefix(), receipt.build().target().arch(), seen.cpu());
  }
}
