package ladle.prelink;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;
import static org.objectweb.asm.Opcodes.H_NEWINVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;

/** The class that {@code LambdaMetafactory} would make for one lambda or method reference. */
final class LambdaClass {
  /** Takes the captured values, as the call site did. */
  static final String FACTORY = "capture$";

  private static final Type OBJECT = Type.getType(Object.class);

  private final ClassNode made = new ClassNode();
  private final InvokeDynamicInsnNode site;
  private final Type self;
  private final Type[] captured;

  private LambdaClass(InvokeDynamicInsnNode site, String name) {
    this.site = site;
    this.self = Type.getObjectType(name);
    this.captured = Type.getArgumentTypes(site.desc);
  }

  /** It joins the nest of {@code host}, and so may call its private methods. */
  static ClassNode of(InvokeDynamicInsnNode site, ClassNode host) {
    String name = host.name + "$$" + (host.nestMembers == null ? 0 : host.nestMembers.size());
    String[] interfaces = {Type.getReturnType(site.desc).getInternalName()};
    LambdaClass lambda = new LambdaClass(site, name);
    lambda.made.visit(
        host.version, ACC_FINAL | ACC_SYNTHETIC, name, null, OBJECT.getInternalName(), interfaces);
    lambda.made.visitNestHost(host.name);
    host.visitNestMember(name);
    lambda.addCapturing();
    lambda.addCall((Type) site.bsmArgs[0], (Type) site.bsmArgs[2], (Handle) site.bsmArgs[1]);
    return lambda.made;
  }

  private void addCapturing() {
    Method constructor = new Method("<init>", Type.VOID_TYPE, captured);
    GeneratorAdapter code = new GeneratorAdapter(0, constructor, null, null, made);
    code.loadThis();
    code.invokeConstructor(OBJECT, Method.getMethod("void <init>()"));
    for (int i = 0; i < captured.length; i++) {
      made.visitField(ACC_FINAL, "value" + i, captured[i].getDescriptor(), null, null);
      code.loadThis();
      code.loadArg(i);
      code.putField(self, "value" + i, captured[i]);
    }
    code.returnValue();

    code = new GeneratorAdapter(ACC_STATIC, new Method(FACTORY, site.desc), null, null, made);
    code.newInstance(self);
    code.dup();
    code.loadArgs();
    code.invokeConstructor(self, constructor);
    code.returnValue();
  }

  /** The interface's method has the type {@code erased}, and is used as {@code specific}. */
  private void addCall(Type erased, Type specific, Handle target) {
    Method method = new Method(site.name, erased.getDescriptor());
    GeneratorAdapter code = new GeneratorAdapter(ACC_PUBLIC, method, null, null, made);
    Type owner = Type.getObjectType(target.getOwner());
    Type result = Type.getReturnType(target.getDesc());
    List<Type> parameters = new ArrayList<>(List.of(Type.getArgumentTypes(target.getDesc())));
    int call = INVOKESTATIC;
    if (target.getTag() == H_NEWINVOKESPECIAL) {
      code.newInstance(owner);
      code.dup();
      result = owner;
      call = INVOKESPECIAL;
    } else if (target.getTag() != H_INVOKESTATIC) {
      parameters.add(0, owner);
      call = target.isInterface() ? INVOKEINTERFACE : INVOKEVIRTUAL;
    }
    for (int i = 0; i < captured.length; i++) {
      code.loadThis();
      code.getField(self, "value" + i, captured[i]);
    }
    for (int i = 0; i < erased.getArgumentCount(); i++) {
      code.loadArg(i);
      convert(code, erased.getArgumentTypes()[i], specific.getArgumentTypes()[i]);
      convert(code, specific.getArgumentTypes()[i], parameters.get(captured.length + i));
    }
    code.visitMethodInsn(
        call, target.getOwner(), target.getName(), target.getDesc(), target.isInterface());
    if (erased.getReturnType().getSort() != Type.VOID) {
      convert(code, result, erased.getReturnType());
    }
    code.returnValue();
  }

  private static void convert(GeneratorAdapter code, Type from, Type to) {
    if (isPrimitive(from) && isPrimitive(to)) {
      code.cast(from, to);
    } else if (isPrimitive(from)) {
      code.valueOf(from);
    } else if (isPrimitive(to) && from.equals(Type.getType(Character.class))) {
      code.unbox(Type.CHAR_TYPE);
      code.cast(Type.CHAR_TYPE, to);
    } else if (isPrimitive(to)) {
      code.unbox(to);
    } else if (!from.equals(to)) {
      code.checkCast(to);
    }
  }

  private static boolean isPrimitive(Type type) {
    return type.getSort() < Type.ARRAY;
  }
}
