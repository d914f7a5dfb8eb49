package ladle.fetch;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import ladle.host.Sharing;
import ladle.model.Download;
import ladle.model.Failure;
import ladle.model.Sha256;

/** Closes and opens what the caches hold of a source, when a restriction comes or goes. */
record CachedCopies(List<SourceCache> caches, Wanted wanted) {
  /** Closes what was stored before the rule, and copies that were put there by hand. */
  void close(Sharing sharing, Fetched fetched) {
    Download form = fetched.download().withChecksums(List.of(fetched.used().sha256()));
    close(sharing, form);
    for (SourceCache cache : caches) {
      for (Path file : cache.placesByHand(wanted, form)) {
        if (file.equals(fetched.file())
            || SourceCache.digestIfReadable(file).filter(form.checksums()::contains).isPresent()) {
          close(sharing, file);
        }
      }
    }
  }

  void close(Sharing sharing, Download form) {
    caches.forEach(cache -> cache.keptOf(form).forEach(path -> close(sharing, path)));
  }

  private void close(Sharing sharing, Path path) {
    try {
      sharing.close(path);
    } catch (IOException e) {
      // Another maintainer's folder shows only names, once the files in it are closed.
      if (Files.isRegularFile(path) && path.toFile().length() > 0) {
        throw Failure.io("restrict a source of " + wanted.packageName(), e);
      }
    }
  }

  /** What was put there by hand may have been closed by hand, and stays so. */
  void open(Sharing site, Set<Sha256> stillRestricted) throws IOException {
    for (SourceCache cache : caches) {
      for (Download form : wanted.source().downloads()) {
        if (Collections.disjoint(cache.accepted(form), stillRestricted)) {
          for (Path path : cache.keptOf(form)) {
            if (!String.valueOf(path.getFileName()).startsWith(SourceCache.SCRATCH)) {
              site.share(path, false);
            }
          }
        }
      }
    }
  }
}
