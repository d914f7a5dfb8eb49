package ladle.easyconfig;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import ladle.easyconfig.python.Py;
import org.jspecify.annotations.Nullable;

/** Python's values as a kind sees them, and back. */
final class PlainData {
  private PlainData() {}

  static @Nullable Object of(Py value) {
    if (value instanceof Py.None) {
      return null;
    } else if (value instanceof Py.Bool) {
      return value.truth();
    } else if (value instanceof Py.Int number && number.value() == (int) number.value()) {
      return (int) number.value();
    } else if (value instanceof Py.Seq sequence) {
      List<@Nullable Object> items = new ArrayList<>();
      sequence.items().forEach(item -> items.add(of(item)));
      return items;
    }
    return value instanceof Py.Dict dict ? of(dict) : value.str();
  }

  static Map<String, @Nullable Object> of(Py.Dict dict) {
    Map<String, @Nullable Object> entries = new LinkedHashMap<>();
    dict.entries().forEach((key, item) -> entries.put(key.str(), of(item)));
    return entries;
  }

  static Py toPython(@Nullable Object data) {
    if (data instanceof Boolean truth) {
      return Py.of(truth);
    } else if (data instanceof Integer number) {
      return new Py.Int(number);
    } else if (data instanceof Collection<?> items) {
      return Py.list(items.stream().map(PlainData::toPython).toList());
    } else if (data instanceof Map<?, ?> entries) {
      Py.Dict dict = new Py.Dict();
      entries.forEach((key, item) -> dict.entries().put(toPython(key), toPython(item)));
      return dict;
    }
    return data == null ? Py.none() : Py.of(data.toString());
  }
}
