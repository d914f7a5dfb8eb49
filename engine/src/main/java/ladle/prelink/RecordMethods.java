package ladle.prelink;

import java.util.List;
import java.util.Objects;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.RecordComponentNode;

/** A record's generated equals and hashCode, with the results that the JVM's own would give. */
final class RecordMethods {
  private static final Type OBJECTS = Type.getType(Objects.class);

  private final MethodNode method;
  private final Type self;
  private final List<RecordComponentNode> components;
  private final GeneratorAdapter code;

  private RecordMethods(ClassNode record, MethodNode method) {
    this.method = method;
    self = Type.getObjectType(record.name);
    components = Objects.requireNonNullElse(record.recordComponents, List.of());
    method.instructions.clear();
    method.localVariables = null;
    code = new GeneratorAdapter(method, method.access, method.name, method.desc);
  }

  /** Leaves toString alone, which only messages use. */
  static void writeOut(ClassNode record, MethodNode method) {
    if (method.name.equals("equals")) {
      new RecordMethods(record, method).writeEquals();
    } else if (method.name.equals("hashCode")) {
      new RecordMethods(record, method).writeHashCode();
    }
  }

  private void writeEquals() {
    Label differs = new Label();
    code.loadArg(0);
    code.instanceOf(self);
    code.ifZCmp(GeneratorAdapter.EQ, differs);
    for (RecordComponentNode component : components) {
      code.loadThis();
      getBoxed(component);
      code.loadArg(0);
      code.checkCast(self);
      getBoxed(component);
      code.invokeStatic(OBJECTS, Method.getMethod("boolean equals(Object, Object)"));
      code.ifZCmp(GeneratorAdapter.EQ, differs);
    }
    code.push(true);
    code.returnValue();
    code.mark(differs);
    method.visitFrame(Opcodes.F_SAME, 0, null, 0, null);
    code.push(false);
    code.returnValue();
  }

  private void writeHashCode() {
    code.push(0);
    for (RecordComponentNode component : components) {
      code.push(31);
      code.math(GeneratorAdapter.MUL, Type.INT_TYPE);
      code.loadThis();
      getBoxed(component);
      code.invokeStatic(OBJECTS, Method.getMethod("int hashCode(Object)"));
      code.math(GeneratorAdapter.ADD, Type.INT_TYPE);
    }
    code.returnValue();
  }

  private void getBoxed(RecordComponentNode component) {
    Type type = Type.getType(component.descriptor);
    code.getField(self, component.name, type);
    code.valueOf(type);
  }
}
