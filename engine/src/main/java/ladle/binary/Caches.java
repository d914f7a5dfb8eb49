package ladle.binary;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import ladle.binary.place.Place;
import ladle.build.Prebuilt;
import ladle.fetch.Urls;
import ladle.model.Binary;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.ModuleName;
import ladle.model.PlannedBuild;
import ladle.model.Sha256;
import org.jspecify.annotations.Nullable;

/** The caches that an install may take from. One that is down costs one warning. */
@Internal
public final class Caches {
  /**
   * {@code misses} has a line for each refused entry and, with no {@code binary}, for each reason.
   */
  @Internal
  public record Answer(@Nullable Binary binary, List<String> misses) {}

  private record Judged(Cache cache, Sha256 name, List<String> against, int rank) {}

  private static final Comparator<Judged> BEST_FIRST =
      Comparator.<Judged>comparingInt(each -> each.against().size())
          .thenComparingInt(each -> -each.rank());

  private final List<Cache> caches;
  private final Fit fit;
  private final Scratch scratch;
  private final Events events;
  private final Map<String, String> down = new ConcurrentHashMap<>();

  public Caches(List<Place> places, TrustedKeys keys, Fit fit, Scratch scratch, Events events) {
    this.caches = places.stream().map(place -> new Cache(place, keys)).toList();
    this.fit = fit;
    this.scratch = scratch;
    this.events = events;
  }

  public Answer ask(Fit.Wanted wanted) {
    ModuleName module = wanted.build().module();
    List<String> misses = new ArrayList<>();
    List<String> refusals = new ArrayList<>();
    List<Judged> judged = new ArrayList<>();
    for (Cache cache : caches) {
      String place = cache.place().toString();
      try {
        if (!down.containsKey(place) && judged.stream().noneMatch(Caches::isExact)) {
          judge(cache, wanted, judged, refusals);
        }
      } catch (IOException e) {
        noteDown(place, e);
      }
      Optional.ofNullable(down.get(place)).ifPresent(misses::add);
    }
    Judged best = judged.stream().min(BEST_FIRST).orElse(null);
    if (best != null && best.against().isEmpty()) {
      return new Answer(new Binary(best.cache().place().toString(), best.name()), refusals);
    }
    misses.addAll(refusals);
    if (best != null) {
      best.against().forEach(clause -> misses.add("the cache has " + module + ", but " + clause));
    }
    String doubt =
        caches.stream().anyMatch(cache -> cache.place().hasForbidden())
            ? ", or refuses to show it (HTTP 403)"
            : "";
    return new Answer(
        null, misses.isEmpty() ? List.of("the cache has no " + module + doubt) : misses);
  }

  private void noteDown(String place, IOException cause) {
    String why = "the cache " + place + " cannot be read: " + Urls.mask(Failure.reason(cause));
    if (down.putIfAbsent(place, why) == null) {
      events.warn(why);
    }
  }

  /** Whether the line only repeats the warning about a cache that is down. */
  public boolean wasTold(String miss) {
    return down.containsValue(miss);
  }

  /** The list is read only if the entry for exactly this build is missing or unfit. */
  private void judge(Cache cache, Fit.Wanted wanted, List<Judged> judged, List<String> misses)
      throws IOException {
    ModuleName module = wanted.build().module();
    Optional<Sha256> exact = cache.pointedTo(module, fit.keyOf(wanted));
    if (exact.isPresent()) {
      judge(cache, exact.get(), wanted, misses).ifPresent(judged::add);
    }
    if (judged.stream().noneMatch(Caches::isExact)) {
      for (Sha256 name : cache.listed(module)) {
        if (!exact.equals(Optional.of(name))) {
          judge(cache, name, wanted, misses).ifPresent(judged::add);
        }
      }
    }
  }

  private Optional<Judged> judge(Cache cache, Sha256 name, Fit.Wanted wanted, List<String> misses)
      throws IOException {
    try {
      return cache
          .read(wanted.build().module(), name)
          .map(
              signed ->
                  new Judged(
                      cache,
                      name,
                      fit.against(signed.entry(), wanted),
                      fit.rank(signed.entry(), wanted.build().target())));
    } catch (Cache.Refused refused) {
      misses.add(String.valueOf(refused.getMessage()));
      return Optional.empty();
    }
  }

  private static boolean isExact(Judged judged) {
    return judged.against().isEmpty() && judged.rank() == Integer.MAX_VALUE;
  }

  /** With {@code mayGiveUp}, it is empty once the cache has gone down, which is then told. */
  public Optional<Prebuilt> fetch(PlannedBuild build, Binary binary, boolean mayGiveUp) {
    try {
      return mayGiveUp && down.containsKey(binary.place())
          ? Optional.empty()
          : Optional.of(fetch(build, binary));
    } catch (IOException e) {
      if (!mayGiveUp || Thread.currentThread().isInterrupted()) {
        throw Failure.work(
                "cannot fetch it from " + binary.place() + ": " + Urls.mask(Failure.reason(e)))
            .withFix("try again, or build it: --binary-cache none");
      }
      noteDown(binary.place(), e);
      return Optional.empty();
    }
  }

  /** Checks the entry again, since this may be another host than the one that chose it. */
  private Prebuilt fetch(PlannedBuild build, Binary binary) throws IOException {
    Cache cache =
        caches.stream()
            .filter(each -> each.place().toString().equals(binary.place()))
            .findFirst()
            .orElseThrow(
                () -> Failure.work("the cache " + binary.place() + " is not among this host's"));
    String fix = "push it again with --force, or build it: --binary-cache none";
    try {
      Cache.Signed signed =
          cache
              .read(build.module(), binary.record())
              .orElseThrow(() -> new IOException("the record of " + build.module() + " is gone"));
      Entry entry = signed.entry();
      List<String> against = fit.againstHost(entry, build.target());
      if (!against.isEmpty()) {
        throw Failure.work("the binary does not fit this host").withDetails(against).withFix(fix);
      }
      return download(cache, signed);
    } catch (Cache.Refused refused) {
      throw Failure.work(String.valueOf(refused.getMessage())).withFix(fix);
    }
  }

  private Prebuilt download(Cache cache, Cache.Signed signed) throws IOException, Cache.Refused {
    Entry entry = signed.entry();
    Scratch.Folder folder = scratch.open();
    try {
      Path archive = folder.path().resolve("archive");
      cache.download(entry, archive);
      return new Prebuilt(
          entry.receipt(),
          entry.manifest(),
          entry.times(),
          archive,
          cache.place() + ", signed by " + signed.signer(),
          folder::close);
    } catch (IOException | Cache.Refused | RuntimeException e) {
      folder.close();
      throw e;
    }
  }
}
