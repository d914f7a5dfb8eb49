package ladle.binary;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** Puts into words how two texts of what was asked differ. */
final class AskedDifferences {
  private static final int LONGEST = 160;

  private AskedDifferences() {}

  static List<String> between(List<String> cached, List<String> wanted) {
    Map<String, List<String>> theirs = parts(cached);
    Map<String, List<String>> ours = parts(wanted);
    Set<String> names = new LinkedHashSet<>(ours.keySet());
    names.addAll(theirs.keySet());
    List<String> clauses = new ArrayList<>();
    for (String name : names) {
      List<String> one = theirs.get(name);
      List<String> other = ours.get(name);
      if (one == null || other == null) {
        String lines = shown(one == null ? ours.getOrDefault(name, List.of()) : one);
        clauses.add(
            (one == null ? "it lacks the " : "it has the ")
                + name
                + (name.startsWith("option") ? ": " + lines : ""));
      } else if (!one.equals(other)) {
        clauses.add(
            name.startsWith("dependency")
                ? "it was built on another build of its " + name
                : "its " + name + " differs: " + changes(one, other));
      }
    }
    return clauses;
  }

  private static String changes(List<String> cached, List<String> wanted) {
    List<String> changes = new ArrayList<>();
    for (AbstractDelta<String> delta : DiffUtils.diff(cached, wanted).getDeltas()) {
      String theirs = String.join("; ", delta.getSource().getLines());
      String ours = String.join("; ", delta.getTarget().getLines());
      int at = Math.max(0, StringUtils.indexOfDifference(theirs, ours) - LONGEST / 2);
      changes.add("it has " + excerpt(theirs, at) + ", and this build " + excerpt(ours, at));
    }
    return String.join("; ", changes);
  }

  private static String shown(List<String> lines) {
    return excerpt(String.join("; ", lines), 0);
  }

  private static String excerpt(String text, int from) {
    return text.isEmpty() ? "nothing" : "`" + StringUtils.abbreviate(text, from, LONGEST) + "`";
  }

  /** The lines by what they speak of. Those of a step or a source follow its first. */
  private static Map<String, List<String>> parts(List<String> lines) {
    Map<String, List<String>> parts = new LinkedHashMap<>();
    String name = "description";
    for (String line : lines) {
      String first = StringUtils.defaultString(StringUtils.substringBetween(line, "\""));
      boolean inWork = name.startsWith("step") || name.equals("environment");
      name =
          switch (StringUtils.substringBefore(line, " ")) {
            case "step" -> "step `" + first + "`";
            case "habits" -> "environment";
            case "optimize" -> "-O level";
            case "nvidia", "amd" -> "list of GPUs";
            case "option" -> "option " + first;
            case "needs", "needs-to-build" -> "dependency " + first;
            case "source" -> "source " + first;
            case "patch", "file" -> "file " + first;
            case "unpack", "unpack-content", "place" -> inWork ? name : "source " + first;
            default -> name;
          };
      parts.computeIfAbsent(name, unseen -> new ArrayList<>()).add(line);
    }
    return parts;
  }
}
