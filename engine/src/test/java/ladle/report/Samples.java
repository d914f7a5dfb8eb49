package ladle.report;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import ladle.host.HostDescription;
import ladle.host.Sharing;
import ladle.model.Diagnosis;
import ladle.model.GpuVendor;
import ladle.model.Outcome;
import ladle.testing.Site;

/** Saved reports, made without building anything. */
final class Samples {
  private Samples() {}

  static HostDescription host(String name) {
    HostDescription.Gpu gpu = new HostDescription.Gpu(GpuVendor.NVIDIA, "A100", "8.0");
    return new HostDescription(
        name,
        "Rocky Linux 9.4",
        "5.14.0",
        "x86_64",
        "AMD EPYC 7763",
        "zen3",
        64,
        1L << 38,
        List.of(gpu, gpu),
        List.of("nvidia 560.35.03"));
  }

  static Report report(String node, Entry... entries) {
    Report.Run run =
        new Report.Run(
            "ada",
            node,
            host(node),
            "ladle install toy",
            "2030-01-02T03:04:05Z",
            Map.of(),
            Map.of());
    List<Entry> placed = Stream.of(entries).map(entry -> on(host(node), entry)).toList();
    return new Report(Report.FORMAT, "0.1.0", run, null, placed);
  }

  static Entry built(String module) {
    return new Entry(
        module, true, Outcome.Status.SUCCESS, "", null, attempt(host(""), null, List.of()));
  }

  /** A failure whose error is the log's first line. */
  static Entry failed(String module, List<String> log) {
    Diagnosis diagnosis = new Diagnosis(log.get(0), 1, log.subList(0, 1), null, null, null);
    return new Entry(
        module,
        true,
        Outcome.Status.FAIL,
        "make ended with exit code 2",
        null,
        attempt(host(""), diagnosis, log));
  }

  /** Returns the path of the saved file. */
  static String save(Site site, Report report) {
    Path file = site.root().resolve(UUID.randomUUID() + ".json");
    ReportFile.save(report, file, Sharing.usual());
    return file.toString();
  }

  private static Entry on(HostDescription host, Entry entry) {
    Entry.Attempt tried = entry.attempt();
    return new Entry(
        entry.module(),
        true,
        entry.status(),
        entry.reason(),
        null,
        attempt(host, tried.diagnosis(), tried.logTail()));
  }

  private static Entry.Attempt attempt(
      HostDescription host, Diagnosis diagnosis, List<String> log) {
    return new Entry.Attempt(
        host,
        41_000,
        1 << 20,
        List.of(),
        List.of(),
        List.of(),
        diagnosis == null ? null : "build",
        diagnosis,
        log);
  }
}
