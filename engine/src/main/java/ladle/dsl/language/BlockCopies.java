package ladle.dsl.language;

import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import ladle.model.Internal;
import org.jspecify.annotations.Nullable;

/**
 * Lets an interpreter run blocks that another one made. It gets copies of all that they can reach,
 * so that nothing it does is seen by the next, and many may do so at once.
 */
@Internal
public final class BlockCopies {
  private final Interpreter interpreter;
  private final IdentityHashMap<Object, Object> copies = new IdentityHashMap<>();
  private final IdentityHashMap<Scope, Scope> scopes = new IdentityHashMap<>();

  public BlockCopies(Interpreter interpreter) {
    this.interpreter = interpreter;
  }

  public Block of(Block block) {
    return block.movedTo(interpreter, scopeOf(block.scope()));
  }

  private Scope scopeOf(Scope original) {
    Scope copy = scopes.get(original);
    if (copy == null) {
      Scope outer = original.outer();
      Scope outerCopy = outer == null ? null : scopeOf(outer);
      // Copying the outer scope's blocks may have led here already.
      copy = scopes.get(original);
      if (copy == null) {
        Scope fresh = original.emptyUnder(outerCopy);
        scopes.put(original, fresh);
        original.forEach((name, value) -> fresh.set(name, copyOf(value)));
        return fresh;
      }
    }
    return copy;
  }

  private @Nullable Object copyOf(@Nullable Object value) {
    if (value instanceof Block block) {
      return of(block);
    } else if (value == null || copies.containsKey(value)) {
      return value == null ? null : copies.get(value);
    } else if (value instanceof Map<?, ?> entries) {
      Map<@Nullable Object, @Nullable Object> copy = new LinkedHashMap<>();
      copies.put(value, copy);
      entries.forEach((key, item) -> copy.put(key, copyOf(item)));
      return copy;
    } else if (value instanceof ArrayList || value instanceof Set) {
      Collection<@Nullable Object> copy =
          value instanceof Set ? new LinkedHashSet<>() : new ArrayList<>();
      copies.put(value, copy);
      ((Collection<?>) value).forEach(item -> copy.add(copyOf(item)));
      return copy;
    }
    return value;
  }
}
