package ladle.easyconfig;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import ladle.catalog.GeneralParameters;
import ladle.catalog.PackageTables;
import ladle.easyconfig.python.Python;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;
import org.jspecify.annotations.Nullable;

/**
 * Tells a mistyped parameter from a file's own variable. Older files name their variables freely,
 * so only one that the file never uses can be a mistake.
 */
final class Typos {
  private static final int LETTERS_PER_SLIP = 5;

  private Typos() {}

  /** Fails for a name that is at most so many slips away from a parameter. */
  static void refuseNearMisses(Parameters parameters, Set<String> ofKind, int mostSlips) {
    for (String name : strays(parameters, ofKind)) {
      String meant = meant(name, ofKind, mostSlips);
      if (meant != null) {
        throw parameters
            .failure(name, "no parameter is named '" + name + "'")
            .withFix("did you mean '" + meant + "'?");
      }
    }
  }

  /** The variables that are set and then used by neither the file nor its kind. */
  static List<String> strays(Parameters parameters, Set<String> ofKind) {
    List<String> strays = new ArrayList<>();
    for (Map.Entry<String, Python.Variable> variable : parameters.own().entrySet()) {
      String name = variable.getKey();
      if (!variable.getValue().scaffolding()
          && !GeneralParameters.isCommon(name)
          && !ofKind.contains(name)) {
        strays.add(name);
      }
    }
    return strays;
  }

  static boolean belongsToAGeneralKind(String name) {
    return PackageTables.list("parametersOfGeneralKinds").contains(name);
  }

  private static @Nullable String meant(String name, Set<String> ofKind, int mostSlips) {
    if (belongsToAGeneralKind(name)) {
      return null;
    }
    List<String> known = GeneralParameters.common();
    known.addAll(ofKind);
    Collections.sort(known);
    String typed = name.toLowerCase(Locale.ROOT);
    int allowed = Math.min(mostSlips, (name.length() + 1) / LETTERS_PER_SLIP);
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
