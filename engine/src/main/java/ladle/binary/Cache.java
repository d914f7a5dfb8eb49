package ladle.binary;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import ladle.binary.place.Place;
import ladle.model.Json;
import ladle.model.ModuleName;
import ladle.model.Sha256;
import org.apache.commons.io.IOUtils;

/**
 * The files of a binary cache. Records and archives are named by their digests, so no two pushes
 * can mix theirs. Pointers and lists are unsigned, and only say where to look.
 */
record Cache(Place place, TrustedKeys keys) {
  private static final String TOP = "v1/";
  private static final int LARGEST_RECORD = 128 << 20;
  private static final int LARGEST_HINT = 1 << 20;
  private static final int MOST_LISTED = 100;
  private static final int TRIES_TO_LIST = 5;

  /** An entry that must not be believed. */
  static final class Refused extends Exception {
    private static final long serialVersionUID = 1;

    Refused(String file, String why) {
      super(file + " is refused: " + why);
    }
  }

  record Signed(Sha256 name, Entry entry, String signer) {}

  Optional<Sha256> pointedTo(ModuleName module, String key) throws IOException {
    return names(fileOf(module, key + ".ref")).findFirst();
  }

  /** The newest first. */
  List<Sha256> listed(ModuleName module) throws IOException {
    return names(fileOf(module, "list")).limit(MOST_LISTED).toList();
  }

  private Stream<Sha256> names(String hint) throws IOException {
    return new String(place.read(hint, LARGEST_HINT).orElse(new byte[0]), UTF_8)
        .lines()
        .filter(line -> line.matches("[0-9a-f]{64}"))
        .map(Sha256::new);
  }

  /** Nothing of a record is read before its signature has held. Empty if it was removed. */
  Optional<Signed> read(ModuleName module, Sha256 name) throws IOException, Refused {
    String file = fileOf(module, name + ".json");
    byte[] record = place.read(file, LARGEST_RECORD).orElse(null);
    if (record == null) {
      return Optional.empty();
    }
    String signer = signerOf(file, record);
    if (!Sha256.of(record).equals(name)) {
      throw new Refused(shown(file), "it is another record than its name says");
    }
    Entry entry = parse(file, new String(record, UTF_8));
    if (!entry.module().equals(module)) {
      throw new Refused(shown(file), "it is the record of " + entry.module());
    }
    return Optional.of(new Signed(name, entry, signer));
  }

  private String signerOf(String file, byte[] record) throws IOException, Refused {
    byte[] text =
        place
            .read(file + ".sig", LARGEST_HINT)
            .orElseThrow(() -> new Refused(shown(file), "it is not signed"));
    SshSignature signature;
    try {
      signature = new SshSignature(new String(text, UTF_8));
    } catch (IllegalArgumentException e) {
      throw new Refused(shown(file), "its signature is damaged: " + e.getMessage());
    }
    String signer =
        keys.signerOf(signature)
            .orElseThrow(
                () ->
                    new Refused(
                        shown(file),
                        "it is signed by the key "
                            + signature.fingerprint()
                            + ", which is not trusted"));
    if (!signature.holdsFor(record)) {
      throw new Refused(shown(file), "it does not match its signature");
    }
    return signer;
  }

  private Entry parse(String file, String text) throws Refused {
    try {
      Entry entry = Json.read(text, Entry.class);
      if (entry.format() != Entry.FORMAT
          || entry.receipt().circumstances() == null
          || entry.times().size() != entry.manifest().entries().size()) {
        throw new IOException("its format is not " + Entry.FORMAT);
      }
      return entry;
    } catch (IOException e) {
      throw new Refused(shown(file), "this Ladle cannot read it: " + e.getMessage());
    }
  }

  boolean hasArchive(Entry entry) throws IOException {
    return place.sizeOf(archiveOf(entry)).orElse(-1) == entry.archive().bytes();
  }

  /** Takes no more bytes than the record states. */
  void download(Entry entry, Path file) throws IOException, Refused {
    String name = archiveOf(entry);
    long stated = entry.archive().bytes();
    long got;
    try (InputStream in =
            place.open(name).orElseThrow(() -> new Refused(shown(name), "it is gone"));
        OutputStream out = Files.newOutputStream(file)) {
      got = IOUtils.copyLarge(in, out, 0, stated + 1, new byte[1 << 16]);
    }
    if (got != stated) {
      throw new Refused(
          shown(name), got < stated ? "it is cut short" : "it is longer than its record says");
    } else if (!Sha256.of(file).equals(entry.archive().sha256())) {
      throw new Refused(shown(name), "it does not have the digest that its record states");
    }
  }

  /** Each file comes before those that name it, so a push that is cut short leaves no entry. */
  void add(Entry entry, Path archive, SigningKey key) throws IOException {
    byte[] record = Json.write(entry).getBytes(UTF_8);
    Sha256 name = Sha256.of(record);
    String file = fileOf(entry.module(), name + ".json");
    Path draft = archive.resolveSibling("draft");
    place.put(archiveOf(entry), archive);
    place.put(file + ".sig", Files.writeString(draft, key.sign(record)));
    place.put(file, Files.write(draft, record));
    place.put(
        fileOf(entry.module(), Entry.keyOf(entry.receipt()) + ".ref"),
        Files.writeString(draft, name + "\n"));
    list(entry.module(), name, draft);
  }

  /** Another node may write the list at the same moment, and leave this name out. */
  void list(ModuleName module, Sha256 name, Path draft) throws IOException {
    for (int tries = 0; tries < TRIES_TO_LIST; tries++) {
      List<Sha256> names = new ArrayList<>(listed(module));
      if (names.contains(name)) {
        return;
      }
      names.add(0, name);
      place.put(
          fileOf(module, "list"), Files.write(draft, names.stream().map(Sha256::hex).toList()));
    }
  }

  private static String archiveOf(Entry entry) {
    return fileOf(entry.module(), entry.archive().sha256() + ".tar.zst");
  }

  private static String fileOf(ModuleName module, String name) {
    return TOP + module + "/" + name;
  }

  private String shown(String file) {
    return place.toString().replaceFirst("/?$", "/") + file;
  }
}
