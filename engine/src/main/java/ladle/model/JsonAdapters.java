package ladle.model;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import com.google.gson.TypeAdapter;
import com.google.gson.TypeAdapterFactory;
import com.google.gson.reflect.TypeToken;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Teaches Gson the model's habits: sealed choices, names as text, and no stray nulls. */
final class JsonAdapters implements TypeAdapterFactory {
  @Override
  @SuppressWarnings("unchecked")
  public <T> @Nullable TypeAdapter<T> create(Gson gson, TypeToken<T> token) {
    Class<?> type = token.getRawType();
    TypeAdapter<?> adapter;
    if (type == String.class) {
      adapter = new SharedText(gson.getDelegateAdapter(this, TypeToken.get(String.class)));
    } else if (type == ModuleName.class) {
      adapter = new AsText<>(ModuleName::parse);
    } else if (type == Sha256.class) {
      adapter = new AsText<>(Sha256::new);
    } else if (isChoice(type)) {
      adapter = new Choice(gson, type);
    } else if (type.isRecord()) {
      adapter = fieldsOf(gson, type);
    } else {
      return null;
    }
    return (TypeAdapter<T>) adapter.nullSafe();
  }

  /** Gson picks a list item's adapter by its class, so a sealed type's records count too. */
  private static boolean isChoice(Class<?> type) {
    return type.isInterface()
        ? type.isSealed()
        : type.isRecord() && type.getInterfaces().length > 0 && type.getInterfaces()[0].isSealed();
  }

  private <T> TypeAdapter<T> fieldsOf(Gson gson, Class<T> record) {
    return new Whole<>(record, gson.getDelegateAdapter(this, TypeToken.get(record)));
  }

  /** Receipts repeat most of their words, and a command may hold thousands of receipts. */
  private static final class SharedText extends TypeAdapter<String> {
    private final TypeAdapter<String> plain;
    private final @Nullable String[] recent = new String[1 << 12];

    SharedText(TypeAdapter<String> plain) {
      this.plain = plain;
    }

    @Override
    public void write(JsonWriter out, String value) throws IOException {
      out.value(value);
    }

    @Override
    public String read(JsonReader in) throws IOException {
      String text = plain.read(in);
      int slot = text.hashCode() & (recent.length - 1);
      String earlier = recent[slot];
      if (earlier != null && earlier.equals(text)) {
        return earlier;
      }
      recent[slot] = text;
      return text;
    }
  }

  private static final class AsText<T> extends TypeAdapter<T> {
    private final Function<String, T> parse;

    AsText(Function<String, T> parse) {
      this.parse = parse;
    }

    @Override
    public void write(JsonWriter out, T value) throws IOException {
      out.value(value.toString());
    }

    @Override
    public T read(JsonReader in) throws IOException {
      return parse.apply(in.nextString());
    }
  }

  /** One of a sealed type's records, under its name. Plain text, the commonest, is a string. */
  private final class Choice extends TypeAdapter<Object> {
    private final Gson gson;
    private final Map<String, Class<?>> records = new HashMap<>();
    private final Map<Class<?>, TypeAdapter<?>> adapters = new ConcurrentHashMap<>();

    Choice(Gson gson, Class<?> type) {
      this.gson = gson;
      collect(type);
    }

    private void collect(Class<?> type) {
      if (type.isRecord()) {
        records.put(type.getSimpleName(), type);
        return;
      }
      for (Class<?> permitted : type.getPermittedSubclasses()) {
        collect(permitted);
      }
    }

    private TypeAdapter<?> adapterOf(Class<?> record) {
      return adapters.computeIfAbsent(record, unused -> fieldsOf(gson, record));
    }

    @Override
    @SuppressWarnings("unchecked")
    public void write(JsonWriter out, Object value) throws IOException {
      if (value instanceof Value.Text text) {
        out.value(text.text());
        return;
      }
      out.beginObject().name(value.getClass().getSimpleName());
      ((TypeAdapter<Object>) adapterOf(value.getClass())).write(out, value);
      out.endObject();
    }

    @Override
    public Object read(JsonReader in) throws IOException {
      if (in.peek() == JsonToken.STRING && records.containsValue(Value.Text.class)) {
        return new Value.Text(in.nextString());
      }
      in.beginObject();
      String name = in.nextName();
      Class<?> record = records.get(name);
      if (record == null) {
        throw new JsonParseException("unknown kind '" + name + "' at " + in.getPath());
      }
      Object value = adapterOf(record).read(in);
      in.endObject();
      return value;
    }
  }

  /** Refuses a record that lacks a component, which Gson would leave null. */
  private static final class Whole<T> extends TypeAdapter<T> {
    private final TypeAdapter<T> plain;
    private final List<Field> required = new ArrayList<>();

    Whole(Class<?> type, TypeAdapter<T> plain) {
      this.plain = plain;
      for (Field field : type.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers())
            && !field.getType().isPrimitive()
            && !field.getAnnotatedType().isAnnotationPresent(Nullable.class)) {
          field.setAccessible(true);
          required.add(field);
        }
      }
    }

    @Override
    public void write(JsonWriter out, T value) throws IOException {
      plain.write(out, value);
    }

    @Override
    public T read(JsonReader in) throws IOException {
      T value = plain.read(in);
      for (Field field : required) {
        if (isNull(field, value)) {
          throw new JsonParseException("'" + field.getName() + "' is missing at " + in.getPath());
        }
      }
      return value;
    }

    private static boolean isNull(Field field, Object record) {
      try {
        return field.get(record) == null;
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("the field was made accessible", e);
      }
    }
  }
}
