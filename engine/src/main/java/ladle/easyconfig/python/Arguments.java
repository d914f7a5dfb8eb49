package ladle.easyconfig.python;

import java.util.List;
import java.util.Map;

/** The arguments of one call, with the name of what is called, for messages. */
record Arguments(String function, List<Py> positional, Map<Py, Py> keywords) {
  int count() {
    return positional.size();
  }

  Py get(int index) {
    if (index >= positional.size()) {
      throw PythonError.type(function + "() needs at least " + (index + 1) + " argument(s)");
    }
    return positional.get(index);
  }

  /** An argument that may be left out or given by name. */
  Py get(int index, String keyword, Py fallback) {
    return index < positional.size() ? positional.get(index) : keyword(keyword, fallback);
  }

  Py keyword(String keyword, Py fallback) {
    return keywords.getOrDefault(Py.of(keyword), fallback);
  }

  String text(int index) {
    return text(get(index));
  }

  String text(Py value) {
    if (value instanceof Py.Str text) {
      return text.str();
    }
    throw PythonError.type(function + "() needs a str, not " + value.typeInWords());
  }

  long integer(int index, String keyword, long fallback) {
    return Numbers.integer(get(index, keyword, Py.of(fallback)));
  }

  PythonError noSuchMethod(Py receiver) {
    return PythonError.unsupported("the method " + function + "() of " + receiver.typeInWords());
  }
}
