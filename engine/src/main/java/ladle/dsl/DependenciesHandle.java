package ladle.dsl;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import ladle.dsl.language.Call;
import ladle.dsl.language.Handle;
import org.jspecify.annotations.Nullable;

/** The word {@code deps}: the direct dependencies so far, by name. */
final class DependenciesHandle extends Handle {
  private final Needs needs;

  DependenciesHandle(Needs needs) {
    this.needs = needs;
  }

  @Override
  protected String kind() {
    return "deps";
  }

  @Override
  protected List<String> properties() {
    List<String> all = names();
    needs.fromHost().forEach(all::add);
    all.add("names");
    return all;
  }

  private List<String> names() {
    Set<String> names = new LinkedHashSet<>();
    needs.all().forEach(dependency -> names.add(dependency.name()));
    return new ArrayList<>(names);
  }

  @Override
  protected @Nullable Object read(String property) {
    return property.equals("names") ? names() : needs.find(property);
  }

  @Override
  protected @Nullable Object call(Call call) {
    if (!call.name().equals("has")) {
      return super.call(call);
    }
    Needs.Need need =
        needs.find(call.allows("external", "system").takes(1, 1, "deps.has('zlib')").get(0).text());
    return need != null
        && (need.isThere() || call.truth("system", false))
        && (call.truth("external", true) || !need.isExternal());
  }

  @Override
  protected String adviceOn(String missing) {
    return "add " + missing + " to the dependencies, or ask deps.has('" + missing + "') first";
  }
}
