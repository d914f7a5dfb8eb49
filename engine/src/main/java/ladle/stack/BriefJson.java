package ladle.stack;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import ladle.model.Json;
import ladle.model.ModuleName;
import ladle.model.Sha256;
import ladle.model.Value;
import org.jspecify.annotations.Nullable;

/**
 * Records as JSON that is short enough to review: what is empty, false or zero is left out, and
 * values are {@link ValueTemplates}. It reads back as the usual JSON of those records.
 */
final class BriefJson {
  private record Part(Field field, boolean mayBeNull) {}

  private final Map<Class<?>, List<Part>> parts = new HashMap<>();

  JsonElement write(Object value) {
    if (value instanceof String text) {
      return new JsonPrimitive(text);
    } else if (value instanceof Value late) {
      Optional<String> template = ValueTemplates.write(late);
      return template.isPresent() ? new JsonPrimitive(template.get()) : choice(value);
    } else if (value instanceof Collection<?> items) {
      JsonArray array = new JsonArray(items.size());
      items.forEach(item -> array.add(write(item)));
      return array;
    } else if (value instanceof Map<?, ?> map) {
      JsonObject object = new JsonObject();
      map.entrySet().stream()
          .sorted((one, other) -> nameOf(one.getKey()).compareTo(nameOf(other.getKey())))
          .forEach(entry -> object.add(nameOf(entry.getKey()), write(entry.getValue())));
      return object;
    } else if (value instanceof Boolean truth) {
      return new JsonPrimitive(truth);
    } else if (value instanceof Number number) {
      return new JsonPrimitive(number);
    } else if (value instanceof Enum<?> || value instanceof ModuleName || value instanceof Sha256) {
      return new JsonPrimitive(nameOf(value));
    }
    return isChoice(value.getClass()) ? choice(value) : fields(value);
  }

  private JsonObject choice(Object record) {
    JsonObject named = new JsonObject();
    named.add(record.getClass().getSimpleName(), fields(record));
    return named;
  }

  private JsonObject fields(Object record) {
    JsonObject object = new JsonObject();
    for (Part part : partsOf(record.getClass())) {
      Object value = valueOf(part.field(), record);
      JsonElement json = value == null ? null : write(value);
      if (json != null && (part.mayBeNull() || !isBlank(json))) {
        object.add(part.field().getName(), json);
      }
    }
    return object;
  }

  /** Puts back what was left out, and spells out the values. */
  JsonElement expand(JsonElement json, Type type) {
    if (type instanceof ParameterizedType generic) {
      Type[] inner = generic.getActualTypeArguments();
      if (generic.getRawType() == Map.class) {
        json.getAsJsonObject().asMap().replaceAll((key, value) -> expand(value, inner[1]));
      } else {
        json.getAsJsonArray().asList().replaceAll(item -> expand(item, inner[0]));
      }
      return json;
    }
    Class<?> plain = (Class<?>) type;
    if (json.isJsonPrimitive()) {
      return Value.class.isAssignableFrom(plain) ? spelledOut(json.getAsString()) : json;
    }
    JsonObject object = json.getAsJsonObject();
    if (isChoice(plain)) {
      object
          .asMap()
          .replaceAll(
              (name, inner) -> expandFields(inner.getAsJsonObject(), recordOf(plain, name)));
      return object;
    }
    return expandFields(object, plain);
  }

  private JsonObject expandFields(JsonObject object, Class<?> record) {
    List<String> unknown = new ArrayList<>(object.keySet());
    for (Part part : partsOf(record)) {
      String name = part.field().getName();
      unknown.remove(name);
      JsonElement json =
          object.has(name) || part.mayBeNull() ? object.get(name) : blank(part.field().getType());
      if (json != null) {
        object.add(name, expand(json, part.field().getGenericType()));
      }
    }
    // Passing over what a newer Ladle wrote would give another build.
    if (!unknown.isEmpty()) {
      throw new IllegalArgumentException("this Ladle does not know '" + unknown.get(0) + "'");
    }
    return object;
  }

  private static JsonElement spelledOut(String template) {
    Value value = ValueTemplates.read(template);
    return value instanceof Value.Text
        ? new JsonPrimitive(template)
        : JsonParser.parseString(Json.write(value));
  }

  private static boolean isBlank(JsonElement json) {
    if (json instanceof JsonPrimitive plain) {
      return plain.isString()
          ? plain.getAsString().isEmpty()
          : plain.isBoolean() ? !plain.getAsBoolean() : plain.getAsLong() == 0;
    }
    return json instanceof JsonArray array ? array.isEmpty() : json.getAsJsonObject().isEmpty();
  }

  /** Null where the usual JSON may lack it too. */
  private static @Nullable JsonElement blank(Class<?> type) {
    if (type.isPrimitive() || type.isEnum() || type == ModuleName.class || type == Sha256.class) {
      return null;
    } else if (type == String.class || type == Value.class) {
      return new JsonPrimitive("");
    }
    return Collection.class.isAssignableFrom(type) ? new JsonArray() : new JsonObject();
  }

  private static boolean isChoice(Class<?> type) {
    return type.isSealed()
        || (type.getInterfaces().length > 0 && type.getInterfaces()[0].isSealed());
  }

  private static Class<?> recordOf(Class<?> choice, String name) {
    return recordsOf(choice)
        .filter(record -> record.getSimpleName().equals(name))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("this Ladle does not know '" + name + "'"));
  }

  private static Stream<Class<?>> recordsOf(Class<?> type) {
    return type.isRecord()
        ? Stream.of(type)
        : Stream.of(type.getPermittedSubclasses()).flatMap(BriefJson::recordsOf);
  }

  private List<Part> partsOf(Class<?> record) {
    return parts.computeIfAbsent(
        record,
        unknown -> {
          List<Part> found = new ArrayList<>();
          for (Field field : record.getDeclaredFields()) {
            if (!Modifier.isStatic(field.getModifiers())) {
              field.setAccessible(true);
              found.add(
                  new Part(field, field.getAnnotatedType().isAnnotationPresent(Nullable.class)));
            }
          }
          return found;
        });
  }

  private static String nameOf(Object key) {
    return key instanceof Enum<?> constant ? constant.name() : key.toString();
  }

  private static @Nullable Object valueOf(Field field, Object record) {
    try {
      return field.get(record);
    } catch (IllegalAccessException e) {
      throw new LinkageError("the field was made accessible", e);
    }
  }
}
