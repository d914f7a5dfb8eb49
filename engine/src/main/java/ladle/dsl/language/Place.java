package ladle.dsl.language;

import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Location;

/** A spot in a script, turned into a {@link Location} only when something is wrong there. */
@Internal
public record Place(Script script, Node node) {
  public Location location() {
    return Location.in(
        script.file(), script.text(), node.at().line(), Math.max(0, node.at().column()));
  }

  public Failure mistake(String what, String fix) {
    return Failure.request(what).at(location()).withFix(fix);
  }

  /** The failure, placed here unless it has a place already. */
  Failure claim(Failure failure) {
    return failure.location() != null || node.at().line() < 1 ? failure : failure.at(location());
  }
}
