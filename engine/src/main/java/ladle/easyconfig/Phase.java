package ladle.easyconfig;

import java.util.ArrayList;
import java.util.List;
import ladle.model.Action;
import ladle.model.Value;

/**
 * What an easyblock does in one of the steps configure, build, test and install.
 *
 * @param directory where it does so
 */
record Phase(String name, Value directory, List<Action> actions) {
  static List<Action> concat(List<Action> first, List<Action> second) {
    List<Action> both = new ArrayList<>(first);
    both.addAll(second);
    return both;
  }
}
