package ladle.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import ladle.model.Failure;
import ladle.model.Json;
import ladle.model.ModuleName;

/** Where each of Ladle's records lies under state/, and how it is read. */
final class StateFolder {
  static final int FORMAT = 1;

  private static final String JSON = ".json";
  private static final String FORMAT_FIELD = "\"format\":";

  private final Path root;

  StateFolder(Path root) {
    this.root = root;
  }

  /** A module's name as one file's name; no package's name or version holds an at sign. */
  static String key(ModuleName module) {
    return module.name() + "@" + module.version();
  }

  Path formatFile() {
    return root.resolve("format");
  }

  Path bases() {
    return root.resolve("bases.json");
  }

  Path locks() {
    return root.resolve("locks");
  }

  Path trashNotes() {
    return root.resolve("trash");
  }

  Path receipt(ModuleName module) {
    return record("receipts", module);
  }

  Path manifest(ModuleName module) {
    return record("manifests", module);
  }

  Path ownership(ModuleName module) {
    return record("owned", module);
  }

  Path journal(ModuleName module) {
    return record("journals", module);
  }

  Path keptIndex(ModuleName module) {
    return record("kept", module);
  }

  /** A folder with the records and the log of each kept build. */
  Path keptRecords(ModuleName module) {
    return root.resolve("kept-records/" + key(module));
  }

  /** An empty file, there if a build wrote in its prefix before the step that was to do so. */
  Path earlyWriter(ModuleName module) {
    return root.resolve("early-writers/" + key(module));
  }

  /** An empty file, there if a user asked for what was already installed as a dependency. */
  Path requested(ModuleName module) {
    return root.resolve("requested/" + key(module));
  }

  Path log(ModuleName module) {
    return root.resolve("logs/" + module + ".log");
  }

  /** The installed build's log, while {@link #log} is that of a later attempt. */
  Path installedLog(ModuleName module) {
    return root.resolve("logs/" + module + ".log.installed");
  }

  List<Path> logs(ModuleName module) {
    return List.of(
        log(module),
        installedLog(module),
        compressed(log(module)),
        compressed(installedLog(module)));
  }

  /** Where each batch has, or would have, the order and the output of its job. */
  List<Path> jobFolders(ModuleName module) {
    return Stream.ofNullable(root.resolve("jobs").toFile().listFiles())
        .flatMap(Stream::of)
        .map(batch -> batch.toPath().resolve("builds/" + module))
        .toList();
  }

  /** Where all of a long log lies. */
  static Path compressed(Path log) {
    return Path.of(log + ".gz");
  }

  List<ModuleName> installed() {
    return modulesIn("receipts");
  }

  List<ModuleName> owned() {
    return modulesIn("owned");
  }

  List<ModuleName> withKeptBuilds() {
    return modulesIn("kept");
  }

  List<ModuleName> journaled() {
    return modulesIn("journals");
  }

  void requireKnownFormat() {
    Optional<String> text = text(formatFile()).map(String::strip);
    // It is empty for a moment while the first command makes it.
    if (text.isPresent() && !text.get().isEmpty() && !text.get().equals(Integer.toString(FORMAT))) {
      throw text.get().matches("[1-9][0-9]{0,8}")
          ? newer(root, text.get(), FORMAT)
          : Failure.work(formatFile() + " is damaged: it should hold a format's number")
              .withFix("write " + FORMAT + " into it, unless a newer Ladle has used this tree");
    }
  }

  /** Empty if there is no such file; {@code fix} is the advice for a damaged one. */
  static <T> Optional<T> read(Path file, Class<T> type, String fix) {
    Optional<String> text = text(file);
    try {
      return text.isEmpty() ? Optional.empty() : Optional.of(parse(file, text.get(), type));
    } catch (IOException e) {
      throw Failure.io("read " + file, e).withFix(fix);
    }
  }

  /** The format, each record's first field, is looked at first: a newer record may not parse. */
  static <T> T parse(Path file, String text, Class<T> type) throws IOException {
    return parse(file, text, type, FORMAT);
  }

  static <T> T parse(Path file, String text, Class<T> type, int newest) throws IOException {
    int field = text.indexOf(FORMAT_FIELD);
    int comma = text.indexOf(',', field);
    int end = comma < 0 ? text.lastIndexOf('}') : comma;
    if (field >= 0 && end > field) {
      String format = text.substring(field + FORMAT_FIELD.length(), end).strip();
      if (!format.equals(Integer.toString(FORMAT))
          && format.matches("[1-9][0-9]{0,8}")
          && Integer.parseInt(format) > newest) {
        throw newer(file, format, newest);
      }
    }
    return Json.read(text, type);
  }

  static Optional<String> text(Path file) {
    try {
      return Optional.of(new String(Files.readAllBytes(file), UTF_8));
    } catch (IOException e) {
      if (e instanceof AccessDeniedException || file.toFile().exists()) {
        if (!(e instanceof NoSuchFileException)) {
          throw Failure.io("read " + file, e);
        }
      }
      return Optional.empty();
    }
  }

  private static Failure newer(Path place, String format, int newest) {
    return Failure.request(
            place
                + " was written by a newer Ladle: its format is "
                + format
                + ", and this one reads "
                + newest)
        .withFix("use the newer Ladle, or another --prefix");
  }

  private Path record(String folder, ModuleName module) {
    return root.resolve(folder + "/" + key(module) + JSON);
  }

  private List<ModuleName> modulesIn(String name) {
    File folder = root.resolve(name).toFile();
    String[] files = folder.list();
    if (files == null) {
      if (folder.isDirectory() && !folder.canRead()) {
        throw Failure.work("cannot read " + folder + ": permission denied");
      }
      return List.of();
    }
    List<ModuleName> modules = new ArrayList<>();
    for (String file : files) {
      int at = file.indexOf('@');
      if (at > 0 && file.endsWith(JSON)) {
        try {
          modules.add(
              new ModuleName(
                  file.substring(0, at), file.substring(at + 1, file.length() - JSON.length())));
        } catch (Failure notARecord) {
          // Editors and file servers leave files of their own, such as ._NAME.
        }
      }
    }
    Collections.sort(modules);
    return modules;
  }
}
