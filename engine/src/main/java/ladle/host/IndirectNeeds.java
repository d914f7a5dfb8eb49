package ladle.host;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Follows a binary's libraries into its dependencies, as the loader does. A vendor's library, or
 * one of a site's own modules, often has no run path to what it needs in turn.
 */
final class IndirectNeeds {
  /** {@code user} should get {@code file}, but does not find it. */
  record Gap(Elf user, Path file) {}

  private record Need(String library, Optional<Path> missed, Optional<Elf> next) {}

  private record Visit(Elf library, List<Path> inherited) {}

  private final Linkage linkage;
  private final List<Path> offered;
  private final Map<Path, List<Need>> needs = new HashMap<>();

  IndirectNeeds(Linkage linkage, List<Path> offered) {
    this.linkage = linkage;
    this.offered = offered;
  }

  List<Gap> gapsBelow(Elf elf) {
    List<Gap> gaps = new ArrayList<>();
    Set<String> loaded = new HashSet<>();
    Deque<Visit> visits = new ArrayDeque<>(List.of(new Visit(elf, List.of())));
    for (Visit visit; (visit = visits.poll()) != null; ) {
      Elf user = visit.library();
      List<Path> inherited = user.inheritsRunPaths() ? visit.inherited() : List.of();
      List<Path> passedOn =
          user.isFirm()
              ? Stream.concat(linkage.runPathOf(user).stream(), inherited.stream()).toList()
              : visit.inherited();
      for (Need need : needsOf(user)) {
        if (loaded.add(need.library())) {
          need.missed()
              .filter(file -> !user.file().equals(elf.file()))
              .filter(file -> isGap(user, need.library(), inherited))
              .ifPresent(file -> gaps.add(new Gap(user, file)));
          need.next().ifPresent(next -> visits.add(new Visit(next, passedOn)));
        }
      }
    }
    return gaps;
  }

  /** One that has a run path, and still gets the host's library, was linked with the host's. */
  private boolean isGap(Elf user, String library, List<Path> inherited) {
    return (user.runPath().isEmpty() || linkage.loaded(user, library).isEmpty())
        && linkage.search.in(inherited, library).filter(this::isNotTheHosts).isEmpty();
  }

  private List<Need> needsOf(Elf user) {
    return needs.computeIfAbsent(
        user.file(), unread -> user.needed().stream().map(name -> need(user, name)).toList());
  }

  /** The package's own libraries are not followed, since each of them is looked at by itself. */
  private Need need(Elf user, String library) {
    Optional<Path> missed = linkage.missed(user, library, offered);
    return new Need(
        library,
        missed,
        missed
            .or(() -> linkage.loaded(user, library))
            .filter(file -> isNotTheHosts(file) && !linkage.files.holds(file))
            .flatMap(linkage.search::library));
  }

  private boolean isNotTheHosts(Path file) {
    return !linkage.search.isOfSystem(file);
  }
}
