package ladle.model;

import java.util.List;
import java.util.stream.Stream;

/**
 * What a recipe may do that the sandbox would stop. It is no part of what is {@link Asked}, so a
 * build that was stopped can be resumed once it is allowed.
 *
 * @param writes the folders that it may write into: absolute paths, or in a {@link
 *     Value.DependencyRoot}
 */
@Internal
public record Allowances(List<Value> writes, boolean network) {
  public static final Allowances NONE = new Allowances(List.of(), false);

  public boolean isEmpty() {
    return writes.isEmpty() && !network;
  }

  public Allowances and(Allowances more) {
    return more.isEmpty()
        ? this
        : new Allowances(
            Stream.concat(writes.stream(), more.writes.stream()).distinct().toList(),
            network || more.network);
  }
}
