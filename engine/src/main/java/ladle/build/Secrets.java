package ladle.build;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ladle.model.CheckResult;
import ladle.model.Internal;

/**
 * The values of the variables that were passed to a build, which nothing that Ladle writes may
 * hold. Text for people is masked. Text that is needed again is concealed: it names the variable.
 */
@Internal
public final class Secrets {
  private static final String MASK = "***";
  private static final Pattern LOGIN =
      Pattern.compile("(?:^|://)([^/\\s:@]*+:([^/\\s]+))@|://([^/\\s:@]+)@");

  /** Masking a switch, such as 1, yes or true, would garble the log and hide nothing. */
  private static final int SHORTEST = 4;

  private static final Set<String> SWITCHES =
      Set.of("true", "True", "TRUE", "false", "False", "FALSE");

  /** Each way in which a value may be printed, and the marker that stands for it. */
  private final Map<String, String> markers = new LinkedHashMap<>();

  /** Of a variable that is not {@code whollySecret}, only the login in a URL is. */
  Secrets(Map<String, String> variables, Predicate<String> whollySecret) {
    variables.forEach(
        (name, value) -> {
          List<String> forms = forms(value);
          for (int i = 0; i < forms.size(); i++) {
            String form = forms.get(i);
            if (form.length() >= SHORTEST
                && !SWITCHES.contains(form)
                && (whollySecret.test(name) || logins(value).contains(form))) {
              markers.putIfAbsent(form, MASK + "$" + name + (i == 0 ? "" : "." + i) + MASK);
            }
          }
        });
  }

  /** As it is, quoted for a shell or JSON, in a URL, line by line, and a URL's login alone. */
  private static List<String> forms(String value) {
    List<String> forms = new ArrayList<>();
    forms.add(value);
    forms.add(value.replace("'", "'\\''"));
    forms.add(value.replace("\\", "\\\\").replace("\"", "\\\""));
    if (value.length() >= SHORTEST) {
      forms.add(URLEncoder.encode(value, UTF_8));
    }
    value.lines().map(String::strip).forEach(forms::add);
    forms.addAll(logins(value));
    return forms;
  }

  private static List<String> logins(String value) {
    return LOGIN
        .matcher(value)
        .results()
        .flatMap(login -> Stream.of(login.group(1), login.group(2), login.group(3)))
        .filter(Objects::nonNull)
        .toList();
  }

  boolean isEmpty() {
    return markers.isEmpty();
  }

  String mask(String text) {
    return masked(text, find(text, markers.keySet()), text.length());
  }

  List<CheckResult> mask(List<CheckResult> checks) {
    return checks.stream()
        .map(check -> new CheckResult(mask(check.name()), check.status(), mask(check.detail())))
        .toList();
  }

  Map<String, String> conceal(Map<String, String> values) {
    Map<String, String> concealed = new TreeMap<>(values);
    if (!isEmpty()) {
      Pattern any =
          Pattern.compile(
              markers.keySet().stream()
                  .sorted(Comparator.comparing(String::length).reversed())
                  .map(Pattern::quote)
                  .collect(Collectors.joining("|")));
      concealed.replaceAll(
          (name, value) ->
              any.matcher(value)
                  .replaceAll(found -> Matcher.quoteReplacement(markers.get(found.group()))));
    }
    return concealed;
  }

  /** Puts the {@code variables}' present values back. The marker of one that is not set stays. */
  public static Map<String, String> reveal(
      Map<String, String> concealed, Map<String, String> variables) {
    Map<String, String> values = new TreeMap<>(concealed);
    values.replaceAll(
        (name, value) ->
            markersIn(value)
                .replaceAll(
                    marker -> {
                      String now = variables.get(marker.group(1));
                      List<String> forms = now == null ? List.of() : forms(now);
                      int form = marker.group(2) == null ? 0 : Integer.parseInt(marker.group(2));
                      return Matcher.quoteReplacement(
                          form < forms.size() ? forms.get(form) : marker.group());
                    }));
    return values;
  }

  /** A variable whose value is concealed in these. */
  static Optional<String> concealedIn(Map<String, String> values) {
    return values.values().stream()
        .flatMap(value -> markersIn(value).results())
        .map(marker -> marker.group(1))
        .findFirst();
  }

  private static Matcher markersIn(String text) {
    return Pattern.compile("\\*{3}\\$([^*.\\s]+)(?:\\.(\\d{1,9}))?\\*{3}").matcher(text);
  }

  /** Values may overlap, so all are found before any is replaced. */
  private static BitSet find(String text, Collection<String> forms) {
    BitSet secret = new BitSet();
    for (String form : forms) {
      for (int at = text.indexOf(form); at >= 0; at = text.indexOf(form, at + 1)) {
        secret.set(at, at + form.length());
      }
    }
    return secret;
  }

  private static String masked(String text, BitSet secret, int end) {
    StringBuilder masked = new StringBuilder();
    int shown = 0;
    for (int at = secret.nextSetBit(0); at >= 0 && at < end; at = secret.nextSetBit(shown)) {
      masked.append(text, shown, at).append(MASK);
      shown = secret.nextClearBit(at);
    }
    return masked.append(text, Math.min(shown, end), end).toString();
  }

  /** Masks bytes that come in pieces, holding back only an end that may begin a value. */
  final class Filter {
    private final OutputStream out;
    private final List<String> forms =
        markers.keySet().stream()
            .map(form -> new String(form.getBytes(UTF_8), ISO_8859_1))
            .toList();
    private String held = "";

    /** How many of the held bytes are the end of a value whose mask is written already. */
    private int maskedAlready;

    Filter(OutputStream out) {
      this.out = out;
    }

    void write(byte[] bytes, int length) throws IOException {
      held += new String(bytes, 0, length, ISO_8859_1);
      pass(held.length() - forms.stream().mapToInt(this::begunAtEnd).max().orElse(0));
    }

    void finish() throws IOException {
      pass(held.length());
    }

    private int begunAtEnd(String form) {
      int length = Math.min(form.length() - 1, held.length());
      while (!held.regionMatches(held.length() - length, form, 0, length)) {
        length--;
      }
      return length;
    }

    private void pass(int end) throws IOException {
      if (end == 0) {
        return;
      }
      BitSet secret = find(held, forms);
      secret.set(0, maskedAlready);
      String masked = masked(held, secret, end);
      out.write(masked.substring(maskedAlready > 0 ? MASK.length() : 0).getBytes(ISO_8859_1));
      maskedAlready = secret.get(end - 1) ? secret.nextClearBit(end) - end : 0;
      held = held.substring(end);
    }
  }
}
