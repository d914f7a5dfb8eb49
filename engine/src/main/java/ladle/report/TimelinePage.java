package ladle.report;

import static java.util.stream.Collectors.joining;
import static org.apache.commons.text.StringEscapeUtils.escapeHtml4;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import ladle.model.Outcome;
import ladle.model.Units;
import ladle.report.Timeline.Load;
import ladle.report.Timeline.Mark;
import ladle.report.Timeline.Row;

/** A timeline as one HTML page that loads nothing and runs no script. */
record TimelinePage(List<Row> rows, List<Row> critical, List<Load> loads) {
  private static final List<String> COLOURED =
      List.of("unpack", "configure", "build", "test", "install", "check");
  private static final int MOST_LOAD_BARS = 300;
  private static final int TICKS = 4;
  private static final String PAGE =
      """
      <!doctype html>
      <html lang="en"><meta charset="utf-8"><title>Ladle timeline</title>
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <style>
      body { font: 14px system-ui, sans-serif; margin: 1.5em; color: #222 }
      .row { display: flex; flex-wrap: wrap; gap: 0 1em; padding: 2px 0; border-top: 1px solid #eee }
      .name { flex: 0 0 26em; max-width: 100%%; overflow-wrap: anywhere }
      .name small { float: right; color: #555 }
      .track { flex: 1 1 20em; position: relative; min-height: 1.5em }
      .track > * { position: absolute; bottom: 0; height: 100%%; min-width: 1px; overflow: hidden;
        font-size: 11px; line-height: 21px; white-space: nowrap; text-indent: 3px }
      .axis { display: flex; justify-content: space-between; color: #555 }
      .critical .name { font-weight: bold }
      .critical .track > * { box-shadow: inset 0 -3px #222 }
      .failed .name { color: #b00020 }
      .key span { padding: 1px 6px; display: inline-block }
      .other { background: #ccc } .unpack { background: #d9c7a5 } .configure { background: #f0c25e }
      .build { background: #7db8e8 } .test { background: #d9a5cf } .install { background: #78cdb0 }
      .check { background: #e89a6c } .load { background: #789 }
      </style>
      <h1>%s</h1>
      <p>The critical path is bold and underlined: %s</p>
      <p class="key">%s</p>
      <div class="row"><div class="name"></div><div class="track axis">%s</div></div>
      <div class="row"><div class="name">This host's cores <small>%d%% busy</small></div>
      <div class="track" style="height: 3em">%s</div></div>
      %s
      </html>
      """;

  String html() {
    long installed =
        rows.stream().filter(row -> row.outcome != null && row.outcome.isInstalled()).count();
    return PAGE.formatted(
        installed + " of " + rows.size() + " installed in " + Units.duration(length()),
        critical.isEmpty()
            ? "nothing was built"
            : critical.stream()
                .map(row -> escapeHtml4(row.module.toString()))
                .collect(joining(" → ")),
        COLOURED.stream()
            .map(step -> "<span class=\"%1$s\">%1$s</span>".formatted(step))
            .collect(joining(" ")),
        axis(),
        percentBusy(loads.get(0), loads.get(loads.size() - 1)),
        loadBars(),
        rows.stream()
            .sorted(Comparator.comparingLong(Row::start))
            .map(this::row)
            .collect(joining("\n")));
  }

  private long length() {
    return Math.max(1, loads.get(loads.size() - 1).at());
  }

  private String axis() {
    StringBuilder ticks = new StringBuilder("<span style=\"position: static\">0</span>");
    for (int tick = 1; tick <= TICKS; tick++) {
      ticks.append(
          "<span style=\"position: static\">"
              + Units.duration(length() * tick / TICKS)
              + "</span>");
    }
    return ticks.toString();
  }

  private String loadBars() {
    StringBuilder bars = new StringBuilder();
    int stride = 1 + loads.size() / MOST_LOAD_BARS;
    for (int i = 0; i < loads.size() - 1; i += stride) {
      Load from = loads.get(i);
      Load to = loads.get(Math.min(i + stride, loads.size() - 1));
      bars.append(
          "<i class=\"load\" style=\"%s; height: %d%%\"></i>"
              .formatted(span(from.at(), to.at()), percentBusy(from, to)));
    }
    return bars.toString();
  }

  private static int percentBusy(Load from, Load to) {
    return to.ticks().percentBusySince(from.ticks());
  }

  private String row(Row row) {
    StringBuilder bars = new StringBuilder();
    for (int i = 0; i < row.steps.size(); i++) {
      Mark mark = row.steps.get(i);
      long end = i + 1 < row.steps.size() ? row.steps.get(i + 1).at() : row.end;
      String kind = mark.step().substring(mark.step().lastIndexOf(':') + 1);
      String step = escapeHtml4(mark.step());
      boolean hasRoom = (end - mark.at()) * 100 / length() > step.length();
      bars.append(
          "<span class=\"%s\" style=\"%s\" title=\"%s: %s\">%s</span>"
              .formatted(
                  COLOURED.contains(kind) ? kind : "other",
                  span(mark.at(), end),
                  step,
                  Units.duration(end - mark.at()),
                  hasRoom ? step : ""));
    }
    boolean failed = row.outcome != null && row.outcome.status() == Outcome.Status.FAIL;
    String took = row.steps.isEmpty() ? "not built" : Units.duration(row.end - row.start());
    return "<div class=\"row%s%s\"><div class=\"name\">%s <small>%s</small></div><div class=\"track\">%s</div></div>"
        .formatted(
            critical.contains(row) ? " critical" : "",
            failed ? " failed" : "",
            escapeHtml4(row.module.toString()),
            failed ? "failed" : took,
            bars);
  }

  private String span(long from, long to) {
    return String.format(
        Locale.ROOT,
        "left: %.3f%%; width: %.3f%%",
        100.0 * from / length(),
        100.0 * (to - from) / length());
  }
}
