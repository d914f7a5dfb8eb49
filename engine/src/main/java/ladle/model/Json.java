package ladle.model;

import static java.util.Objects.requireNonNull;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonParseException;
import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.StringWriter;

/**
 * Records to JSON and back. A value of a sealed type is written as {@code {"Run": {…}}}, so the
 * names of records and of their components are part of every stored format.
 */
public final class Json {
  private static final Gson COMPACT =
      new GsonBuilder()
          .disableHtmlEscaping()
          .registerTypeAdapterFactory(new JsonAdapters())
          .create();

  private Json() {}

  /** Does the slow part of the first reading of a type, so that another thread can do it early. */
  public static void prepare(Class<?> type) {
    requireNonNull(COMPACT.getAdapter(type));
  }

  public static String write(Object value) {
    return COMPACT.toJson(value);
  }

  public static String writePretty(Object value) {
    StringWriter text = new StringWriter();
    JsonWriter writer = new JsonWriter(text);
    writer.setIndent("  ");
    COMPACT.toJson(value, value.getClass(), writer);
    return text.toString();
  }

  /** Throws {@link IOException} for text that is not a whole value of that type. */
  public static <T> T read(String text, Class<T> type) throws IOException {
    try {
      T value = COMPACT.fromJson(text, type);
      if (value == null) {
        throw new JsonParseException("it is empty");
      }
      return value;
    } catch (RuntimeException e) {
      throw new IOException(
          "damaged JSON: " + String.valueOf(e.getMessage()).lines().findFirst().orElse(""), e);
    }
  }
}
