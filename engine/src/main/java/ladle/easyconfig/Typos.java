package ladle.easyconfig;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import ladle.easyconfig.python.Python;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;
import org.jspecify.annotations.Nullable;

/**
 * Tells a mistyped parameter from a file's own variable. Older files name their variables freely,
 * so only one that the file never uses can be a mistake.
 */
final class Typos {
  private static final int LETTERS_PER_SLIP = 5;
  private static final int MOST_SLIPS = 2;

  private Typos() {}

  /** Fails for a name that is a slip or two away from a parameter. */
  static void refuseNearMisses(Parameters parameters) {
    Easyblock block = Easyblock.named(Easyconfig.easyblockOf(parameters));
    for (String name : strays(parameters, block)) {
      // An easyblock that is not known may have parameters of its own; its file is not built.
      String meant = block != null || !parameters.isSet("easyblock") ? meant(name, block) : null;
      if (meant != null) {
        throw parameters
            .failure(name, "no parameter is named '" + name + "'")
            .withFix("did you mean '" + meant + "'?");
      }
    }
  }

  /** The variables that are set and then used by neither the file nor its easyblock. */
  static List<String> strays(Parameters parameters, @Nullable Easyblock block) {
    List<String> strays = new ArrayList<>();
    for (Map.Entry<String, Python.Variable> variable : parameters.own().entrySet()) {
      String name = variable.getKey();
      if (!variable.getValue().scaffolding()
          && !Vocabulary.isCommon(name)
          && (block == null || !block.takes(name))) {
        strays.add(name);
      }
    }
    return strays;
  }

  static boolean belongsToAnEasyblock(String name) {
    for (Easyblock block : Easyblock.values()) {
      if (block.takes(name)) {
        return true;
      }
    }
    return false;
  }

  private static @Nullable String meant(String name, @Nullable Easyblock block) {
    if (belongsToAnEasyblock(name)) {
      return null;
    }
    List<String> known = Vocabulary.common();
    if (block != null) {
      known.addAll(block.parameters());
    }
    Collections.sort(known);
    String typed = name.toLowerCase(Locale.ROOT);
    int allowed = Math.min(block == null ? 1 : MOST_SLIPS, (name.length() + 1) / LETTERS_PER_SLIP);
    for (int slips = 0; slips <= allowed; slips++) {
      DamerauLevenshteinDistance distance = new DamerauLevenshteinDistance(slips);
      for (String candidate : known) {
        if (Math.abs(candidate.length() - typed.length()) <= slips
            && distance.apply(typed, candidate) >= 0) {
          return candidate;
        }
      }
    }
    return null;
  }
}
